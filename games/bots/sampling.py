"""Guesses at the hidden tiles that agree with everything a seat has seen."""

from collections.abc import Iterator
from random import Random

from games.engine import Position, SeatView
from games.engine.tiles import Tile, members

from .inference import infer_hands


def samples(view: SeatView, rng: Random) -> Iterator[Position]:
    """Endless full positions, each of which would look just like `view` from its seat."""
    # One entry for each hidden tile in a hand: its seat, and the tiles that it may be.
    hidden = [
        (seat, members(possible))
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


def _assign(
    index: int, options: list[list[Tile]], holder: dict[Tile, int], rng: Random, tried: set[Tile]
) -> bool:
    """Give one hidden place a free tile. With none free, take one whose holder can swap."""
    free = [tile for tile in options[index] if tile not in holder]
    if free:
        holder[rng.choice(free)] = index
        return True
    for tile in rng.sample(options[index], len(options[index])):
        if tile not in tried:
            tried.add(tile)
            if _assign(holder[tile], options, holder, rng, tried):
                holder[tile] = index
                return True
    return False
