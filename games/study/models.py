"""These models store the puzzles that a player has tried, and the mistakes they have solved."""

from django.db import models

from games.models.game import SeatRound
from games.models.people import Player


class PuzzleResult(models.Model):
    """A result says how far a player has come with a shipped puzzle. It never goes down."""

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
    """A player has solved one of their own mistakes as a puzzle. The row goes with its review."""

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
    """This records that a player asked to see a task's solution. It matters for that day only."""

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
