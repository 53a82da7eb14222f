"""A solo match is one person's match against computers. A player has one at a time."""

from collections.abc import Mapping
from datetime import datetime
from typing import Any, NamedTuple

from django.db import transaction
from django.db.models import Count, Q

from games.bots import LEVELS
from games.engine import Round
from games.models import Game, Player, Seat
from games.models.game import USUAL, Variant
from games.models.queries import load_game
from games.people import players
from games.people.searches import Searches
from games.words import narration
from games.words.names import COMPUTERS
from games.words.notices import Notice, Refused

from . import computers, store
from .point_of_view import PointOfView
from .setup import against_computers, fresh_deal, new_game

_EASIEST = next(iter(LEVELS))
FIRST_TARGET = 200  # a round or two


def is_newcomer(player: Player) -> bool:
    return not (player.pk and Game.objects.of(player).solo().exists())


def current_match(player: Player) -> Game | None:
    """Return the match in progress that was last played in. Merging people can leave two."""
    playing = Game.objects.of(player).solo().filter(status=Game.Status.PLAYING)
    latest = playing.order_by("-moved_at", "-pk").values_list("pk", flat=True).first()
    return load_game(latest) if latest else None  # It reads the game and its seats together.


class MatchCard(NamedTuple):
    """This describes a match in progress, for the way back to it."""

    url: str
    opponents: list[str]
    standing: str


def match_card(pov: PointOfView) -> MatchCard:
    game, totals = pov.game, pov.game.current_round().view(pov.seat.index).totals
    opponents = [seat.name for seat in game.seat_list if seat.level]
    return MatchCard(game.get_absolute_url(), opponents, narration.lead(totals, pov.viewer))


def start_match(
    player: Player,
    opponents: int,
    level: str,
    searches: Searches,
    giving_up: int | None = None,
    variant: Variant = USUAL,
    after: int | None = None,
    remembered: Mapping[str, Any] = {},
) -> Game:
    """Start a match. A newcomer's is dealt again until their first turns have a tile that fits.

    A match in progress is given up only if `giving_up` names it, so a stale page cannot end one.
    If `after` names an ended match, only a match that was begun since its end is in the way.
    The player is offered the opponents, the level and what is `remembered` again.
    """
    seats, is_first = against_computers(player, [level] * opponents), is_newcomer(player)
    while True:
        game = new_game(seats, fresh_deal(len(seats), variant.rules), searches, **variant.columns())
        if not (is_first and level == _EASIEST) or _can_place(game, game.current_round(), searches):
            break
    with transaction.atomic():
        players.lock(player, opponents=opponents, level=level, **remembered)
        store.save_new(game)
        playing = Game.objects.of(player).solo().filter(status=Game.Status.PLAYING)
        given_up = giving_up and store.give_up(playing.filter(pk=giving_up), given_up_for=game)
        ended_games = Game.objects.of(player).exclude(ended_at=None)
        if after and (ended := ended_games.filter(pk=after).first()):
            playing = playing.filter(started_at__gte=ended.ended_at)
        if not given_up and playing.exclude(pk=game.pk).exists():
            raise Refused(Notice.MATCH_IN_PROGRESS)
    return game


def _can_place(game: Game, current: Round, searches: Searches, turns: int = 2) -> bool:
    """Tell whether a tile fits in each of the next turns, whatever the player lays.

    The computers' replies are seeded, so they will be the same in the real game.
    """
    placements = [] if current.end else current.view().placements()
    if turns == 1:
        return bool(placements)
    for move in placements:
        following = current.copy()
        following.play(move)
        computers.play_their_turns(game, following, 1, searches)
        if not _can_place(game, following, searches, turns - 1):
            return False
    return bool(placements)


def resumable_from(game: Game) -> Game | None:
    """Return the match that was given up for this one, if it can be played on."""
    earlier = Game.objects.filter(given_up_for=game).first() if game.is_solo else None
    return earlier if earlier and not earlier.is_damaged else None


@transaction.atomic
def resume_earlier(game: Game) -> Game:
    """Resume the match that was given up for this one, and delete this one if it is unplayed."""
    earlier = resumable_from(game)
    if earlier is None or game.round_number > 1:
        raise Refused(Notice.NOT_HERE)
    if any(game.seat_list[event.seat].player_id for event in game.current_round().events):
        raise Refused(Notice.NOT_HERE)
    store.save(game)
    game.delete()
    resumed = earlier.current_round()
    turn = None if resumed.end else resumed.turn
    store.save(earlier, status=Game.Status.PLAYING, ended_at=None, turn=turn)
    return earlier


def wins_against_ida(player: Player, until: datetime | None = None) -> tuple[int, int]:
    """Count the player's wins and Ida's, in the matches and daily rounds that they played alone."""
    games = Game.objects.of(player).alone().counted()
    games = games.filter(ended_at__lte=until) if until else games
    winners = Seat.objects.filter(game__in=games, margin__gt=0)
    wins = winners.aggregate(
        own=Count("pk", filter=Q(player=player)),
        idas=Count("pk", filter=Q(player=None, name=COMPUTERS[0])),
    )
    return wins["own"], wins["idas"]


def level_to_beat(player: Player) -> str | None:
    """Return the level above the strongest that the player has beaten, if there is one."""
    won = player.seats.filter(margin__gt=0).values("game")
    rivals = Seat.objects.filter(game__in=Game.objects.filter(pk__in=won).alone().counted())
    beaten = set(rivals.order_by().values_list("level", flat=True).distinct())
    reached = max((rank for rank, name in enumerate(LEVELS, 1) if name in beaten), default=0)
    return next(iter(list(LEVELS)[reached:]), None)
