"""Push messages tell people whose page may be closed that a table needs them."""

from collections.abc import Collection
from functools import partial

from django.db import transaction
from django.urls import reverse

from games.engine import Round
from games.models import Game, Seat
from games.push.outbox import Message, notify, recall
from games.words import narration, tablemates
from games.words.house_rules import match_or_round

from .point_of_view import viewer_at


def notify_others(game: Game, current: Round, skip: Collection[int | None] = ()) -> None:
    """Notify the person whose turn has come, or everyone when a round ends.

    Players in `skip` have their waiting message recalled instead. No message names a tile.
    """
    for seat in game.people:
        if seat.player_id and seat.player_id in skip and seat.gets_messages:
            recall(seat.player_id, _tag(game))
        if seat.player_id in skip or not (current.end or seat.index == current.turn):
            continue
        viewer = viewer_at(seat)
        if game.status == Game.Status.FINISHED:
            title = narration.who_won(current.totals, match_or_round(game.target), viewer)
        else:
            title = tablemates.ROUND_OVER if current.end else tablemates.YOUR_TURN
        notify_seat(seat, title)


def notify_seat(seat: Seat, title: str) -> None:
    assert seat.player_id
    game, body = seat.game, f"Trekantdomino: {tablemates.who_plays(viewer_at(seat))}"
    message = Message(title, body, game.get_absolute_url(), _tag(game))
    if seat.gets_messages:
        transaction.on_commit(partial(notify, seat.player_id, message))


def invite(game: Game, host: str, guest_id: int) -> None:
    address = reverse("games:reservation", args=[game.pk])
    message = Message(tablemates.invites(host), "Trekantdomino", address, _tag(game))
    transaction.on_commit(partial(notify, guest_id, message))


def uninvite(game: Game, guest_id: int) -> None:
    recall(guest_id, _tag(game))


def _tag(game: Game) -> str:
    return f"game-{game.pk}"
