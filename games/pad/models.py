"""A score pad is stored as a journal of taps, and the names that it keeps score for."""

from django.db import models
from django.urls import reverse
from django.utils import timezone

from games.models.game import Variant, parse_rules
from games.models.people import Player
from games.words.names import isolated


class Pad(models.Model):
    owner = models.ForeignKey(Player, models.CASCADE, related_name="pads")
    # These two are stored as on Game. The journal may change the length later.
    target = models.PositiveSmallIntegerField(null=True)
    house_rules = models.TextField(default="")
    journal = models.TextField(default="")
    started_at = models.DateTimeField(default=timezone.now)
    written_at = models.DateTimeField(default=timezone.now)
    # These two are worked out from the journal, so that a list of pads need not read it.
    totals = models.JSONField()  # by seat; None for someone with no part in the latest match
    is_over = models.BooleanField(default=False)
    # The token is the secret in the link by which others watch, while there is one.
    token = models.CharField(max_length=32, unique=True, null=True)  # noqa: DJ001

    def __str__(self) -> str:
        return f"pad {self.pk}"

    def get_absolute_url(self) -> str:
        return reverse("games:pad", args=[self.pk])

    @property
    def variant(self) -> Variant:
        return Variant(self.target, parse_rules(self.house_rules))

    @property
    def started(self) -> str:
        """Return what tells this pad from another that had its id before a restored backup."""
        return str(int(self.started_at.timestamp()))

    @property
    def revision(self) -> str:
        """Return a text that changes with every tap, for a watching page to ask by."""
        return str(self.written_at.timestamp())

    def read_seats(self) -> list["PadSeat"]:
        """Return the seats. A pad with none has been deleted since it was read."""
        if not (seats := list(self.seats.all())):
            raise Pad.DoesNotExist
        return seats


class PadSeat(models.Model):
    """A seat is a name on a pad. If `player` is set, the name is erased with that person."""

    pad = models.ForeignKey(Pad, models.CASCADE, related_name="seats")
    number = models.PositiveSmallIntegerField()
    player = models.ForeignKey(Player, models.SET_NULL, null=True, related_name="pad_seats")
    name = models.CharField(max_length=64)
    portrait = models.CharField(max_length=16)
    came_late = models.BooleanField(default=False)  # then the journal says when

    class Meta:
        ordering = ["number"]
        constraints = [
            models.UniqueConstraint(fields=["pad", "number"], name="one_name_a_pad_seat")
        ]

    def __str__(self) -> str:
        return f"seat {self.number} of pad {self.pad_id}"

    @property
    def shown_name(self) -> str:
        return isolated(self.name) or f"Spiller {self.number + 1}"
