import re

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from daily.editor import margin_of
from daily.models import Attempt, Day, MarginCount
from games.people import limits
from tests.daily.helpers import deal_day, known_round, parting_at, shared_text
from tests.forms import parsed
from tests.positions import mellem_move

pytestmark = [pytest.mark.usefixtures("clock"), pytest.mark.django_db]


def medal_shown(visitor):
    return "".join(re.findall("fik (bronze|sølv|guld)!", visitor.read("/dagens-runde/")))


@pytest.mark.parametrize(
    ("gaps", "medal"), [((1, 2), "bronze"), ((0, 1), "sølv"), ((-9, 0), "guld")]
)
def test_a_win_is_bronze_and_a_target_that_is_reached_is_more(visitor, gaps, medal):
    silver, gold = (margin_of(known_round()) + gap for gap in gaps)
    deal_day(silver=silver, gold=gold)
    visitor.play_daily()
    assert medal_shown(visitor) == medal
    assert f"og fik {medal}." in shared_text(visitor.get("/dagens-runde/"))


def test_a_loss_has_no_medal(visitor):
    margin = deal_day(won=False)
    visitor.play_daily()
    assert f"Ida vandt med {-margin}" in visitor.read("/dagens-runde/")
    assert (Attempt.objects.get().medal, medal_shown(visitor)) == ("", "")


def test_help_and_practice_have_neither_track_nor_medal(visitor):
    deal_day()
    visitor.act(game := visitor.start_daily(), "tip")
    assert "medal-track" not in visitor.look(game).text
    visitor.finish_round(game)
    assert "medal-track" not in visitor.get("/dagens-runde/").text
    game = visitor.start_daily()
    assert "medal-track" not in visitor.look(game).text
    visitor.finish_round(game)
    assert list(Attempt.objects.values_list("medal", flat=True)) == ["", ""]


def test_the_track_follows_the_lead_while_one_plays(visitor):
    deal_day(silver=20, gold=50)
    game, leads = visitor.start_daily(), set()
    while not (current := game.current_round()).end:
        track, lead = parsed(visitor.look(game)).select_one(".medal-track"), margin_of(current)
        assert track.get_text() == "+1+20+50"
        filled = [int(each["value"]) for each in track.select("progress")]
        assert sum(filled) == min(max(lead, -19), 50) + 19
        assert [each["max"] for each in track.select("progress")] == ["20", "19", "30"]
        leads.add(lead)
        visitor.act(game, mellem_move(current))
    assert min(leads) < 20 < max(leads)


def test_a_round_from_before_the_targets_gets_them_even_when_the_searches_are_used_up(visitor, rf):
    deal_day()
    game = visitor.start_daily()
    Day.objects.update(silver=None, gold=None)
    assert "medal-track" not in visitor.look(game).text
    limits.SEARCHES.charge(rf.get("/"), limits.SEARCHES.most)
    assert visitor.finish_round(game).status_code == 200
    assert (bool(medal_shown(visitor)), MarginCount.objects.get().count) == (True, 1)


def test_a_medal_from_an_earlier_release_stays_and_showing_it_neither_searches_nor_writes(visitor):
    deal_day(won=False)
    game = visitor.play_daily()
    Attempt.objects.update(medal="silver")
    assert "medal-track" not in visitor.get("/dagens-runde/").text
    Day.objects.update(silver=None, gold=None)
    link = f"/udfordring/{Attempt.objects.get().token}/"
    for path in (game.get_absolute_url(), link, "/dagens-runde/"):
        with CaptureQueriesContext(connection) as queries:
            response = visitor.get(path)
        assert {query["sql"].split()[0] for query in queries} == {"SELECT"}
        assert (response.status_code, response.wsgi_request.searches.seconds) == (200, [])
    assert "Du fik sølv." in response.text


@pytest.mark.parametrize(
    ("sign", "remark"), [(0, ["Lige så godt som"]), (-1, ["Bedre end computeren"]), (1, [])]
)
def test_equalling_or_beating_the_best_known_line_is_remarked_on(visitor, sign, remark):
    own = known_round()
    lines = [own, *(parting_at(own.deal, choice) for choice in range(1, 9))]
    gaps = {margin_of(each) - margin_of(own): each for each in lines}
    line = next(each for gap, each in gaps.items() if (gap > 0) - (gap < 0) == sign)
    deal_day(best_moves=line.spelled())
    visitor.play_daily()
    page = visitor.read("/dagens-runde/")
    assert re.findall("Lige så godt som|Bedre end computeren", page) == remark
    assert "Bedste kendte spil" not in page
