"""A beam search that knows every tile looks for the best way to play a deal against Mellem."""

from collections.abc import Iterator

from games.engine import Deal, Placement, Position, Round

from . import mellem
from .levels import choose_move
from .playout import lead, position_after

WIDTH = 300
SEAT = 0

Line = tuple[Placement, ...]  # the searching seat's placements; all else follows from them


def best_known(deal: Deal, width: int = WIDTH) -> Round:
    """Return the best finished round that the search finds. A better one may exist."""
    view = Round(deal, target=None).view(SEAT)
    beam, ended = list(_openings(deal)), []
    while beam:
        # Lines that differ only in the order of their moves count once.
        following: dict[object, tuple[Position, Line]] = {}
        for position, line in beam:
            if position.end:
                ended.append((lead(position, view), line))
                continue
            for placement in position.table.placements(position.hands[SEAT]):
                child = _play_until_choice(position_after(position, placement))
                key = frozenset(child.table.tiles.items()), child.hands[SEAT], *child.scores
                following.setdefault(key, (child, (*line, placement)))
        beam = sorted(following.values(), key=lambda entry: -lead(entry[0], view))[:width]
    return _replay(deal, max(ended)[1])


def _openings(deal: Deal) -> Iterator[tuple[Position, Line]]:
    start = Round(deal, target=None)
    own = start.turn == SEAT
    # Mellem breaks ties by place, so even the opening's rotation changes what follows.
    for opening in start.view().placements() if own else [mellem.choose(start.view(), "")]:
        yield _play_until_choice(Round(deal, [opening]).position), (opening,) if own else ()


def _play_until_choice(position: Position) -> Position:
    """Play Mellem's moves, and the seat's forced ones."""
    while not position.end:
        best = mellem.highest_scoring(position.table, position.hands[position.turn])
        if not best:
            position.draw_until_fit()
        elif position.turn == SEAT:
            break
        else:
            position.place(*best)
    return position


def _replay(deal: Deal, line: Line) -> Round:
    current, own = Round(deal, target=None), iter(line)
    while not current.end:
        strategy = (lambda view, seed: next(own)) if current.turn == SEAT else mellem.choose
        current.play(choose_move(strategy, current, ""))
    return current
