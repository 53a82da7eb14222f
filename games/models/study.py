"""What a player has learned from: reviews, puzzles and mistakes put right."""

from django.db import models

from .game import Seat
from .player import Player
from .rounds import FinishedRound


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
    accuracy = models.PositiveSmallIntegerField(null=True)  # of a whole review with enough at stake
    is_queued = models.BooleanField(default=False)  # to be graded off the request

    class Meta:
        constraints = [models.UniqueConstraint(fields=["seat", "round"], name="one_round_a_seat")]
        indexes = [
            models.Index(fields=["id"], condition=models.Q(is_queued=True), name="queued_reviews")
        ]

    def __str__(self) -> str:
        return f"seat {self.seat_id} in finished round {self.round_id}"


class PuzzleResult(models.Model):
    """How far a player has come with a shipped puzzle. It only ever rises."""

    class Progress(models.IntegerChoices):
        MISSED = 1
        SHOWN = 2
        SOLVED = 3
        FIRST_TRY = 4

    player = models.ForeignKey(Player, models.CASCADE, related_name="puzzles", db_index=False)
    puzzle = models.PositiveIntegerField()  # its id in the shipped file
    outcome = models.PositiveSmallIntegerField(choices=Progress)

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["player", "puzzle"], name="one_result_a_puzzle")
        ]

    def __str__(self) -> str:
        return f"puzzle {self.puzzle} of player {self.player_id}"


class Correction(models.Model):
    """An own mistake that came back as a puzzle, and was solved. It follows the seat."""

    review = models.ForeignKey(
        SeatRound, models.CASCADE, related_name="corrections", db_index=False
    )
    move_index = models.PositiveSmallIntegerField()

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["review", "move_index"], name="one_correction_a_move")
        ]

    def __str__(self) -> str:
        return f"move {self.move_index} of review {self.review_id}"


class ShownSolution(models.Model):
    """A task whose solution a player has asked to see. It matters for that day only."""

    player = models.ForeignKey(
        Player, models.CASCADE, related_name="shown_solutions", db_index=False
    )
    address = models.CharField(max_length=100)  # the task's own page
    day = models.DateField()

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["player", "address"], name="one_showing_a_task")
        ]

    def __str__(self) -> str:
        return f"{self.address} shown to player {self.player_id}"
