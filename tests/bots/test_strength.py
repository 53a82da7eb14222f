"""Matches are too noisy for a quick test, so this one counts points lost in known positions."""

from statistics import fmean

import pytest

from games.bots import levels
from games.bots.evaluation import CURRENT
from games.bots.network import ROWS, UNITS, Network
from games.bots.search import best_placement
from games.engine import Deal, Round, parse_move
from tests.data import records


def points_lost(strategy, players):
    lost = []
    for case in records("clear-choices.jsonl"):
        if case["players"] == players:
            current = Round(
                Deal.parse(case["deal"], players), map(parse_move, case["moves"].split())
            )
            lost.append(case["costs"][str(strategy(current.view(), ""))])
    return fmean(lost)


# Two players have the network. The costs assume Mellem's later moves, which it often improves on,
# so its bar is lower.
MOST_LOST = {2: 4, 3: 2.5}


@pytest.mark.parametrize("players", MOST_LOST)
def test_ekspert_finds_the_moves_that_mellem_and_svaer_miss(players):
    assert points_lost(levels.ekspert, players) < MOST_LOST[players]
    assert points_lost(levels.svaer, players) > MOST_LOST[players]


def test_the_same_search_fails_with_a_network_that_has_learnt_nothing():
    blank = CURRENT._replace(network=Network([[0] * UNITS] * ROWS))

    def choose(view, seed):
        return best_placement(view, view.placements(), seed, blank)

    assert points_lost(choose, 2) > MOST_LOST[2]
