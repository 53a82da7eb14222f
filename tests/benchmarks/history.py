"""The result page, the archive, Statistik and Min side with many stored results."""

import argparse
from datetime import timedelta
from statistics import median

import django

from .player import HttpPlayer
from .servers import SITE, serving, use_scratch_data

CROWDED_DAYS = 10
OWN_DAYS = 1000  # the measured player has played every day for this long, and as many matches
PAGES = ["/dagens-runde/", "/statistik/arkiv/", "/statistik/", "/mig/"]


def fill(results: int) -> str:
    """Returns the measured player's cookie."""
    # Models can be imported only once Django is set up.
    from django.db import transaction
    from django.db.models import Count, F

    from daily import clock
    from daily.deals import deal_of
    from daily.models import Attempt, MarginCount
    from games.models import Game, Player
    from games.people import devices
    from games.people.searches import Searches

    from .filling import add_games, add_players

    deal_of(clock.today(), Searches())
    own, *others = add_players(results // CROWDED_DAYS)
    with transaction.atomic():
        devices.add(devices.locked("measured"), Player.objects.get(pk=own))
    days = [clock.today() - timedelta(days=back) for back in range(OWN_DAYS)]
    add_games((player, day) for day in days[:CROWDED_DAYS] for player in others)
    add_games((own, each) for day in days for each in (day, None))

    margins = Attempt.objects.values("day", margin=F("seat__margin")).annotate(count=Count("pk"))
    MarginCount.objects.bulk_create(MarginCount(**row) for row in margins)
    today = Attempt.objects.filter(day=clock.today()).count()
    print(f"{Game.objects.count():,} results, {today:,} of them today", flush=True)
    return "measured"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--results", type=int, default=100_000)
    results = parser.parse_args().results
    with use_scratch_data(), serving(SITE) as site, HttpPlayer(site.port) as player:
        django.setup()
        player.cookies["trekant_guest"] = fill(results)
        for path in PAGES:
            times = []
            for _ in range(100):
                player.request(path)
                times.append(1000 * player.seconds)
            times.sort()
            print(f"{path:20} median {median(times):.1f} ms, 95th percentile {times[94]:.1f} ms")


if __name__ == "__main__":
    main()
