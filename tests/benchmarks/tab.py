"""A browser tab's connections, on asyncio: a thousand of them must cost the shared cores little."""

import asyncio
import re
import zlib
from typing import NamedTuple
from urllib.parse import urlencode

from .player import Failure

_HEADER = re.compile(r"\r\n([\w-]+): ([^\r]*)")
GZIP = 31  # zlib's name for the format


class Answer(NamedTuple):
    status: int
    headers: dict[str, str]
    text: str


class Tab:
    def __init__(self, port: int, address: str, cookies: dict[str, str]) -> None:
        """`address` is the loopback address to come from."""
        self.port, self.address, self.cookies = port, address, cookies
        self.idle: list[tuple[asyncio.StreamReader, asyncio.StreamWriter]] = []

    async def _connection(self) -> tuple[asyncio.StreamReader, asyncio.StreamWriter]:
        while self.idle:
            reader, writer = self.idle.pop()
            if not reader.at_eof():
                return reader, writer
            writer.close()
        return await asyncio.open_connection("127.0.0.1", self.port, local_addr=(self.address, 0))

    async def ask(
        self, path: str, form: dict[str, str] | None = None, *, htmx: bool = False
    ) -> Answer:
        body = urlencode(form or {})
        lines = [
            f"{'POST' if form else 'GET'} {path} HTTP/1.1",
            f"Host: 127.0.0.1:{self.port}",
            "Accept-Encoding: gzip",
            "Cookie: " + "; ".join(map("=".join, self.cookies.items())),
        ]
        if htmx:
            lines.append("HX-Request: true")
        if form:
            lines += [
                "Content-Type: application/x-www-form-urlencoded",
                f"Content-Length: {len(body)}",
            ]
        reader, writer = await self._connection()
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
            self.idle.append((reader, writer))

        for header, value in pairs:
            if header == "Set-Cookie":
                name, _, cookie = value.partition(";")[0].partition("=")
                self.cookies[name.strip()] = cookie
        if "Content-Encoding" in headers:
            content = zlib.decompress(content, GZIP)
        answer = Answer(int(head[9:12]), headers, content.decode())
        if answer.status >= 400:
            raise Failure(answer.status, answer.text)
        return answer

    def close(self) -> None:
        for _, writer in self.idle:
            writer.close()
