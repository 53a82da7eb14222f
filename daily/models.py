import secrets
from typing import Any

from django.db import models
from django.utils import timezone

from games.addresses import address
from games.engine import Deal, Round, parse_move
from games.models import Game, Player, Seat

from . import clock
from .editor import BRONZE, Targets


def new_challenge_token() -> str:
    return secrets.token_hex(8)  # hex, since a chat may cut punctuation off a link


class DayAsText(models.Func):
    """Select a date as text, since Django's conversion dominates a query for thousands of days."""

    template = "CAST(%(expressions)s AS TEXT)"
    output_field = models.TextField()

    def as_postgresql(self, compiler: Any, connection: Any, **context: Any) -> Any:
        return self.as_sql(compiler, connection, template="TO_CHAR(%(expressions)s, 'YYYY-MM-DD')")


def _targets(silver: int | None, gold: int | None) -> Targets | None:
    return Targets(BRONZE, silver, gold) if silver and gold else None


class Day(models.Model):
    """This holds a day's deal and what was found out about it. Each field is written once."""

    date = models.DateField(primary_key=True)
    deal = models.TextField()
    silver = models.PositiveSmallIntegerField(null=True)  # These two are margins over Ida.
    gold = models.PositiveSmallIntegerField(null=True)
    best_moves = models.TextField(default="")  # of the best known line

    def __str__(self) -> str:
        return str(self.date)

    @property
    def targets(self) -> Targets | None:
        return _targets(self.silver, self.gold)

    def parsed_deal(self) -> Deal:
        return Deal.parse(self.deal, players=2)

    def replayed(self, moves: str) -> Round:
        return Round(self.parsed_deal(), map(parse_move, moves.split()), target=None)


class MarginCount(models.Model):
    """This counts a day's results with one margin. It names nobody, so it outlives its players."""

    day = models.DateField()
    margin = models.IntegerField()
    count = models.PositiveIntegerField(default=0)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["day", "margin"], name="one_count_a_margin")]

    def __str__(self) -> str:
        return f"{self.day}: {self.count} at {self.margin}"


class Attempt(models.Model):
    """An attempt is one player's game of a day's round. Its seat holds the game and the result."""

    seat = models.OneToOneField(Seat, models.CASCADE, primary_key=True)
    player = models.ForeignKey(Player, models.CASCADE, related_name="attempts", db_index=False)
    day = models.DateField()
    practice = models.BooleanField(default=False)  # any attempt after the first
    late = models.BooleanField(default=False)  # not played in that day's time
    keeps_streak = models.BooleanField(default=False)  # finished in that day's time or the next's
    medal = models.CharField(max_length=8, default="")  # see daily/medals.py
    # Families were promised results alone until release 4, so older rounds keep their moves hidden.
    shows_moves = models.BooleanField(default=True)
    set_aside = models.BooleanField(default=False)  # made practice by a merge
    # This is the secret in the challenge link. Only the player has it, until they pass it on.
    token = models.CharField(max_length=32, unique=True, null=True)  # noqa: DJ001
    # This holds the token of the challenge that led here, and is no foreign key, since that
    # challenge's owner may withdraw it.
    challenged_by = models.CharField(max_length=32, default="")
    # `attempts.at_seat` fills these two in from the day. They are not columns.
    silver: int | None
    gold: int | None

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
        return address("daily:day", self.day)

    @property
    def targets(self) -> Targets | None:
        return _targets(self.silver, self.gold)

    @property
    def is_playing(self) -> bool:
        return self.seat.game.status == Game.Status.PLAYING

    @property
    def is_finished(self) -> bool:
        return self.seat.game.status == Game.Status.FINISHED

    @property
    def can_be_in_time(self) -> bool:
        """Return whether the attempt would count for its day if it were finished now."""
        return clock.in_time(self.day, self.seat.game.started_at, timezone.now())

    @property
    def is_counted(self) -> bool:
        """Return whether the result is part of its day's comparison."""
        return self.is_finished and not (self.practice or self.late or self.seat.aided)


class Greeting(models.Model):
    """A greeting is one relative's phrase about another's result of a day."""

    sender = models.ForeignKey(Player, models.CASCADE, related_name="+")
    recipient = models.ForeignKey(Player, models.CASCADE, related_name="+", db_index=False)
    day = models.DateField()
    phrase = models.CharField(max_length=16)  # see daily/families/greetings.py
    sent_at = models.DateTimeField()

    class Meta:
        constraints = [
            models.UniqueConstraint(
                fields=["recipient", "day", "sender"], name="one_greeting_a_day"
            )
        ]

    def __str__(self) -> str:
        return f"player {self.sender_id} greets player {self.recipient_id} on {self.day}"


class Reminder(models.Model):
    """A player has this row once they have been offered a reminder, or have chosen its hour."""

    player = models.OneToOneField(Player, models.CASCADE, primary_key=True)
    offered_on = models.DateField(null=True)  # None once the offer is answered
    hour = models.PositiveSmallIntegerField(null=True)  # by Danish time
    due = models.DateTimeField(null=True, db_index=True)  # None while no more are to be sent
    sent_on = models.DateField(null=True)
    unanswered = models.PositiveSmallIntegerField(default=0)  # sent since the player's last round

    def __str__(self) -> str:
        return f"reminder of player {self.player_id}"
