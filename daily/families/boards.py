"""A family's boards are its members' rounds of one day: as mosaics, and where two of them parted.

Moves come only through `boards_on`, and only from rounds that were begun with that understood.
Until a day closes, a viewer gets them only after finishing it.
"""

from collections.abc import Iterator, Sequence
from datetime import date
from typing import NamedTuple

from django.db.models import QuerySet
from django.utils.safestring import SafeString

from daily import clock
from daily.attempts import AttemptSummary, replay
from daily.editor import margin_of
from games.display.board import choice_on
from games.display.mosaic import mosaic
from games.engine import DRAW, Event, Placement, Round
from games.engine.grid import cell_at, coordinates, corners, points_up
from games.models import Game, Membership, Player, SharedResult
from games.models.prepared import prepared
from games.people.players import Face, visible_places
from games.words import narration
from games.words.descriptions import whereabouts
from games.words.names import ALONE, COMPUTERS, Viewer
from games.words.terms import listed_briefly, tile_name

from .season import day_ranking

_SEQUEL = 6  # What a choice led to is looked for among this many moves.


class Board(NamedTuple):
    face: Face
    outcome: AttemptSummary | None = None  # None for someone who has not played
    rank: int | None = None
    round: Round | None = None

    def mosaic(self) -> SafeString:
        return SafeString(mosaic(self.round.events) if self.round else "")


@prepared()
def _games_on(viewer: Player, day: date) -> QuerySet[Game]:
    shared = SharedResult.objects.filter(place__in=visible_places(viewer), day=day)
    return Game.objects.filter(pk__in=shared.values("seat__game"))


def boards_on(
    viewer: Player, day: date, places: Sequence[Membership], *, has_finished: bool = False
) -> list[Board]:
    """List these places' results in rank, with the rounds that the viewer may see."""
    ranking = day_ranking(viewer, places, day)
    shown = [each.outcome.game_id for each in ranking if each.outcome.shows_moves]
    games = _games_on(viewer, day) if shown and (has_finished or clock.is_closed(day)) else []
    rounds = {each.pk: replay(each) for each in games if each.pk in shown}
    return [Board(*each, rounds.get(each.outcome.game_id)) for each in ranking]


def viewer_of(face: Face) -> Viewer:
    """Return the viewer who reads about another's round."""
    return Viewer(None, (face.name, COMPUTERS[0]))


class BestMove(NamedTuple):
    text: str
    player_id: int
    step: int


def best_move(boards: Sequence[Board], reader_id: int | None = None) -> BestMove | None:
    """Name the counted rounds' highest-scoring move, and all who made one like it."""
    moves = [
        (event, board.face, step)
        for board in boards
        if board.round and board.rank
        for step, event in enumerate(board.round.events[1:], 2)
        if event.seat == 0 and isinstance(event.move, Placement)
    ]
    if not moves:
        return None
    best, face, step = max(moves, key=lambda each: each[0].points)
    makers = dict.fromkeys(
        face for event, face, _ in moves if (event.points, event.bonus) == (best.points, best.bonus)
    )
    you = ["Du" for each in makers if each.id == reader_id]
    who = listed_briefly(you + [each.name for each in makers if each.id != reader_id])
    return BestMove(f"{who} {narration.feat(best)}", face.id, step)


class Branch(NamedTuple):
    """A branch is one player's choice where two rounds parted, and what came of it."""

    table: SafeString
    choice: str
    sequel: str
    margin: int
    mosaic: SafeString


class Parting(NamedTuple):
    heading: str
    step: int  # the number of the first move that differs
    branches: list[Branch]  # the reader's first


def parting(own: Round, other: Round, relative: Face) -> Parting | None:
    """Find the first choice that differs, with the two tables turned to match if they can be."""
    if own.deal != other.deal:
        return None
    index, theirs = max(_differences(own, other), key=lambda each: each[0])
    if theirs is None:
        return Parting("I spillede ens hele vejen!", 1, [])
    shared = any(each.seat == 0 for each in own.events[1:index])
    heading = f"I spillede ens til træk {index}" if shared else "I valgte forskelligt fra starten"
    mine, table = own.moves[index], own.after(index).position.table
    assert isinstance(mine, Placement)

    def branch(played: Round, move: Placement, viewer: Viewer) -> Branch:
        tile = tile_name(move.tile)
        choice = f"lagde {tile}"
        if played is other and move.tile == mine.tile:
            how = "drejet" if move.cell == mine.cell else "et andet sted"
            choice = f"lagde også {tile}, men {how}"
        return Branch(
            SafeString(choice_on(table, move, f"{tile} {whereabouts(table, move.cell)}")),
            f"{viewer.name(0)} {choice}.",
            _sequel(played.events[index:], viewer),
            margin_of(played),
            SafeString(mosaic(played.events)),
        )

    branches = [branch(own, mine, ALONE), branch(other, theirs, viewer_of(relative))]
    return Parting(heading, index + 1, branches)


def _differences(own: Round, other: Round) -> Iterator[tuple[int, Placement | None]]:
    """Yield where the player's moves first differ, and the other's move, for each way of turning.

    All three sides of an opening triple are alike. Ida may break a tie differently on a turned
    table, and that turning is then left out.
    """
    moves = list(other.moves)
    for _ in range(3):
        pairs = enumerate(zip(own.moves, moves, strict=False))
        index = next((index for index, (mine, theirs) in pairs if mine != theirs), None)
        if index is None:
            yield len(moves), None
        elif own.events[index].seat == 0 and isinstance(move := moves[index], Placement):
            yield index, move
        moves = [_turned(each) if isinstance(each, Placement) else each for each in moves]


def _turned(move: Placement) -> Placement:
    """Turn a placement a third of a circle about the opening tile."""
    a, b, c = move.numbers
    x, y = coordinates(corners(move.cell)[2])
    first_corner = cell_at(1 - (x + 3 * y) // 2, 1 + (x - y) // 2)
    return Placement((c, a, b), first_corner if points_up(move.cell) else first_corner + 1)


def _sequel(events: Sequence[Event], viewer: Viewer) -> str:
    """Tell what followed the first event: a bonus, or else a draw, or else Ida's plain answer."""
    if events[0].bonus.is_shape:
        return f"Det gav {narration.a_bonus_worth(events[0])}."
    following = events[1 : _SEQUEL + 1]
    if bonus := next((each for each in following if each.bonus.is_shape), None):
        return f"Snart fik {viewer.mid_sentence(bonus.seat)} {narration.a_bonus_worth(bonus)}."
    if draw := next((each for each in following[:2] if each.move is DRAW), None):
        return f"Så måtte {viewer.mid_sentence(draw.seat)} trække."
    if following and isinstance(move := following[0].move, Placement):
        return f"{viewer.name(1)} svarede med {tile_name(move.tile)}."
    return ""
