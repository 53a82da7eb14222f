from concurrent.futures import ThreadPoolExecutor
from datetime import date, timedelta
from random import Random
from threading import Barrier

import pytest
from django.db import connection

from daily import deals, playouts
from daily.models import Day
from games.bots import LEVELS, choose_move
from games.engine import Deal, Placement, Round
from games.people.searches import Searches
from games.tables import setup

DAY = date(2026, 6, 10)


def test_a_deal_cannot_be_worked_out_from_its_date(db):
    first = deals.deal_of(DAY, Searches())
    Day.objects.all().delete()
    assert deals.deal_of(DAY, Searches()) != first


def test_simultaneous_first_visitors_share_one_deal(transactional_db, monkeypatch):
    all_screening = Barrier(6)

    def arrive(_):
        try:
            return deals.deal_of(DAY, Searches())
        finally:
            connection.close()

    monkeypatch.setattr(deals, "is_good", lambda *_: all_screening.wait(10) >= 0)
    with ThreadPoolExecutor(6) as visitors:
        assert {str(deal) for deal in visitors.map(arrive, range(6))} == {Day.objects.get().deal}


@pytest.mark.parametrize("level", ["mellem", "svaer"])
def test_a_new_day_opens_with_a_placement_and_has_choices_and_can_be_won(db, monkeypatch, level):
    rng = Random(1)
    monkeypatch.setattr(setup, "fresh_deal", lambda players: Deal.shuffled(players, rng))
    for day in (DAY + timedelta(days) for days in range(12)):
        current, options = Round(deals.deal_of(day, Searches()), target=None), []
        while not current.end:
            if current.turn == 0 and current.events:
                options.append(
                    [m for m in current.view().legal_moves() if isinstance(m, Placement)]
                )
            current.play(
                choose_move(LEVELS["mellem" if current.turn else level].choose, current, day)
            )
        assert options[0]
        assert sum(len(each) > 1 for each in options) >= 8
        assert level == "mellem" or current.scores[0] > current.scores[1]


def test_a_stored_deal_is_kept_however_poor(db):
    shuffles = (Deal.shuffled(2, Random(seed)) for seed in range(99))
    poor = next(deal for deal in shuffles if not playouts.can_place_at_once(deal, DAY))
    Day.objects.create(date=DAY, deal=str(poor))
    assert deals.deal_of(DAY, Searches()) == poor
