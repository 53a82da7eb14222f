from django.db import models
from django.utils import timezone


class Installation(models.Model):
    """The one row of settings that the stored data depends on. See operations/installation.py."""

    key_hash = models.CharField(max_length=64)  # of the secret key
    daily_start = models.DateField()

    def __str__(self) -> str:
        return "the installation"


class Night(models.Model):
    """The one row that tells how the latest backup and pruning went. See operations/nightly.py."""

    backed_up_at = models.DateTimeField(null=True)
    backup = models.TextField(default="")  # the file's path, on the server that wrote it
    # The newest backup that lay there before this database's first. It may be a lost database's.
    predecessor = models.TextField(default="")
    failed_at = models.DateTimeField(null=True)  # these two are cleared by the next good backup
    failure = models.TextField(default="")
    # Pruning notes the time, since one night's clock may be wrong.
    read_at = models.DateTimeField(default=timezone.now)
    reached = models.DateField(null=True)  # a day that two nights' readings have both come to

    def __str__(self) -> str:
        return "the latest night"

    @classmethod
    def latest(cls) -> "Night":
        return cls.objects.first() or cls()
