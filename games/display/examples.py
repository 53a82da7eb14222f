"""Positions arranged for teaching: every tile laid by the rules, but from no particular deal."""

from games.engine import Event, IllegalMove, Placement, SeatView, Table, parse_move
from games.engine.scoring import NO_BONUS
from games.engine.tiles import BY_SPELLING, ROTATIONS, tile_set


def placement(text: str) -> Placement:
    move = parse_move(text)
    if not isinstance(move, Placement):
        raise IllegalMove(f"{text} is not a placement")
    return move


def staged(moves: str, hand: str = "") -> SeatView:
    """The view of a lone player who has laid `moves` and holds `hand`."""
    first, *others = map(placement, moves.split())
    if first.numbers not in ROTATIONS[first.tile]:
        raise IllegalMove(f"{first} is a mirror image")
    table = Table()
    table.open(first)
    events = [Event(0, first, sum(first.numbers), NO_BONUS)]
    for move in others:
        if move not in table.placements(table.unlaid):
            raise IllegalMove(f"{move} does not fit")
        bonus = table.bonus(move.cell)
        table.lay(move.tile, move.cell)
        events.append(Event(0, move, sum(move.numbers) + bonus.points, bonus))

    held = tile_set(BY_SPELLING[spelling] for spelling in hand.split())
    if held & ~table.unlaid:
        raise IllegalMove(f"the hand {hand} holds a tile that is on the table")
    return SeatView(
        seat=0,
        hand=held,
        table=table,
        turn=0,
        draws=0,
        hand_sizes=(held.bit_count(),),
        pool_size=0,
        scores=(sum(event.points for event in events),),
        carried=(0,),
        target=None,
        events=tuple(events),
        just_drawn=None,
        end=None,
        revealed=None,
    )
