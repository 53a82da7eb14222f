import pytest

from games.engine import STANDARD, Deal, InvalidDeal, InvalidRules, Match, Round, Rules
from games.engine.records import to_record
from games.engine.rules import PRESETS
from games.engine.scoring import closing_gains
from games.engine.tiles import TILES, tile_set
from tests.positions import finished, shuffled, tile


@pytest.mark.parametrize(
    ("key", "values"),
    [
        ("hand", [2, 10, 0, "5", 5.5]),
        ("draws", [0, 4, True]),
        ("draw_cost", [-1, 101, None, float("nan")]),
        ("pass_cost", [101, float("inf")]),
        ("empty_pass_cost", [-1, False]),
        ("opening_bonus", [0, 1.0, None, "true"]),
        ("bridge", [201, [40]]),
        ("hexagons", [50, [50, 100], [1, 2, 3, 4], [0, 0, 201], [[], 1, 2], "123"]),
        ("going_out", [201, {}]),
        ("blocked", ["lowest", None, []]),
        ("triple_bonus", [10]),
    ],
)
def test_a_bad_rule_is_refused_by_name(key, values):
    for value in values:
        with pytest.raises(InvalidRules, match=key):
            Rules.from_json({key: value})


def test_rules_are_values_however_they_were_spelled():
    spelled = Rules(draws=None, hexagons=[50, 50, 50], blocked="others-less-own")
    assert {spelled, Rules.from_json({"draws": 3})} == {PRESETS["american"], STANDARD}


def test_a_record_holds_only_what_differs_and_a_standard_one_keeps_its_format():
    standard, house = to_record(Match()), to_record(Match(400, Rules(draws=None, bridge=40)))
    assert standard == {"format": "trekantdomino/1", "target": 400, "rounds": []}
    assert (house["format"], house["rules"]) == ("trekantdomino/2", {"draws": None})


def test_a_deal_must_suit_the_rules():
    with pytest.raises(InvalidDeal, match="5 tiles, not 9"):
        Round(Deal.from_order(TILES, 2, Rules(hand=5)))
    with pytest.raises(InvalidDeal, match="9 tiles, not 5"):
        Match(400, Rules(hand=5)).start_round(Deal.from_order(TILES, 2))


def test_the_rules_follow_a_round_into_its_views_and_copies():
    rules = PRESETS["children"]
    current = shuffled(1, rules=rules)
    assert current.view().rules is current.after(0).rules is current.position.copy().rules is rules


def test_the_lightest_hand_may_gain_the_others_less_its_own():
    hands = [tile_set(map(tile, text.split())) for text in ("555", "455 045", "355 445 001")]
    assert closing_gains(hands, Rules(blocked="others-less-own")) == [35, 0, 0]


def test_a_bridge_or_hexagon_worth_nothing_is_still_one():
    rules = Rules(bridge=0, hexagons=(0, 0, 0))
    events = [event for seed in range(20) for event in finished(seed, rules=rules).events]
    shapes = [event.bonus for event in events if event.bonus.is_shape]
    assert {bonus.bridge for bonus in shapes} == {True, False}
    assert {bonus.points for bonus in shapes} == {0}
