from django.db import models
from django.utils import timezone


class Installation(models.Model):
    """One row holds the settings that the stored data depends on. See operations/checks.py."""

    key_hash = models.CharField(max_length=64)  # This is the SHA-256 of the secret key.
    daily_start = models.DateField()

    def __str__(self) -> str:
        return "the installation"


class Night(models.Model):
    """One row tells how the latest backup and pruning went. See operations/nightly.py."""

    backed_up_at = models.DateTimeField(null=True)
    backup = models.TextField(default="")  # This is a path on the server that wrote the backup.
    # This backup was the newest before this database made its first. It may hold lost data.
    predecessor = models.TextField(default="")
    failed_at = models.DateTimeField(null=True)  # The next good backup clears the failure.
    failure = models.TextField(default="")
    # Pruning reads the clock each night, and trusts only a date that two readings have reached.
    read_at = models.DateTimeField(default=timezone.now)
    reached = models.DateField(null=True)

    def __str__(self) -> str:
        return "the latest night"

    @classmethod
    def latest(cls) -> "Night":
        return cls.objects.first() or cls()
