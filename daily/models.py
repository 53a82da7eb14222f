from django.db import models


class Day(models.Model):
    """Created when the day is first played."""

    date = models.DateField(primary_key=True)
    deal = models.TextField()

    def __str__(self) -> str:
        return str(self.date)


class MarginCount(models.Model):
    """How many counted results ended on one margin. It names nobody, so it outlives its players."""

    day = models.DateField()
    margin = models.IntegerField()
    count = models.PositiveIntegerField(default=0)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["day", "margin"], name="one_count_a_margin")]

    def __str__(self) -> str:
        return f"{self.day}: {self.count} at {self.margin}"
