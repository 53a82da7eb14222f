"""Addresses that a player passes on."""

from typing import NamedTuple

from django.conf import settings
from django.http import HttpRequest
from django.urls import reverse
from django.utils.safestring import SafeString

from games.display.qr import qr_code
from games.models import Seat
from games.tables.joining import personal_key


class Link(NamedTuple):
    address: str
    message: str = ""  # goes with it to the share sheet

    def qr(self) -> SafeString:
        return SafeString(qr_code(self.address))


def origin_of(request: HttpRequest) -> str:
    return settings.BASE_URL or f"{request.scheme}://{request.get_host()}"


def invitation_link(origin: str, token: str | None) -> Link:
    address = origin + reverse("games:invitation", args=[token])
    return Link(address, "Skal vi spille trekantdomino?")


def personal_link(origin: str, seat: Seat) -> Link:
    return Link(origin + reverse("games:personal", args=[seat.game_id, personal_key(seat)]))
