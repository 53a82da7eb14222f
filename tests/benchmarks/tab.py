"""A browser tab's connections, on asyncio: a thousand of them must cost the shared cores little."""

import asyncio
import re
import zlib
from contextlib import AbstractContextManager
from random import choice
from typing import NamedTuple
from urllib.parse import urlencode

from .player import Failure
from .servers import HOST

_HEADER = re.compile(r"\r\n([\w-]+): ([^\r]*)")
GZIP = 31  # zlib's name for the format


class Answer(NamedTuple):
    status: int
    headers: dict[str, str]
    text: str


class Tab(AbstractContextManager["Tab"]):
    def __init__(self, ports: list[int], address: str, cookies: dict[str, str]) -> None:
        """Each request goes to any of the ports, from the loopback `address`."""
        self.ports, self.address, self.cookies = ports, address, cookies
        self.location = ""  # of the page on show
        self.idle: dict[int, tuple[asyncio.StreamReader, asyncio.StreamWriter]] = {}

    async def _connection(self, port: int) -> tuple[asyncio.StreamReader, asyncio.StreamWriter]:
        if kept := self.idle.pop(port, None):
            if not kept[0].at_eof():
                return kept
            kept[1].close()
        return await asyncio.open_connection("127.0.0.1", port, local_addr=(self.address, 0))

    async def ask(
        self,
        path: str,
        form: dict[str, str] | None = None,
        *,
        htmx: bool = False,
        reads: bool = True,
    ) -> Answer:
        """Without `reads`, the answer's text is thrown away."""
        body, port = urlencode(form or {}), choice(self.ports)
        lines = [
            f"{'POST' if form else 'GET'} {path} HTTP/1.1",
            f"Host: {HOST}",
            "Accept-Encoding: gzip",
            "Cookie: " + "; ".join(map("=".join, self.cookies.items())),
        ]
        if self.location:
            lines.append(f"Referer: http://{HOST}{self.location}")
        if htmx:
            lines.append("HX-Request: true")
        elif not path.startswith("/static/"):
            lines.append("Accept: text/html")
        if form:
            lines += [
                "Content-Type: application/x-www-form-urlencoded",
                f"Content-Length: {len(body)}",
            ]
        reader, writer = await self._connection(port)
        try:
            writer.write("\r\n".join([*lines, "", body]).encode())
            head = (await reader.readuntil(b"\r\n\r\n")).decode()
            pairs = _HEADER.findall(head)
            headers = dict(pairs)
            content = await reader.readexactly(int(headers.get("Content-Length", 0)))
        except BaseException:
            writer.close()
            raise
        if headers.get("Connection") == "close":
            writer.close()
        else:
            self.idle[port] = reader, writer

        for header, value in pairs:
            if header == "Set-Cookie":
                name, _, cookie = value.partition(";")[0].partition("=")
                self.cookies[name.strip()] = cookie
        if not reads or "image/" in headers.get("Content-Type", ""):
            content = b""
        elif "Content-Encoding" in headers:
            content = zlib.decompress(content, GZIP)
        answer = Answer(int(head[9:12]), headers, content.decode())
        if answer.status >= 400:
            raise Failure(answer.status, answer.text, headers)
        if answer.text.startswith("<!"):
            self.location = path
        return answer

    def close(self) -> None:
        while self.idle:
            self.idle.popitem()[1][1].close()

    def __exit__(self, *exception: object) -> None:
        self.close()
