import re
from concurrent.futures import ThreadPoolExecutor
from datetime import date
from random import Random
from threading import Barrier

import pytest
from django.db import connection

from daily import deals, editor
from daily.models import Day
from games import chores
from games.engine import Deal
from games.people.searches import Searches
from tests.daily.helpers import deal_day, known_round
from tests.saved import Visitor

pytestmark = [pytest.mark.usefixtures("clock"), pytest.mark.django_db]

TODAY = date(2026, 6, 10)


def june(*days):
    return [date(2026, 6, day) for day in days]


def noting(searched):
    """Searches that list the heats of each deal that is chosen."""

    def run(function, *arguments):
        searched.extend(arguments[1:] if function is editor.choose else ())
        return function(*arguments)

    return Searches(runner=run)


def test_a_deal_cannot_be_worked_out_from_its_date():
    first = deals.deal_of(TODAY, Searches())
    Day.objects.all().delete()
    assert deals.deal_of(TODAY, Searches()) != first


def test_simultaneous_first_visitors_share_one_short_search(transactional_db):
    together, searched = Barrier(6), []

    def arrive(_):
        try:
            together.wait(10)
            return deals.deal_of(TODAY, noting(searched))
        finally:
            connection.close()

    with ThreadPoolExecutor(6) as visitors:
        assert {str(deal) for deal in visitors.map(arrive, range(6))} == {Day.objects.get().deal}
    assert searched == [editor.QUICK]


def test_a_player_who_comes_during_the_long_search_keeps_their_deal():
    dealt = []

    def run(function, *arguments):
        if function is editor.choose:
            dealt.append(deals.deal_of(TODAY, Searches()))
        return function(*arguments)

    deals.work_out(TODAY, Searches(runner=run))
    day = Day.objects.get()
    assert ([day.parsed_deal()], day.targets) == (dealt, editor.targets_for(dealt[0]))
    assert day.replayed(day.best_moves).end


def test_a_stored_deal_is_kept_however_poor_and_gets_its_targets():
    shuffles = (Deal.shuffled(2, Random(seed)) for seed in range(99))
    poor = next(deal for deal in shuffles if not editor.starts_well(deal))
    Day.objects.create(date=TODAY, deal=str(poor))
    assert deals.deal_of(TODAY, Searches()) == poor
    assert Day.objects.get().targets == editor.targets_for(poor)


def test_today_and_tomorrow_get_the_long_search_and_then_the_past_a_short_one(settings):
    settings.DAILY_START, searched, tried = date(2026, 6, 8), [], set()
    assert [*deals.days_to_work_out()] == june(10, 11, 9, 8)
    while chores.do_one_of_each(noting(searched), tried):
        pass
    assert searched == [editor.THOROUGH] * 2 + [editor.QUICK] * 2
    assert Visitor().post("/dagens-runde/spil/").wsgi_request.searches.seconds == []


@pytest.mark.parametrize(("start", "due"), [(11, [11]), (12, [])])
def test_nothing_is_dealt_for_a_day_before_the_first(settings, start, due):
    settings.DAILY_START = date(2026, 6, start)
    assert [*deals.days_to_work_out()] == june(*due)


def test_nothing_reveals_tomorrows_deal(visitor):
    visitor.play_daily()
    pages = ("/", "/dagens-runde/", "/statistik/arkiv/", "/sitemap.xml", "/konto/data/")

    def read():
        tokens = rb'type="hidden"[^>]*|"exported_at": "[^"]*"'
        return [re.sub(tokens, b"", visitor.get(each).getvalue()) for each in pages]

    before = read()
    deals.work_out(date(2026, 6, 11), Searches())
    assert read() == before
    for path in ("", "bedste-spil/?traek=1", f"hos/{visitor.player.pk}/"):
        assert visitor.get(f"/dagens-runde/2026-06-11/{path}").status_code == 404
    assert visitor.post("/dagens-runde/2026-06-11/spil/").status_code == 404


def test_what_has_been_shown_of_a_day_is_kept():
    deal_day(best_moves=known_round().spelled())
    before = Day.objects.values().get()
    assert TODAY not in deals.days_to_work_out()
    deals.work_out(TODAY, Searches())
    assert Day.objects.values().get() == before


def test_a_damaged_day_is_logged_once_and_holds_up_no_other(settings, caplog):
    settings.DAILY_START = TODAY
    Day.objects.create(date=TODAY, deal="garbage")
    tried = set()
    assert [chores.do_one_of_each(Searches(), tried) for _ in range(3)] == [True, True, False]
    assert [*deals.days_to_work_out()] == [TODAY]
    assert caplog.text.count("The chore work_out failed for 2026-06-10") == 1
