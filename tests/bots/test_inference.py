import pytest
from hypothesis import given
from hypothesis import strategies as st

from games.bots.inference import chance_of_holding, infer_hands, passed_over
from tests.house_rules import any_rules
from tests.positions import dealt, random_states, tile

HEAVY = "555 455 355 255 155 445 345 245 145"
LIGHT = "001 002 003 004 005 011 012 013 014"


def test_a_draw_rules_out_what_fitted_but_says_nothing_of_the_new_tile():
    view = dealt(HEAVY, LIGHT, pool="123", moves="555@0,0 draw").view(0)
    assert infer_hands(view)[1] == [(9, view.unseen ^ 1 << tile("055")), (1, view.unseen)]


def test_after_a_pass_no_tile_in_the_hand_can_fit():
    view = dealt(HEAVY, LIGHT, pool="123 124 125", moves="555@0,0 draw draw draw pass").view(0)
    assert chance_of_holding(infer_hands(view)[1], view.table.fitting()) == 0


def test_with_nothing_revealed_the_chance_is_the_hands_share_of_the_unseen_tiles():
    view = dealt(HEAVY, LIGHT, moves="555@0,0").view(0)
    assert chance_of_holding(infer_hands(view)[1], 1 << tile("055")) == pytest.approx(9 / 47)


def test_laying_a_light_tile_passes_over_the_heavier_ones_that_fitted():
    view = dealt("555 " + LIGHT[4:], HEAVY.replace("555", "001"), moves="555@0,0 535@1,0").view(0)
    assert passed_over(view) == [{}, {tile("455"): 1}]


@given(seed=st.integers(0, 10**6), players=st.integers(2, 4), rules=any_rules)
def test_the_true_hands_always_agree_with_what_is_inferred(seed, players, rules):
    for current in random_states(seed, players, rules):
        if (len(current.events) + seed) % 3:
            continue
        viewer = current.turn
        for seat, groups in enumerate(infer_hands(current.view())):
            if seat == viewer:
                continue
            hand, needed = current.position.hands[seat], 0
            for count, possible in groups:
                needed += count
                assert (hand & possible).bit_count() >= needed
                assert chance_of_holding(groups, possible) == 1
            assert needed == hand.bit_count()
