"""Limits on what one address can have done for it. Counted in the database, so across workers."""

from datetime import timedelta
from ipaddress import IPv6Address, ip_network
from typing import NamedTuple

from django.db.models import F
from django.http import HttpRequest
from django.utils import timezone
from django.utils.crypto import salted_hmac

from games.models import RateCount

WINDOW = timedelta(minutes=10)
WHOLE_ROUND = 15  # in searches


class TooMany(Exception):
    pass


class Limit(NamedTuple):
    name: str
    most: int  # in a window

    def charge(self, request: HttpRequest, amount: int = 1) -> None:
        self.charge_to(network_of(request), amount)

    def charge_to(self, payer: str, amount: int) -> None:
        key = salted_hmac(self.name, payer, algorithm="sha256").hexdigest()
        now = timezone.now()
        live = RateCount.objects.filter(key=key, expires__gt=now)
        with_room = live.filter(count__lte=self.most - amount)
        if with_room.update(count=F("count") + amount):
            return
        if not live.exists():
            RateCount.objects.filter(expires__lte=now).delete()
            fresh = RateCount(key=key, count=0, expires=now + WINDOW)
            RateCount.objects.bulk_create([fresh], ignore_conflicts=True)
        # Once more, since this request or a simultaneous one may just have opened the window.
        if not with_room.update(count=F("count") + amount):
            raise TooMany(self.name)


def network_of(request: HttpRequest) -> str:
    """An IPv6 customer has a whole /64 to pick addresses from."""
    address = str(request.META["REMOTE_ADDR"])
    if ":" not in address:
        return address
    return str(IPv6Address(address).ipv4_mapped or ip_network((address, 64), strict=False))


# A class of 30 behind one address needs about 30, 100, 2,000 and 60 of these.
NEW_GUESTS = Limit("guests", 1000)
NEW_GAMES = Limit("games", 2000)
SEARCHES = Limit("searches", 8000)
PASSWORDS = Limit("passwords", 300)
CODES = Limit("codes", 20)  # typed on a new phone; its QR code needs none
