"""Starting a day's round, and keeping the day's counts true as attempts finish, merge or go."""

from collections import defaultdict
from collections.abc import Sequence
from datetime import date
from typing import Any

from django.db import transaction
from django.db.models import F, QuerySet

from games.engine import Deal
from games.models import DamagedGame, Game, Player, Seat
from games.tables import starting
from games.tables.sitting import Sitting

from . import clock
from .models import Attempt, Day, MarginCount

OPPONENTS = ["mellem"]


def deal_of(day: date) -> Deal:
    """Simultaneous first visitors each shuffle, but the primary key keeps only one deal."""
    shuffled = starting.fresh_deal(1 + len(OPPONENTS))
    stored, _ = Day.objects.get_or_create(date=day, defaults={"deal": str(shuffled)})
    return stored.parsed_deal()


def first_goes(player: Player) -> QuerySet[Attempt]:
    return player.attempts.filter(practice=False).select_related("seat__game")


def on_days(player: Player, days: Sequence[date]) -> list[Attempt]:
    """The oldest first, each with its game and that game's seating, in one query."""
    games = player.attempts.filter(day__in=days).values("seat__game")
    seats = Seat.objects.filter(game__in=games).select_related("game", "attempt")
    seatings: dict[int, list[Seat]] = defaultdict(list)
    found = []
    for seat in seats.order_by("game__started_at", "game_id", "index"):
        seat.game.seating = seatings[seat.game_id]
        seat.game.seating.append(seat)
        if hasattr(seat, "attempt"):
            found.append(seat.attempt)
    return found


def start(player: Player, day: date) -> Attempt:
    """Resume the day's round in progress, or else begin one: as practice, after the first."""
    seats = starting.against_computers(player, OPPONENTS)
    game = starting.new_game(seats, deal_of(day), mode=Game.Mode.SET, target=None)
    with transaction.atomic():
        Player.objects.select_for_update().get(pk=player.pk)
        earlier = on_days(player, [day])
        for attempt in (each for each in earlier if each.is_playing):
            try:
                Sitting(attempt.seat.game, player).current_round()
            except DamagedGame:
                starting.give_up(Game.objects.filter(pk=attempt.seat.game_id))
            else:
                return attempt
        starting.save_new(game)
        own = Sitting(game, player).seat
        return player.attempts.create(seat=own, day=day, practice=bool(earlier))


def record_result(game: Game, **signal: Any) -> None:
    if game.mode != Game.Mode.SET or game.ended_at is None:
        return
    for attempt in Attempt.objects.filter(seat__game=game).select_related("seat__game"):
        if not clock.in_time(attempt.day, game.started_at, game.ended_at):
            attempt.late = True
            attempt.save(update_fields=["late"])
        if attempt.is_counted:
            row, _ = MarginCount.objects.get_or_create(day=attempt.day, margin=attempt.seat.margin)
            MarginCount.objects.filter(pk=row.pk).update(count=F("count") + 1)


def withdraw_all(player: Player) -> None:
    for attempt in _locked(player.attempts.filter(day__gte=clock.today() - clock.ONE_DAY)):
        _withdraw(attempt)


def move_attempts(guest: Player, owner: Player) -> None:
    """As two players become one: of two first goes at a day, the later turns into practice."""
    seen = set()
    for attempt in _locked(Attempt.objects.filter(player__in=[guest, owner], practice=False)):
        if attempt.day in seen:
            _withdraw(attempt)
            attempt.practice = True
            attempt.save(update_fields=["practice"])
            # A new version, so that a move in flight cannot finish it as a first go.
            Game.objects.filter(pk=attempt.seat.game_id).update(version=F("version") + 1)
        seen.add(attempt.day)
    guest.attempts.update(player=owner)


def _locked(attempts: QuerySet[Attempt]) -> QuerySet[Attempt]:
    """The oldest first. Their games are locked before they are read, as a move locks its game."""
    games = Game.objects.select_for_update().filter(pk__in=attempts.values("seat__game"))
    list(games.order_by("pk").values_list("pk"))
    return attempts.select_related("seat__game").order_by("seat__game__started_at", "seat__game_id")


def _withdraw(attempt: Attempt) -> None:
    """Take a result out of its day's comparison, unless that day has closed."""
    if attempt.is_counted and not clock.is_closed(attempt.day):
        counts = MarginCount.objects.filter(day=attempt.day, margin=attempt.seat.margin or 0)
        counts.filter(count__gt=0).update(count=F("count") - 1)
