"""Filling a scratch database with many stored games."""

from collections.abc import Iterable
from datetime import date, timedelta
from itertools import islice

from django.db import transaction
from django.db.models import Count, F
from django.utils import timezone

from daily.editor import Targets
from daily.families import standings
from daily.medals import medal_at
from daily.models import Attempt, MarginCount, new_challenge_token
from games.bots import mellem
from games.bots.selfplay import play_match
from games.models import FinishedRound, Game, Player, Seat, SeatRound, SharedResult
from games.people.searches import Searches
from games.words.names import COMPUTERS

BATCH = 5000


def add_players(count: int) -> list[int]:
    players = Player.objects.bulk_create((Player() for _ in range(count)), batch_size=BATCH)
    return [player.pk for player in players]


def share_results() -> None:
    """Show every stored attempt to its player's families, count it, and store the past weeks."""
    shared = Attempt.objects.filter(player__memberships__isnull=False)
    SharedResult.objects.bulk_create(
        (
            SharedResult(place_id=place, day=day, seat_id=seat, is_pending=True)
            for place, day, seat in shared.values_list("player__memberships", "day", "seat")
        ),
        batch_size=BATCH,
    )
    for family in list(standings.families_with_unstored_weeks()):
        standings.store_finished_weeks(family, Searches())
    margins = Attempt.objects.values("day", margin=F("seat__margin")).annotate(count=Count("pk"))
    MarginCount.objects.bulk_create(MarginCount(**row) for row in margins)


def add_games(owners: Iterable[tuple[int, date | None]]) -> None:
    """A finished game, with its round, for each player and day. No day makes it a match."""
    played = play_match([mellem.choose] * 2, seed=0).rounds[0]
    stored = {"deal": str(played.deal), "moves": played.spelled(), "carried": []}
    figures = {"score": played.scores[0], "best_move": 50, "hexagons": 0, "bridges": 1}
    now = timezone.now()
    remaining = enumerate(owners)
    while batch := list(islice(remaining, BATCH)):
        with transaction.atomic():
            games = Game.objects.bulk_create(
                Game(
                    mode=Game.Mode.SET if day else Game.Mode.SOLO,
                    target=None,
                    status=Game.Status.FINISHED,
                    ended_at=now - timedelta(seconds=number),
                    **stored,
                )
                for number, (_, day) in batch
            )
            seats = Seat.objects.bulk_create(
                Seat(
                    game=game,
                    index=0,
                    player_id=player,
                    score=played.scores[0],
                    margin=number * 7919 % 601 - 300,
                )
                for game, (number, (player, _)) in zip(games, batch, strict=True)
            )
            Seat.objects.bulk_create(
                Seat(game=game, index=1, level="mellem", name=COMPUTERS[0]) for game in games
            )
            rounds = FinishedRound.objects.bulk_create(
                FinishedRound(game=game, number=1, **stored) for game in games
            )
            SeatRound.objects.bulk_create(
                SeatRound(seat=seat, round=finished, **figures)
                for seat, finished in zip(seats, rounds, strict=True)
            )
            Attempt.objects.bulk_create(
                Attempt(
                    seat=seat,
                    player_id=player,
                    day=day,
                    token=new_challenge_token(),
                    keeps_streak=True,
                    medal=getattr(medal_at(seat.margin, Targets(1, 100, 200)), "code", ""),
                )
                for seat, (_, (player, day)) in zip(seats, batch, strict=True)
                if day
            )
