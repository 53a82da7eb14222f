"""Starting a day's round, and keeping the day's counts true as attempts finish or go."""

from collections import defaultdict
from collections.abc import Sequence
from datetime import date
from typing import Any

from django.db import transaction
from django.db.models import F, QuerySet

from games.models import DamagedGame, Game, Membership, Player, Seat
from games.people import players
from games.people.searches import Searches
from games.tables import setup, store
from games.tables.sitting import Sitting

from . import clock, crowns
from .deals import deal_of
from .models import Attempt, MarginCount, new_challenge_token
from .trials import IDA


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


def start(player: Player, day: date, searches: Searches) -> Attempt:
    """Resume the day's round in progress, or else begin one: as practice, after the first."""
    seats, deal = setup.against_computers(player, [IDA]), deal_of(day, searches.unpaid())
    game = setup.new_game(seats, deal, searches, mode=Game.Mode.SET, target=None)
    with transaction.atomic():
        players.hold(player)
        earlier = on_days(player, [day])
        for attempt in sorted(earlier, key=lambda each: each.practice):
            if attempt.is_playing and _opens(attempt, player):
                return attempt
        store.save_new(game)
        own = Sitting(game, player).seat
        return player.attempts.create(seat=own, day=day, practice=bool(earlier))


def _opens(attempt: Attempt, player: Player) -> bool:
    try:
        Sitting(attempt.seat.game, player).current_round()
    except DamagedGame:
        store.give_up(Game.objects.filter(pk=attempt.seat.game_id))
        return False
    return True


def drop_practice(player: Player, day: date) -> None:
    practice = player.attempts.filter(day=day, practice=True)
    store.give_up(Game.objects.filter(pk__in=practice.values("seat__game")))


def record_result(attempt: Attempt) -> None:
    """In the transaction that saves its last move."""
    game = attempt.seat.game
    assert game.ended_at
    if not clock.in_time(attempt.day, game.started_at, game.ended_at):
        store.update(attempt, late=True)
    if not attempt.practice:
        store.update(attempt, token=new_challenge_token())
        places = Membership.objects.filter(player=attempt.player_id)
        crowns.share(attempt, places.select_for_update(no_key=True))
    if attempt.is_counted:
        row, _ = MarginCount.objects.get_or_create(day=attempt.day, margin=attempt.seat.margin)
        MarginCount.objects.filter(pk=row.pk).update(count=F("count") + 1)


def share_todays(place: Membership, **signal: Any) -> None:
    """The round that a new member has played already today counts in their family."""
    for attempt in locked(first_goes(place.holder).filter(day=clock.today())):
        if attempt.is_finished:
            crowns.share(attempt, [place])


def erase(player: Player) -> None:
    """The player's challenges stop working. A closed day's counts name nobody, and stay."""
    player.attempts.update(token=None)
    for attempt in locked(player.attempts.filter(day__gte=clock.today() - clock.ONE_DAY)):
        if not clock.is_closed(attempt.day):
            withdraw(attempt)


def locked(attempts: QuerySet[Attempt]) -> QuerySet[Attempt]:
    """Their games are locked before they are read, as a move locks its game."""
    games = Game.objects.select_for_update().filter(pk__in=attempts.values("seat__game"))
    list(games.order_by("pk").values_list("pk"))
    return attempts.select_related("seat__game")


def withdraw(attempt: Attempt) -> None:
    """Take a result out of its day's comparison."""
    if attempt.is_counted:
        counts = MarginCount.objects.filter(day=attempt.day, margin=attempt.seat.margin or 0)
        counts.filter(count__gt=0).update(count=F("count") - 1)
