"""These models store who wants push messages, and the messages that wait to be sent."""

import uuid
from datetime import datetime, timedelta
from enum import StrEnum

from django.db import models
from django.utils import timezone

from games.models.people import Device, Player


class Topic(StrEnum):
    TURNS = "turns"  # and all else that happens at a table
    REMINDERS = "reminders"  # of the daily round


# This includes the service's own wait for a device that is off. A reminder soon goes stale.
KEPT_FOR = {Topic.TURNS: timedelta(days=1), Topic.REMINDERS: timedelta(hours=1)}


class Subscription(models.Model):
    """A subscription records that a person has asked for push messages on a device."""

    id = models.UUIDField(primary_key=True, default=uuid.uuid4)
    player = models.ForeignKey(Player, models.CASCADE, related_name="subscriptions")
    # An account's subscription from release 2 has no device until that browser comes back.
    device = models.ForeignKey(Device, models.CASCADE, related_name="subscriptions", null=True)
    endpoint = models.CharField(max_length=2000)  # an address at the browser's push service
    p256dh = models.CharField(max_length=88)  # the two keys that messages are encrypted with
    auth = models.CharField(max_length=24)
    # Each `Topic` has a field, and a subscription is deleted when it has none left.
    turns = models.BooleanField(default=True)
    reminders = models.BooleanField(default=False)
    registered_at = models.DateTimeField(default=timezone.now)

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["endpoint", "player"], name="once_an_endpoint")
        ]

    def __str__(self) -> str:
        return f"a subscription of player {self.player_id}"

    @property
    def topics(self) -> list[Topic]:
        return [each for each in Topic if getattr(self, each)]


class Parcel(models.Model):
    """A parcel is one message that waits for one browser. It is deleted with its subscription."""

    subscription = models.ForeignKey(Subscription, models.CASCADE, db_index=False)
    service = models.CharField(max_length=255)
    topic = models.CharField(max_length=16, default=Topic.TURNS.value)
    tag = models.CharField(max_length=64)
    payload = models.TextField()
    posted_at = models.DateTimeField()
    due = models.DateTimeField()  # moved ahead while a process is sending it
    tries = models.PositiveSmallIntegerField(default=0)

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["subscription", "tag"], name="one_parcel_a_tag")
        ]

    def __str__(self) -> str:
        return f"{self.tag} for subscription {self.subscription_id}"

    @property
    def expires(self) -> datetime:
        return self.posted_at + KEPT_FOR[Topic(self.topic)]
