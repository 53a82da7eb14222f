"""These tests check the sentences and figures that are shown under house rules."""

import re
from dataclasses import fields, replace

import pytest
from hypothesis import given
from hypothesis import strategies as st

from games.engine import DRAW, STANDARD, Rules
from games.engine.rules import PRESETS
from games.words import house_rules, narration
from games.words.coaching import tip_reason
from games.words.names import ALONE
from games.words.narration import breakdown
from games.words.prompts import turn_prompt
from tests.house_rules import any_rules
from tests.positions import random_states


def stated_points(text):
    figure = re.search(r": ([−\d +.]+) point$", text)
    terms = figure[1].replace("−", "-").replace(".", "").split(" + ") if figure else []
    return sum(map(int, terms))


@given(st.integers(0, 10**6), st.integers(2, 4), any_rules)
def test_the_log_and_the_ledger_each_add_up_to_the_score(seed, players, rules):
    *_, ended = random_states(seed, players, rules)
    view = ended.view(0)
    lines = [*narration.log(view.events, ALONE), *narration.closing(view, ALONE)]
    for seat, score in enumerate(view.scores):
        assert sum(stated_points(line.text) for line in lines if line.seat == seat) == score
        assert sum(points[seat] for _, points in breakdown(view)) == score
    assert not [line for line in lines if re.search(r"(trak|pas).*: −?0 point", line.text)]


@pytest.mark.parametrize(
    ("rules", "prompt", "price"),
    [
        (PRESETS["children"], "Du har trukket én gang og skal melde pas.", "Det er gratis."),
        (Rules(draws=2, pass_cost=7), "Du har trukket to gange og skal", "Det koster 7 point."),
        (Rules(draws=None, empty_pass_cost=3), "Puljen er tom, så", "Det koster 3 point."),
    ],
)
def test_a_pass_is_explained_and_priced_by_the_rules(rules, prompt, price):
    states = (each for seed in range(50) for each in random_states(seed, rules=rules))
    view = next(s.view() for s in states if not s.end and s.forced_action() not in (None, DRAW))
    assert prompt in turn_prompt(view, ALONE)
    assert tip_reason(view, view.forced_action, ALONE).endswith(price)


@given(any_rules)
def test_no_rule_changes_without_a_word(rules):
    assert house_rules.differences(STANDARD) == []
    for field in fields(Rules):
        without = replace(rules, **{field.name: field.default})
        assert (house_rules.differences(without) == house_rules.differences(rules)) == (
            without == rules
        )
