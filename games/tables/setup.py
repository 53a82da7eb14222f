"""A new game or a rematch gets its seats, its deal and the computers' opening moves here."""

import secrets
from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple

from django.db import transaction
from django.db.models import QuerySet

from games.engine import STANDARD, Deal, Round, Rules
from games.models import Game, Player, Seat
from games.models.game import USUAL, Variant, new_token
from games.people import players
from games.people.searches import Searches
from games.variants import fields_for
from games.words.names import COMPUTERS, stand_in_name
from games.words.notices import Notice, Refused

from . import alerts, computers, store
from .point_of_view import PointOfView

MOST_TABLES = 20  # with other people, open or in play, for one player


class PlannedSeat(NamedTuple):
    """This is a seat as the host plans it. With no name and no level, it is left for a guest."""

    name: str = ""
    level: str = ""
    person: Player | None = None  # another on the host's device; any other name is a visitor's


class TablePlan(NamedTuple):
    seats: Sequence[PlannedSeat]  # the host's is the first
    allows_tips: bool
    open_hands: bool = False
    variant: Variant = USUAL
    kept_for: Sequence[int] = ()  # the ids of the relatives who get the first vacant seats
    remembered: Mapping[str, Any] = {}  # the host's choices, to offer again


def fresh_deal(hands: int, rules: Rules = STANDARD) -> Deal:
    return Deal.shuffled(hands, secrets.SystemRandom(), rules)


def against_computers(levels: Sequence[str]) -> list[Seat]:
    """List a seat that is yet to be given to a person, and a computer's for each level."""
    named = zip(levels, COMPUTERS, strict=False)
    return [Seat(), *(Seat(level=level, name=name) for level, name in named)]


def unsaved_game(seats: list[Seat], **fields: Any) -> Game:
    """Build a game with these seats, without dealing or saving it."""
    game = Game(bot_seed=secrets.token_hex(16), **fields)
    game.seat_list = seats
    for index, seat in enumerate(seats):
        seat.game, seat.index = game, index
    return game


def open_round(
    game: Game, deal: Deal, searches: Searches, number: int = 1, carried: Sequence[int] = ()
) -> Round:
    """Start a round, and play it up to a person's first turn."""
    current = Round(deal, carried=carried, target=game.target, rules=game.rules)
    computers.play_their_turns(game, current, number, searches)
    return current


def new_game(seats: list[Seat], deal: Deal, searches: Searches, **fields: Any) -> Game:
    """Build a game that is dealt and played up to a person's first turn, without saving it."""
    game = unsaved_game(seats, deal=str(deal), **fields)
    current = open_round(game, deal, searches)
    game.moves, game.turn = current.spelled(), current.turn
    return game


def require_room(player: Player, more: int = 1) -> None:
    """Raise Refused if so many more tables would take the player over the limit."""
    if Game.objects.of(player).together().under_way().count() + more > MOST_TABLES:
        raise Refused(Notice.TOO_MANY_TABLES)


def set_table(player: Player, plan: TablePlan, searches: Searches) -> Game:
    """Save a table that waits for guests by link, or deal it at once if no seat is vacant."""
    seats = [
        Seat(player=person or (player if name else None), name=name, level=level)
        for name, level, person in plan.seats
    ]
    options: dict[str, Any] = {"allows_tips": plan.allows_tips, "open_hands": plan.open_hands}
    options |= plan.variant.columns()
    if any(seat.is_vacant for seat in seats):
        options |= {"mode": Game.Mode.LINK, "status": Game.Status.OPEN, "token": new_token()}
        game = unsaved_game(seats, **options)
    else:
        computers.name_computers(seats)
        deal = fresh_deal(len(seats), plan.variant.rules)
        game = new_game(seats, deal, searches, mode=Game.Mode.DEVICE, **options)
    with transaction.atomic():
        for each in sorted({seat.player for seat in seats if seat.player}, key=lambda p: p.pk):
            players.lock(each, **(plan.remembered if each == player else {}))
        players.adopt_name(player, seats[0].name)
        require_room(player)
        store.save_new(game)
    return game


def rematch(pov: PointOfView, searches: Searches, variant: Variant | None = None) -> Game:
    """Start a rematch, or join the one that another has started, and return it.

    `variant` is what the player's page showed, by default the ended game's. They join no other.
    """
    game, player = pov.game, pov.player
    variant = variant or game.variant
    if not game.is_together or game.status != Game.Status.FINISHED:
        raise Refused(Notice.NOT_HERE)
    if game.rematch_id and not _was_declined(game):
        begun = Game.objects.of(player).filter(pk=game.rematch_id).first()
        if begun is None:
            raise Refused(Notice.REMATCH_WITHOUT_YOU)
        if fields_for(begun.variant) != fields_for(variant):
            raise Refused(Notice.OTHER_REMATCH)
        unanswered_seats(pov).update(lingers=False)
        return begun

    if pov.is_split:
        raise Refused(Notice.NOT_ALL_HERE)
    require_room(player)
    seats = [_rematch_seat(seat, pov) for seat in game.seat_list]
    kept = {field: getattr(game, field) for field in ("mode", "allows_tips", "open_hands")}
    deal = fresh_deal(len(seats), variant.rules)
    following = new_game(seats, deal, searches, **kept, **variant.columns())
    with transaction.atomic():
        store.save_new(following)
        store.save(game, rematch=following)
    if game.is_by_link:
        alerts.notify_others(following, following.current_round(), skip=[player.pk])
    return following


def _was_declined(game: Game) -> bool:
    return Game.objects.filter(earlier=game, status=Game.Status.WITHDRAWN).exists()


def _rematch_seat(seat: Seat, pov: PointOfView) -> Seat:
    if not seat.player_id and not seat.level:  # a former player's
        return Seat(level=computers.STAND_IN, name=stand_in_name(seat.index), stand_in=True)
    return Seat(
        player_id=seat.player_id,
        level=seat.level,
        name=seat.name,
        stand_in=seat.stand_in,
        earlier_wins=seat.wins,
        lingers=bool(seat.player_id) and seat not in pov.held,
    )


def unanswered_seats(pov: PointOfView) -> QuerySet[Seat]:
    """Select the player's seats in a rematch that they have yet to accept or decline."""
    # In a later round, one who lingers has come along, and is merely at a round's result.
    rematch_seats = pov.player.seats.filter(game__earlier=pov.game)
    return rematch_seats.filter(
        lingers=True, game__round_number=1, game__status=Game.Status.PLAYING
    )
