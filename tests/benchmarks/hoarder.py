"""One player with a very long history: the export, and how long others' writes wait."""

import argparse
import threading
import time
from collections.abc import Callable
from datetime import date, timedelta

import django

from .player import HttpPlayer
from .servers import SITE, serving, use_scratch_data

FORM = {"username": "Samler", "password": "en lang hemmelighed"}


def longest_tap_during(deed: Callable[[], object], other: HttpPlayer) -> str:
    worker, started, longest = threading.Thread(target=deed), time.monotonic(), 0.0
    worker.start()
    while worker.is_alive():
        other.tap()
        longest = max(longest, other.seconds)
    return f"{time.monotonic() - started:.1f} s; another's slowest tap {1000 * longest:.0f} ms"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--games", type=int, default=13_650)
    parser.add_argument("--postgres", metavar="URL", help="a scratch database, which gets filled")
    options = parser.parse_args()
    with use_scratch_data(options.postgres), serving(SITE) as site:
        django.setup()
        from games.models import Game
        from games.people.middleware import DEVICE_COOKIE
        from tests.saved import new_guest

        from .filling import add_games

        member, hoarder, other = (HttpPlayer(site.port) for _ in range(3))
        member.start_match()
        member.request("/konto/opret/", {**FORM, "new_password": FORM["password"], "whose": "own"})
        guest, hoarder.cookies[DEVICE_COOKIE] = new_guest()
        days = [date(2026, 1, 1) + timedelta(number) for number in range(300)]
        add_games((guest.pk, day) for day in [*days, *[None] * (options.games - len(days))])
        Game.objects.filter(ended_at__isnull=False).update(ended_at="2026-01-01T12:00Z")
        hoarder.connection.timeout = 300
        hoarder.open("/konto/log-ind/")
        other.start_match()

        before = site.megabytes()
        print("export:", longest_tap_during(lambda: hoarder.request("/konto/data/"), other))
        print(f"  the largest worker grew from {before} to {site.megabytes()} MB")
        hoarder.request("/konto/log-ind/", FORM)
        hoarder.open(question := hoarder.redirected_to)
        print("merge:", longest_tap_during(lambda: hoarder.request(question, {}), other))
        hoarder.open("/konto/slet/")
        print("erasure:", longest_tap_during(lambda: hoarder.request("/konto/slet/", FORM), other))


if __name__ == "__main__":
    main()
