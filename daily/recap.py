"""What the computers made of a day. Nobody may see it who can still play that day in time."""

from typing import NamedTuple

from django.utils.safestring import SafeString

from games.bots import LEVELS
from games.display.illustrations import numbered_table
from games.engine import Placement
from games.words import narration
from games.words.descriptions import table_name
from games.words.viewer import Viewer

from .medals import MEASURED
from .models import Day
from .trials import margin_of

ONLOOKER = Viewer(None, ("Computeren", "Ida"))
BIGGEST_MOVES = 3


class Field(NamedTuple):
    margins: list[tuple[str, int]]  # by each level's label, the weakest first

    @property
    def is_upside_down(self) -> bool:
        results = [margin for _, margin in self.margins]
        return results != sorted(results)


class BestLine(NamedTuple):
    margin: int
    ending: str
    table: SafeString
    biggest: list[tuple[int, str]]  # each one's step and sentence, as numbered on the table


def field_of(stored: Day | None) -> Field | None:
    if not (stored and stored.margins):
        return None
    return Field([(LEVELS[level].label, stored.margins[level]) for level in MEASURED])


def best_line_of(stored: Day | None) -> BestLine | None:
    if not (stored and stored.best_moves):
        return None
    line = stored.replayed(stored.best_moves)
    events, view = line.events, line.view(0)
    cells = {i: each.move.cell for i, each in enumerate(events) if isinstance(each.move, Placement)}
    biggest = sorted(cells, key=lambda index: -events[index].points)[:BIGGEST_MOVES]
    table = numbered_table(view.table, [cells[index] for index in biggest], table_name(view.table))
    return BestLine(
        margin_of(line),
        narration.ending(view, ONLOOKER),
        SafeString(table),
        [(i + 1, narration.sentence(events[i], ONLOOKER, opening=i == 0)) for i in biggest],
    )
