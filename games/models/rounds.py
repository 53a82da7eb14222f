"""A round is stored as a deal and its moves, and is replayed before it is trusted."""

from collections.abc import Callable
from functools import lru_cache

from django.db import models
from django.urls import reverse

from games.engine import Deal, Round, Rules, parse_move


class DamagedGame(Exception):
    """This is raised for a stored game that does not replay."""


def finds_damage(read: Callable[[], object]) -> bool:
    """Tell whether this way of reading a stored game raises DamagedGame."""
    try:
        read()
    except DamagedGame:
        return True
    return False


class _Replayer:
    """A replayer remembers how far its deal was played, so that a tap checks only newer moves."""

    def __init__(self, dealt: Round) -> None:
        # Threads share the pair, so it is only ever replaced whole.
        self._latest: tuple[list[str], Round] = [], dealt

    def after(self, moves: list[str]) -> Round:
        known, latest = self._latest
        if moves[: len(known)] != known:
            known, latest = [], latest.after(0)
        current = latest.copy()
        if len(moves) > len(known):
            for move in moves[len(known) :]:
                current.play(parse_move(move))
            self._latest = moves, current.copy()
        return current


@lru_cache(maxsize=2048)
def _replayer(
    row: str, deal: str, players: int, carried: tuple[int, ...], target: int | None, rules: Rules
) -> _Replayer:
    """Each stored `row` has a replayer of its own, since all the day's players have one deal."""
    dealt = Round(Deal.parse(deal, players, rules), carried=carried, target=target, rules=rules)
    return _Replayer(dealt)


class StoredRound(models.Model):
    carried = models.JSONField(default=list)  # each seat's total before this round
    deal = models.TextField()
    moves = models.TextField(default="")

    class Meta:
        abstract = True

    def replayed(self, players: int, target: int | None, rules: Rules) -> Round:
        try:
            if len(self.carried) not in (0, players):
                raise ValueError("the totals do not match the seats")
            carried = tuple(map(int, self.carried))
            replayer = _replayer(str(self), self.deal, players, carried, target, rules)
            return replayer.after(self.moves.split())
        except (ValueError, TypeError) as error:
            raise DamagedGame(f"{self}: {error}") from error


class FinishedRound(StoredRound):
    game = models.ForeignKey("Game", models.CASCADE, related_name="rounds", db_index=False)
    number = models.PositiveSmallIntegerField()

    class Meta:
        ordering = ["number"]
        constraints = [
            models.UniqueConstraint(fields=["game", "number"], name="one_round_a_number")
        ]

    def __str__(self) -> str:
        return f"round {self.number} of game {self.game_id}"

    def get_absolute_url(self) -> str:
        return reverse("games:review", args=[self.game_id, self.number])

    def replay(self) -> Round:
        return self.replayed(len(self.game.seat_list), *self.game.variant)
