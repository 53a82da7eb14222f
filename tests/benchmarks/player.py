"""A visitor who plays real rounds over HTTP on loopback, by reading the page as a browser would."""

import gzip
import re
from collections.abc import Mapping
from contextlib import AbstractContextManager
from http.client import HTTPConnection
from time import perf_counter
from urllib.parse import urlencode

from tests.forms import USUAL_MATCH

from .reading import Tap, field_value, next_tap, sent_by, table_in

_WAY_BACK = re.compile(r'<a [^>]*href="([^"]+)">(?:(?!</a>).)*Fortsæt kampen', re.DOTALL)


class Failure(Exception):
    """An answer that a player would see as an error."""

    def __init__(self, status: int, page: str, headers: Mapping[str, str] = {}) -> None:
        super().__init__(f"status {status}")
        self.status, self.page, self.headers = status, page, headers


class HttpPlayer(AbstractContextManager["HttpPlayer"]):
    def __init__(self, port: int, level: str = "mellem", address: str = "127.0.0.1") -> None:
        """`address` is the loopback address to come from."""
        self.connection = HTTPConnection("127.0.0.1", port, 30, source_address=(address, 0))
        self.level = level
        self.cookies: dict[str, str] = {}
        self.headers = {"Accept-Encoding": "gzip"}
        self.page = self.game = self.token = ""
        self.seconds = 0.0  # that the latest request took
        self.status = 0
        self.size = 0  # of its body as sent
        self.redirected_to: str | None = None

    def close(self) -> None:
        self.connection.close()

    def __exit__(self, *exception: object) -> None:
        self.close()

    def request(self, path: str, form: dict[str, str] | None = None, *, htmx: bool = False) -> str:
        headers = {
            **self.headers,
            "Cookie": "; ".join(f"{name}={value}" for name, value in self.cookies.items()),
        }
        if htmx:
            headers["HX-Request"] = "true"
        body = None
        if form is not None:
            headers["Content-Type"] = "application/x-www-form-urlencoded"
            body = urlencode({"csrfmiddlewaretoken": self.token, **form}).encode()

        started = perf_counter()
        self.connection.request("POST" if body else "GET", path, body, headers)
        response = self.connection.getresponse()
        content = response.read()
        self.seconds, self.size = perf_counter() - started, len(content)
        self.status, self.redirected_to = response.status, response.getheader("Location")

        self.answered = response.headers
        for cookie in response.headers.get_all("Set-Cookie") or []:
            name, _, value = cookie.partition(";")[0].partition("=")
            self.cookies[name] = value
        text = (
            gzip.decompress(content) if response.getheader("Content-Encoding") else content
        ).decode(errors="replace")
        if response.status >= 400:
            raise Failure(response.status, text)
        return text

    def open(self, path: str) -> None:
        self.page = self.request(path)
        self.token = field_value(self.page, "csrfmiddlewaretoken") or self.token
        self.game = table_in(self.page) or self.game

    def open_table(self, path: str = "/") -> None:
        """A returning player's front page has a link to the match in progress, and no table."""
        self.open(path)
        if way_back := _WAY_BACK.search(self.page):
            self.open(way_back[1])

    def start_match(self) -> None:
        """With a match in progress the start is refused, and that match is opened."""
        if not self.token:
            self.open("/")
        self.request("/spil/ny/", {**USUAL_MATCH, "opponents": "1", "level": self.level})
        self.open_table(self.redirected_to or "/")

    def refuse_help(self) -> None:
        """As one who picks up and draws each tile by a tap, and has had every lesson."""
        self.start_match()
        for switch in ("picks_up", "draws_on", "teaches"):
            self.request(self.game, {"action": f"{switch}:off"}, htmx=True)
        self.look()

    def look(self) -> str:
        self.page = self.request(self.game, htmx=True)
        return self.page

    @property
    def version(self) -> int:
        return int(field_value(self.page, "version"))

    def next_tap(self) -> Tap:
        return next_tap(self.page)

    def tap(self) -> Tap:
        """Make the next tap of a match, or start another if it is over."""
        tap = self.next_tap()
        if tap.kind == "start":
            self.start_match()
            return tap
        form = sent_by(tap, self.page)
        if tap.kind == "choose":
            self.page = self.request(f"{self.game}?{urlencode(form)}", htmx=True)
        else:
            self.page = self.request(self.game, form, htmx=True)
        return tap
