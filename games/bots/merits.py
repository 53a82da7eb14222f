"""Why one placement beats another, as a fact about the position that the engine can confirm."""

from enum import StrEnum
from typing import NamedTuple

from games.engine import Placement, SeatView, Table
from games.engine.grid import Cell
from games.engine.scoring import NO_BONUS, Bonus
from games.engine.tiles import TileSet

from .outlook import outlooks

NOTABLE_CHANCE = 0.05  # a smaller difference between two chances is not worth a sentence


class Merit(StrEnum):
    BONUS = "bonus"  # it makes `bonus`
    GOES_OUT = "goes_out"
    SETS_UP = "sets_up"  # it opens `bonus`, which was not there, to a tile in hand
    OPENS_NOTHING = "opens_nothing"  # the rival opens `bonus` to an unseen tile, and it opens none
    FEWER_REPLIES = "fewer_replies"  # `amount` unseen tiles then fit, fewer than for the rival
    MORE_TO_PLAY = "more_to_play"  # `amount` tiles in hand fit afterwards, more than for the rival
    MORE_EDGES = "more_edges"  # the hand keeps `amount` different edges, more than for the rival
    NONE = "none"  # no plain fact favours it


class Reason(NamedTuple):
    merit: Merit
    bonus: Bonus = NO_BONUS
    amount: int = 0


def plain_reason(view: SeatView, move: Placement) -> Reason | None:
    """One that needs no rival."""
    bonus = view.bonus(move)
    if bonus.is_shape and bonus.points:
        return Reason(Merit.BONUS, bonus)
    return Reason(Merit.GOES_OUT) if view.hand.bit_count() == 1 else None


def reason_for(view: SeatView, move: Placement, rival: Placement) -> Reason:
    plain = plain_reason(view, move)
    if plain and view.points(move) > view.points(rival):
        return plain
    return _about_bonuses(view, move, rival) or _about_the_next_turns(view, move, rival)


def _open_to(table: Table, tiles: TileSet) -> dict[Cell, Bonus]:
    fitting = (cell for cell, fits in table.slots.items() if fits & tiles & table.unlaid)
    return {cell: bonus for cell in fitting if (bonus := table.bonus(cell)).points}


def _about_bonuses(view: SeatView, move: Placement, rival: Placement) -> Reason | None:
    tables = view.table, view.table_after(move), view.table_after(rival)
    now, mine, theirs = (_open_to(table, view.unseen) for table in tables)
    if not mine.keys() - now.keys() and (opened := theirs.keys() - now.keys()):
        return Reason(Merit.OPENS_NOTHING, max(theirs[cell] for cell in opened))

    now, mine, theirs = (_open_to(table, view.hand) for table in tables)
    if made := mine.keys() - now.keys() - theirs.keys():
        return Reason(Merit.SETS_UP, max(mine[cell] for cell in made))
    return None


def _about_the_next_turns(view: SeatView, move: Placement, rival: Placement) -> Reason:
    good, other = outlooks(view, [move, rival])
    if good.replies < other.replies and other.reply_chance - good.reply_chance > NOTABLE_CHANCE:
        return Reason(Merit.FEWER_REPLIES, amount=good.replies)
    if good.playable > other.playable:
        return Reason(Merit.MORE_TO_PLAY, amount=good.playable)
    if good.variety > other.variety:
        return Reason(Merit.MORE_EDGES, amount=good.variety)
    return Reason(Merit.NONE)
