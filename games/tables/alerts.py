"""Telling people whose page may be closed that a table needs them."""

from functools import partial

from django.db import transaction

from games import push
from games.engine import Round
from games.models import Game, Seat
from games.words import company, narration
from games.words.house_rules import contest

from .sitting import viewer_at


def tell_the_others(game: Game, current: Round, but: int | None) -> None:
    """The person whose turn has come, or everyone when a round ends. No message names a tile."""
    if not game.is_by_link:
        return
    for seat in game.people:
        if seat.player_id == but or not (current.end or seat.index == current.turn):
            continue
        viewer = viewer_at(seat)
        if game.status == Game.Status.FINISHED:
            title = narration.verdict(current.totals, contest(game.target), viewer)
        else:
            title = company.ROUND_OVER if current.end else company.YOUR_TURN
        tell(seat, title)


def tell(seat: Seat, title: str) -> None:
    assert seat.player_id
    game, body = seat.game, f"Trekantdomino: {company.company(viewer_at(seat))}"
    message = push.Message(title, body, game.get_absolute_url(), f"game-{game.pk}")
    transaction.on_commit(partial(push.notify, [seat.player_id], message))
