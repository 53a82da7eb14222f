"""How every point in a finished round came about."""

from collections import defaultdict
from typing import NamedTuple

from games.engine import DRAW, End, Placement, SeatView
from games.engine.scoring import closing_gains

_ORDER = (
    "Lagte brikker",
    "Åbningsbonus",
    "Sekskanter",
    "Broer",
    "Trukne brikker",
    "Pas",
    "Lagde sidste brik",
    "De andres brikker",
    "Letteste hånd",
)


class Row(NamedTuple):
    label: str
    points: list[int]  # by seat


def breakdown(view: SeatView) -> list[Row]:
    """The rows that anyone scored in. Each seat's column adds up to its score."""
    rows: dict[str, list[int]] = defaultdict(lambda: [0] * view.players)
    for seat, move, points, bonus in view.events:
        if not isinstance(move, Placement):
            rows["Trukne brikker" if move is DRAW else "Pas"][seat] += points
            continue
        rows["Lagte brikker"][seat] += points - bonus.points
        if bonus.points:
            label = "Sekskanter" if bonus.hexagons else "Broer" if bonus.bridge else "Åbningsbonus"
            rows[label][seat] += bonus.points

    if view.revealed and view.end is End.OUT:
        seat, for_going_out = view.hand_sizes.index(0), view.rules.going_out
        rows["Lagde sidste brik"][seat] = for_going_out
        rows["De andres brikker"][seat] = (
            closing_gains(view.revealed, view.rules)[seat] - for_going_out
        )
    elif view.revealed:
        rows["Letteste hånd"] = closing_gains(view.revealed, view.rules)
    return [Row(label, rows[label]) for label in _ORDER if any(rows.get(label, ()))]
