"""These models store who wants push messages, and the messages that wait to be sent."""

import uuid

from django.db import models
from django.utils import timezone

from games.models.people import Device, Player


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


class Parcel(models.Model):
    """One message on its way to one browser. It goes with the subscription."""

    subscription = models.ForeignKey(Subscription, models.CASCADE, db_index=False)
    service = models.CharField(max_length=255)
    tag = models.CharField(max_length=64)
    payload = models.TextField()
    posted_at = models.DateTimeField()
    due = models.DateTimeField()  # pushed ahead while a process is sending it
    tries = models.PositiveSmallIntegerField(default=0)

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["subscription", "tag"], name="one_parcel_a_tag")
        ]

    def __str__(self) -> str:
        return f"{self.tag} for subscription {self.subscription_id}"
