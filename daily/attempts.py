"""Starting a day's round, and keeping the day's counts true as attempts finish, merge or go."""

from datetime import date
from typing import Any

from django.db import transaction
from django.db.models import F

from games import play
from games.engine import Deal
from games.models import PERSON, DamagedGame, Game, Player

from . import clock
from .models import Day, MarginCount

SEATS = [PERSON, "mellem"]


def deal_of(day: date) -> Deal:
    """Simultaneous first visitors each shuffle, but the primary key keeps only one deal."""
    shuffled = play.fresh_deal(len(SEATS))
    stored, _ = Day.objects.get_or_create(date=day, defaults={"deal": str(shuffled)})
    return stored.parsed_deal()


def start(player: Player, day: date) -> Game:
    """Resume the day's round in progress, or else begin one: as practice, after the first."""
    game = play.new_game(player, SEATS, deal_of(day), day=day, target=None)
    with transaction.atomic():
        Player.objects.select_for_update().get(pk=player.pk)
        earlier = player.games.filter(day=day)
        for playing in earlier.filter(status=Game.Status.PLAYING).order_by("started_at"):
            try:
                playing.current_round()
            except DamagedGame:
                play.give_up(earlier.filter(pk=playing.pk))
            else:
                return playing
        game.kind = Game.Kind.PRACTICE if earlier.exists() else Game.Kind.DAILY
        game.save()
    return game


def is_counted(game: Game) -> bool:
    """Whether a game is part of its day's comparison."""
    finished = game.status == Game.Status.FINISHED
    return game.kind == Game.Kind.DAILY and finished and not game.aided and not game.late


def record_result(game: Game, **signal: Any) -> None:
    if game.day is None or game.ended_at is None:
        return
    if not clock.in_time(game.day, game.started_at, game.ended_at):
        game.late = True
        game.save(update_fields=["late"])
    if is_counted(game):
        row, _ = MarginCount.objects.get_or_create(day=game.day, margin=game.margin)
        MarginCount.objects.filter(pk=row.pk).update(count=F("count") + 1)


def withdraw(game: Game) -> None:
    """Take a result out of its day's comparison, unless that day has closed."""
    if game.day and is_counted(game) and not clock.is_closed(game.day):
        counts = MarginCount.objects.filter(day=game.day, margin=game.margin or 0, count__gt=0)
        counts.update(count=F("count") - 1)


def withdraw_all(player: Player) -> None:
    for game in player.games.select_for_update().filter(day__gte=clock.today() - clock.ONE_DAY):
        withdraw(game)


def keep_the_first(one: Player, other: Player) -> None:
    """Before two players become one: of two attempts at a day, the later turns into practice."""
    attempts = Game.objects.select_for_update().filter(
        player__in=[one, other], kind=Game.Kind.DAILY
    )
    seen = set()
    for game in attempts.order_by("started_at", "pk"):
        if game.day in seen:
            withdraw(game)
            # A new version, so that a move in flight cannot finish it as a first attempt.
            attempts.filter(pk=game.pk).update(kind=Game.Kind.PRACTICE, version=F("version") + 1)
        seen.add(game.day)
