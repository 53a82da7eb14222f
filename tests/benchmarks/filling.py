"""Filling a scratch database with many stored games."""

from collections.abc import Iterable
from datetime import date, timedelta
from itertools import islice

from django.db import transaction
from django.utils import timezone

from games.bots import mellem
from games.bots.selfplay import play_match
from games.models import PERSON, FinishedRound, Game, Player

BATCH = 5000


def add_players(count: int) -> list[int]:
    players = Player.objects.bulk_create((Player() for _ in range(count)), batch_size=BATCH)
    return [player.pk for player in players]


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
                    player_id=player,
                    kind=Game.Kind.DAILY if day else Game.Kind.MATCH,
                    day=day,
                    target=None,
                    seats=[PERSON, "mellem"],
                    status=Game.Status.FINISHED,
                    ended_at=now - timedelta(seconds=number),
                    score=played.scores[0],
                    margin=number * 7919 % 601 - 300,
                    **stored,
                )
                for number, (player, day) in batch
            )
            FinishedRound.objects.bulk_create(
                FinishedRound(game=game, number=1, **stored, **figures) for game in games
            )
