"""The guide's small exercises. Their state is the query string, so nothing is stored."""

from dataclasses import dataclass

from games.display.examples import staged
from games.engine import Placement
from games.study.exercises import Task, event_of
from games.words.narration import sentence
from games.words.viewer import ALONE

from .diagrams import BEFORE_A_BRIDGE, FIVE_ROUND_A_CORNER


@dataclass
class Drill(Task):
    slug: str
    title: str
    question: str
    table: str
    tiles: str
    needs_bonus: bool = False

    viewer = ALONE

    def __post_init__(self) -> None:
        self.view = staged(self.table, self.tiles)

    def is_right(self, move: Placement) -> bool:
        return not self.needs_bonus or self.view.bonus(move).is_shape

    def why_right(self, move: Placement) -> str:
        return f"{sentence(event_of(self.view, move), ALONE)}."

    def why_wrong(self, move: Placement) -> str:
        return f"Det må du godt, og det giver {self.view.points(move)} point, men du kan få flere."


DRILLS = (
    Drill(
        "laeg-en-brik",
        "Læg en brik",
        "Vælg en løftet brik, og tryk på den plads, der lyser op.",
        table="235@0,0",
        tiles="004 233 255",
    ),
    Drill(
        "spejlvendt",
        "Find spejlbilledet",
        "Begge brikker har et 2-tal og et 3-tal, men kun den ene passer. Tryk på 2-3-4 for at se "
        "hvorfor, og læg så den anden.",
        table="235@0,0",
        tiles="233 234",
    ),
    Drill(
        "byg-en-bro",
        "Byg en bro",
        "Find den brik, der når over hullet med spidsen.",
        table=BEFORE_A_BRIDGE,
        tiles="003 125 344",
        needs_bonus=True,
    ),
    Drill(
        "luk-en-sekskant",
        "Luk en sekskant",
        "Der mangler én brik i ringen. Hvilken?",
        table=FIVE_ROUND_A_CORNER,
        tiles="015 155 334",
        needs_bonus=True,
    ),
)
