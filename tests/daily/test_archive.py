"""Closed days and months, as a stranger and as a player reads them."""

import re
from datetime import date

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from daily import deals
from daily.models import Day, MarginCount
from games.people.searches import Searches
from tests.saved import Visitor

pytestmark = [pytest.mark.usefixtures("clock"), pytest.mark.django_db]

PAST, ADDRESS = date(2026, 6, 3), "/dagens-runde/2026-06-03/"


def test_a_day_that_has_been_worked_out_has_its_table_behind_a_fold():
    assert "bedste kendte spil" not in Visitor().read(ADDRESS)
    deals.store_best_line(PAST, Searches())
    page = Visitor().get(ADDRESS).text
    before, fold = page.split("<summary>Det bedste kendte spil")
    assert (">Spil</button>" in before, 'class="tile' in before) == (True, False)
    assert fold.count('class="numbered"') == 3
    assert all(f">{level}</th>" in before for level in ("Let", "Svær", "Ekspert"))
    assert 'id="bord"' in Visitor().get(re.search(r'href="([^"]+traek=\d+)"', fold)[1]).text


def test_only_a_closed_day_that_someone_played_is_offered_to_search_engines(client):
    assert "noindex" in client.get(ADDRESS).text
    assert ADDRESS not in client.get("/sitemap.xml").text
    MarginCount.objects.create(day=PAST, margin=37, count=1)
    assert "noindex" not in client.get(ADDRESS).text
    assert ADDRESS in client.get("/sitemap.xml").text


def test_a_few_results_give_nobody_away():
    def page(margin):
        MarginCount.objects.update_or_create(day=PAST, defaults={"margin": margin, "count": 2})
        return Visitor().read(ADDRESS)

    assert page(137) == page(-20)


def test_an_open_day_gives_nothing_away():
    pages = ("/dagens-runde/", "/dagens-runde/2026-06-10/", "/statistik/arkiv/")
    before = [Visitor().read(each) for each in pages]
    deals.prepare(date(2026, 6, 10), Searches())
    MarginCount.objects.create(day="2026-06-10", margin=37, count=20)
    assert [Visitor().read(each) for each in pages] == before


def test_a_month_tells_each_days_traits_and_my_own_days(visitor, clock):
    visitor.play_daily()
    margins = {"let": -50, "svaer": 5, "ekspert": 80}
    Day.objects.create(date=PAST, margins=margins, best_bonuses=6, best_is_blocked=True)
    clock("2026-06-12 12:00")
    assert re.search(
        r"3\. juni \S+ tæt løb \S+ endte låst \S+ mange", Visitor().read("/statistik/arkiv/")
    )
    own = visitor.read("/statistik/arkiv/")
    assert re.search(r"9\. juni 10\. juni \S+ Bronze 11\. juni ikke spillet 12\. juni 13", own)


def test_crawling_writes_nothing(client):
    with CaptureQueriesContext(connection) as made:
        for path in (ADDRESS, f"{ADDRESS}bedste-spil/?traek=3", "/statistik/arkiv/2026-05/"):
            assert client.get(path).status_code == 200
    assert {each["sql"].split()[0] for each in made} == {"SELECT"}
