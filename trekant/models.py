from django.db import models


class Installation(models.Model):
    """The one row of settings that the stored data depends on. See operations/installation.py."""

    key_hash = models.CharField(max_length=64)  # of the secret key
    daily_start = models.DateField()

    def __str__(self) -> str:
        return "the installation"
