from django.db import models


class RateCount(models.Model):
    """How much of one limited thing an address has done lately. See games/tables/limits.py."""

    key = models.CharField(max_length=64, primary_key=True)
    count = models.PositiveIntegerField()
    expires = models.DateTimeField(db_index=True)

    def __str__(self) -> str:
        return f"{self.count} until {self.expires}"
