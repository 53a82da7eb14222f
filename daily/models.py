from django.db import models

from games.engine import Deal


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
