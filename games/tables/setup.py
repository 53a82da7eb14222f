"""New games: seats, a deal, and the computers' opening moves."""

import secrets
from collections.abc import Sequence
from typing import Any, NamedTuple

from django.db import transaction

from games.engine import STANDARD, Deal, Round, Rules
from games.models import Game, Player, Seat
from games.models.game import new_token
from games.models.variant import USUAL, Variant
from games.people import players
from games.people.searches import Searches
from games.words.notices import Notice, Refused
from games.words.viewer import COMPUTERS

from . import computers, names, store

MOST_TABLES = 20  # with other people, open or in play, for one player


class Place(NamedTuple):
    """A seat as the host plans it. With neither a name nor a level, it is left for a guest."""

    name: str = ""
    level: str = ""
    person: Player | None = None  # another on the host's device; any other name is a visitor's


class Plan(NamedTuple):
    places: Sequence[Place]  # the host's is the first
    allows_tips: bool
    open_hands: bool = False
    variant: Variant = USUAL


def fresh_deal(hands: int, rules: Rules = STANDARD) -> Deal:
    return Deal.shuffled(hands, secrets.SystemRandom(), rules)


def against_computers(player: Player, levels: Sequence[str]) -> list[Seat]:
    named = zip(levels, COMPUTERS, strict=False)
    return [Seat(player=player), *(Seat(level=level, name=name) for level, name in named)]


def seated(seats: list[Seat], **fields: Any) -> Game:
    """An unsaved game with nothing dealt."""
    game = Game(bot_seed=secrets.token_hex(16), **fields)
    game.seating = seats
    for index, seat in enumerate(seats):
        seat.game, seat.index = game, index
    return game


def opened(
    game: Game, deal: Deal, searches: Searches, number: int = 1, carried: Sequence[int] = ()
) -> Round:
    """A round played up to a person's first turn."""
    current = Round(deal, carried=carried, target=game.target, rules=game.rules)
    computers.play_up_to_a_person(game, current, number, searches)
    return current


def new_game(seats: list[Seat], deal: Deal, searches: Searches, **fields: Any) -> Game:
    """An unsaved game, dealt and opened."""
    game = seated(seats, deal=str(deal), **fields)
    current = opened(game, deal, searches)
    game.moves, game.turn = current.spelled(), current.turn
    return game


def require_room(player: Player, more: int = 1) -> None:
    if Game.objects.of(player).together().under_way().count() + more > MOST_TABLES:
        raise Refused(Notice.TOO_MANY_TABLES)


def set_table(player: Player, plan: Plan, searches: Searches) -> Game:
    """By link if the plan leaves a seat for a guest. Otherwise it is dealt at once."""
    seats = [
        Seat(player=person or (player if name else None), name=name, level=level)
        for name, level, person in plan.places
    ]
    options: dict[str, Any] = {"allows_tips": plan.allows_tips, "open_hands": plan.open_hands}
    options |= plan.variant.columns()
    if any(seat.is_vacant for seat in seats):
        options |= {"mode": Game.Mode.LINK, "status": Game.Status.OPEN, "token": new_token()}
        game = seated(seats, **options)
    else:
        computers.name_computers(seats)
        deal = fresh_deal(len(seats), plan.variant.rules)
        game = new_game(seats, deal, searches, mode=Game.Mode.DEVICE, **options)
    with transaction.atomic():
        for each in sorted({seat.player for seat in seats if seat.player}, key=lambda p: p.pk):
            players.hold(each, **(plan.variant.columns() if each == player else {}))
        names.adopt(player, seats[0].name)
        require_room(player)
        store.save_new(game)
    return game
