"""A player's tables with other people are listed here, for Dine borde and the front page."""

from collections.abc import Sequence
from datetime import datetime, timedelta
from enum import IntEnum
from typing import Any, NamedTuple

from django.db.models import QuerySet
from django.utils import timezone

from games.models import Departure, Game, Player, Seat
from games.models.game import TOGETHER, UNDER_WAY, unfinished_seats
from games.models.prepared import prepared
from games.models.queries import SEAT_EXTRAS, games_of, seats_in_full
from games.models.rounds import finds_damage
from games.words import narration, tablemates
from games.words.house_rules import match_or_round
from games.words.names import Viewer
from games.words.tablemates import LogNote, TableEvent, note_text

from . import invitations
from .point_of_view import PointOfView, faces_at

_LISTED_AFTER_THE_END = timedelta(days=14)
_LISTED_AFTER_A_DECLINE = timedelta(days=2)
_MOST_LISTED, _MOST_FACES = 60, 3
_WAITING = "Venter på flere spillere"


class Urgency(IntEnum):
    YOUR_TURN = 0
    UNDER_WAY = 1
    OVER = 2


class ListedTable(NamedTuple):
    urgency: Urgency
    url: str
    who_plays: str  # who plays, as a phrase
    state: str
    portraits: list[str]  # of the others
    names: tuple[str, ...]
    people: frozenset[int | None]  # the ids of the players
    is_damaged: bool = False

    @property
    def awaits_you(self) -> bool:
        return self.urgency is Urgency.YOUR_TURN


def listed_tables(
    player: Player | None, present: Sequence[Player], *, ended_too: bool = True
) -> list[ListedTable]:
    """List the player's tables by urgency, and within each urgency the latest first."""
    if player is None:
        return []
    now = timezone.now()
    declined_at, ended_at = now - _LISTED_AFTER_A_DECLINE, now - _LISTED_AFTER_THE_END
    seats = (
        _present_and_ended(player, declined_at, ended_at)
        if ended_too
        else _present(player, declined_at)
    )
    povs = [PointOfView(game, player, present) for game in games_of(seats)]
    is_any_open = any(each.game.status == Game.Status.OPEN for each in povs)
    declined = invitations.declined_by_table(player) if is_any_open else {}
    tables = [_own_table(each, declined.get(each.game.pk, [])) for each in povs if each.own]
    tables += filter(None, (_taken_over_table(each) for each in povs if not each.own))
    return sorted(tables, key=lambda each: each.urgency)[:_MOST_LISTED]


def _seats_at(player: Player, declined: datetime, *more: QuerySet[Seat, Any]) -> QuerySet[Seat]:
    """Select the tables that are under way, or have been declined since that time, and `more`.

    At a declined table, the player accepted a rematch that another called off.
    """
    own = unfinished_seats(player)
    called_off = own.filter(
        lingers=False, game__status=Game.Status.WITHDRAWN, game__ended_at__gt=declined
    )
    left = Departure.objects.filter(player=player, game__status=Game.Status.PLAYING)
    games = own.filter(game__status__in=UNDER_WAY).values("game")
    games = games.union(left.values("game"), called_off.values("game__earlier"), *more)
    seats = seats_in_full(game__in=games, game__mode__in=TOGETHER)
    return seats.order_by("-game__moved_at", "game", "index")


@prepared("game", "game__rematch", extras=SEAT_EXTRAS)
def _present(player: Player, declined: datetime) -> QuerySet[Seat]:
    return _seats_at(player, declined)


@prepared("game", "game__rematch", extras=SEAT_EXTRAS)
def _present_and_ended(player: Player, declined: datetime, since: datetime) -> QuerySet[Seat]:
    ended = Seat.objects.filter(
        player=player, game__status=Game.Status.FINISHED, game__ended_at__gt=since
    )
    return _seats_at(player, declined, ended.order_by().values("game"))


def _own_table(pov: PointOfView, declined_by: list[str]) -> ListedTable:
    game, viewer = pov.game, pov.viewer
    is_damaged = game.status in UNDER_WAY and (
        game.is_damaged or (pov.is_behind and finds_damage(pov.current_round))
    )
    if is_damaged:
        urgency, state = Urgency.OVER, "Kampen kan desværre ikke åbnes"
    elif game.status == Game.Status.OPEN:
        urgency = Urgency.UNDER_WAY
        state = tablemates.said_no(declined_by) if declined_by else _WAITING
    elif note := _decline_note(pov):
        urgency, state = Urgency.OVER, note_text(note, viewer)
    elif game.status == Game.Status.FINISHED:
        totals = [seat.score or 0 for seat in game.seat_list]
        urgency, state = (
            Urgency.OVER,
            narration.who_won(totals, match_or_round(game.target), viewer),
        )
    elif not pov.is_live:
        urgency, state = Urgency.UNDER_WAY, "I spiller på samme skærm"
    elif pov.seat.is_unanswered:
        urgency, state = Urgency.YOUR_TURN, "Er du med på omkamp?"
    elif pov.has_turn:
        urgency, state = Urgency.YOUR_TURN, tablemates.YOUR_TURN
    elif game.turn is None or pov.is_behind:
        urgency, state = Urgency.YOUR_TURN, f"{tablemates.ROUND_OVER}. Se resultatet"
    else:
        urgency, state = Urgency.UNDER_WAY, tablemates.waiting_for(viewer.names[game.turn])
    url, people = game.get_absolute_url(), tablemates.who_plays(viewer)
    seated = frozenset(seat.player_id for seat in game.people)
    return ListedTable(urgency, url, people, state, _others(pov), viewer.names, seated, is_damaged)


def _others(pov: PointOfView) -> list[str]:
    """List the other seats' portraits, with people before computers and vacant seats."""
    faces = faces_at(pov)
    others = [seat for seat in pov.game.seat_list if seat not in pov.own[:1]]
    others.sort(key=lambda seat: not seat.player_id)
    return [faces[seat.index] for seat in others[:_MOST_FACES]]


def _decline_note(pov: PointOfView) -> LogNote | None:
    rematch = pov.game.rematch
    if rematch is None or rematch.status != Game.Status.WITHDRAWN:
        return None
    return next((each for each in pov.notes()[::-1] if each.kind == TableEvent.DECLINED), None)


def _taken_over_table(pov: PointOfView) -> ListedTable | None:
    """Describe a table where the others gave the player's seat to a computer, if they did."""
    game = pov.game
    replaced = pov.player.departures.filter(game=game, was_replaced=True)
    if game.status != Game.Status.PLAYING or not replaced.exists():
        return None
    state = f"{tablemates.REPLACED}. Du kan få den igen"
    others = Viewer(None, tuple(seat.label for seat in game.people))
    url, people = game.get_absolute_url(), tablemates.who_plays(others)
    seated = frozenset(seat.player_id for seat in game.people)
    return ListedTable(Urgency.UNDER_WAY, url, people, state, _others(pov), others.names, seated)
