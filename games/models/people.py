"""These models store people, and the browsers that they play on."""

from django.conf import settings
from django.db import models
from django.utils import timezone

from games.engine.scoring import TARGET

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
    """A player is one person. Without a `user` they are a guest, known only by their devices."""

    user = models.OneToOneField(settings.AUTH_USER_MODEL, models.CASCADE, null=True)
    last_played = models.DateField(default=timezone.localdate)
    # The name is empty until someone else is to see it. Change it with games/tables/seats.py.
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
    taught = models.JSONField(default=dict)  # see games/tables/turns.py
    # Nothing leads to an erased person, and trekant/accounts/personal_data.py soon deletes them.
    is_erased = models.BooleanField(default=False)

    class Meta:
        indexes = [
            models.Index(fields=["id"], condition=models.Q(is_erased=True), name="erased_players")
        ]

    def __str__(self) -> str:
        return f"player {self.pk}"


class Device(models.Model):
    """A device is a browser, known by its cookie. See games/people/devices.py."""

    key = models.CharField(max_length=64, unique=True)  # a hash, so a leaked database opens nothing
    last_used = models.DateField(default=timezone.localdate)
    # `load_device` fills in the values of `Residence.secret` that the browser has shown.
    secrets: frozenset[str] = frozenset([""])

    def __str__(self) -> str:
        return f"device {self.pk}"


class Residence(models.Model):
    """A residence records that a person is on a device."""

    device = models.ForeignKey(Device, models.CASCADE, related_name="residences", db_index=False)
    player = models.ForeignKey(Player, models.CASCADE, related_name="residences")
    # This is the hash of an account's sign-in cookie. If empty, the device's cookie is enough.
    secret = models.CharField(max_length=64, default="")
    chosen = models.PositiveIntegerField(default=0)  # the person with the highest is playing
    # This seeds an account's new recovery code, which the device shows until it is written down.
    recovery_seed = models.CharField(max_length=64, default="")

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["device", "player", "secret"], name="once_a_sign_in")
        ]

    def __str__(self) -> str:
        return f"player {self.player_id} on device {self.device_id}"


class Transfer(models.Model):
    """A transfer lets a person onto one more device for some minutes."""

    player = models.OneToOneField(Player, models.CASCADE, primary_key=True)
    # The token and the code are not hashed, since their page shows them again.
    token = models.CharField(max_length=32, unique=True)
    code = models.CharField(max_length=8, db_index=True)
    expires = models.DateTimeField()
    is_used = models.BooleanField(default=False)

    def __str__(self) -> str:
        return f"transfer of player {self.player_id}"


class RateCount(models.Model):
    """This row counts an address's recent uses of one limit. See games/people/limits.py."""

    key = models.CharField(max_length=64, primary_key=True)
    count = models.PositiveIntegerField()
    expires = models.DateTimeField(db_index=True)

    def __str__(self) -> str:
        return f"{self.count} until {self.expires}"


class Receipt(models.Model):
    """A receipt holds a browser's latest form and its answer. See games/people/receipts.py."""

    browser = models.CharField(max_length=64, primary_key=True)
    form = models.CharField(max_length=64)
    answer = models.TextField(default="")  # empty while it is being worked out
    expires = models.DateTimeField(db_index=True)

    def __str__(self) -> str:
        return f"receipt until {self.expires}"
