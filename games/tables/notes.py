"""Notes in a table's log: what happened, and the phrases that stand in for chat."""

from django.db import transaction

from games.models import Seat
from games.words.notes import PHRASES
from games.words.notices import Notice, Refused

from .store import count_chatter

PHRASES_A_ROUND = 12


def note(seat: Seat, kind: str) -> None:
    game = seat.game
    after = len(game.moves.split())
    game.notes.create(round_number=game.round_number, after=after, seat=seat.index, kind=kind)


@transaction.atomic
def say(seat: Seat, phrase: str) -> None:
    game = seat.game
    if not game.is_together or not game.has_begun:
        raise Refused(Notice.NOT_HERE)
    count_chatter(game)  # first, as it locks the game, so that phrases are counted in turn
    own = game.notes.filter(round_number=game.round_number, seat=seat.index, kind__in=PHRASES)
    if own.count() >= PHRASES_A_ROUND:
        raise Refused(Notice.ENOUGH_SAID)
    note(seat, phrase)
