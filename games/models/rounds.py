from django.db import models
from django.urls import reverse

from games.engine import Round

from .game import Game, Seat
from .replaying import StoredRound


class FinishedRound(StoredRound):
    game = models.ForeignKey(Game, models.CASCADE, related_name="rounds", db_index=False)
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
        return self.replayed(len(self.game.seating), *self.game.variant)


class SeatRound(models.Model):
    """One person's figures and review for a finished round."""

    seat = models.ForeignKey(Seat, models.CASCADE, related_name="rounds", db_index=False)
    round = models.ForeignKey(FinishedRound, models.CASCADE, related_name="seats")

    score = models.IntegerField()
    best_move = models.IntegerField()
    hexagons = models.PositiveSmallIntegerField()
    bridges = models.PositiveSmallIntegerField()

    # The review so far. games/study/grades.py has the form of a grade.
    graded = models.PositiveSmallIntegerField(default=0)
    grades = models.JSONField(default=list)
    evaluation = models.CharField(max_length=32, default="")  # the version that graded them
    accuracy = models.PositiveSmallIntegerField(null=True)  # once every choice is graded

    # Release 1's review: how many choices it judged, and a sentence for each mistake.
    judged = models.PositiveSmallIntegerField(default=0)
    mistakes = models.JSONField(default=list)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["seat", "round"], name="one_round_a_seat")]

    def __str__(self) -> str:
        return f"seat {self.seat_id} in finished round {self.round_id}"
