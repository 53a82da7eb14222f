"""What every page's frame needs, as `site` in templates. Lazy, since a tap needs none of it."""

import json
import re
from dataclasses import dataclass
from functools import cached_property
from urllib.parse import urlsplit

from django.conf import settings
from django.contrib import messages
from django.http import HttpRequest
from django.urls import reverse

from daily import clock
from games.people.players import Face, faces_of
from games.shortcuts import back_query, edition, origin_of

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

    def notices(self) -> list[tuple[str, bool, bool]]:
        """Each is told once: its text, if it is good news, and if it offers the account."""
        if "HX-Request" in self._request.headers:
            return []  # a swap leaves them for a page
        waiting = messages.get_messages(self._request)
        told = ((str(m), m.level == messages.SUCCESS, m.extra_tags == "account") for m in waiting)
        return list(dict.fromkeys(told))

    @cached_property
    def person(self) -> Face | None:
        """Who is playing. None on a page for anyone, and when the request failed early."""
        player = getattr(self._request, "player", None)
        return faces_of(getattr(self._request, "people", ()))[player.pk] if player else None

    @property
    def player_id(self) -> str:
        player = getattr(self._request, "player", None)
        return str(player.pk) if player else ""

    def htmx_headers(self) -> str:
        """Each swap says which edition and which person its page was drawn for."""
        person = {"X-Player": self.player_id} if self.player_id else {}
        return json.dumps({"X-Edition": edition(), **person})

    @property
    def is_shared(self) -> bool:
        return len(getattr(self._request, "people", ())) > 1

    def switch_address(self) -> str:
        return reverse("accounts:people", query=back_query(self._request))

    def is_stranger(self) -> bool:
        """False on a page for anyone, which does not look."""
        return getattr(self._request, "is_stranger", False)

    def code_address(self) -> str:
        """Where a person fetches their games from another browser, and then comes back here."""
        return reverse("accounts:code", query=back_query(self._request))

    def login_address(self) -> str:
        return reverse("accounts:login", query=back_query(self._request))

    def has_daily(self) -> bool:
        return clock.exists(clock.today())

    def menu(self) -> list[tuple[str, str]]:
        """Each entry's label and address."""
        routes = [("Spil", "pages:front"), *[("Dagens runde", "daily:today")] * self.has_daily()]
        routes += [("Familien", "families:home"), ("Lær spillet", "pages:learn")]
        routes += [("Min side", "accounts:mine")]
        return [(label, reverse(route)) for label, route in routes]

    def other_games(self) -> list[tuple[str, str]]:
        return settings.OTHER_GAMES


def site(request: HttpRequest) -> dict[str, Site]:
    return {"site": Site(request)}
