"""People who see each other's results, and can seat each other. See games/people/families.py."""

from django.db import models

from .game import Seat, new_token
from .player import Player


class Family(models.Model):
    name = models.CharField(max_length=160, default="")  # if empty, it is named for its members
    token = models.CharField(max_length=32, unique=True, default=new_token)  # its link's secret

    class Meta:
        verbose_name_plural = "families"

    def __str__(self) -> str:
        return f"family {self.pk}"


class Membership(models.Model):
    """The oldest in a family is its founder's."""

    family = models.ForeignKey(Family, models.CASCADE, related_name="members", db_index=False)
    player = models.ForeignKey(Player, models.CASCADE, related_name="memberships")
    since = models.DateField()  # the first day whose result the family sees

    class Meta:
        ordering = ["pk"]
        constraints = [models.UniqueConstraint(fields=["family", "player"], name="once_a_family")]

    def __str__(self) -> str:
        return f"player {self.player_id} in family {self.family_id}"


class Welcome(models.Model):
    """Someone whom a member has played with is shown the link, so nobody has to send it."""

    family = models.ForeignKey(Family, models.CASCADE, related_name="welcomes", db_index=False)
    player = models.ForeignKey(Player, models.CASCADE, related_name="welcomes")

    class Meta:
        constraints = [models.UniqueConstraint(fields=["family", "player"], name="welcomed_once")]

    def __str__(self) -> str:
        return f"player {self.player_id} to family {self.family_id}"


class Reservation(models.Model):
    """A vacant seat that is kept for one of the host's family. It goes if either leaves that."""

    seat = models.OneToOneField(Seat, models.CASCADE, primary_key=True)
    host = models.ForeignKey(Membership, models.CASCADE, related_name="+")
    guest = models.ForeignKey(Membership, models.CASCADE, related_name="reservations")
    is_declined = models.BooleanField(default=False)

    def __str__(self) -> str:
        return f"seat {self.seat_id} for membership {self.guest_id}"
