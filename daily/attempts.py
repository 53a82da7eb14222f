"""A player's attempts at a day's round are started, counted, merged, exported and erased here."""

from collections import defaultdict
from datetime import date, datetime
from typing import Any, NamedTuple

from django.db import transaction
from django.db.models import F, OuterRef, QuerySet, Subquery
from django.utils import formats

from daily.families import standings
from games.engine import STANDARD, Round
from games.models import DamagedGame, Game, Membership, Player, Seat, SharedResult
from games.models.prepared import first, prepared
from games.models.queries import games_of, write
from games.people import players
from games.people.searches import Searches
from games.personal_data import PersonalData
from games.tables import setup, store

from . import clock, deals
from .editor import IDAS_LEVEL
from .medals import BY_CODE, Medal, medal_at
from .models import Attempt, Day, MarginCount, new_challenge_token

_NOT_DAILY = {"kind": "match", "day": None, "late": False}
_COUNT = """
    INSERT INTO daily_margincount AS old (day, margin, count) VALUES (%s, %s, 1)
    ON CONFLICT (day, margin) DO UPDATE SET count = old.count + 1
"""


class AttemptSummary(NamedTuple):
    """This holds an attempt's result as plain values, for a template."""

    game_id: int
    status: str
    margin: int | None
    aided: bool
    late: bool
    medal: Medal | None
    shows_moves: bool

    @classmethod
    def of(cls, attempt: Attempt) -> "AttemptSummary":
        seat, game = attempt.seat, attempt.seat.game
        figures = game.pk, game.status, seat.margin, seat.aided
        return cls(*figures, attempt.late, BY_CODE.get(attempt.medal), attempt.shows_moves)

    @property
    def is_finished(self) -> bool:
        return self.status == Game.Status.FINISHED

    @property
    def verdict(self) -> str:
        """Describe the result in words that follow a name, such as "vandt med 37"."""
        return self._replace(medal=None).verdict_and_medal

    @property
    def verdict_and_medal(self) -> str:
        text = "spillede uafgjort"
        if self.margin:
            text = f"{'vandt' if self.margin > 0 else 'tabte'} med {abs(self.margin)}"
        if self.medal:
            text += f" og fik {self.medal.name}"
        applies = {"med hjælp": self.aided, "spillet senere": self.late}
        marks = ", ".join(mark for mark in applies if applies[mark])
        return f"{text} ({marks})" if marks else text


def replay(game: Game) -> Round | None:
    """Replay a finished daily round without reading its seats, or return None if it is damaged."""
    try:
        played = game.replayed(2, None, STANDARD)
    except DamagedGame:
        return None
    return played if played.end else None


def first_attempts(player: Player) -> QuerySet[Attempt]:
    return Attempt.objects.filter(player=player, practice=False).select_related("seat__game")


@prepared("seat", "seat__game")
def _first_attempt(player: Player, day: date) -> QuerySet[Attempt]:
    return first_attempts(player).filter(day=day)


def first_attempt(player: Player | None, day: date) -> Attempt | None:
    return first(_first_attempt(player, day)) if player else None


@prepared(extras=("silver", "gold"))
def _attempt_at(seat: Seat) -> QuerySet[Attempt]:
    day = Day.objects.filter(date=OuterRef("day"))
    targets = {each: Subquery(day.values(each)) for each in ("silver", "gold")}
    return Attempt.objects.filter(seat=seat).annotate(**targets)


def at_seat(seat: Seat) -> Attempt | None:
    """Read the seat's attempt as it is now, with its day's targets."""
    if attempt := first(_attempt_at(seat)):
        attempt.seat = seat
    return attempt


@prepared("game", "attempt")
def _seats_on(player: Player, day: date) -> QuerySet[Seat]:
    games = Attempt.objects.filter(player=player, day=day).values("seat__game")
    return Seat.objects.filter(game__in=games).order_by("game__started_at", "game_id", "index")


def on_day(player: Player, day: date) -> list[Attempt]:
    """Return the day's attempts with their games and seats: the result first, then practice."""
    found = [game.people[0].attempt for game in games_of(_seats_on(player, day))]
    for attempt in found:
        attempt.player = player  # A later query might find that they have been erased.
    return sorted(found, key=lambda each: each.practice)


def deal(day: date, searches: Searches) -> Game:
    """Deal the day's round for nobody yet, without saving it."""
    seats, tiles = setup.against_computers([IDAS_LEVEL]), deals.deal_of(day, searches.unpaid())
    return setup.new_game(seats, tiles, searches, mode=Game.Mode.SET, target=None)


@transaction.atomic(savepoint=False)
def start(game: Game, player: Player, day: date) -> Attempt:
    """Resume the day's round in progress, or begin this one. Any after the first is practice."""
    players.lock(player)
    earlier = on_day(player, day)
    for attempt in earlier:
        if attempt.is_playing:
            if not attempt.seat.game.is_damaged:
                return attempt
            store.give_up(Game.objects.filter(pk=attempt.seat.game_id))
    game.seat_list[0].player = player
    store.save_new(game)
    return Attempt.objects.create(
        player=player, seat=game.seat_list[0], day=day, practice=bool(earlier)
    )


def drop_practice(player: Player, day: date) -> None:
    practice = player.attempts.filter(day=day, practice=True)
    store.give_up(Game.objects.filter(pk__in=practice.values("seat__game")))


def record_result(attempt: Attempt) -> None:
    """Count and share a finished attempt. Call it in the transaction that saves the last move."""
    game = attempt.seat.game
    assert game.ended_at
    times = attempt.day, game.started_at, game.ended_at
    won = {} if attempt.practice else {"token": new_challenge_token(), "medal": _medal_for(attempt)}
    late, keeps_streak = not clock.in_time(*times), clock.keeps_streak(*times)
    store.update(attempt, late=late, keeps_streak=keeps_streak, **won)
    if not attempt.practice:
        places = Membership.objects.filter(player=attempt.player_id)
        standings.share(attempt, places.select_for_update(no_key=True))
    if attempt.is_counted:
        write(_COUNT, attempt.day, attempt.seat.margin)


def _medal_for(attempt: Attempt) -> str:
    targets, margin = attempt.targets, attempt.seat.margin
    assert targets
    medal = None if margin is None or attempt.seat.aided else medal_at(margin, targets)
    return medal.code if medal else ""


def share_todays_result(place: Membership, **signal: Any) -> None:
    """Let the round that a new member has already played today count in their family."""
    for attempt in _with_games_locked(first_attempts(place.holder).filter(day=clock.today())):
        if attempt.is_finished:
            standings.share(attempt, [place])


def _with_games_locked(attempts: QuerySet[Attempt]) -> QuerySet[Attempt]:
    """Lock the attempts' games, as a move does, before the attempts are read."""
    games = Game.objects.select_for_update().filter(pk__in=attempts.values("seat__game"))
    list(games.order_by("pk").values_list("pk"))
    return attempts.select_related("seat__game")


def _uncount(attempt: Attempt) -> None:
    """Take a result out of its day's comparison."""
    if attempt.is_counted and attempt.seat.margin is not None:
        counts = MarginCount.objects.filter(day=attempt.day, margin=attempt.seat.margin)
        counts.filter(count__gt=0).update(count=F("count") - 1)


def _export(player: Player) -> dict[str, Any]:
    return {"daily": {"name": player.name}}


def _export_by_seat(player: Player) -> dict[int | None, dict[str, Any]]:
    by_seat: dict[int | None, dict[str, Any]] = {None: _NOT_DAILY}
    shared = set(SharedResult.objects.filter(seat__player=player).values_list("seat", flat=True))
    for attempt in player.attempts.all():
        by_seat[attempt.pk] = {
            "kind": "practice" if attempt.practice else "daily",
            "day": attempt.day,
            "late": attempt.late,
            "keeps_streak": attempt.keeps_streak,
            "medal": attempt.medal or None,
            "family_sees_moves": attempt.shows_moves and attempt.pk in shared,
            "set_aside": attempt.set_aside,
            "challenge": attempt.token,
        }
    return by_seat


def _erase(player: Player) -> None:
    """End the player's challenges and uncount open days. A closed day's counts name nobody."""
    player.attempts.update(token=None)
    recent = player.attempts.filter(day__gte=clock.today() - clock.ONE_DAY)
    for attempt in _with_games_locked(recent):
        if not clock.is_closed(attempt.day):
            _uncount(attempt)


def _merge(guest: Player, owner: Player) -> list[str]:
    """Give the guest's attempts to the owner, and return a notice if any was set aside."""
    days = _merge_attempts(guest, owner)
    if not days:
        return []
    latest = f"runden fra den {formats.date_format(days[-1], 'j. F')}"
    which = latest if len(days) == 1 else f"{len(days)} runder, senest {latest}"
    return [
        f"Du havde to forsøg på {which}. Det ene er dit resultat, og det andet er lagt til side "
        "som en øvelse. Du finder dem begge under Arkiv."
    ]


def _merge_attempts(guest: Player, owner: Player) -> list[date]:
    """Keep one first attempt a day, in a transaction. Return the days with one set aside."""
    both = Attempt.objects.filter(player__in=[guest, owner], practice=False)
    twice = owner.attempts.filter(day__in=guest.attempts.values("day")).values("day")
    by_day: dict[date, list[Attempt]] = defaultdict(list)
    for attempt in _with_games_locked(both.filter(day__in=twice)):
        by_day[attempt.day].append(attempt)

    set_aside = []
    for day, pair in sorted(by_day.items()):
        kept, *others = sorted(pair, key=_precedence)
        for other in others:
            _set_aside(other, kept)
            if other.set_aside:
                set_aside.append(day)
    guest.attempts.update(player=owner)
    return set_aside


def _precedence(attempt: Attempt) -> tuple[bool, bool, bool, datetime, int]:
    """Rank attempts: finished ones first, then those in time, those with a move, and the oldest."""
    game = attempt.seat.game
    return (
        not attempt.is_finished,
        attempt.late,
        not _has_moved(attempt),
        game.ended_at or game.started_at,
        game.pk,
    )


def _has_moved(attempt: Attempt) -> bool:
    if not attempt.is_playing:
        return attempt.is_finished
    game = attempt.seat.game
    events = [] if game.is_damaged else game.current_round().events
    return any(event.seat == attempt.seat.index for event in events)


def _was_helped_before_end(other: Attempt, kept: Attempt) -> bool:
    """Return whether `other` had help before `kept` ended. Later help was of no use in `kept`."""
    helped_at, ended_at = other.seat.aided_at, kept.seat.game.ended_at
    if helped_at is None or ended_at is None:
        return other.seat.aided
    return (helped_at, other.pk) < (ended_at, kept.pk)


def _set_aside(other: Attempt, kept: Attempt) -> None:
    _uncount(other)
    store.update(other, practice=True, set_aside=_has_moved(other))
    if _was_helped_before_end(other, kept) and not kept.seat.aided:
        _uncount(kept)
        store.mark_aided(kept.seat, other.seat.aided_at)
        store.update(kept, medal="")
    # Both games get new versions, so that a move under way cannot finish one on the old terms.
    games = Game.objects.filter(pk__in=[other.seat.game_id, kept.seat.game_id])
    store.save_each(games.filter(status=Game.Status.PLAYING))


PERSONAL_DATA = PersonalData(
    (Attempt,),
    export=_export,
    export_by_seat=_export_by_seat,
    merge=_merge,
    erase=_erase,
)
