"""A seat infers what the others hold from their moves, and samples deals that agree with it."""

from collections.abc import Iterator
from random import Random

from games.engine import DRAW, Placement, Position, SeatView, Table
from games.engine.tiles import ALL_TILES, SUM, TRIPLES, Tile, TileSet, members

# Others know a hand as groups of (how many tiles, which tiles those may be). The most restricted
# group comes first, and each group's candidates include those of the groups before it.
HandKnowledge = list[tuple[int, TileSet]]
# For each tile in a hand, oldest first, this holds the tiles that it is known not to be.
Exclusions = tuple[TileSet, ...]


def infer_hands(view: SeatView) -> list[HandKnowledge]:
    """Return what the tiles of each seat may be. The viewer's own entry is empty."""
    return [
        [] if seat == view.seat else hand_knowledge(excluded, view.unseen)
        for seat, excluded in enumerate(infer_exclusions(view))
    ]


def infer_exclusions(view: SeatView) -> list[Exclusions]:
    hands: list[Exclusions] = [(0,) * view.rules.hand_size(view.players)] * view.players
    table = Table(view.rules)
    for seat, move, _, _ in view.events:
        if not isinstance(move, Placement):
            hands[seat] = after_draw_or_pass(hands[seat], table.fitting(), drew=move == DRAW)
            continue
        if table.tiles:
            table.lay(move.tile, move.cell)
        else:
            table.open(move)
            hands = [(_outranking(move.tile),) * len(hand) for hand in hands]
        hands[seat] = after_laying(hands[seat], move.tile)
    return hands


def _outranking(opening: Tile) -> TileSet:
    """Return the tiles that would have opened instead, had anyone been dealt them."""
    heavier = ALL_TILES >> (opening + 1) << (opening + 1)
    return heavier & TRIPLES if TRIPLES >> opening & 1 else heavier | TRIPLES


def after_draw_or_pass(excluded: Exclusions, fitting: TileSet, drew: bool) -> Exclusions:
    """Update a hand's exclusions: a draw or a pass shows that nothing in it fitted."""
    return tuple([tiles | fitting for tiles in excluded] + ([0] if drew else []))


def draw_or_pass(position: Position, own: Exclusions) -> Exclusions:
    """Play the draws, and any pass, of a seat that cannot place, and return its new exclusions."""
    seat, fitting = position.turn, position.table.fitting()
    position.draw_until_fit()
    hand = position.hands[seat]
    found = bool(hand & fitting)
    in_vain = hand.bit_count() - len(own) - found
    return after_draw_or_pass(own + (0,) * in_vain, fitting, drew=found)


def after_laying(excluded: Exclusions, tile: Tile) -> Exclusions:
    # Taking the oldest tile that it can have been claims the least about those that remain.
    index = 0
    while excluded[index] >> tile & 1:
        index += 1
    return excluded[:index] + excluded[index + 1 :]


def hand_knowledge(excluded: Exclusions, unseen: TileSet) -> HandKnowledge:
    possible = [unseen & ~tiles for tiles in excluded]
    return [(possible.count(each), each) for each in dict.fromkeys(possible)]


def chance_of_holding(hand: HandKnowledge, wanted: TileSet) -> float:
    """Return the chance that a hand holds at least one of the wanted tiles."""
    none = 1.0
    taken = 0
    for count, possible in hand:
        candidates = possible.bit_count()
        unwanted = (possible & ~wanted).bit_count()
        for _ in range(count):
            none *= max(unwanted - taken, 0) / (candidates - taken)
            taken += 1
    return 1 - none


# A hand is this likely, relative to any other tile, to hold one that its player passed over.
# Self-play gives 0.4 for Mellem and 0.75 for Svær and Let. Almost nobody passes over a bonus.
_PASSED_OVER = 0.55
_PASSED_OVER_BONUS = 0.1
_BONUS_GAIN = 25  # more than two tiles' sums can differ
_Likelihoods = dict[Tile, float]  # the tiles that a hidden tile may be, and how likely each is


def sample_positions(view: SeatView, rng: Random) -> Iterator[Position]:
    """Yield full positions without end, each of which looks just like `view` from its seat."""
    gains = passed_over(view)
    # Each hidden tile in a hand gets an entry, with its seat and the tiles that it may be.
    hidden = [
        (seat, {tile: _likelihood(gains[seat].get(tile, 0)) for tile in members(possible)})
        for seat, hand in enumerate(infer_hands(view))
        for count, possible in hand
        for _ in range(count)
    ]
    hidden.sort(key=lambda entry: len(entry[1]))
    options = [tiles for _, tiles in hidden]
    unseen = members(view.unseen)

    while True:
        holder: dict[Tile, int] = {}
        for index in range(len(hidden)):
            _assign(index, options, holder, rng, set())
        hands = [0] * view.players
        hands[view.seat] = view.hand
        for tile, index in holder.items():
            hands[hidden[index][0]] |= 1 << tile
        pool = [tile for tile in unseen if tile not in holder]
        rng.shuffle(pool)
        yield Position(view.table, hands, pool, list(view.scores), view.turn, view.draws)


def passed_over(view: SeatView) -> list[dict[Tile, int]]:
    """Return, for each seat, the unseen tiles that would have scored more than one it laid.

    Each maps to the most points that it would have gained. Unlike a draw, this proves nothing.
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


def _likelihood(gain: int) -> float:
    return 1 if not gain else _PASSED_OVER if gain < _BONUS_GAIN else _PASSED_OVER_BONUS


def _assign(
    index: int, options: list[_Likelihoods], holder: dict[Tile, int], rng: Random, tried: set[Tile]
) -> bool:
    """Give one hidden place a free tile. If none is free, take one whose holder can swap."""
    free = [tile for tile in options[index] if tile not in holder]
    if free:
        tile = rng.choice(free)
        while rng.random() > options[index][tile]:
            tile = rng.choice(free)
        holder[tile] = index
        return True
    for tile in rng.sample(list(options[index]), len(options[index])):
        if tile not in tried:
            tried.add(tile)
            if _assign(holder[tile], options, holder, rng, tried):
                holder[tile] = index
                return True
    return False
