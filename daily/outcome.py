"""How far an attempt has come, as plain values for a template."""

from typing import NamedTuple

from .models import Attempt


class Outcome(NamedTuple):
    game_id: int
    status: str
    score: int | None
    margin: int | None
    aided: bool
    late: bool

    @classmethod
    def of(cls, attempt: Attempt) -> "Outcome":
        seat = attempt.seat
        return cls(
            seat.game_id, seat.game.status, seat.score, seat.margin, seat.aided, attempt.late
        )
