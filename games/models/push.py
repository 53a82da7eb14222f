"""Push messages that no service has taken yet. See games/push/."""

from django.db import models

from .device import Subscription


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
