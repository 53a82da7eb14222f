from itertools import islice
from random import Random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from games.bots import LEVELS, choose_move, levels, mellem
from games.bots.evaluation import CURRENT, hand_value, round_scale
from games.bots.inference import sample_positions
from games.bots.pace import may_drag_on
from games.bots.selfplay import MOST_ROUNDS, play_match
from games.engine import STANDARD, Rules
from games.engine.rules import PLAYER_COUNTS, PRESETS
from tests.house_rules import any_rules
from tests.positions import can_close_hexagon, find, random_states

SINKING = Rules(draw_cost=100, pass_cost=100, empty_pass_cost=100)
rounds = given(seed=st.integers(0, 10**6), players=st.sampled_from(PLAYER_COUNTS), rules=any_rules)


def choices(seed, players, rules):
    views = (current.view() for current in random_states(seed, players, rules))
    return [view for view in views if view.events and len(view.placements()) > 1]


@rounds
def test_mellem_takes_the_most_points_under_the_rules_in_force(seed, players, rules):
    for view in choices(seed, players, rules):
        assert view.points(mellem.choose(view, "")) == max(map(view.points, view.placements()))


@settings(max_examples=8)
@rounds
def test_every_level_finds_a_legal_move_early_and_late(seed, players, rules):
    views = choices(seed, players, rules)
    for view in views[:1] + views[-1:]:
        for level in LEVELS.values():
            assert level.choose(view, "") in view.placements()


@settings(max_examples=25)
@rounds
def test_a_guess_has_the_true_counts_and_the_rules(seed, players, rules):
    for view in choices(seed, players, rules)[::4]:
        for guess in islice(sample_positions(view, Random(seed)), 2):
            assert tuple(map(int.bit_count, guess.hands)) == view.hand_sizes
            assert (guess.pool_size, guess.rules) == (view.pool_size, rules)


def test_a_hexagon_worth_nothing_does_not_bind_the_tip():
    current = find(can_close_hexagon, rules=Rules(bridge=0, hexagons=(0, 0, 0)))
    assert choose_move(levels.advise, current, 1) == choose_move(levels.ekspert, current, 1)


def test_the_leaf_follows_the_stakes():
    usual, rich = (hand_value(CURRENT.hands, each) for each in (STANDARD, Rules(going_out=125)))
    assert rich.about_to_go_out[1] > usual.about_to_go_out[1] + 50
    assert round_scale(Rules(going_out=125), 2) > round_scale(STANDARD, 2)
    assert min(round_scale(SINKING, 2)) > 0


@pytest.mark.parametrize("name", PRESETS)
def test_no_preset_lets_a_match_drag_on(name):
    assert not may_drag_on(PRESETS[name], 400)


def test_sinking_totals_are_foreseen_and_self_play_gives_up_on_them():
    assert may_drag_on(SINKING, 200)
    assert not may_drag_on(SINKING, None)
    match = play_match([mellem.choose] * 2, 0, SINKING)
    assert (len(match.rounds), match.is_over) == (MOST_ROUNDS, False)
