from django.db import models


class Installation(models.Model):
    """The one row of settings that the stored data depends on. See operations/installation.py."""

    key_hash = models.CharField(max_length=64)  # of the secret key
    daily_start = models.DateField()

    def __str__(self) -> str:
        return "the installation"


class ClockReading(models.Model):
    """The one row in which `prune` notes the time, since one night's clock may be wrong."""

    read_at = models.DateTimeField()
    reached = models.DateField(null=True)  # a day that two nights' readings have both come to

    def __str__(self) -> str:
        return f"the clock at {self.read_at}"
