from random import Random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from games.bots import LEVELS, choose_move, levels
from games.bots.outlook import outlooks
from games.bots.selfplay import Entrant, tournament, wilson_interval
from games.engine import Deal, IllegalMove, Round
from games.engine.records import from_record
from games.engine.tiles import members
from tests.data import records
from tests.positions import can_place, find, mellem_move, random_states


@pytest.mark.parametrize("case", records("mellem.jsonl"), ids=lambda case: case["name"])
def test_mellem_plays_exactly_as_specified(case):
    assert str(mellem_move(from_record(case).rounds[-1])) == case["expect"]


def with_hidden_tiles_rearranged(current, rng):
    """Return a round with another deal, which looks the same to the seat in turn."""
    hidden = members(current.view().unseen)
    for _ in range(150):
        a, b = rng.sample(hidden, 2)
        order = [{a: b, b: a}.get(tile, tile) for tile in current.deal.order]
        try:
            other = Round(Deal.from_order(order, len(current.deal.hands)), current.moves)
        except IllegalMove:
            continue
        if other.turn == current.turn:
            current = other
    return current


STRATEGIES = {"tip": levels.advise, **{name: level.choose for name, level in LEVELS.items()}}


@pytest.mark.parametrize("level", STRATEGIES)
@settings(max_examples=12)
@given(seed=st.integers(0, 10**6), players=st.integers(2, 4), earliest=st.integers(1, 40))
def test_rearranging_the_hidden_tiles_never_changes_the_move(level, seed, players, earliest):
    states = random_states(seed, players)
    current = next(
        s for s in states if s.end or (len(s.events) >= earliest and can_place(s.view()))
    )
    if current.end:
        return
    twin = with_hidden_tiles_rearranged(current, Random(seed))
    assert twin.deal != current.deal
    assert twin.view() == current.view()
    strategy = STRATEGIES[level]
    assert choose_move(strategy, twin, seed) == choose_move(strategy, current, seed)


@pytest.mark.parametrize("level", LEVELS)
def test_every_level_opens_and_plays_only_legal_moves(level):
    current = find(lambda view: not view.events and len(view.placements()) == 3, players=2)
    while not current.end and len(current.events) < 25:
        move = choose_move(LEVELS[level].choose, current, 1)
        assert move in current.legal_moves()
        current.play(move)


def test_let_varies_with_its_seed():
    current = find(lambda view: len(view.placements()) > 3)
    assert len({choose_move(LEVELS["let"].choose, current, seed) for seed in range(30)}) > 3


def test_svaer_gives_up_a_point_rather_than_open_a_likely_hexagon():
    def tempting(view):
        options = outlooks(view, view.placements()) if view.events else []
        greedy = max(options, key=lambda o: o.points, default=None)
        return (
            greedy
            and greedy.risk > 25
            and any(o.risk == 0 and o.points >= greedy.points - 1 for o in options)
        )

    view = find(tempting).view()
    [chosen] = outlooks(view, [levels.svaer(view, "")])
    assert chosen.risk == 0


@pytest.mark.parametrize(("stronger", "weaker"), [("mellem", "let"), ("svaer", "mellem")])
@pytest.mark.slow
def test_each_level_beats_the_one_below(stronger, weaker):
    entrants = [Entrant(name, LEVELS[name].choose) for name in (stronger, weaker)]
    played = sum(1 for _ in tournament(entrants, 300, seed=1))
    assert entrants[0].wins / played > 0.55


def test_a_tournament_plays_the_same_deals_from_every_seat():
    entrants = [Entrant(name, LEVELS[name].choose) for name in ("let", "mellem", "svaer")]
    played = list(tournament(entrants, 3, seed=5))
    assert len({match.rounds[0].deal for match, _ in played}) == 1
    assert {seated[0].name for _, seated in played} == {"let", "mellem", "svaer"}


def test_the_interval_is_wilsons():
    assert wilson_interval(60, 100) == pytest.approx((0.502, 0.691), abs=0.001)
