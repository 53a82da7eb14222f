"""The archive and a family of 30, with three years of daily play, beside a tap."""

import os
from collections.abc import Callable
from datetime import UTC, datetime, timedelta
from statistics import median

import django

from .player import HttpPlayer
from .servers import SITE, serving, use_scratch_data

DAYS, MEMBERS, ASKED = 1096, 30, 100


def fill() -> str:
    """Returns a member's cookie. Every day has the same deal, worked out once."""
    # Models can be imported only once Django is set up.
    from django.db.models import Count, F

    from daily import clock, deals
    from daily.families import standings
    from daily.models import Attempt, Day, MarginCount
    from games.models import Family, Membership
    from games.people.searches import Searches
    from tests.saved import new_guest

    from .filling import add_games

    days = clock.days_so_far()
    deals.work_out(days[0], Searches())
    worked = Day.objects.values().get()
    Day.objects.bulk_create(Day(**worked | {"date": day}) for day in days[1:])
    people = [new_guest(name=f"Spiller {number}") for number in range(MEMBERS)]
    family = Family.objects.create(name="Hansen")
    places = Membership.objects.bulk_create(
        Membership(family=family, player=player, since=days[0]) for player, _ in people
    )
    add_games((player.pk, day) for day in days for player, _ in people)
    for place in places:
        for attempt in place.holder.attempts.select_related("seat__game"):
            standings.share(attempt, [place])
    standings.store_finished_weeks(family.pk, Searches())
    margins = Attempt.objects.values("day", margin=F("seat__margin")).annotate(count=Count("pk"))
    MarginCount.objects.bulk_create(MarginCount(**row) for row in margins)
    return people[0][1]


def timed(player: HttpPlayer, ask: Callable[[], object]) -> float:
    seconds = []
    for _ in range(ASKED):
        ask()
        seconds.append(player.seconds)
    return 1000 * median(seconds)


def main() -> None:
    today = datetime.now(UTC).date()
    past = today - timedelta(days=60)
    paths = [f"/dagens-runde/{past}/", f"/statistik/arkiv/{past:%Y-%m}/"]
    with use_scratch_data():
        os.environ["TREKANT_DAILY_START"] = str(today - timedelta(days=DAYS))
        with (
            serving(SITE) as site,
            HttpPlayer(site.port) as tapper,
            HttpPlayer(site.port) as stranger,
            HttpPlayer(site.port) as member,
        ):
            django.setup()
            member.cookies["trekant_guest"] = fill()
            tapper.start_match()
            timed(tapper, tapper.tap)
            asked = [("stranger", stranger, path) for path in paths]
            asked += [("member", member, path) for path in (*paths, "/dagens-runde/", "/familien/")]
            for who, player, path in asked:
                tap = timed(tapper, tapper.tap)
                page = timed(player, lambda: player.request(path))  # noqa: B023
                print(f"{who:8} {path:28} {page:5.1f} ms {page / tap:4.1f} taps {player.size} B")


if __name__ == "__main__":
    main()
