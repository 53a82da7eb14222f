"""This lists every game that a player has begun, for links to its reviews and its record."""

from collections.abc import Iterable, Sequence
from datetime import date, datetime
from typing import NamedTuple

from django.db.models import Prefetch, Q

from games.bots import LEVELS
from games.models import Game, Player, Seat
from games.models.game import NOT_BEGUN, USUAL, Games, readable_rules
from games.tables.point_of_view import PointOfView
from games.words import narration
from games.words.house_rules import match_or_round, variant_name
from games.words.tablemates import LEFT, REPLACED, who_plays
from games.words.terms import counted, number

_RECENT_MATCHES = 3
PAGE_SIZE = 25


class ListedGame(NamedTuple):
    game_id: int
    status: str
    started_at: datetime
    opponents: str  # such as "2 modstandere på Svær"; empty if the seats are damaged
    variant: str  # empty for the usual match
    outcome: str
    aided: bool = False
    rounds: Sequence[int] = ()  # the finished ones' numbers
    names: Sequence[str] = ()
    day: date | None = None  # of a daily round
    practice: bool = False
    late: bool = False
    margin: int | None = None  # of a finished game
    level: str = ""  # the label of the computers in a match alone


def begun_games(player: Player) -> Games:
    """Return the games in progress and then the others, each with the newest first."""
    games = Game.objects.ever_of(player).counted()
    begun = games.exclude(status__in=NOT_BEGUN)
    seats = Prefetch("seats", Seat.objects.select_related("attempt"))
    ranked = begun.alias(is_playing=Q(status=Game.Status.PLAYING)).order_by("-is_playing", "-pk")
    return ranked.prefetch_related(seats, "rounds")


def recent_matches(player: Player) -> list[ListedGame]:
    return listed_games(begun_games(player).matches()[:_RECENT_MATCHES], player)


def listed_games(games: Iterable[Game], player: Player) -> list[ListedGame]:
    return list(filter(None, (_listed_game(PointOfView(game, player)) for game in games)))


def _listed_game(pov: PointOfView) -> ListedGame | None:
    game = pov.game
    if not pov.own:
        if not (departure := pov.player.departures.filter(game=game).first()):
            return None  # The player was erased while the list was being read.
        reason = REPLACED if departure.was_replaced else LEFT
        outcome = "Opgivet" if departure.had_joined else "Ikke spillet"
        status = game.status if game.status == Game.Status.PLAYING else Game.Status.ABANDONED
        return ListedGame(game.pk, status, game.started_at, reason, _variant(game), outcome)
    attempt = getattr(pov.seat, "attempt", None)
    return ListedGame(
        game.pk,
        game.status,
        game.started_at,
        _opponents(pov),
        "" if attempt else _variant(game),
        _outcome(pov),
        pov.own[0].aided,
        [finished.number for finished in game.rounds.all()],
        pov.viewer.names,
        day=attempt.day if attempt else None,
        practice=bool(attempt and attempt.practice),
        late=bool(attempt and attempt.late),
        margin=pov.own[0].margin,
        level=_level(pov),
    )


def _level(pov: PointOfView) -> str:
    others = [seat for seat in pov.game.seat_list if seat is not pov.seat]
    if pov.game.is_together or not others or others[-1].level not in LEVELS:
        return ""
    return LEVELS[others[-1].level].label


def _opponents(pov: PointOfView) -> str:
    if pov.game.is_together:
        return who_plays(pov.viewer)
    opponents = counted(len(pov.game.seat_list) - 1, "modstander", "modstandere")
    return f"{opponents} på {level}" if (level := _level(pov)) else ""


def _variant(game: Game) -> str:
    if not readable_rules(game.house_rules) or game.variant == USUAL:
        return ""
    return variant_name(*game.variant)


def _outcome(pov: PointOfView) -> str:
    game, seat = pov.game, pov.seat
    if game.status != Game.Status.FINISHED:
        return "I gang" if game.status == Game.Status.PLAYING else "Opgivet"
    if pov.is_shared:
        totals = [each.score or 0 for each in game.seat_list]
        return narration.who_won(totals, match_or_round(game.target), pov.viewer)
    verdict = "Uafgjort" if seat.margin == 0 else "Vundet" if (seat.margin or 0) > 0 else "Tabt"
    return f"{verdict}. Du fik {number(seat.score or 0)} point."
