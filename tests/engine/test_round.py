import pytest

from games.engine import DRAW, IllegalMove, MalformedMove, parse_move
from games.engine.scoring import closing_gains
from games.engine.tiles import NUMBERS, TILES, members, tile_set, total
from tests.positions import dealt, finished, tile

LIGHT = "001 002 003 004 005 011 012 013 014"
HEAVY = "555 455 355 255 155 055 445 345 245"


def hand(text):
    return tile_set(map(tile, text.split()))


def test_weight_compares_sums_and_then_numbers_from_the_highest_down():
    assert tile("355") > tile("445") > tile("444") > tile("155")


def test_a_sets_total_is_the_sum_of_its_numbers():
    assert all(total(1 << each) == sum(NUMBERS[each]) for each in TILES)
    assert total(hand("000 135 555")) == 24


def test_the_highest_triple_opens_for_its_sum_plus_ten():
    current = dealt(LIGHT, HEAVY)
    assert (current.turn, [str(m) for m in current.legal_moves()]) == (1, ["555@0,0"])
    assert current.play(parse_move("555@0,0")).points == 25


def test_an_opening_without_a_triple_may_lie_three_ways():
    current = dealt(LIGHT, HEAVY.replace("555", "145"))
    assert [str(m) for m in current.legal_moves()] == ["455@0,0", "545@0,0", "554@0,0"]


def test_a_block_pays_the_lowest_hand_its_difference_to_each_other():
    assert closing_gains([hand("555"), hand("455 045"), hand("355 445 001")]) == [20, 0, 0]


def test_holding_only_zeros_is_not_going_out():
    assert closing_gains([hand("000"), hand("123")]) == [6, 0]


def test_malformed_and_illegal_moves_raise_different_errors():
    with pytest.raises(MalformedMove):
        parse_move("555@0")
    with pytest.raises(IllegalMove):
        dealt(LIGHT, HEAVY).play(DRAW)


def test_an_illegal_move_changes_nothing():
    current = dealt(HEAVY, LIGHT, moves="555@0,0")
    before = current.view()
    with pytest.raises(IllegalMove):
        current.play(parse_move("001@1,0"))
    assert current.view() == before


def test_a_view_is_a_snapshot():
    current = dealt(HEAVY, LIGHT)
    view = current.view(1)
    current.play(parse_move("555@0,0"))
    assert (view.table.tiles, view.events) == ({}, ())


def test_only_the_drawer_sees_the_drawn_tile():
    current = dealt(HEAVY, LIGHT, pool="123", moves="555@0,0 draw")
    assert (current.view(1).just_drawn, current.view(0).just_drawn) == (tile("123"), None)
    assert tile("123") in members(current.view(0).unseen)
    assert current.view(0).revealed is None


def test_the_end_of_a_round_reveals_the_hands():
    current = finished()
    assert current.view(0).revealed == tuple(current.position.hands)
