"""Notes in a family table's log: what happened, and the phrases that stand in for chat."""

from django.db import transaction
from django.db.models import F

from games.models import Game, Seat
from games.models.loading import load_remarks
from games.words.notes import PHRASES, Remark
from games.words.notices import Notice

from .refusals import Refused, Stale

PHRASES_A_ROUND = 12


def note(seat: Seat, kind: str) -> None:
    game = seat.game
    after = len(game.moves.split())
    game.notes.create(round_number=game.round_number, after=after, seat=seat.index, kind=kind)


@transaction.atomic
def say(seat: Seat, phrase: str) -> None:
    game = seat.game
    if game.mode != Game.Mode.LINK or not game.has_begun:
        raise Refused(Notice.NOT_HERE)
    # First, as it also locks the game, so that a phrase sent twice is counted in turn.
    if not Game.objects.filter(pk=game.pk, version=game.version).update(chatter=F("chatter") + 1):
        raise Stale
    own = game.notes.filter(round_number=game.round_number, seat=seat.index, kind__in=PHRASES)
    said = list(own.values_list("after", "kind"))
    if said[-1:] == [(len(game.moves.split()), phrase)]:
        transaction.set_rollback(True)
    elif len(said) >= PHRASES_A_ROUND:
        raise Refused(Notice.ENOUGH_SAID)
    else:
        note(seat, phrase)


def remarks_since(game: Game, round_number: int) -> list[Remark]:
    if not game.is_family:
        return []
    return [each for each in load_remarks(game.pk) if each.round_number >= round_number]
