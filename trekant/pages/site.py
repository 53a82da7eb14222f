"""What every page's frame needs, as `site` in templates. Lazy, since a tap needs none of it."""

import re
from dataclasses import dataclass
from urllib.parse import urlsplit

from django.conf import settings
from django.contrib import messages
from django.http import HttpRequest
from django.urls import reverse

from daily import clock
from games.views.http import origin_of

from .registry import PAGES

_THIS_MACHINE = re.compile(r"(.+\.)?localhost|127(\.\d+){3}|0\.0\.0\.0|::1?")


@dataclass
class Site:
    _request: HttpRequest  # templates cannot follow an underscore

    @property
    def path(self) -> str:
        return self._request.path

    @property
    def origin(self) -> str:
        return origin_of(self._request)

    def is_local(self) -> bool:
        """Whether a link to the site leads nowhere from another machine."""
        return bool(_THIS_MACHINE.fullmatch(urlsplit(self.origin).hostname or ""))

    def notices(self) -> list[tuple[str, bool]]:
        """Each is told once, and with whether it is good news. A swap leaves them for a page."""
        if "HX-Request" in self._request.headers:
            return []
        waiting = messages.get_messages(self._request)
        return list(dict.fromkeys((str(each), each.level == messages.SUCCESS) for each in waiting))

    def has_daily(self) -> bool:
        return clock.exists(clock.today())

    def menu(self) -> list[tuple[str, str]]:
        """Each entry's label and address."""
        routes = [("Spil", "pages:front"), ("Spil sammen", "games:together")]
        routes += [("Dine borde", "games:tables")]
        routes += [("Dagens runde", "daily:today")] * self.has_daily()
        routes += [("Opgaver", "games:puzzles")]
        routes += [(page.label, page.route) for page in PAGES]
        routes += [("Statistik", "stats:overview"), ("Konto", "accounts:overview")]
        return [(label, reverse(route)) for label, route in routes]

    def other_games(self) -> list[tuple[str, str]]:
        return settings.OTHER_GAMES


def context(request: HttpRequest) -> dict[str, Site]:
    return {"site": Site(request)}
