"""Every template gets `site`, for the page's frame. It is lazy, since a tap needs none of it."""

import json
import re
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple
from urllib.parse import urlsplit

from django.conf import settings
from django.contrib import messages
from django.contrib.staticfiles.storage import staticfiles_storage
from django.http import HttpRequest
from django.urls import reverse

from daily import clock
from games.addresses import address
from games.people.players import Face, faces_of
from games.shortcuts import back_query, is_htmx, origin_of
from trekant import __version__

_THIS_MACHINE = re.compile(r"(.+\.)?localhost|127(\.\d+){3}|0\.0\.0\.0|::1?")


class Tab(NamedTuple):
    label: str
    icon: str
    route: str
    addresses: str  # a pattern for how those that lie under it begin


_TABS = (
    Tab(
        "Spil",
        "tile",
        "pages:front",
        r"/($|spil/$|.*/gennemgang|sammen|dagens|opgaver|point)",
    ),
    Tab("Familien", "family", "families:home", r"/familien/"),
    Tab("Regler", "book", "pages:rules", r"/(regler|laer|variant|saadan|strategi|spoerg|histor)"),
    Tab("Arkiv", "calendar", "daily:archive", r"/statistik/arkiv/"),
    Tab("Min side", "", "accounts:mine", r"/(mig/|konto/|hvem/|flyt/|statistik/(?!arkiv))"),
)


def edition() -> str:
    """Name the release and its scripts and styles, so that a page from before an upgrade shows."""
    return f"{__version__}-{staticfiles_storage.manifest_hash}"  # type: ignore[attr-defined]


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
        """Return whether a link to the site would lead nowhere from another machine."""
        return bool(_THIS_MACHINE.fullmatch(urlsplit(self.origin).hostname or ""))

    def notices(self) -> list[tuple[str, bool, bool]]:
        """Use up the waiting notices, as (text, is good news, offers the account)."""
        if is_htmx(self._request):
            return []  # a swap leaves them for a page
        waiting = messages.get_messages(self._request)
        notices = (
            (str(m), m.level == messages.SUCCESS, m.extra_tags == "account") for m in waiting
        )
        return list(dict.fromkeys(notices))

    @cached_property
    def person(self) -> Face | None:
        """Return who is playing, or None on a page for everyone or if the request failed early."""
        player = getattr(self._request, "player", None)
        return faces_of(getattr(self._request, "people", ()))[player.pk] if player else None

    @property
    def player_id(self) -> str:
        player = getattr(self._request, "player", None)
        return str(player.pk) if player else ""

    edition = staticmethod(edition)

    def htmx_headers(self) -> str:
        """Return the headers by which a swap names its page's edition and person."""
        person = {"X-Player": self.player_id} if self.player_id else {}
        return json.dumps({"X-Edition": edition(), **person})

    @property
    def is_shared(self) -> bool:
        return len(getattr(self._request, "people", ())) > 1

    def switch_address(self) -> str:
        return reverse("accounts:people", query=back_query(self._request))

    def is_stranger(self) -> bool:
        """Return whether the browser is unknown. A page for everyone does not look, and says no."""
        return getattr(self._request, "is_stranger", False)

    def code_address(self) -> str:
        """Return where a person fetches their games from another browser and then comes back."""
        return reverse("accounts:code", query=back_query(self._request))

    def login_address(self) -> str:
        return reverse("accounts:login", query=back_query(self._request))

    def has_daily(self) -> bool:
        return clock.exists(clock.today())

    def tabs(self) -> list[tuple[Tab, str, bool]]:
        """List each tab with its address, and whether this page lies under it."""
        tabs = [each for each in _TABS if each.route != "daily:archive" or self.has_daily()]
        return [(tab, address(tab.route), bool(re.match(tab.addresses, self.path))) for tab in tabs]

    def other_games(self) -> list[tuple[str, str]]:
        return settings.OTHER_GAMES


def site(request: HttpRequest) -> dict[str, Site]:
    return {"site": Site(request)}
