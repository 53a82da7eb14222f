"""People, and what is kept about their browsers."""

import uuid

from django.conf import settings
from django.db import models
from django.utils import timezone

from games.engine.scoring import TARGET

SWITCHES = ("big_tiles", "slow_tempo", "finds_self", "picks_up", "confirm_moves", "letter_keys")


class Player(models.Model):
    """A guest or an account holder: exactly one of `user` and `guest_key` is set."""

    user = models.OneToOneField(settings.AUTH_USER_MODEL, models.CASCADE, null=True)
    # A hash of the guest's cookie, so that a leaked database opens no games.
    guest_key = models.CharField(max_length=64, unique=True, null=True)  # noqa: DJ001
    last_played = models.DateField(default=timezone.localdate)
    name = models.CharField(max_length=64, default="")  # the last one used at a table with others
    opponents = models.PositiveSmallIntegerField(default=1)
    level = models.CharField(max_length=16, default="mellem")
    target = models.PositiveSmallIntegerField(null=True, default=TARGET)  # these two as on Game
    house_rules = models.TextField(default="")
    confirm_moves = models.BooleanField(default=False)
    letter_keys = models.BooleanField(default=True)
    big_tiles = models.BooleanField(default=False)
    slow_tempo = models.BooleanField(default=False)
    picks_up = models.BooleanField(default=False)  # a lone fitting tile, unasked
    finds_self = models.BooleanField(default=False)  # nothing is lit or dimmed

    def __str__(self) -> str:
        return f"player {self.pk}"


class Subscription(models.Model):
    """A browser that has asked for push messages. See games/push/."""

    id = models.UUIDField(primary_key=True, default=uuid.uuid4)  # that browser's cookie holds it
    player = models.ForeignKey(Player, models.CASCADE, related_name="subscriptions")
    endpoint = models.CharField(max_length=2000, unique=True)  # an address at its push service
    p256dh = models.CharField(max_length=88)  # the two keys that messages are encrypted with
    auth = models.CharField(max_length=24)
    registered_at = models.DateTimeField(default=timezone.now)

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
