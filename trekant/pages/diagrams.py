"""The drawings on the content pages. The engine checks each one, and supplies its points."""

from dataclasses import dataclass
from functools import cached_property

from django.utils.safestring import SafeString

from games.display import svg
from games.display.examples import placement, staged
from games.display.svg import bounds
from games.engine import IllegalMove
from games.engine.tiles import SUM
from games.words.descriptions import whereabouts
from games.words.terms import bonus_name, listed, tile_name

FIVE_ROUND_A_CORNER = "211@0,0 231@1,0 341@2,0 145@2,1 110@0,1"
BEFORE_A_BRIDGE = "413@0,0 451@1,0 551@2,0 505@3,0 005@4,0 312@0,1 122@1,1 501@4,1"
_TWO_RINGS = "454@0,0 455@1,0 505@2,0 344@-1,0 342@-2,0 241@-2,1 411@-1,1 501@2,1 511@1,1"


@dataclass(frozen=True)
class Diagram:
    table: str
    move: str
    wording: str  # of the caption; may use {tile}, {sum}, {bonus} and {points}
    legal: bool = True
    as_slot: bool = False  # show the move's slot, not its tile

    def __post_init__(self) -> None:
        before = staged(self.table).table
        if (placement(self.move) in before.placements(before.unlaid)) != self.legal:
            raise IllegalMove(f"{self.move} is not as its diagram claims")

    @cached_property
    def caption(self) -> str:
        view, move = staged(self.table), placement(self.move)
        return self.wording.format(
            tile=tile_name(move.tile),
            sum=SUM[move.tile],
            bonus=view.bonus(move).points,
            points=view.points(move),
        )

    @cached_property
    def drawing(self) -> SafeString:
        view, move = staged(self.table), placement(self.move)
        parts = svg.tiles(view.table)
        if self.as_slot:
            parts.append(svg.slot(move.cell, view.points(move), view.bonus(move)))
        elif self.legal:
            parts.append(svg.tile(*move, "latest"))
        else:
            parts.append(svg.tile(*move, "wrong"))
        box = bounds([*view.table.tiles, move.cell]).padded(24, 18)
        return SafeString(svg.drawing(box, parts, label=self._text_alternative()))

    def _text_alternative(self) -> str:
        view, move = staged(self.table), placement(self.move)
        laid = listed([tile_name(tile) for tile in view.table.tiles.values()])
        verb = "kan ligge" if self.as_slot else "er lagt" if self.legal else "kan ikke ligge"
        bonus = bonus_name(view.bonus(move)) if self.legal else ""
        return (
            f"På bordet ligger {laid}. Brikken {tile_name(move.tile)} {verb} "
            f"{whereabouts(view.table, move.cell)}{bonus and f' og giver {bonus}'}."
        )


DIAGRAMS = {
    "edge": Diagram(
        "235@0,0",
        "233@1,0",
        "Brikken {tile} ligger med 2 mod 2 og 3 mod 3 og giver sin sum: {points} point.",
    ),
    "mirror": Diagram(
        "235@0,0",
        "243@1,0",
        "Sådan skulle {tile} se ud for at passe her. Men det er dens spejlbillede, og det kan du "
        "ikke dreje dig frem til.",
        legal=False,
    ),
    "tip": Diagram(
        BEFORE_A_BRIDGE,
        "513@3,1",
        "Kanten passer, men spidsen viser 3 og rører et 2-tal. Så må {tile} ikke ligge her.",
        legal=False,
    ),
    "bridge": Diagram(
        BEFORE_A_BRIDGE,
        "512@3,1",
        "En bro: {tile} deler kun én kant med de andre, og spidsen over for den kant rører "
        "en brik. Det giver {sum} + {bonus} = {points} point.",
    ),
    "hexagon": Diagram(
        FIVE_ROUND_A_CORNER,
        "150@1,1",
        "En sekskant: {tile} er den sjette brik rundt om hjørnet med 1-tallerne. "
        "Det giver {sum} + {bonus} = {points} point.",
    ),
    "two_hexagons": Diagram(
        _TWO_RINGS,
        "451@0,1",
        "To sekskanter med én brik: {tile} giver {sum} + {bonus} = {points} point.",
    ),
    "fifth": Diagram(
        FIVE_ROUND_A_CORNER,
        "150@1,1",
        "Fem brikker om samme hjørne. Kun {tile} passer i hullet, og den, der har den, "
        "får {points} point.",
        as_slot=True,
    ),
    "ring": Diagram(
        FIVE_ROUND_A_CORNER,
        "150@1,1",
        "Seks hjørner på 60 grader fylder præcis en hel omgang.",
    ),
}
