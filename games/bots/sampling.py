"""Guesses at the hidden tiles that agree with everything a seat has seen."""

from collections.abc import Iterator
from random import Random

from games.engine import Position, SeatView
from games.engine.tiles import Tile, members

from .inference import infer_hands, passed_over

# How likely a hand is to hold a tile that its player passed over, beside any other tile. In
# self-play it is 0.4 for Mellem and 0.75 for Svær and Let; next to nobody passes over a bonus.
PASSED_OVER = 0.55
PASSED_OVER_BONUS = 0.1
_BONUS_GAIN = 25  # more than two tiles' sums can differ

Options = dict[Tile, float]  # the tiles that one hidden place may hold, each with its likelihood


def samples(view: SeatView, rng: Random) -> Iterator[Position]:
    """Endless full positions, each of which would look just like `view` from its seat."""
    # One entry for each hidden tile in a hand: its seat, and the tiles that it may be.
    gains = passed_over(view)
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


def _likelihood(gain: int) -> float:
    return 1 if not gain else PASSED_OVER if gain < _BONUS_GAIN else PASSED_OVER_BONUS


def _assign(
    index: int, options: list[Options], holder: dict[Tile, int], rng: Random, tried: set[Tile]
) -> bool:
    """Give one hidden place a free tile. With none free, take one whose holder can swap."""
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
