"""How good the chosen deals are is for tests/benchmarks/days.py to say."""

import json
from io import StringIO
from random import Random
from statistics import fmean

import pytest
from django.core.management import call_command

from daily import editor
from daily.editor import Heat
from games.engine import Deal
from games.engine.records import from_record
from tests.benchmarks.days import at_random, played, slipping

SHORT = (Heat(60, 1), Heat(16, 4), Heat(4, 12, 1))


def margins(deal, strategy, times=40):
    return [editor.margin_of(played(deal, strategy, seed)) for seed in range(times)]


def test_a_seed_gives_one_deal_and_another_seed_another():
    heats = (Heat(4, 1), Heat(2, 2, 1))
    assert editor.choose("a", heats) == editor.choose("a", heats) != editor.choose("b", heats)


def test_a_race_finds_deals_where_good_play_pays_more():
    def pays(heats):
        deals = [editor.choose(str(seed), heats) for seed in range(10)]
        pairs = [
            zip(margins(each, slipping), margins(each, at_random), strict=True) for each in deals
        ]
        return fmean(good > careless for each in pairs for good, careless in each)

    assert pays(SHORT) > pays((Heat(1, 1),)) + 0.05


def test_everyone_opens_alike_and_can_place_at_once():
    for seed in range(30):
        deal = editor.choose(str(seed), (Heat(1, 1),))
        rounds = [played(deal, at_random, each) for each in range(4)]
        assert len({each.moves[0] for each in rounds}) == 1
        assert "@" in str(next(each for each in rounds[0].events[1:] if each.seat == 0).move)


def test_any_deal_gets_round_and_rising_targets_and_random_play_seldom_gets_gold(monkeypatch):
    monkeypatch.setattr(editor, "FOR_TARGETS", Heat(1, 100))
    golden = []
    for deal in (Deal.shuffled(2, Random(seed)) for seed in range(15)):
        bronze, silver, gold = editor.targets_for(deal)
        assert (bronze, silver % 10, gold % 10) == (1, 0, 0)
        assert bronze < silver < gold
        golden += [each >= gold for each in margins(deal, at_random)]
    assert fmean(golden) < 0.08


@pytest.mark.parametrize("seed", ["7", "juleaften"])
def test_the_command_prints_a_record_with_no_moves_and_its_medals(seed):
    call_command("deal", "--seed", seed, stdout=(output := StringIO()))
    [line] = output.getvalue().splitlines()
    record, deal = json.loads(line), editor.choose(seed, editor.THOROUGH)
    [dealt] = from_record(record).rounds
    assert (dealt.deal, dealt.moves, record["target"]) == (deal, [], None)
    assert record["medals"] == editor.targets_for(deal)._asdict()
