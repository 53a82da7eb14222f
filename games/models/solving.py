from django.db import models

from .player import Player
from .rounds import SeatRound


class PuzzleResult(models.Model):
    """How far a player has come with a shipped puzzle. It only ever rises."""

    class Outcome(models.IntegerChoices):
        MISSED = 1
        SHOWN = 2
        SOLVED = 3
        FIRST_TRY = 4

    player = models.ForeignKey(Player, models.CASCADE, related_name="puzzles", db_index=False)
    puzzle = models.PositiveIntegerField()  # its id in the shipped file
    outcome = models.PositiveSmallIntegerField(choices=Outcome)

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
