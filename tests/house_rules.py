"""Rules for property tests: the presets, and anything else that is allowed."""

from hypothesis import strategies as st

from games.engine import Blocked, Rules
from games.engine.rules import PRESETS

_costs, _bonuses = st.integers(0, 100), st.just(0) | st.integers(0, 200)

any_rules = st.sampled_from(list(PRESETS.values())) | st.builds(
    Rules,
    hand=st.sampled_from([None, *range(3, 10)]),
    draws=st.sampled_from([None, 1, 2, 3]),
    draw_cost=_costs,
    pass_cost=_costs,
    empty_pass_cost=_costs,
    opening_bonus=st.booleans(),
    bridge=_bonuses,
    hexagons=st.tuples(_bonuses, _bonuses, _bonuses),
    going_out=_bonuses,
    blocked=st.sampled_from(Blocked),
)
