from unittest.mock import Mock

import pytest
from django.template.loader import render_to_string
from django.utils.html import strip_tags

from daily import yardsticks
from daily.deals import played_by
from daily.models import Day, MarginCount
from games.bots import LEVELS
from games.words.terms import signed

pytestmark = [pytest.mark.usefixtures("clock"), pytest.mark.django_db]

BEST = "/dagens-runde/2026-06-10/bedste-spil/"


@pytest.fixture
def quick_yardsticks():
    """Here the real levels play."""


def test_the_computers_margins_are_shown_after_the_attempt_and_searched_once(visitor, monkeypatch):
    game = visitor.start_daily()
    assert "Rundens medaljer" not in visitor.read("/dagens-runde/")
    visitor.finish_round(game)

    monkeypatch.setattr(yardsticks, "played_by", Mock(side_effect=AssertionError("played again")))
    page, day = visitor.read("/dagens-runde/"), Day.objects.get()
    own, ida = played_by(LEVELS["svaer"].choose, day.parsed_deal(), day.date).scores
    assert f"Sværs resultat+{own - ida}" in page
    assert f"Eksperts resultat{signed(day.margins['ekspert'])}" in page
    assert MarginCount.objects.get().count == 1


@pytest.mark.parametrize(
    ("margin", "said"), [(14, "14 point foran"), (-37, "37 point efter"), (0, "lige med")]
)
def test_a_margin_is_said_in_words_and_without_a_sign(margin, said):
    assert strip_tags(render_to_string("daily/lead.html", {"margin": margin})).strip() == said


def test_the_best_line_waits_until_the_day_has_closed(client, clock):
    clock("2026-06-11 01:59")
    assert BEST not in client.get("/dagens-runde/2026-06-10/").text
    for response in (client.post(BEST), client.get(BEST, {"traek": 1})):
        assert "Kom igen, når den lukker natten til torsdag kl. 2." in response.text
    assert "natten til fredag kl. 2" in client.get(BEST.replace("06-10", "06-11")).text
    assert not Day.objects.exists()
    clock("2026-06-11 02:01")
    assert BEST in client.get("/dagens-runde/2026-06-10/").text


def test_the_best_line_is_behind_a_warning_and_searched_once_but_never_for_a_get(
    client, clock, monkeypatch
):
    clock("2026-06-12 12:00")
    search = Mock(side_effect=yardsticks.best_known)
    monkeypatch.setattr(yardsticks, "best_known", search)
    assert "Her røber vi det hele" in client.get(BEST, {"traek": 3}).text
    assert not Day.objects.exists()

    for _ in range(2):
        page = client.post(BEST, follow=True).text
    assert search.call_count == 1
    assert 'id="bord"' in page
    assert "optimal" not in page
    assert 'id="bord"' not in client.get(BEST).text
