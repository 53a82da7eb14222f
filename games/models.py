"""Players and their stored games. docs/architecture.md explains the shape."""

from django.conf import settings
from django.db import models
from django.urls import reverse
from django.utils import timezone

from .bots import LEVELS
from .display.words import counted
from .engine import Deal, Round, parse_move
from .engine.scoring import TARGET

PERSON = "person"  # a seat is this, or the name of a level


class DamagedGame(Exception):
    """A stored game that does not replay."""


class Player(models.Model):
    """A guest or an account holder: exactly one of `user` and `guest_key` is set."""

    user = models.OneToOneField(settings.AUTH_USER_MODEL, models.CASCADE, null=True)
    # A hash of the guest's cookie, so that a leaked database opens no games.
    guest_key = models.CharField(max_length=64, unique=True, null=True)  # noqa: DJ001
    last_played = models.DateField(default=timezone.localdate)
    opponents = models.PositiveSmallIntegerField(default=1)
    level = models.CharField(max_length=16, default="mellem")
    confirm_moves = models.BooleanField(default=False)
    letter_keys = models.BooleanField(default=True)

    def __str__(self) -> str:
        return f"player {self.pk}"


class Game(models.Model):
    """A match or a day's round. The row holds only the current round, so taps stay cheap."""

    class Kind(models.TextChoices):
        MATCH = "match"
        DAILY = "daily"  # the player's first attempt at a day's round
        PRACTICE = "practice"  # any later one

    class Status(models.TextChoices):
        PLAYING = "playing"
        FINISHED = "finished"
        ABANDONED = "abandoned"

    player = models.ForeignKey(Player, models.CASCADE, related_name="games", db_index=False)
    kind = models.CharField(max_length=16, choices=Kind, default=Kind.MATCH)
    day = models.DateField(null=True)  # whose deal it is, unless it is a match
    seats = models.JSONField()
    target = models.PositiveSmallIntegerField(null=True, default=TARGET)
    bot_seed = models.CharField(max_length=32)
    started_at = models.DateTimeField(default=timezone.now)

    version = models.PositiveIntegerField(default=0)  # raised by every change
    status = models.CharField(max_length=16, choices=Status, default=Status.PLAYING)
    aided = models.BooleanField(default=False)

    round_number = models.PositiveSmallIntegerField(default=1)
    carried = models.JSONField(default=list)  # each seat's total before this round
    deal = models.TextField()
    moves = models.TextField(default="")
    tip = models.CharField(max_length=16, default="")  # the move suggested for this position

    ended_at = models.DateTimeField(null=True)
    score = models.IntegerField(null=True)  # the person's final total
    margin = models.IntegerField(null=True)  # over the best of the others
    late = models.BooleanField(default=False)  # a day's round, but not played in that day's time

    class Meta:
        indexes = [models.Index(fields=["player", "day"], name="games_by_player_and_day")]
        constraints = [
            models.UniqueConstraint(
                fields=["player", "day"],
                condition=models.Q(kind="daily"),
                name="one_first_attempt_a_day",
            )
        ]

    def __str__(self) -> str:
        return f"game {self.pk}"

    def get_absolute_url(self) -> str:
        return reverse("games:table", args=[self.pk])

    @property
    def day_url(self) -> str:
        return reverse("daily:day", args=[self.day])

    @property
    def seat(self) -> int:
        """Where the person sits."""
        return int(self.seats.index(PERSON))

    @property
    def level_label(self) -> str:
        return LEVELS[self.seats[-1]].label

    @property
    def opposition(self) -> str:
        """Such as "2 modstandere på Svær"; empty if the seats are damaged."""
        try:
            return (
                f"{counted(len(self.seats) - 1, 'modstander', 'modstandere')} på {self.level_label}"
            )
        except (LookupError, TypeError):
            return ""

    def current_round(self) -> Round:
        try:
            if not {PERSON} < set(self.seats) <= {PERSON, *LEVELS}:
                raise ValueError("unknown seats")
            current = _replay(self, self.deal, self.moves, self.carried)
            if not current.end and current.turn != self.seat:
                raise ValueError("it stops in a computer's turn")
            if self.tip and parse_move(self.tip) not in current.legal_moves():
                raise ValueError("its tip is no legal move")
            return current
        except (ValueError, TypeError) as error:
            raise DamagedGame(f"{self}: {error}") from error


class FinishedRound(models.Model):
    game = models.ForeignKey(Game, models.CASCADE, related_name="rounds", db_index=False)
    number = models.PositiveSmallIntegerField()
    carried = models.JSONField()
    deal = models.TextField()
    moves = models.TextField()

    # The person's figures, kept for statistics.
    score = models.IntegerField()
    best_move = models.IntegerField()
    hexagons = models.PositiveSmallIntegerField()
    bridges = models.PositiveSmallIntegerField()

    # The review so far: how many of the person's choices are judged, and what was found.
    judged = models.PositiveSmallIntegerField(default=0)
    mistakes = models.JSONField(default=list)

    class Meta:
        ordering = ["number"]
        constraints = [
            models.UniqueConstraint(fields=["game", "number"], name="one_round_a_number")
        ]

    def __str__(self) -> str:
        return f"round {self.number} of game {self.game_id}"

    def get_absolute_url(self) -> str:
        return reverse("games:review", args=[self.game_id, self.number])

    def replay(self) -> Round:
        try:
            return _replay(self.game, self.deal, self.moves, self.carried)
        except (ValueError, TypeError) as error:
            raise DamagedGame(f"{self}: {error}") from error


class RateCount(models.Model):
    """How much of one limited thing an address has done lately. See games/limits.py."""

    key = models.CharField(max_length=64, primary_key=True)
    count = models.PositiveIntegerField()
    expires = models.DateTimeField(db_index=True)

    def __str__(self) -> str:
        return f"{self.count} until {self.expires}"


def _replay(game: Game, deal: str, moves: str, carried: list[int]) -> Round:
    players = len(game.seats)
    if len(carried) not in (0, players):
        raise ValueError("the totals do not match the seats")
    return Round(
        Deal.parse(deal, players),
        map(parse_move, moves.split()),
        carried=[int(total) for total in carried],
        target=game.target,
    )
