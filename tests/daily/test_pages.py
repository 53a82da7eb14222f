import re
from datetime import date

import pytest

from daily.models import MarginCount
from daily.results import Comparison
from games.display.charts import margin_bins
from games.models import Game, Player
from tests.daily.helpers import deal_day
from tests.forms import parsed
from tests.positions import mellem_move
from tests.saved import Visitor, own_seat

pytestmark = [pytest.mark.usefixtures("clock"), pytest.mark.django_db]


@pytest.mark.parametrize("day", ["2026-06-11", "2025-12-31", "2026-02-30", "0000-00-00", "i-dag"])
def test_a_future_or_impossible_day_is_a_danish_404(client, day):
    for response in (
        client.get(f"/dagens-runde/{day}/"),
        client.post(f"/dagens-runde/{day}/spil/"),
    ):
        assert response.status_code == 404
        assert "Siden findes ikke" in response.text
    assert not Player.objects.exists()


def test_the_first_result_of_the_day_invents_nobody(visitor):
    game = visitor.play_daily()
    page = visitor.read("/dagens-runde/")
    assert "af de andre" not in page
    assert f"Du fik {own_seat(game).score} point".replace("-", "−") in page
    assert "1 dag " in page
    assert "Ny runde om 12 t. 0 min." in page


def test_few_results_are_not_compared(visitor, stranger):
    visitor.play_daily()
    stranger.play_daily()
    page = visitor.read("/dagens-runde/")
    assert "Se tallene" not in page
    assert "slog Ida" not in page


def test_an_earlier_days_result_leads_to_todays_round_until_that_is_played(visitor, clock):
    game = visitor.start_daily()
    clock("2026-06-11 00:30")
    visitor.finish_round(game)
    page = visitor.read("/dagens-runde/2026-06-10/")
    assert "Dagens runde venter på dig" in page
    assert "Ny runde om" not in page
    visitor.play_daily()
    assert "Ny runde om 23 t. 30 min." in visitor.read("/dagens-runde/2026-06-10/")


def test_an_archived_round_promises_no_streak(visitor):
    page = visitor.get("/dagens-runde/2026-06-03/").text
    assert 'class="week"' not in page
    visitor.play_daily("2026-06-03")
    assert "i træk" not in page + visitor.read("/dagens-runde/2026-06-03/")


def test_the_last_move_leads_straight_to_the_result_with_or_without_scripts(visitor, stranger):
    day = "/dagens-runde/2026-06-10/"
    game = visitor.start_daily()
    stale = game.version
    for swap in (visitor.finish_round(game), visitor.look(game, version=stale, if_changed=1)):
        assert parsed(swap).select_one("#onward")["href"] == day
        assert parsed(swap).select("#bord .pieces")
    assert "Se regnskabet" in visitor.read(game.get_absolute_url())
    assert "onward" not in visitor.finish_round(visitor.start_daily()).text  # It is practice.

    game = stranger.start_daily()
    while not (current := game.current_round()).end:
        answer = stranger.act(game, mellem_move(current), htmx=False)
    assert answer.url == day


def test_the_result_page_places_the_player_among_the_others(visitor, clock):
    game = visitor.play_daily()
    for margin, count in [(-900, 73), (900, 27)]:
        MarginCount.objects.create(day=own_seat(game).attempt.day, margin=margin, count=count)
    assert "bedre end 73 %" in visitor.read("/dagens-runde/")
    assert "27 % af de 100 andre slog Ida" in visitor.read("/dagens-runde/")
    assert ">Dig</text>" in visitor.get("/dagens-runde/").text
    clock("2026-06-11 12:00")
    assert "% af de 101 spillere slog Ida" in Visitor().read("/dagens-runde/2026-06-10/")


def test_equal_results_are_not_beaten_and_a_draw_is_no_win():
    comparison = Comparison({0: 10, -5: 10, 1: 0}, own_margin=0)
    assert (comparison.percent_beaten, comparison.percent_won) == (50, 0)


def test_the_histogram_keeps_every_result_and_splits_wins_from_the_rest():
    bins = margin_bins({-999: 1, 0: 2, 1: 3, 30: 4, 31: 5, 999: 6}, marked=0)
    assert [tuple(each) for each in bins if each.results] == [
        ("−180 eller mindre", 1, False, False),
        ("−29 til 0", 2, False, True),
        ("+1 til +30", 7, True, False),
        ("+31 til +60", 5, True, False),
        ("+181 eller mere", 6, True, False),
    ]


def test_an_unfinished_practice_round_leaves_the_result_in_sight_and_can_be_dropped(visitor):
    visitor.play_daily()
    assert 'id="bord"' in visitor.press(visitor.get("/dagens-runde/"), "Spil igen som øvelse").text
    page = visitor.get("/dagens-runde/").text
    assert 'id="bord"' not in page
    assert "Fortsæt øvelsen" in page
    for _ in range(2):
        page = visitor.post("/dagens-runde/2026-06-10/drop/", follow=True).text
        assert "Spil igen som øvelse" in page
    assert sorted(Game.objects.values_list("status", flat=True)) == ["abandoned", "finished"]


def test_statistik_gives_an_archived_round_its_own_day_and_marks_aided_records(visitor):
    visitor.play_daily("2026-06-03")
    assert "Dagens runde 3. juni" in visitor.read("/statistik/")
    assert "med hjælp" not in visitor.read("/mig/")
    visitor.player.seats.update(aided=True)
    assert re.search(r"Bedste træk\d+ med hjælp", visitor.read("/mig/"))


@pytest.mark.parametrize(
    ("month", "status"), [("2026-01", 200), ("2025-12", 404), ("2026-07", 404), ("2026-13", 404)]
)
def test_the_archive_runs_from_the_start_to_today(client, month, status):
    assert client.get(f"/statistik/arkiv/{month}/").status_code == status


def test_a_start_in_the_future_leaves_the_front_page_whole(client, settings):
    settings.DAILY_START = date(2027, 1, 1)
    assert "Dagens runde nr." not in client.get("/").text
    assert client.get("/dagens-runde/").status_code == 404
    assert client.get("/statistik/arkiv/").status_code == 200


def test_a_damaged_result_leaves_the_days_page_open(visitor):
    deal_day()
    game = visitor.play_daily()
    Game.objects.filter(pk=game.pk).update(moves="garbage")
    page = visitor.read("/dagens-runde/")
    assert "kan desværre ikke åbnes" in page
    assert "Du vandt med" in page
