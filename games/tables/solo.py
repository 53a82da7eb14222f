"""A solo match is one person's match against computers. A player has one at a time."""

from datetime import datetime
from typing import Any, NamedTuple

from django.db import transaction
from django.db.models import Count, Exists, OuterRef, Q, QuerySet
from django.utils import timezone

from games.bots import LEVELS
from games.engine import Round
from games.models import Game, Player, Seat
from games.models.game import TOGETHER, USUAL, Variant, unfinished_seats
from games.models.prepared import first, prepared, prepared_rows
from games.models.queries import SEAT_EXTRAS, games_of, seats_in_full
from games.people import players
from games.people.searches import Searches
from games.words import narration
from games.words.names import COMPUTERS
from games.words.notices import Notice, Refused

from . import computers, store
from .modes import counted_seats
from .point_of_view import PointOfView
from .setup import against_computers, fresh_deal, new_game

_EASIEST = next(iter(LEVELS))
FIRST_TARGET = 200  # a round or two


@prepared()
def _latest_match(player: Player) -> QuerySet[Game]:
    return Game.objects.filter(seats__player=player).solo().order_by("-seats__pk")[:1]


def latest_match(player: Player) -> Game | None:
    """Return the match that the player began last, however it went."""
    return first(_latest_match(player)) if player.pk else None


@prepared("game", extras=SEAT_EXTRAS)
def _seats_in_play(player: Player) -> QuerySet[Seat]:
    games = unfinished_seats(player).values("game")
    seats = seats_in_full(
        game__in=games, game__mode=Game.Mode.SOLO, game__status=Game.Status.PLAYING
    )
    return seats.order_by("-game__moved_at", "-game", "index")


def current_match(player: Player) -> Game | None:
    """Return the match in progress that was last played in. Merging people can leave two."""
    return first(games_of(_seats_in_play(player)))


class MatchCard(NamedTuple):
    """This describes a match in progress, for the way back to it."""

    url: str
    opponents: list[str]
    standing: str


def match_card(pov: PointOfView) -> MatchCard:
    game, totals = pov.game, pov.game.current_round().view(pov.seat.index).totals
    opponents = [seat.name for seat in game.seat_list if seat.level]
    return MatchCard(game.get_absolute_url(), opponents, narration.lead(totals, pov.viewer))


def deal_match(
    player: Player | None, opponents: int, level: str, searches: Searches, variant: Variant = USUAL
) -> Game:
    """Deal a match, and deal a newcomer's again until their first turns have a tile that fits."""
    seats = against_computers([level] * opponents)
    is_eased = level == _EASIEST and not (player and latest_match(player))
    while True:
        game = new_game(seats, fresh_deal(len(seats), variant.rules), searches, **variant.columns())
        if not is_eased or _can_place(game, game.current_round(), searches):
            return game


@transaction.atomic(savepoint=False)
def start_match(
    game: Game, player: Player, giving_up: int | None, after: int | None, **remembered: Any
) -> None:
    """Save a dealt match as the player's. They are offered its choices again.

    A match in progress is given up only if `giving_up` names it, so a stale page cannot end one.
    If `after` names an ended match, only a match that was begun since its end is in the way.
    """
    own, *others = game.seat_list
    own.player = player
    players.lock(player, opponents=len(others), level=others[0].level, **remembered)
    playing = games_of(_seats_in_play(player))
    store.save_new(game)
    if giving_up in [each.pk for each in playing]:
        if store.give_up(Game.objects.filter(pk=giving_up), given_up_for=game):
            return
        playing = [each for each in playing if each.pk != giving_up]  # It has just ended.
    if after and playing and (ended := Game.objects.of(player).filter(pk=after).first()):
        playing = [
            each for each in playing if not ended.ended_at or each.started_at >= ended.ended_at
        ]
    if playing:
        raise Refused(Notice.MATCH_IN_PROGRESS)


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


@prepared()
def _given_up_for(game: Game) -> QuerySet[Game]:
    return Game.objects.filter(given_up_for=game)


def resumable_from(game: Game) -> Game | None:
    """Return the match that was given up for this one, if it can be played on."""
    earlier = first(_given_up_for(game)) if game.is_solo else None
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


def _alone(player: Player) -> QuerySet[Seat]:
    return counted_seats(player).exclude(game__mode__in=TOGETHER)


@prepared_rows
def _wins(player: Player, until: datetime) -> QuerySet[Seat, Any]:
    idas_win = Seat.objects.filter(game=OuterRef("game"), name=COMPUTERS[0], margin__gt=0)
    ended = _alone(player).filter(game__ended_at__lte=until).order_by().values("player")
    return ended.annotate(
        own=Count("pk", filter=Q(margin__gt=0)),
        idas=Count("pk", filter=Q(margin__lt=0) & Exists(idas_win)),
    ).values_list("own", "idas")


def wins_against_ida(player: Player, until: datetime | None = None) -> tuple[int, int]:
    """Count the player's wins and Ida's, in the matches and daily rounds that they played alone."""
    return next(iter(_wins(player, until or timezone.now())), (0, 0))


def level_to_beat(player: Player) -> str | None:
    """Return the level above the strongest that the player has beaten, if there is one."""
    rivals = Seat.objects.filter(game__in=_alone(player).filter(margin__gt=0).values("game"))
    beaten = set(rivals.order_by().values_list("level", flat=True).distinct())
    reached = max((rank for rank, name in enumerate(LEVELS, 1) if name in beaten), default=0)
    return next(iter(list(LEVELS)[reached:]), None)
