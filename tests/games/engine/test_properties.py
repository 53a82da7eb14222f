"""The engine against a slow, literal reading of the rules, over seeded random play."""

from random import Random

from hypothesis import given
from hypothesis import strategies as st

from games.engine import DRAW, PASS, End, Placement, parse_move
from games.engine.grid import coordinates
from games.engine.scoring import closing_gains
from games.engine.tiles import ALL_TILES, NUMBERS, members, tile_set
from tests.positions import random_states

rounds = given(seed=st.integers(0, 10**6), players=st.integers(2, 4))


def corners(x, y):
    if (x + y) % 2 == 0:
        return [(x, y), (x + 1, y + 1), (x - 1, y + 1)]
    return [(x - 1, y), (x + 1, y), (x, y + 1)]


def edge_neighbours(x, y):
    return [(x - 1, y), (x + 1, y), (x, y + 1 if (x + y) % 2 == 0 else y - 1)]


def literal_placements(laid, hand):
    """Each legal placement's spelling, with its points."""
    at_point = {}
    for cell, numbers in laid.items():
        for point, number in zip(corners(*cell), numbers, strict=True):
            at_point.setdefault(point, []).append(number)
    found = {}
    for cell in {n for taken in laid for n in edge_neighbours(*taken)} - set(laid):
        points = corners(*cell)
        shared = [n for n in edge_neighbours(*cell) if n in laid]
        bonus = 50 * sum(len(at_point.get(point, [])) == 5 for point in points)
        if len(shared) == 1:
            [opposite] = set(points) - set(corners(*shared[0]))
            bonus += 40 * (opposite in at_point)
        for a, b, c in hand:
            for shown in [(a, b, c), (b, c, a), (c, a, b)]:
                pairs = zip(points, shown, strict=True)
                if all(n == number for point, number in pairs for n in at_point.get(point, [])):
                    found["{}{}{}@{},{}".format(*shown, *cell)] = a + b + c + bonus
    return found


@rounds
def test_the_move_generator_agrees_with_the_literal_rules(seed, players):
    for current in random_states(seed, players):
        laid = {coordinates(m.cell): m.numbers for m in current.moves if isinstance(m, Placement)}
        view = current.view()
        if laid and not current.end:
            expected = literal_placements(laid, [NUMBERS[tile] for tile in members(view.hand)])
            assert sorted((str(p), view.points(p)) for p in view.placements()) == sorted(
                expected.items()
            )
            assert (current.forced_action() is None) == bool(expected)
    if current.end is End.BLOCKED:
        assert not literal_placements(laid, [NUMBERS[t] for t in members(view.table.unlaid)])


@rounds
def test_there_are_always_56_tiles(seed, players):
    for current in random_states(seed, players):
        now = current.position
        places = [*now.hands, tile_set(now.pool[now.drawn :]), tile_set(now.table.tiles.values())]
        assert sum(places) == ALL_TILES
        assert sum(map(int.bit_count, places)) == 56


@rounds
def test_scores_are_the_sum_of_their_events(seed, players):
    *_, current = random_states(seed, players)
    expected = closing_gains(current.position.hands)
    for event in current.events:
        expected[event.seat] += event.points
    assert current.scores == expected


@rounds
def test_every_move_survives_its_spelling(seed, players):
    *_, current = random_states(seed, players)
    assert [parse_move(str(move)) for move in current.moves] == current.moves


@rounds
def test_the_searches_shortcut_draws_as_the_rules_do(seed, players):
    for current in random_states(seed, players):
        if current.end or not current.forced_action() or Random(len(current.events)).random() < 0.7:
            continue
        quick, stepwise = current.position.copy(), current.after(len(current.events))
        quick.draw_until_fit()
        while stepwise.forced_action() is DRAW:
            stepwise.play(DRAW)
        if stepwise.forced_action() is PASS:
            stepwise.play(PASS)
        assert quick == stepwise.position
