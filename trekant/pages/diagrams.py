"""The content pages' drawings and exercises are played through the engine, which checks them."""

from dataclasses import dataclass
from functools import cached_property

from django.utils.safestring import SafeString

from games.display import svg
from games.display.hand import hand_picture
from games.display.svg import bounds, position
from games.engine import Deal, IllegalMove, Placement, Round, parse_move
from games.engine.grid import corners
from games.engine.scoring import closing_gains
from games.engine.tiles import SUM, total
from games.study.exercises import Task, event_of, placement, staged
from games.study.pictures import OPEN_HEXAGON
from games.words.descriptions import whereabouts
from games.words.names import ALONE
from games.words.narration import sentence
from games.words.terms import bonus_name, listed, tile_name

_BEFORE_A_BRIDGE = "413@0,0 451@1,0 551@2,0 505@3,0 005@4,0 312@0,1 122@1,1 501@4,1"
_TWO_RINGS = "454@0,0 455@1,0 505@2,0 344@-1,0 342@-2,0 241@-2,1 411@-1,1 501@2,1 511@1,1"
_AROUND_A_HOLE = (
    "413@0,0 441@1,0 401@2,0 450@3,0 500@4,0 313@0,1 113@1,1 001@4,1 011@3,1 312@1,2 111@3,2"
)
_DEAL = """
014 112 044 155 024 013 333 055 135 245 145 005 015 555 124 455 125 233 035 004 223 235 002 113
022 033 122 133 355 114 335 123 001 222 234 255 003 012 011 445 444 334 023 134 045 034 144 111
224 115 244 344 345 025 000 225
"""
_MOVES = """
555@0,0 455@-1,0 515@1,0 452@-2,0 125@2,0 112@3,0 550@0,1 503@-1,1 301@-1,2 015@1,-1 draw 523@2,1
draw draw 311@3,-1 351@4,-1 233@3,1 333@3,2 005@0,-1 223@4,1 200@0,-2 draw 220@-1,-2 draw 330@2,2
240@1,-2 draw 122@4,0 draw 313@-2,2 draw 553@4,-2 draw draw 533@-3,2 draw 312@-2,3 draw 001@0,2
draw 222@-1,-3 draw 342@-3,0 draw 525@5,-2 draw 030@1,2 draw 201@-2,-2 draw 101@0,3 draw draw draw
343@4,2 draw draw 341@4,3 401@5,3 draw 450@6,3 draw 034@2,3 draw draw draw 242@0,-3 454@6,2 draw
511@5,-1 draw 442@1,-3 444@2,-3 draw 344@5,2 144@2,-4 514@1,-4 124@3,-4 draw 453@3,-2 draw 025@5,-3
draw draw 522@-2,-3
"""
BLOCKED_ROUND = Round(Deal.parse(_DEAL, 3), map(parse_move, _MOVES.split()), target=None)
BLOCKED_HANDS = sorted(BLOCKED_ROUND.position.hands, key=total)


@dataclass(frozen=True)
class Diagram:
    table: str
    move: str
    caption_format: str  # may use {tile}, {points} and {total}
    legal: bool = True
    as_slot: bool = False  # show the move's slot, not its tile
    marked: tuple[int, ...] = ()  # the move's corners that the caption is about, clockwise from 0

    def __post_init__(self) -> None:
        before = staged(self.table).table
        if (placement(self.move) in before.placements(before.unlaid)) != self.legal:
            raise IllegalMove(f"{self.move} is not as its diagram claims")

    @cached_property
    def caption(self) -> str:
        view, move = staged(self.table), placement(self.move)
        points = view.points(move)
        total = f"{SUM[move.tile]} + {view.bonus(move).points} = {points} point"
        return self.caption_format.format(
            tile=tile_name(move.tile), points=points, total=total.replace(" ", "\N{NBSP}", 4)
        )

    @cached_property
    def drawing(self) -> SafeString:
        view, move = staged(self.table), placement(self.move)
        parts = svg.tiles(view.table)
        if self.as_slot:
            parts.append(svg.slot(view, move))
        else:
            parts.append(svg.tile(*move, "latest" if self.legal else "wrong"))
        for corner in self.marked:
            x, y = position(corners(move.cell)[corner])
            parts.append(f'<circle class="corner" cx="{x}" cy="{y}" r="10"/>')
        box = bounds([*view.table.tiles, move.cell]).padded(24, 18)
        return SafeString(svg.drawing(box, parts, label=self._text_alternative()))

    def _text_alternative(self) -> str:
        view, move = staged(self.table), placement(self.move)
        laid = listed([tile_name(tile) for tile in view.table.tiles.values()])
        verb = "kan ligge" if self.as_slot else "er lagt" if self.legal else "kan ikke ligge"
        bonus = bonus_name(view.bonus(move)) if self.legal else ""
        gain = f" og giver {bonus}" if bonus else ""
        return (
            f"På bordet ligger {laid}. Brikken {tile_name(move.tile)} {verb} "
            f"{whereabouts(view.table, move.cell)}{gain}."
        )


DIAGRAMS = {
    "row": Diagram(
        "413@0,0 451@1,0 551@2,0 505@3,0",
        "005@4,0",
        "Ens tal mødes. Den sidste brik, {tile}, giver {points} point.",
    ),
    "edge": Diagram(
        "235@0,0",
        "233@1,0",
        "2 mod 2 og 3 mod 3. Brikken {tile} passer og giver {points} point.",
    ),
    "crossed": Diagram(
        "235@0,0",
        "342@1,0",
        "Brikken {tile} har både 2 og 3, men de kommer til at ligge omvendt: 3 mod 2 og 2 mod 3.",
        legal=False,
    ),
    "mirror": Diagram(
        "235@0,0",
        "243@1,0",
        "Sådan skulle {tile} se ud for at passe her. Men det er dens spejlbillede, og det kan du "
        "ikke dreje dig frem til.",
        legal=False,
    ),
    "tip": Diagram(
        _BEFORE_A_BRIDGE,
        "513@3,1",
        "Kanten passer, men ved den blå prik rører 3-tallet et 2-tal. Så må {tile} ikke ligge her.",
        legal=False,
        marked=(2,),
    ),
    "bridge": Diagram(
        _BEFORE_A_BRIDGE,
        "512@3,1",
        "En bro! {tile} når over hullet med spidsen. Det giver {total}.",
        marked=(2,),
    ),
    "free_tip": Diagram(
        "211@0,0 231@1,0 341@2,0 110@0,1",
        "145@2,1",
        "Ikke en bro, for spidsen rører ingenting. {tile} giver kun {points} point.",
        marked=(2,),
    ),
    "two_edges": Diagram(
        _AROUND_A_HOLE,
        "112@2,2",
        "Ikke en bro, for {tile} ligger op ad to kanter. Den giver kun {points} point.",
    ),
    "hexagon": Diagram(
        OPEN_HEXAGON,
        "150@1,1",
        "En sekskant! {tile} lukker ringen om den blå prik. Det giver {total}.",
        marked=(0,),
    ),
    "two_hexagons": Diagram(
        _TWO_RINGS,
        "451@0,1",
        "To sekskanter med én brik: {tile} giver {total}.",
        marked=(0, 1),
    ),
    "fifth": Diagram(
        OPEN_HEXAGON,
        "150@1,1",
        "Kun {tile} passer i hullet. Har du den, får du {points} point.",
        as_slot=True,
    ),
    "ring": Diagram(
        OPEN_HEXAGON,
        "150@1,1",
        "Seks brikker når præcis hele vejen rundt.",
    ),
}


def blocked_table() -> SafeString:
    table = BLOCKED_ROUND.position.table
    label = f"Et låst spil med {len(table.tiles)} brikker på bordet og ingen i puljen."
    box = bounds(table.tiles).padded(24, 18)
    return SafeString(svg.drawing(box, svg.tiles(table), label=label))


def blocked_hands() -> list[tuple[SafeString, int, int]]:
    """List each hand's picture, sum and gain in the blocked example, the lightest first."""
    return [
        (SafeString(hand_picture(hand)), total(hand), gain)
        for hand, gain in zip(BLOCKED_HANDS, closing_gains(BLOCKED_HANDS), strict=True)
    ]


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

    @cached_property
    def picture(self) -> SafeString:
        """Draw the table with an empty slot where the best tile goes."""
        move = max(self.view.placements(), key=self.view.points)
        slot = svg.slot(self.view, move)
        box = bounds([*self.view.table.tiles, move.cell]).padded(24, 18)
        return SafeString(svg.drawing(box, [*svg.tiles(self.view.table), slot]))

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
        "Vælg en brik, der lyser, og tryk på den plads, hvor den passer.",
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
        table=_BEFORE_A_BRIDGE,
        tiles="003 125 344",
        needs_bonus=True,
    ),
    Drill(
        "luk-en-sekskant",
        "Luk en sekskant",
        "Der mangler én brik i ringen. Hvilken?",
        table=OPEN_HEXAGON,
        tiles="015 155 334",
        needs_bonus=True,
    ),
)
