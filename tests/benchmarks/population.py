"""The people who have been here before the morning that `load` plays.

`load` runs this file with the code of the release that it measures, release 3 too. So it keeps to
what the releases have in common, and prints the people's cookies as JSON.
"""

import json
import sys
from datetime import timedelta
from importlib import import_module
from importlib.util import find_spec
from itertools import cycle
from random import Random

import django

django.setup()

from django.db import transaction  # noqa: E402

from daily import clock  # noqa: E402
from daily.models import Attempt, Day  # noqa: E402
from games.engine import Deal, Round  # noqa: E402
from games.models import Family, Game, Membership, Seat  # noqa: E402
from games.people.searches import Searches  # noqa: E402
from tests.benchmarks import filling  # noqa: E402
from tests.positions import finished, mellem_move  # noqa: E402
from tests.saved import new_guest, store, store_seats  # noqa: E402

HISTORY = 28  # days, of which each member has played six in seven
FAMILY_SIZES = (3, 4, 5, 5, 6, 9)
LEVELS = ("let",) * 4 + ("mellem",) * 3 + ("svaer",) * 2 + ("ekspert",)
chance = Random(0)


def somewhere_in(played: Round) -> Round:
    turns = [index for index, event in enumerate(played.events) if event.seat == 0]
    return played.after(chance.choice(turns))


def played_through(deal: Deal) -> Round:
    current = Round(deal, target=None)
    while not current.end:
        is_ida = current.turn == 1
        current.play(mellem_move(current) if is_ida else chance.choice(current.legal_moves()))
    return current


def add_days(deal: str) -> None:
    Day.objects.create(date=clock.today(), deal=deal)
    chore = import_module("daily.workings" if find_spec("daily.workings") else "daily.deals")
    chore.work_out(clock.today(), Searches())
    row = Day.objects.values().get()
    earlier = [clock.today() - timedelta(days=back) for back in range(1, HISTORY + 1)]
    Day.objects.bulk_create(Day(**row | {"date": day}) for day in earlier)


def add_members(count: int, begun: int, deal: str) -> list[str]:
    """The first `begun` are somewhere in today's round, so that the morning is under way."""
    people = [new_guest(name=f"Spiller {number}", teaches=False) for number in range(count)]
    players, sizes = [player for player, _ in people], cycle(FAMILY_SIZES)
    days = [clock.today() - timedelta(days=back) for back in range(HISTORY, 0, -1)]
    unplaced = chance.sample(players, count)
    while unplaced:
        family, size = Family.objects.create(name="Hansen"), next(sizes)
        Membership.objects.bulk_create(
            Membership(family=family, player=each, since=days[0]) for each in unplaced[:size]
        )
        del unplaced[:size]
    filling.add_games((each.pk, day) for day in days for each in players if chance.randrange(7))
    if hasattr(filling, "share_results"):  # Release 3 derives a family's standings.
        filling.share_results()
    lines = [played_through(Deal.parse(deal, 2)) for _ in range(50)]
    for player in players[:begun]:
        game = store(player, somewhere_in(chance.choice(lines)), mode=Game.Mode.SET)
        Attempt.objects.create(seat=game.seats.get(index=0), player=player, day=clock.today())
    return [cookie for _, cookie in people]


def add_match(number: int) -> tuple[str, str]:
    player, cookie = new_guest(teaches=False)
    filling.add_games([(player.pk, None)] * 10)
    game = store(player, somewhere_in(finished(number)), LEVELS[number % len(LEVELS)])
    return cookie, game.get_absolute_url()


def add_table(number: int) -> list[tuple[str, str]]:
    people = [new_guest(name=name, teaches=False) for name in ("Mormor", "Emma")]
    seats = [Seat(player=player, name=player.name) for player, _ in people]
    game = store_seats(seats, somewhere_in(finished(number)), mode=Game.Mode.LINK)
    return [(cookie, game.get_absolute_url()) for _, cookie in people]


@transaction.atomic
def populate(deal: str, members: int, begun: int, matches: int, tables: int) -> dict[str, list]:
    add_days(deal)
    return {
        "members": add_members(members, begun, deal),
        "matches": [add_match(number) for number in range(matches)],
        "tables": [add_table(number) for number in range(tables)],
    }


if __name__ == "__main__":
    json.dump(populate(**json.loads(sys.argv[1])), sys.stdout)
