"""A family's members see each other's results. games/people/families.py changes these rows."""

from functools import cached_property

from django.db import models
from django.urls import reverse
from django.utils import timezone

from .game import Seat, new_token
from .people import Player


class Family(models.Model):
    name = models.CharField(max_length=160)
    token = models.CharField(max_length=32, unique=True, default=new_token)  # its link's secret

    class Meta:
        verbose_name_plural = "families"

    def __str__(self) -> str:
        return f"family {self.pk}"

    @property
    def link(self) -> str:
        return reverse("families:join", args=[self.token])

    @cached_property
    def places(self) -> list["Membership"]:
        """List the places that are held, with their holders, in the order that they joined."""
        return list(self.members.select_related("player"))


class HeldPlaces(models.Manager["Membership"]):
    def get_queryset(self) -> models.QuerySet["Membership"]:
        return super().get_queryset().filter(player__isnull=False)


class Membership(models.Model):
    """A membership is a place in a family. It outlives its holder, so that won weeks stay won."""

    family = models.ForeignKey(Family, models.CASCADE, related_name="members", db_index=False)
    player = models.ForeignKey(Player, models.SET_NULL, related_name="memberships", null=True)
    since = models.DateField()  # the first day whose result the family is shown
    seniority = models.PositiveIntegerField(default=0)  # the lowest has been there longest

    objects = HeldPlaces()
    with_vacant = models.Manager["Membership"]()

    class Meta:
        ordering = ["seniority", "pk"]
        constraints = [models.UniqueConstraint(fields=["family", "player"], name="once_a_family")]

    def __str__(self) -> str:
        return f"player {self.player_id} in family {self.family_id}"

    @property
    def holder(self) -> Player:
        assert self.player, "the place is vacant"
        return self.player


class FormerHolders(models.QuerySet["FormerHolder"]):
    def awaited(self) -> "FormerHolders":
        """Select those whose place is vacant, and becomes theirs again if they join."""
        rightful = self.exclude(reason=FormerHolder.Reason.RECLAIMED).filter(has_accepted=False)
        return rightful.filter(place__player=None)


class FormerHolder(models.Model):
    """This row records that a person once held a place. See games/people/places.py."""

    class Reason(models.TextChoices):
        LEFT = "left"  # they left the family, or were removed
        GIVEN = "given"  # the place went to someone who asked for it
        RECLAIMED = "reclaimed"  # an earlier holder took it back

    place = models.ForeignKey(Membership, models.CASCADE, related_name="former_holders")
    player = models.ForeignKey(Player, models.CASCADE, related_name="former_places")
    reason = models.CharField(max_length=16, choices=Reason)
    has_accepted = models.BooleanField(default=False)  # that another has the place now

    objects = FormerHolders.as_manager()

    def __str__(self) -> str:
        return f"player {self.player_id} has had place {self.place_id}"


class Claim(models.Model):
    """A claim is a person's request to get back a place that they have lost access to."""

    place = models.ForeignKey(Membership, models.CASCADE, related_name="claims")
    player = models.ForeignKey(Player, models.CASCADE, related_name="claims")
    made_at = models.DateTimeField(default=timezone.now)
    is_declined = models.BooleanField(default=False)

    def __str__(self) -> str:
        return f"player {self.player_id} asks for place {self.place_id}"


class SharedResult(models.Model):
    """This row shows a family one result of a daily round. See daily/families/standings.py."""

    place = models.ForeignKey(Membership, models.CASCADE, related_name="results", db_index=False)
    day = models.DateField()
    seat = models.ForeignKey(Seat, models.CASCADE, related_name="+")
    is_pending = models.BooleanField()  # it counts toward a week that is not stored yet

    class Meta:
        constraints = [models.UniqueConstraint(fields=["place", "day"], name="one_result_a_day")]
        indexes = [
            models.Index(
                fields=["day"], condition=models.Q(is_pending=True), name="pending_results"
            )
        ]

    def __str__(self) -> str:
        return f"place {self.place_id} on {self.day}"


class WeekResult(models.Model):
    """This row is one place's line in the standings of a finished week."""

    place = models.ForeignKey(Membership, models.CASCADE, related_name="weeks", db_index=False)
    monday = models.DateField()
    points = models.PositiveSmallIntegerField()
    won = models.BooleanField()

    class Meta:
        constraints = [models.UniqueConstraint(fields=["place", "monday"], name="one_line_a_week")]

    def __str__(self) -> str:
        return f"place {self.place_id} in the week of {self.monday}"


class Reservation(models.Model):
    """A reservation keeps a vacant seat for a guest, while guest and host share a family."""

    seat = models.OneToOneField(Seat, models.CASCADE, primary_key=True)
    host = models.ForeignKey(Membership, models.CASCADE, related_name="+")
    guest = models.ForeignKey(Membership, models.CASCADE, related_name="reservations")
    is_declined = models.BooleanField(default=False)

    def __str__(self) -> str:
        return f"seat {self.seat_id} for membership {self.guest_id}"
