"""Filling a scratch database with many stored games."""

from collections.abc import Iterable
from datetime import date, timedelta
from itertools import islice
from random import Random

from django.db import transaction
from django.utils import timezone

from daily.editor import Targets
from daily.medals import medal_at
from daily.models import Attempt, new_challenge_token
from games.bots import mellem
from games.bots.selfplay import play_match
from games.models import FinishedRound, Game, Player, Seat, SeatRound
from games.words.names import COMPUTERS
from tests.positions import finished
from tests.saved import new_guest, store_seats
from tests.tables.helpers import NAMES

BATCH = 5000


def add_players(count: int) -> list[int]:
    players = Player.objects.bulk_create((Player() for _ in range(count)), batch_size=BATCH)
    return [player.pk for player in players]


def add_table(seed: int) -> tuple[str, list[str]]:
    """Two people by link, somewhere in a round. Gives its address and their guest cookies."""
    played = finished(seed)
    current = played.after(Random(seed).randrange(len(played.moves)))
    players, cookies = zip(new_guest(), new_guest(), strict=True)
    seats = [Seat(player=player, name=name) for player, name in zip(players, NAMES, strict=False)]
    return store_seats(seats, current, mode=Game.Mode.LINK).get_absolute_url(), list(cookies)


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
