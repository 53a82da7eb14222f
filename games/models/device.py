"""Browsers, the people on them, and what else is kept about them."""

import uuid

from django.db import models
from django.utils import timezone

from .player import Player


class Device(models.Model):
    """A browser's cookie. See games/people/devices.py."""

    key = models.CharField(max_length=64, unique=True)  # a hash, so a leaked database opens nothing
    last_used = models.DateField(default=timezone.localdate)
    # The values of `Residence.secret` that the asking browser has shown, where a request loaded it.
    secrets: frozenset[str] = frozenset([""])

    def __str__(self) -> str:
        return f"device {self.pk}"


class Residence(models.Model):
    """A person is on a device."""

    device = models.ForeignKey(Device, models.CASCADE, related_name="residences", db_index=False)
    player = models.ForeignKey(Player, models.CASCADE, related_name="residences")
    # The hash of an account's sign-in cookie. If it is empty, the device's own cookie is enough.
    secret = models.CharField(max_length=64, default="")
    chosen = models.PositiveIntegerField(default=0)  # the person with the highest is playing
    # Of an account's new recovery code, which this device shows until it is written down.
    recovery_seed = models.CharField(max_length=64, default="")

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["device", "player", "secret"], name="once_a_sign_in")
        ]

    def __str__(self) -> str:
        return f"player {self.player_id} on device {self.device_id}"


class Transfer(models.Model):
    """The way onto one more device, for some minutes. See games/people/transfers.py."""

    player = models.OneToOneField(Player, models.CASCADE, primary_key=True)
    # Not hashed, since their page shows them again.
    token = models.CharField(max_length=32, unique=True)
    code = models.CharField(max_length=8, db_index=True)
    expires = models.DateTimeField()
    is_used = models.BooleanField(default=False)

    def __str__(self) -> str:
        return f"transfer of player {self.player_id}"


class Subscription(models.Model):
    """A person has asked for push messages on a device. See games/push/."""

    id = models.UUIDField(primary_key=True, default=uuid.uuid4)
    player = models.ForeignKey(Player, models.CASCADE, related_name="subscriptions")
    # None for an account's from release 2, until that browser comes back.
    device = models.ForeignKey(Device, models.CASCADE, related_name="subscriptions", null=True)
    endpoint = models.CharField(max_length=2000)  # an address at the browser's push service
    p256dh = models.CharField(max_length=88)  # the two keys that messages are encrypted with
    auth = models.CharField(max_length=24)
    registered_at = models.DateTimeField(default=timezone.now)

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["endpoint", "player"], name="once_an_endpoint")
        ]

    def __str__(self) -> str:
        return f"a subscription of player {self.player_id}"


class RateCount(models.Model):
    """How much of one limited thing an address has done lately. See games/people/limits.py."""

    key = models.CharField(max_length=64, primary_key=True)
    count = models.PositiveIntegerField()
    expires = models.DateTimeField(db_index=True)

    def __str__(self) -> str:
        return f"{self.count} until {self.expires}"


class Receipt(models.Model):
    """The latest form that a browser sent, and its answer. See games/people/receipts.py."""

    browser = models.CharField(max_length=64, primary_key=True)
    form = models.CharField(max_length=64)
    answer = models.TextField(default="")  # empty while it is being worked out
    expires = models.DateTimeField(db_index=True)

    def __str__(self) -> str:
        return f"receipt until {self.expires}"
