"""The exact end of a round for two with the pool empty. Only for a few tiles: it has no budget."""

from games.bots.playout import after
from games.engine import PASS, Move, Placement, Position, Round

_BEYOND = 10_000  # no margin comes near it


def final_margins(position: Position) -> dict[Placement, int]:
    """For each placement, how far ahead its player ends the round if both then play perfectly."""
    seat = position.turn
    return {
        placement: _margin(after(position, placement), seat, -_BEYOND, _BEYOND)
        for placement in position.table.placements(position.hands[seat])
    }


def played_out(current: Round, first: Placement) -> Round:
    """A copy of the round, finished by this placement and perfect play from both."""
    ending = current.copy()
    ending.play(first)
    while not ending.end:
        margins = final_margins(ending.position)
        move: Move = max(margins, key=margins.__getitem__) if margins else PASS
        ending.play(move)
    return ending


def _margin(position: Position, seat: int, floor: int, ceiling: int) -> int:
    """Alpha-beta. It may change the position."""
    if position.end:
        return position.scores[seat] - position.scores[1 - seat]
    placements = position.table.placements(position.hands[position.turn])
    if not placements:
        position.pass_turn()
        return _margin(position, seat, floor, ceiling)
    is_own_turn = position.turn == seat
    for placement in placements:
        result = _margin(after(position, placement), seat, floor, ceiling)
        if is_own_turn:
            floor = max(floor, result)
        else:
            ceiling = min(ceiling, result)
        if floor >= ceiling:
            break
    return floor if is_own_turn else ceiling
