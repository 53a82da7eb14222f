"""A person."""

from typing import TYPE_CHECKING

from django.conf import settings
from django.db import models
from django.utils import timezone

from games.engine.scoring import TARGET

if TYPE_CHECKING:
    from .game import Seat

SWITCHES = (
    "big_tiles",
    "slow_tempo",
    "sound",
    "finds_self",
    "picks_up",
    "draws_on",
    "confirm_moves",
    "letter_keys",
    "teaches",
)


class Player(models.Model):
    """With no `user`, a guest: then only their devices lead to them."""

    user = models.OneToOneField(settings.AUTH_USER_MODEL, models.CASCADE, null=True)
    last_played = models.DateField(default=timezone.localdate)
    # Empty until someone else is to see it. Change it with games/tables/names.py.
    name = models.CharField(max_length=64, default="")
    portrait = models.CharField(max_length=16, default="fox")  # see games/display/portraits.py
    was_warned = models.BooleanField(default=False)  # that a lost phone loses a guest
    opponents = models.PositiveSmallIntegerField(default=1)
    level = models.CharField(max_length=16, default="let")
    target = models.PositiveSmallIntegerField(null=True, default=TARGET)  # these two as on Game
    house_rules = models.TextField(default="")
    confirm_moves = models.BooleanField(default=False)
    letter_keys = models.BooleanField(default=True)
    big_tiles = models.BooleanField(default=False)
    slow_tempo = models.BooleanField(default=False)
    sound = models.BooleanField(default=False)
    picks_up = models.BooleanField(default=True)  # a lone fitting tile, unasked
    draws_on = models.BooleanField(default=True)  # Træk draws until a tile fits
    finds_self = models.BooleanField(default=False)  # nothing is lit or dimmed
    teaches = models.BooleanField(default=True)
    taught = models.JSONField(default=dict)  # see games/tables/teaching.py
    # Nothing leads to an erased person, and their rows go soon. See trekant/accounts/history.py.
    is_erased = models.BooleanField(default=False)

    class Meta:
        indexes = [
            models.Index(fields=["id"], condition=models.Q(is_erased=True), name="erased_players")
        ]

    def __str__(self) -> str:
        return f"player {self.pk}"

    def own_seats(self) -> "models.QuerySet[Seat]":
        """The first at each game, since any others are visitors' on the player's device."""
        firsts = self.seats.order_by().values("game").annotate(first=models.Min("pk"))
        return self.seats.model.objects.filter(pk__in=firsts.values("first"))
