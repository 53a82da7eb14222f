"""What the opening, the draws and the passes reveal about the other hands."""

from games.engine import DRAW, Placement, SeatView, Table
from games.engine.tiles import ALL_TILES, SUM, TRIPLES, Tile, TileSet, members

# A hand as others know it: (how many tiles, which tiles those may be), the most restricted first.
# Each group's candidates include those of the groups before it.
HandKnowledge = list[tuple[int, TileSet]]
# For each tile in a hand, oldest first: the tiles that it is known not to be.
Clues = tuple[TileSet, ...]


def infer_hands(view: SeatView) -> list[HandKnowledge]:
    """For each seat, what its tiles may be. The viewer's own entry is empty."""
    return [
        [] if seat == view.seat else knowledge(clues, view.unseen)
        for seat, clues in enumerate(gather_clues(view))
    ]


def gather_clues(view: SeatView) -> list[Clues]:
    hands: list[Clues] = [(0,) * view.rules.hand_size(view.players)] * view.players
    table = Table(view.rules)
    for seat, move, _, _ in view.events:
        if not isinstance(move, Placement):
            hands[seat] = after_missing(hands[seat], table.fitting(), drew=move == DRAW)
            continue
        if table.tiles:
            table.lay(move.tile, move.cell)
        else:
            table.open(move)
            hands = [(_outranking(move.tile),) * len(hand) for hand in hands]
        hands[seat] = after_laying(hands[seat], move.tile)
    return hands


def after_missing(clues: Clues, fitting: TileSet, drew: bool) -> Clues:
    """A draw or a pass shows that nothing in the hand fitted."""
    return tuple([tiles | fitting for tiles in clues] + [0] * drew)


def after_laying(clues: Clues, tile: Tile) -> Clues:
    # Taking the oldest tile that it can have been claims the least about those that remain.
    index = 0
    while clues[index] >> tile & 1:
        index += 1
    return clues[:index] + clues[index + 1 :]


def knowledge(clues: Clues, unseen: TileSet) -> HandKnowledge:
    possible = [unseen & ~tiles for tiles in clues]
    return [(possible.count(each), each) for each in dict.fromkeys(possible)]


def chance_of_holding(hand: HandKnowledge, wanted: TileSet) -> float:
    """The chance that a hand holds at least one of the wanted tiles."""
    none = 1.0
    taken = 0
    for count, possible in hand:
        candidates = possible.bit_count()
        unwanted = (possible & ~wanted).bit_count()
        for _ in range(count):
            none *= max(unwanted - taken, 0) / (candidates - taken)
            taken += 1
    return 1 - none


def _outranking(opening: Tile) -> TileSet:
    """The tiles that would have opened instead, had anyone been dealt them."""
    heavier = ALL_TILES >> (opening + 1) << (opening + 1)
    return heavier & TRIPLES if TRIPLES >> opening & 1 else heavier | TRIPLES


def passed_over(view: SeatView) -> list[dict[Tile, int]]:
    """For each seat, the unseen tiles that once would have scored more than the one it laid.

    With each comes the most points that it would have gained. Unlike a draw, this proves nothing.
    """
    gains: list[dict[Tile, int]] = [{} for _ in range(view.players)]
    table, unseen = Table(view.rules), view.unseen
    for seat, move, points, _ in view.events:
        if not isinstance(move, Placement):
            continue
        if not table.tiles:
            table.open(move)
            continue
        if seat != view.seat:
            for cell, fitting in table.slots.items():
                for tile in members(fitting & unseen):
                    gain = SUM[tile] + table.bonus(cell).points - points
                    if gain > gains[seat].get(tile, 0):
                        gains[seat][tile] = gain
        table.lay(move.tile, move.cell)
    return gains
