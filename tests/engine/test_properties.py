"""These tests compare the engine with a slow, literal reading of the rules, in random play."""

import json
from random import Random

from hypothesis import given
from hypothesis import strategies as st

from games.engine import DRAW, PASS, End, Match, Placement, parse_move
from games.engine.grid import coordinates
from games.engine.records import from_record, to_record
from games.engine.rules import PLAYER_COUNTS
from games.engine.tiles import ALL_TILES, NUMBERS, members, tile_set
from tests.house_rules import any_rules
from tests.positions import random_states

rounds = given(seed=st.integers(0, 10**6), players=st.sampled_from(PLAYER_COUNTS), rules=any_rules)


def corners(x, y):
    if (x + y) % 2 == 0:
        return [(x, y), (x + 1, y + 1), (x - 1, y + 1)]
    return [(x - 1, y), (x + 1, y), (x, y + 1)]


def edge_neighbours(x, y):
    return [(x - 1, y), (x + 1, y), (x, y + 1 if (x + y) % 2 == 0 else y - 1)]


def literal_placements(laid, hand, rules):
    """Map each legal placement's spelling to its points."""
    at_point = {}
    for cell, numbers in laid.items():
        for point, number in zip(corners(*cell), numbers, strict=True):
            at_point.setdefault(point, []).append(number)
    found = {}
    for cell in {n for taken in laid for n in edge_neighbours(*taken)} - set(laid):
        points = corners(*cell)
        shared = [n for n in edge_neighbours(*cell) if n in laid]
        bonus = [0, *rules.hexagons][sum(len(at_point.get(point, [])) == 5 for point in points)]
        if len(shared) == 1:
            [opposite] = set(points) - set(corners(*shared[0]))
            bonus += rules.bridge if opposite in at_point else 0
        for a, b, c in hand:
            for shown in [(a, b, c), (b, c, a), (c, a, b)]:
                pairs = zip(points, shown, strict=True)
                if all(n == number for point, number in pairs for n in at_point.get(point, [])):
                    found["{}{}{}@{},{}".format(*shown, *cell)] = a + b + c + bonus
    return found


@rounds
def test_the_move_generator_agrees_with_the_literal_rules(seed, players, rules):
    for current in random_states(seed, players, rules):
        laid = {coordinates(m.cell): m.numbers for m in current.moves if isinstance(m, Placement)}
        view = current.view()
        if laid and not current.end:
            expected = literal_placements(
                laid, [NUMBERS[tile] for tile in members(view.hand)], rules
            )
            assert sorted((str(p), view.points(p)) for p in view.placements()) == sorted(
                expected.items()
            )
            assert (current.forced_action() is None) == bool(expected)
    if current.end is End.BLOCKED:
        assert not literal_placements(laid, [NUMBERS[t] for t in members(view.table.unlaid)], rules)


@rounds
def test_there_are_always_56_tiles(seed, players, rules):
    for current in random_states(seed, players, rules):
        now = current.position
        places = [*now.hands, tile_set(now.pool[now.drawn :]), tile_set(now.table.tiles.values())]
        assert sum(places) == ALL_TILES
        assert sum(map(int.bit_count, places)) == 56


@rounds
def test_scores_are_the_sum_of_their_events(seed, players, rules):
    *_, current = random_states(seed, players, rules)
    left = [sum(sum(NUMBERS[tile]) for tile in members(hand)) for hand in current.position.hands]
    expected = [0] * players
    for seat, own in enumerate(left):
        others = left[:seat] + left[seat + 1 :]
        if current.end is End.OUT:
            expected[seat] = rules.going_out + sum(others) if seat == current.events[-1].seat else 0
        elif own <= min(others) and rules.blocked == "differences":
            expected[seat] = sum(other - own for other in others)
        elif own <= min(others):
            expected[seat] = sum(others) - own
    for event in current.events:
        expected[event.seat] += event.points
    assert current.scores == expected


@rounds
def test_draws_and_passes_come_and_cost_as_the_view_says_and_the_rules_allow(seed, players, rules):
    views = [current.view() for current in random_states(seed, players, rules)]
    for view, event in zip(views, views[-1].events, strict=False):
        if isinstance(event.move, Placement):
            continue
        if view.pool_size == 0:
            expected = PASS, rules.empty_pass_cost
        elif rules.draws is not None and view.draws >= rules.draws:
            expected = PASS, rules.pass_cost
        else:
            expected = DRAW, rules.draw_cost
        assert (event.move, -event.points) == expected
        assert view.forced_action == event.move


@rounds
def test_a_match_survives_its_record(seed, players, rules):
    *_, current = random_states(seed, players, rules)
    match = Match(200, rules)
    again = match.start_round(current.deal)
    for move in current.moves:
        again.play(move)
    read = from_record(json.loads(json.dumps(to_record(match))))
    assert (read.rules, read.target, read.rounds[0].events) == (rules, 200, current.events)


@rounds
def test_every_move_survives_its_spelling(seed, players, rules):
    *_, current = random_states(seed, players, rules)
    assert [parse_move(str(move)) for move in current.moves] == current.moves


@rounds
def test_the_searches_shortcut_draws_as_the_rules_do(seed, players, rules):
    for current in random_states(seed, players, rules):
        if current.end or not current.forced_action() or Random(len(current.events)).random() < 0.7:
            continue
        quick, stepwise = current.position.copy(), current.after(len(current.events))
        quick.draw_until_fit()
        while stepwise.forced_action() is DRAW:
            stepwise.play(DRAW)
        if stepwise.forced_action() is PASS:
            stepwise.play(PASS)
        assert quick == stepwise.position
