from django.db import models
from django.urls import reverse

from games.engine import Deal
from games.models import Game, Player, Seat


class Day(models.Model):
    """Created when the day is first played."""

    date = models.DateField(primary_key=True)
    deal = models.TextField()
    # Whole rounds as moves, each worked out when it is first asked for.
    ekspert_moves = models.TextField(default="")
    best_moves = models.TextField(default="")

    def __str__(self) -> str:
        return str(self.date)

    def parsed_deal(self) -> Deal:
        return Deal.parse(self.deal, players=2)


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
    def is_counted(self) -> bool:
        """Whether it is part of its day's comparison."""
        return self.is_finished and not (self.practice or self.late or self.seat.aided)
