import uuid

from django.db import models
from django.utils import timezone

from .player import Player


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
