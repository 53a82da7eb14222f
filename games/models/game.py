"""A game is a match with its length and rules, its seats, and its log."""

import json
import secrets
from functools import cached_property, lru_cache
from typing import Any, NamedTuple

from django.db import models
from django.db.models import Exists, OuterRef, Q
from django.utils import timezone

from games.addresses import address
from games.bots import LEVELS
from games.engine import STANDARD, Round, Rules
from games.words.names import isolated

from .people import Player
from .rounds import DamagedGame, FinishedRound, StoredRound, finds_damage


def new_token() -> str:
    return secrets.token_hex(10)


class Variant(NamedTuple):
    """A variant is a match's length and rules."""

    target: int | None = STANDARD.usual_target  # None is a single round
    rules: Rules = STANDARD

    def columns(self) -> dict[str, Any]:
        """Return the columns that store it. Equal rules give equal text, to group queries by."""
        changes = self.rules.as_json()
        return {"target": self.target, "house_rules": json.dumps(changes) if changes else ""}


USUAL = Variant()


@lru_cache(maxsize=512)
def parse_rules(stored: str) -> Rules:
    try:
        return Rules.from_json(json.loads(stored)) if stored else STANDARD
    except ValueError as error:
        raise DamagedGame(f"unreadable rules: {error}") from error


def readable_rules(stored: str) -> Rules | None:
    """Parse stored rules for a list or an export, which goes on past a damaged row."""
    try:
        return parse_rules(stored)
    except DamagedGame:
        return None


def exported_variant(target: int | None, stored: str) -> dict[str, object]:
    """Return a stored variant for an export, with unreadable rules as their stored text."""
    rules = readable_rules(stored)
    return {"target": target, "rules": rules.as_json() if rules else stored}


class Games(models.QuerySet["Game"]):
    def of(self, player: Player) -> "Games":
        return self.filter(pk__in=Seat.objects.filter(player=player).values("game"))

    def ever_of(self, player: Player) -> "Games":
        """Select the games that the player sits at or has left."""
        # With OR in place of a union, PostgreSQL reads every game on the site.
        seated = Seat.objects.filter(player=player).order_by().values("game")
        left = Departure.objects.filter(player=player).values("game")
        return self.filter(pk__in=seated.union(left))

    def solo(self) -> "Games":
        return self.filter(mode=Game.Mode.SOLO)

    def by_link(self) -> "Games":
        return self.filter(mode=Game.Mode.LINK)

    def together(self) -> "Games":
        return self.filter(mode__in=TOGETHER)

    def alone(self) -> "Games":
        return self.exclude(mode__in=TOGETHER)

    def matches(self) -> "Games":
        """Select the games that were dealt at random, and not given a fixed deal."""
        return self.exclude(mode__in=[Game.Mode.SET, Game.Mode.PRACTICE])

    def counted(self) -> "Games":
        return self.exclude(mode=Game.Mode.PRACTICE)

    def practice(self) -> "Games":
        return self.filter(mode=Game.Mode.PRACTICE)

    def under_way(self) -> "Games":
        return self.filter(status__in=UNDER_WAY)


class Game(StoredRound):
    """A game is one match. Its row holds only the current round, so that taps stay cheap.

    Other code asks the properties below, and does not compare the mode itself.
    """

    class Mode(models.TextChoices):
        SOLO = "solo"  # one person against computers
        SET = "set"  # a deal that another app sets and presents: see games/tables/modes.py
        LINK = "link"  # people on their own devices
        DEVICE = "device"  # people who share one
        PRACTICE = "practice"  # a reviewed round, played on from another move

    class Status(models.TextChoices):
        OPEN = "open"  # waiting for guests, with nothing dealt
        WITHDRAWN = "withdrawn"  # closed before it began
        PLAYING = "playing"
        FINISHED = "finished"
        ABANDONED = "abandoned"

    mode = models.CharField(max_length=16, choices=Mode, default=Mode.SOLO)
    target = models.PositiveSmallIntegerField(null=True, default=USUAL.target)
    # This lists the index of each move that began a run of draws, so that a run is undone whole.
    runs = models.TextField(default="")
    # The changes to the standard rules are JSON in a text field, which keys the cache of rules.
    house_rules = models.TextField(default="")
    bot_seed = models.CharField(max_length=32)
    allows_tips = models.BooleanField(default=True)
    open_hands = models.BooleanField(default=False)
    # The token is the secret in the invitation's address.
    token = models.CharField(max_length=32, unique=True, null=True)  # noqa: DJ001
    rematch = models.OneToOneField("self", models.SET_NULL, related_name="earlier", null=True)
    given_up_for = models.OneToOneField("self", models.SET_NULL, related_name="+", null=True)
    # This is the id of the review that a practice game began in. That review may be gone.
    retried = models.BigIntegerField(null=True)

    version = models.PositiveIntegerField(default=0)  # raised by every change of tiles or seats
    chatter = models.PositiveIntegerField(default=0)  # raised by notes, which spoil nobody's move
    status = models.CharField(max_length=16, choices=Status, default=Status.PLAYING)
    round_number = models.PositiveSmallIntegerField(default=1)
    turn = models.PositiveSmallIntegerField(null=True)  # a seat's index; None between rounds

    started_at = models.DateTimeField(default=timezone.now)
    moved_at = models.DateTimeField(default=timezone.now)
    ended_at = models.DateTimeField(null=True)

    objects = Games.as_manager()

    def __str__(self) -> str:
        return f"game {self.pk}"

    def get_absolute_url(self) -> str:
        return address("games:table", self.pk)

    @property
    def rules(self) -> Rules:
        return parse_rules(self.house_rules)

    @property
    def variant(self) -> Variant:
        return Variant(self.target, self.rules)

    @property
    def is_solo(self) -> bool:
        return self.mode == self.Mode.SOLO

    @property
    def is_by_link(self) -> bool:
        return self.mode == self.Mode.LINK

    @property
    def is_counted(self) -> bool:
        return self.mode != self.Mode.PRACTICE

    @property
    def is_on_one_device(self) -> bool:
        return self.mode == self.Mode.DEVICE

    @property
    def is_together(self) -> bool:
        """Tell whether the game was set up for several people."""
        return self.mode in TOGETHER

    @property
    def allows_undo(self) -> bool:
        """Tell whether only one person has sat here, so that no other has seen the moves."""
        return sum(not seat.level or seat.stand_in for seat in self.seat_list) == 1

    @property
    def is_closed(self) -> bool:
        """Tell whether the game has ended with no result to show."""
        return self.status in (self.Status.ABANDONED, self.Status.WITHDRAWN)

    @property
    def has_begun(self) -> bool:
        return self.status not in NOT_BEGUN

    @property
    def revision(self) -> int:
        """Return a number that rises whenever there is something new to see."""
        return self.version + self.chatter

    @property
    def people(self) -> list["Seat"]:
        """List the seats that people hold. The first is the host's."""
        return [seat for seat in self.seat_list if seat.player_id]

    @cached_property
    def seat_list(self) -> list["Seat"]:
        """List the seats in order of play."""
        return list(self.seats.all())

    def refresh_from_db(self, *args: Any, **kwargs: Any) -> None:
        super().refresh_from_db(*args, **kwargs)
        self.__dict__.pop("seat_list", None)

    def current_round(self) -> Round:
        """Replay the current round, and raise DamagedGame if what is stored makes no sense."""
        seats = self.seat_list
        if any(seat.level and seat.level not in LEVELS for seat in seats):
            raise DamagedGame(f"{self}: unknown seats")
        current = self.replayed(len(seats), self.target, self.rules)
        if not current.end and seats[current.turn].level:
            raise DamagedGame(f"{self}: it stops in a computer's turn")
        tips = {seat.tip for seat in seats if seat.tip}
        if tips and not tips <= set(map(str, current.legal_moves())):
            raise DamagedGame(f"{self}: its tip is no legal move")
        return current

    @property
    def is_damaged(self) -> bool:
        """Tell whether the stored game fails to replay. Asking is cheap, as replays are cached."""
        if not self.has_begun:
            return readable_rules(self.house_rules) is None
        return finds_damage(self.current_round)


TOGETHER = (Game.Mode.LINK, Game.Mode.DEVICE)
NOT_BEGUN = (Game.Status.OPEN, Game.Status.WITHDRAWN)
UNDER_WAY = (Game.Status.OPEN, Game.Status.PLAYING)


class Seat(models.Model):
    """A seat is a person's or a computer's place in a game."""

    game = models.ForeignKey(Game, models.CASCADE, related_name="seats", db_index=False)
    index = models.PositiveSmallIntegerField()
    # The player is protected, because games/tables/seats.py must first decide the fate of the game.
    player = models.ForeignKey(Player, models.PROTECT, related_name="seats", null=True)
    level = models.CharField(max_length=16, default="")  # a computer's
    # A person who plays alone has no name here. games/tables/seats.py renames a person's seats.
    name = models.CharField(max_length=64, default="")
    # `load_game` fills these two in from the seat's player. They are not columns.
    portrait: str | None = None
    gets_messages = True

    stand_in = models.BooleanField(default=False)  # a computer that took over from a person
    # The seat last changed hands in this round, after this many moves.
    since_round = models.PositiveSmallIntegerField(default=0)
    since_move = models.PositiveSmallIntegerField(default=0)

    lingers = models.BooleanField(default=False)  # has yet to leave the previous round's result
    aided = models.BooleanField(default=False)
    aided_at = models.DateTimeField(null=True)  # the first time
    tip = models.CharField(max_length=16, default="")  # the move suggested for this position

    earlier_wins = models.PositiveIntegerField(default=0)  # in the matches that led to this one
    score = models.IntegerField(null=True)  # the final total
    margin = models.IntegerField(null=True)  # over the best of the others

    class Meta:
        ordering = ["index"]
        constraints = [models.UniqueConstraint(fields=["game", "index"], name="one_seat_a_place")]
        indexes = [
            models.Index(
                fields=["player"],
                condition=Q(score=None, player__isnull=False),
                name="unfinished_seats",
            )
        ]

    def __str__(self) -> str:
        return f"seat {self.index} of game {self.game_id}"

    @property
    def is_vacant(self) -> bool:
        return not (self.player_id or self.level or self.name)

    @property
    def is_unanswered(self) -> bool:
        """Tell whether the game is a rematch that this person has yet to accept or decline."""
        return self.lingers and self.game.round_number == 1

    @property
    def wins(self) -> int:
        """Count the holder's wins. A person's are kept for their return, and not a stand-in's."""
        earlier = 0 if self.stand_in and self.since_round else self.earlier_wins
        return earlier + (1 if self.margin and self.margin > 0 else 0)

    @property
    def label(self) -> str:
        """Return the name, isolated so that its writing direction cannot disturb a sentence."""
        return isolated(self.name)

    def change_hands(self, player: Player | None, name: str = "", level: str = "") -> None:
        """Give the seat to a person, a computer or nobody, without saving it."""
        if self.game.status == Game.Status.PLAYING:
            self.since_round, self.since_move = self.game.round_number, len(self.game.moves.split())
        self.player, self.name, self.level, self.stand_in = player, name, level, bool(level)
        self.tip, self.lingers, self.gets_messages = "", False, True


def unfinished_seats(player: Player) -> models.QuerySet[Seat]:
    """Select the player's seats without a result. Their index spares a walk through the history."""
    return Seat.objects.filter(player=player, score=None).order_by()


def own_seats(player: Player) -> models.QuerySet[Seat]:
    """Select the player's first seat at each game. Any others are their visitors'."""
    seats, game, own = Seat.objects.filter(player=player), OuterRef("game"), OuterRef("pk")
    # Only a seat with a name can be a visitor's, which spares most seats the subquery.
    return seats.filter(Q(name="") | ~Exists(seats.filter(game=game, pk__lt=own)))


class Departure(models.Model):
    """A departure records that a computer took a person's seat.

    The match counts as given up for that person, unless they return.
    """

    player = models.ForeignKey(Player, models.CASCADE, related_name="departures")
    game = models.ForeignKey(Game, models.SET_NULL, related_name="departures", null=True)
    seat = models.PositiveSmallIntegerField(null=True)  # its index, where that is known
    was_replaced = models.BooleanField(default=False)  # by the others, after a long silence
    had_joined = models.BooleanField(default=True)  # a rematch that was never answered is no loss
    left_at = models.DateTimeField(default=timezone.now)

    def __str__(self) -> str:
        return f"player {self.player_id} left game {self.game_id}"


class Note(models.Model):
    """A note is a line in a table's log that is not a move: a phrase or a `TableEvent`."""

    game = models.ForeignKey(Game, models.CASCADE, related_name="notes", db_index=False)
    round_number = models.PositiveSmallIntegerField()
    after = models.PositiveSmallIntegerField()  # how many moves the round had then
    seat = models.PositiveSmallIntegerField()  # the index of the seat that it is about
    kind = models.CharField(max_length=16)

    class Meta:
        ordering = ["pk"]
        indexes = [models.Index(fields=["game", "round_number"], name="notes_by_round")]

    def __str__(self) -> str:
        return f"{self.kind} in game {self.game_id}"


class SeatRound(models.Model):
    """This row holds one person's figures and review for a finished round."""

    seat = models.ForeignKey(Seat, models.CASCADE, related_name="rounds", db_index=False)
    round = models.ForeignKey(FinishedRound, models.CASCADE, related_name="seats")

    score = models.IntegerField()
    best_move = models.IntegerField()
    hexagons = models.PositiveSmallIntegerField()
    bridges = models.PositiveSmallIntegerField()

    # These fields hold the review so far. games/study/reviews.py defines a grade.
    graded = models.PositiveSmallIntegerField(default=0)
    grades = models.JSONField(default=list)
    evaluation = models.CharField(max_length=32, default="")  # the version that graded them
    accuracy = models.PositiveSmallIntegerField(null=True)  # of a whole review with enough at stake
    is_queued = models.BooleanField(default=False)  # to be graded off the request

    class Meta:
        constraints = [models.UniqueConstraint(fields=["seat", "round"], name="one_round_a_seat")]
        indexes = [models.Index(fields=["id"], condition=Q(is_queued=True), name="queued_reviews")]

    def __str__(self) -> str:
        return f"seat {self.seat_id} in finished round {self.round_id}"
