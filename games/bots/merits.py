"""Why one placement beats another, as a fact about the position that the engine can confirm."""

from enum import StrEnum
from typing import NamedTuple

from games.engine import Placement
from games.engine.scoring import NO_BONUS, Bonus


class Merit(StrEnum):
    """Each is said of a move beside its rival. `shown` holds the placements that are named."""

    BONUS = "bonus"  # it makes `bonus`
    GOES_OUT = "goes_out"
    MORE_POINTS = "more_points"  # the `amount` that it gains at once is most of the difference
    SETS_UP = "sets_up"  # it opens `bonus` to a tile in hand
    KEEPS_BONUS = "keeps_bonus"  # the rival spoils `bonus` for a tile in hand
    PLANS = "plans"  # two tiles in hand then make `bonus`
    INVITES = "invites"  # `amount` unseen tiles would then open a bonus to the hand, which is more
    OPENS_NOTHING = "opens_nothing"  # the rival opens `bonus` to an unseen tile, and it opens none
    BLOCKS = "blocks"  # it spoils `bonus` for an unseen tile, and the rival leaves it open
    LESS_DANGER = "less_danger"  # the rival leaves more ways, one tile short, to their bonuses
    SHUTS_OUT = "shuts_out"  # `amount` of the next player's tiles are then known not to fit
    FEWER_REPLIES = "fewer_replies"  # `amount` unseen tiles then fit, which is fewer
    STAYS_TIGHT = "stays_tight"  # a second own move leaves `amount` unseen tiles a fit: fewer
    KEEPS_A_FIT = "keeps_a_fit"  # after the rival, no tile in hand fits
    MORE_TO_PLAY = "more_to_play"  # `amount` tiles in hand then fit, which is more
    LONGER_RUN = "longer_run"  # `amount` tiles in hand can then be laid in a row, which is more
    RESERVES = "reserves"  # more tiles in hand then have a slot that no unseen tile fits
    CAN_WAIT = "can_wait"  # the rival's tile then still fits, but not the other way round
    AWKWARD_TILE = "awkward_tile"  # its tile can lie against `amount` unlaid tiles, which is fewer
    MORE_WAYS_IN = "more_ways_in"  # `amount` unseen tiles would free a stuck own tile: more
    MORE_EDGES = "more_edges"  # the hand keeps `amount` different edges, which is more
    LIGHTER_HAND = "lighter_hand"  # by `amount` points, as the round nears its end
    OUT_FIRST = "out_first"  # at best play the seat goes out, and after the rival it does not
    HOLDS_BACK = "holds_back"  # at best play the other goes out after the rival only
    LATER_BONUS = "later_bonus"  # at best play `bonus` comes later, and less after the rival
    NONE = "none"  # no plain fact favours it


_FAULTS_OF_THE_RIVAL = {
    Merit.OPENS_NOTHING,
    Merit.BLOCKS,
    Merit.LESS_DANGER,
    Merit.SHUTS_OUT,
    Merit.FEWER_REPLIES,
    Merit.HOLDS_BACK,
}


class Reason(NamedTuple):
    merit: Merit
    bonus: Bonus = NO_BONUS
    amount: int = 0
    shown: tuple[Placement, ...] = ()

    @property
    def shows_the_rival(self) -> bool:
        """Whether `shown` follows the rival. Otherwise it follows the move."""
        return self.merit in _FAULTS_OF_THE_RIVAL
