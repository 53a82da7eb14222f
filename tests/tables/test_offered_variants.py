"""Whatever setup offers can be asked for again, and comes to an end."""

from itertools import product

import pytest

from games.bots import mellem
from games.bots.pace import LONG_MATCH, may_drag_on
from games.bots.selfplay import play_match
from games.engine.rules import PLAYER_COUNTS, PRESETS
from games.variants import LENGTHS, OWN, RULE_CHOICES, fields_for, variant_from

LONGEST = max(filter(None, LENGTHS.values()))  # a shorter match is the beginning of this one
OFFERED = [{"rules": name} for name in PRESETS] + [
    {"rules": OWN, **dict(zip(RULE_CHOICES, answers, strict=True))}
    for answers in product(*(question.answers for question in RULE_CHOICES.values()))
]
# The other answers to these questions only add points.
LEANEST = {"own_costs": "usual", "own_opening": "none", "own_blocked": "usual"}


def test_every_choice_can_be_asked_for_again():
    for picks, length in product(OFFERED, LENGTHS):
        variant = variant_from({**picks, "length": length})
        assert variant.target == LENGTHS[length]
        assert variant_from(fields_for(variant)) == variant


@pytest.mark.parametrize("players", PLAYER_COUNTS)
def test_every_combination_ends_in_self_play(players):
    for seed, picks in enumerate(OFFERED):
        match = play_match([mellem.choose] * players, seed, variant_from(picks).rules, LONGEST)
        assert match.is_over, picks
        assert len(match.rounds) <= LONG_MATCH, picks


def test_the_engine_finds_that_not_even_the_leanest_drags_on():
    for picks in OFFERED:
        if picks["rules"] != OWN or LEANEST.items() <= picks.items():
            assert not may_drag_on(variant_from(picks).rules, LONGEST), picks
