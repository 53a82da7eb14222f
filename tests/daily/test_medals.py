import pytest
from django.db import connection
from django.template.loader import render_to_string
from django.test.utils import CaptureQueriesContext
from django.utils.html import strip_tags

from daily import medals
from daily.models import Attempt, Day, MarginCount
from daily.playouts import margin_of, played_by
from games.people import limits
from games.people.searches import Searches
from games.words.terms import signed

pytestmark = [pytest.mark.usefixtures("clock"), pytest.mark.django_db]


def test_the_last_move_brings_the_medals_even_when_the_searches_are_used_up(visitor, rf):
    game = visitor.start_daily(margins=None)
    assert "Kræver mod Ida" not in visitor.read("/dagens-runde/")
    limits.SEARCHES.charge(rf.get("/"), limits.SEARCHES.most)
    sheet = visitor.finish_round(game)
    assert (sheet.status_code, "🔥" in sheet.text) == (200, True)

    page, day = visitor.read("/dagens-runde/"), Day.objects.get()
    assert f"Svær+{margin_of(played_by('svaer', day.parsed_deal(), day.date))}" in page
    assert f"Ekspert{signed(day.margins['ekspert'])}" in page
    assert MarginCount.objects.get().count == 1


def test_showing_an_unmeasured_result_neither_searches_nor_writes(visitor):
    game = visitor.play_daily()
    Day.objects.update(margins=None)
    link = f"/udfordring/{Attempt.objects.get().token}/"
    for path in (game.get_absolute_url(), link, "/dagens-runde/"):
        with CaptureQueriesContext(connection) as queries:
            response = visitor.get(path)
        assert {query["sql"].split()[0] for query in queries} == {"SELECT"}
        assert (response.status_code, response.wsgi_request.searches.seconds) == (200, [])
    assert "Kræver mod Ida" not in response.text


def test_a_day_is_measured_once(visitor):
    visitor.start_daily(margins=None)
    day, searches = Day.objects.get(), Searches()
    for _ in range(2):
        medals.measure(day.date, searches)
    assert len(searches.seconds) == len(medals.MEASURED)
    shown = played_by("svaer", day.parsed_deal(), day.date)
    assert Day.objects.get().margins["svaer"] == margin_of(shown)


@pytest.mark.parametrize(
    ("margin", "said"), [(14, "14 point foran"), (-37, "37 point efter"), (0, "lige med")]
)
def test_a_margin_is_said_in_words_and_without_a_sign(margin, said):
    assert strip_tags(render_to_string("daily/parts.html#lead", {"margin": margin})).strip() == said
