"""The reads that every tap and every poll makes."""

from django.db import DEFAULT_DB_ALIAS

from games.words.notes import Remark

from .game import Game, Note, Seat
from .player import Player
from .prepared import Prepared

_SEAT, _GAME, _PLAYER = (
    [field.attname for field in model._meta.fields] for model in (Seat, Game, Player)
)
_COLUMNS = [*_SEAT, *(f"game__{each}" for each in _GAME), *(f"player__{each}" for each in _PLAYER)]
_SEATS = Prepared(lambda game_id: Seat.objects.filter(game=game_id).values_list(*_COLUMNS))
_COUNTERS = Prepared(
    lambda game_id: Game.objects.filter(pk=game_id).values_list("version", "chatter")
)
_NOTES = Prepared(lambda game_id: Note.objects.filter(game=game_id).values_list(*Remark._fields))


def load_remarks(game_id: int) -> list[Remark]:
    return [Remark(*row) for row in _NOTES.rows(game_id)]


def load_revision(game_id: int) -> int | None:
    rows = _COUNTERS.rows(game_id)
    return sum(rows[0]) if rows else None


def load_game(game_id: int) -> Game | None:
    """With its seats and their players, in one query."""
    rows = _SEATS.rows(game_id)
    if not rows:
        return None
    game = Game.from_db(DEFAULT_DB_ALIAS, _GAME, rows[0][len(_SEAT) : -len(_PLAYER)])
    game.seating = []
    for row in rows:
        seat = Seat.from_db(DEFAULT_DB_ALIAS, _SEAT, row[: len(_SEAT)])
        seat.game = game
        if seat.player_id:
            seat.player = Player.from_db(DEFAULT_DB_ALIAS, _PLAYER, row[-len(_PLAYER) :])
        game.seating.append(seat)
    return game
