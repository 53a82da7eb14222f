"""Closed days and months, as a stranger and as a player reads them."""

from datetime import date

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from daily import archive, deals
from daily.models import Attempt, Day, MarginCount
from games.display.mosaic import mosaic
from games.people.searches import Searches
from games.tables.store import save_round
from tests.daily.helpers import deal_day, known_round, mosaics_in, parting_at
from tests.forms import controls, parsed
from tests.positions import finished
from tests.saved import Visitor

pytestmark = [pytest.mark.usefixtures("clock"), pytest.mark.django_db]

PAST, ADDRESS = date(2026, 6, 3), "/dagens-runde/2026-06-03/"
ARCHIVE, JUNE = "/statistik/arkiv/", "/statistik/arkiv/2026-06/"
NEXT = "Spil den næste, du mangler"


def days_in(response):
    return [each["href"].split("/")[2] for each in parsed(response).select(".gallery a")]


def test_a_past_day_leads_with_its_picture_and_spil_and_ends_with_its_best_line():
    assert "edste kendte spil" not in Visitor().read(ADDRESS)
    assert Visitor().get(f"{ADDRESS}bedste-spil/?traek=1").url == ADDRESS
    deals.work_out(PAST, Searches())
    MarginCount.objects.create(day=PAST, margin=37, count=10)
    page, day = Visitor().get(ADDRESS), Day.objects.get()
    picture = mosaic(day.replayed(day.best_moves).events)
    parts = [picture, ">Spil</button>", "Sådan gik det", "Bedste kendte spil"]
    assert sorted(parts, key=page.text.index) == parts
    assert 'class="tile' not in page.text
    warning = Visitor().get(parsed(page).select_one("a[href*=bedste]")["href"])
    assert "Her røber vi alle brikkerne" in warning.text
    assert 'id="bord"' in Visitor().get(f"{ADDRESS}bedste-spil/?traek=1").text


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


@pytest.mark.parametrize("now", ["2026-06-10 12:00", "2026-06-11 01:59"])
def test_an_open_day_gives_nothing_away(clock, now):
    clock(now)
    day = "/dagens-runde/2026-06-10/"
    pages = ("/dagens-runde/", day, f"{day}bedste-spil/?traek=9", ARCHIVE, JUNE)
    before = [Visitor().read(each) for each in pages]
    deals.work_out(date(2026, 6, 10), Searches())
    MarginCount.objects.create(day="2026-06-10", margin=37, count=20)
    assert [Visitor().read(each) for each in pages] == before
    assert not any(mosaics_in(Visitor().get(each)) for each in pages)


def test_a_day_is_my_own_mosaic_with_my_medal_or_else_the_best_lines(visitor):
    own, best = known_round(), parting_at(known_round().deal)
    margin = deal_day(PAST, best_moves=best.spelled())
    visitor.start_daily(PAST)
    assert mosaics_in(visitor.get(JUNE)) == mosaics_in(Visitor().get(JUNE)) == [mosaic(best.events)]
    assert "Du har spillet" not in visitor.read(JUNE)
    visitor.play_daily(PAST)
    assert mosaics_in(visitor.get(JUNE)) == [mosaic(own.events)]
    assert f"Du vandt med {margin} og fik bronze (spillet senere)." in visitor.read(JUNE)
    assert "Du har spillet 1 af 10." in visitor.read(JUNE)


@pytest.mark.parametrize(
    ("today", "oldest"),
    [("2026-06-01", "2026-05-01"), ("2026-06-20", "2026-06-01"), ("2026-01-02", "2026-01-01")],
)
def test_it_opens_on_the_latest_days_newest_first(client, clock, today, oldest):
    clock(f"{today} 12:00")
    days = days_in(client.get(ARCHIVE))
    assert (days[0], days[-1], sorted(days, reverse=True)) == (today, oldest, days)
    assert len(days) == (date.fromisoformat(today) - date.fromisoformat(oldest)).days + 1


def test_a_month_has_its_own_days_and_leads_to_its_neighbours(client):
    page = client.get("/statistik/arkiv/2026-02/")
    assert days_in(page) == [f"2026-02-{day:02}" for day in range(28, 0, -1)]
    links = [each["href"] for each in parsed(page).select(".pager a")]
    assert links == [f"{ARCHIVE}2026-01/", f"{ARCHIVE}2026-03/"]


def test_one_button_deals_the_next_day_that_i_have_not_played(visitor, clock):
    clock("2026-06-03 12:00")
    stale = [visitor.get(JUNE) for _ in range(5)]
    visitor.play_daily()
    for day in ("2026-06-02", "2026-06-01"):
        for _ in range(2):
            table = visitor.press(stale.pop(), NEXT)
            assert (table.wsgi_request.path, 'id="bord"' in table.text) == (
                f"/dagens-runde/{day}/",
                True,
            )
        visitor.play_daily(day)
    assert not controls(visitor.press(stale.pop(), NEXT), NEXT)
    assert list(Attempt.objects.values_list("practice", flat=True)) == [False] * 3
    assert visitor.press(visitor.get(ARCHIVE), NEXT).wsgi_request.path.endswith("2026-05-31/")


@pytest.mark.parametrize(
    ("day", "name"),
    [
        ("2026-12-24", "Juleaften"),
        ("2026-04-05", "Påskedag"),
        ("2027-03-28", "Påskedag"),
        ("2026-02-15", "Fastelavn"),
        ("2026-05-14", "Kristi himmelfart"),
        ("2026-05-10", "Mors dag"),
        ("2026-11-29", "Første advent"),
        ("2028-12-03", "Første advent"),
        ("2028-12-24", "Juleaften"),
        ("2026-06-10", ""),
    ],
)
def test_the_danish_calendar_names_a_day(day, name):
    assert archive.name_of(date.fromisoformat(day), None) == name


def test_a_best_line_with_a_double_hexagon_names_its_day(client):
    rounds = (finished(seed, target=None) for seed in range(5000))
    line = next(r for r in rounds if any(e.bonus.hexagons > 1 and not e.seat for e in r.events))
    Day.objects.create(date=PAST, deal=str(line.deal), best_moves=line.spelled())
    assert all("Dobbelt sekskant" in client.read(each) for each in (ADDRESS, JUNE))


def test_a_month_of_long_rounds_is_light_with_my_own_medals_too(visitor):
    rounds = sorted((finished(seed) for seed in range(120)), key=lambda each: -len(each.events))
    for number, each in enumerate(rounds[:31], 1):
        day, deal = date(2026, 5, number), str(each.deal)
        Day.objects.create(date=day, deal=deal, best_moves=each.spelled(), silver=20, gold=40)
        save_round(visitor.start_daily(day), each)
    Attempt.objects.update(medal="gold")
    for reader in (Visitor(), visitor):
        page = reader.get("/statistik/arkiv/2026-05/")
        assert len(mosaics_in(page)) == 31
        assert len(page.content) < 70_000


def test_a_damaged_day_leaves_the_gallery_open(visitor):
    game = visitor.play_daily()
    type(game).objects.update(moves="garbage")
    deal_day(PAST, best_moves="garbage")
    assert (visitor.get(JUNE).status_code, visitor.get(ADDRESS).status_code) == (200, 200)


def test_crawling_writes_nothing(client):
    deals.work_out(PAST, Searches())
    with CaptureQueriesContext(connection) as made:
        for path in (ADDRESS, f"{ADDRESS}bedste-spil/?traek=3", ARCHIVE, f"{ARCHIVE}2026-05/"):
            assert client.get(path).status_code == 200
    assert {each["sql"].split()[0] for each in made} == {"SELECT"}
