"""Sets of house rules that go by a name."""

from .rules import STANDARD, Blocked, Rules

PRESETS = {
    "standard": STANDARD,
    "american": Rules(draws=None, hexagons=(50, 50, 50), blocked=Blocked.OTHERS_LESS_OWN),
    # In that box a drawn tile picks the opener, who plays any tile. No rule of ours reaches that.
    "european": Rules(
        opening_bonus=False,
        empty_pass_cost=0,
        hexagons=(50, 60, 70),
        blocked=Blocked.OTHERS_LESS_OWN,
    ),
    "children": Rules(hand=5, draws=1, draw_cost=0, pass_cost=0, empty_pass_cost=0),
}
