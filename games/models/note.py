from django.db import models

from .game import Game


class Note(models.Model):
    """A line in a family table's log that is no move. games/words/notes.py has the kinds."""

    game = models.ForeignKey(Game, models.CASCADE, related_name="notes", db_index=False)
    round_number = models.PositiveSmallIntegerField()
    after = models.PositiveSmallIntegerField()  # how many moves the round had then
    seat = models.PositiveSmallIntegerField()  # the index of the seat that it is about
    kind = models.CharField(max_length=16)

    class Meta:
        ordering = ["pk"]
        indexes = [models.Index(fields=["game", "round_number"], name="notes_by_round")]

    def __str__(self) -> str:
        return f"{self.kind} in game {self.game_id}"
