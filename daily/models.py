import secrets
from typing import Any

from django.db import models
from django.urls import reverse
from django.utils import timezone

from games.engine import Deal, Round, parse_move
from games.models import Game, Player, Seat

from . import clock


def new_challenge_token() -> str:
    return secrets.token_hex(8)  # no sign that a chat could cut off


class DayAsText(models.Func):
    """For reading thousands of days: turning each into a date took most of such a query's time."""

    template = "CAST(%(expressions)s AS TEXT)"
    output_field = models.TextField()

    def as_postgresql(self, compiler: Any, connection: Any, **context: Any) -> Any:
        return self.as_sql(compiler, connection, template="TO_CHAR(%(expressions)s, 'YYYY-MM-DD')")


class Day(models.Model):
    """A day's deal, and what the computers make of it. Each field is written once."""

    date = models.DateField(primary_key=True)
    deal = models.TextField()
    margins = models.JSONField(null=True)  # over Ida, by the level that played the player's seat
    # The best known line, and what the calendar tells of it. No count means not worked out yet.
    best_moves = models.TextField(default="")
    best_bonuses = models.PositiveSmallIntegerField(null=True)
    best_is_blocked = models.BooleanField(default=False)

    def __str__(self) -> str:
        return str(self.date)

    def parsed_deal(self) -> Deal:
        return Deal.parse(self.deal, players=2)

    def replayed(self, moves: str) -> Round:
        return Round(self.parsed_deal(), map(parse_move, moves.split()), target=None)


class MarginCount(models.Model):
    """How many counted results ended on one margin. It names nobody, so it outlives its players."""

    day = models.DateField()
    margin = models.IntegerField()
    count = models.PositiveIntegerField(default=0)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["day", "margin"], name="one_count_a_margin")]

    def __str__(self) -> str:
        return f"{self.day}: {self.count} at {self.margin}"


class Attempt(models.Model):
    """A player's go at a day's round. The seat leads to the game and to the result."""

    seat = models.OneToOneField(Seat, models.CASCADE, primary_key=True)
    player = models.ForeignKey(Player, models.CASCADE, related_name="attempts", db_index=False)
    day = models.DateField()
    practice = models.BooleanField(default=False)  # any go after the first
    late = models.BooleanField(default=False)  # not played in that day's time
    set_aside = models.BooleanField(default=False)  # a first go, until a merge made it practice
    # The secret in a result's challenge address. Only the player has it, until they pass it on.
    token = models.CharField(max_length=32, unique=True, null=True)  # noqa: DJ001
    # The token of the challenge that led here. No foreign key, since its owner may withdraw it.
    challenged_by = models.CharField(max_length=32, default="")

    class Meta:
        indexes = [models.Index(fields=["player", "day"], name="attempts_by_player_and_day")]
        constraints = [
            models.UniqueConstraint(
                fields=["player", "day"],
                condition=models.Q(practice=False),
                name="one_first_go_a_day",
            )
        ]

    def __str__(self) -> str:
        return f"player {self.player_id} on {self.day}"

    def get_absolute_url(self) -> str:
        return reverse("daily:day", args=[self.day])

    @property
    def is_playing(self) -> bool:
        return self.seat.game.status == Game.Status.PLAYING

    @property
    def is_finished(self) -> bool:
        return self.seat.game.status == Game.Status.FINISHED

    @property
    def can_be_in_time(self) -> bool:
        """Whether it would count for its day if it were finished now."""
        return clock.in_time(self.day, self.seat.game.started_at, timezone.now())

    @property
    def is_counted(self) -> bool:
        """Whether it is part of its day's comparison."""
        return self.is_finished and not (self.practice or self.late or self.seat.aided)
