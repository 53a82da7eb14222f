"""Rate limits are counted for each network address in the database, so all workers share them."""

from datetime import timedelta
from ipaddress import IPv6Address, ip_network
from typing import NamedTuple

from django.http import HttpRequest
from django.utils import timezone
from django.utils.crypto import salted_hmac

from games.models.queries import write

WINDOW = timedelta(minutes=10)
# This adds to the count if there is room, and opens a new window if the old one has ended.
_CHARGE = """
    INSERT INTO games_ratecount AS old ("key", count, expires) VALUES (%s, %s, %s)
    ON CONFLICT ("key") DO UPDATE SET
        count = excluded.count + CASE WHEN old.expires > %s THEN old.count ELSE 0 END,
        expires = CASE WHEN old.expires > %s THEN old.expires ELSE excluded.expires END
    WHERE old.expires <= %s OR old.count + excluded.count <= %s
"""


class TooMany(Exception):
    """A rate limit has been reached. trekant/errors.py answers with status 429."""


class Limit(NamedTuple):
    name: str
    most: int  # in a window

    def charge(self, request: HttpRequest, amount: int = 1) -> None:
        self.charge_to(network_of(request), amount)

    def charge_to(self, payer: str, amount: int) -> None:
        """Count `amount` against the payer's current window, or raise TooMany."""
        key = salted_hmac(self.name, payer, algorithm="sha256").hexdigest()
        now = timezone.now()
        values = key, amount, now + WINDOW, now, now, now, self.most
        if amount > self.most or not write(_CHARGE, *values):
            raise TooMany(self.name)


def network_of(request: HttpRequest) -> str:
    """Return the request's address, or for IPv6 its /64, since one customer has all of that."""
    address = str(request.META["REMOTE_ADDR"])
    if ":" not in address:
        return address
    return str(IPv6Address(address).ipv4_mapped or ip_network((address, 64), strict=False))


# A class of 30 behind one address needs about 30, 100, 2,000 and 60 of the first four.
NEW_GUESTS = Limit("guests", 1000)
NEW_GAMES = Limit("games", 2000)
SEARCHES = Limit("searches", 8000)
PASSWORDS = Limit("passwords", 300)
CODES = Limit("codes", 20)  # move codes that are typed; scanning the QR code is free
