import json
import shutil
from random import Random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from games.bots import search
from games.bots.evaluation import CURRENT, WEIGHTS, load
from games.bots.inference import draw_or_pass, infer_exclusions, sample_positions
from games.bots.network import (
    CAPS,
    ROWS,
    STEPS_A_POINT,
    TILE_INPUTS,
    UNITS,
    Network,
    estimate_moves,
)
from games.bots.search import Lookahead
from games.engine import STANDARD, Placement, Rules
from tests.positions import can_place, find, random_states

SEEDS = st.integers(0, 10**6)


@settings(max_examples=10)
@given(seed=SEEDS)
def test_the_packed_network_agrees_with_plain_arithmetic(seed):
    rng = Random(seed)
    weights = [rng.choices(range(-900, 901), k=UNITS) for _ in range(ROWS)]
    counts = tuple(rng.randint(0, cap + 2) for cap in CAPS)
    tiles = rng.sample(range(TILE_INPUTS), 12)
    on = [True]
    on += [count > step for count, cap in zip(counts, CAPS, strict=True) for step in range(cap)]
    on += [each in tiles for each in range(TILE_INPUTS)]
    rows = [row for row, is_on in zip(weights, on, strict=True) if is_on]
    units = [max(sum(column), 0) for column in zip(*rows, strict=True)]
    steps = sum(units[: UNITS // 2]) - sum(units[UNITS // 2 :])
    assert Network(weights).value((counts, tiles)) == steps / STEPS_A_POINT


def test_weights_of_another_shape_are_refused():
    with pytest.raises(ValueError, match="other inputs"):
        Network([[0] * UNITS] * (ROWS - 1))


@pytest.mark.parametrize("name", ["hands.json", "network.json"])
def test_the_version_follows_the_figures_and_not_their_layout(tmp_path, name):
    shutil.copytree(WEIGHTS, tmp_path, dirs_exist_ok=True)
    file = tmp_path / name
    file.write_text(json.dumps(json.loads(file.read_text()), indent=4))
    assert load(tmp_path).version == CURRENT.version
    file.write_text(file.read_text().replace("2", "3", 1))
    assert load(tmp_path).version != CURRENT.version


@settings(max_examples=15)
@given(seed=SEEDS)
def test_an_estimate_reads_no_hidden_tile(seed):
    for current in random_states(seed):
        view = current.view()
        if view.events and view.placements() and view.hand.bit_count() > 1:
            excluded = infer_exclusions(view)[1 - view.seat]
            true, guessed = (
                [each.lead for each in estimate_moves(position, excluded, CURRENT.network).values()]
                for position in (current.position, next(sample_positions(view, Random(seed))))
            )
            assert true == guessed


@settings(max_examples=15)
@given(seed=SEEDS)
def test_a_search_learns_from_draws_what_an_onlooker_would(seed):
    for current in random_states(seed):
        if current.end or current.view().draws or current.view().placements():
            continue
        seat, played = current.turn, current.after(len(current.events))
        while not played.end and played.turn == seat:
            if isinstance(move := played.legal_moves()[0], Placement):
                break
            played.play(move)
        before, expected = (infer_exclusions(each.view())[seat] for each in (current, played))
        assert draw_or_pass(current.position.copy(), before) == expected


def test_remembered_plans_change_no_verdict():
    view = find(can_place).view()
    guesses = sample_positions(view, Random(0))
    first = next(guesses)
    kept, fresh = (Lookahead(view, CURRENT.network, CURRENT) for _ in range(2))
    candidate = kept.shortlist(view.placements(), first)[0]
    fresh.shortlist(view.placements(), first)
    for _ in range(200):
        guess = next(guesses)
        fresh.plans.clear()
        assert kept.chance(guess, candidate) == fresh.chance(guess, candidate)


class Asked(Exception):
    pass


class Tripwire:
    def value(self, features):
        raise Asked


def choose_with_a_tripwire(players, rules):
    view = find(can_place, players, rules=rules).view()
    evaluation = CURRENT._replace(network=Tripwire())
    return search.best_placement(view, view.placements(), "", evaluation) in view.placements()


def test_the_network_judges_the_standard_game_for_two():
    with pytest.raises(Asked):
        choose_with_a_tripwire(2, STANDARD)


@pytest.mark.parametrize(
    ("players", "rules"), [(3, STANDARD), (4, STANDARD), (2, Rules(bridge=0)), (2, Rules(draws=1))]
)
def test_the_network_is_not_asked_about_games_that_it_never_played(players, rules):
    assert choose_with_a_tripwire(players, rules)
