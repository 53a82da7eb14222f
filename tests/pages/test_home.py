"""The front page of someone who has been here before. 2026-06-08 is a Monday."""

import pytest

from daily.models import Attempt
from games.models import Game
from games.tables.solo import level_to_beat
from tests.families.helpers import family_of, result
from tests.forms import controls, parsed
from tests.positions import can_go_out, can_place, find, finished, mellem_move
from tests.saved import Visitor

pytestmark = pytest.mark.django_db


def faces(member):
    found = parsed(member.get("/")).select(".faces li")
    return [" ".join(each.get_text(" ").split()) for each in found]


def test_an_unfinished_match_does_not_hide_the_day(visitor, clock):
    game = visitor.seated_at(find(can_place))
    first_day = visitor.get("/")
    assert ('id="bord"' in first_day.text, len(controls(first_day, "Spil dagens runde"))) == (
        True,
        1,
    )
    clock("2026-06-11 08:00")
    home = visitor.get("/")
    assert 'id="bord"' not in home.text
    assert "Godmorgen!" in home.text
    assert "Fortsæt kampen" in parsed(home).find(href=game.get_absolute_url()).get_text()
    dealt = visitor.press(home, "Spil dagens runde")
    assert ('id="bord"' in dealt.text, str(Attempt.objects.get().day)) == (True, "2026-06-11")
    assert controls(visitor.get("/"), "Spil dagens runde færdig")


def test_a_stale_button_leads_to_the_result_and_begins_no_practice(visitor, clock):
    visitor.having_played(finished(target=None))
    stale = visitor.get("/")
    visitor.play_daily()
    assert 'id="bord"' not in visitor.press(stale, "Spil dagens runde").text
    assert Attempt.objects.count() == 1
    assert "Ny runde i morgen" in visitor.read("/")


def test_it_shows_who_has_played_and_tells_the_winner_that_she_won(clock):
    clock("2026-06-08 09:00")
    _, mormor, emma, far = family_of("Mormor", "Emma", "Far")
    result(mormor, "2026-06-08", 20)
    result(emma, "2026-06-08", 10)
    clock("2026-06-15 01:00")
    assert "vandt" not in mormor.read("/")
    clock("2026-06-15 08:00")
    result(far, "2026-06-15", -4)
    result(emma, "2026-06-15", 90, aided=True)
    assert faces(mormor) == ["Far −4 mod Ida", "Emma har spillet", "Mormor har ikke spillet i dag"]
    assert "Tillykke! Du vandt sidste uge." in mormor.read("/")
    assert "Mormor vandt sidste uge og fik 2 point." in emma.read("/")
    assert "Mormor" in parsed(emma.get("/")).select_one("li:has(.crown)").get_text()
    clock("2026-06-22 08:00")
    assert "Far vandt sidste uge" in mormor.read("/")
    clock("2026-06-29 08:00")
    assert "vandt" not in mormor.read("/")


def test_ida_greets_by_name_with_the_running_score(clock):
    visitor = Visitor().as_guest(name="Åse")
    assert "Hej, Åse! Ida siger: Skal vi tage en runde?" in visitor.read("/")
    for carried in ([900, 0], [0, 900], [0, 900]):
        visitor.having_played(finished(carried=carried))
    assert "Jeg fører 2–1" in visitor.read("/")


def test_ny_kamp_is_one_button_with_the_last_choices(visitor):
    chosen = {"opponents": 2, "level": "svaer", "length": "round", "rules": "children"}
    visitor.post("/spil/ny/", chosen)
    first = Game.objects.get()
    visitor.finish_match(first)
    page = visitor.press(visitor.get("/"), "Ny kamp mod Ida og Otto Svær · Børneregler, én runde")
    second = Game.objects.latest("pk")
    assert page.wsgi_request.path == second.get_absolute_url() != first.get_absolute_url()
    assert second.variant == first.variant
    assert [seat.level for seat in second.seat_list] == ["", "svaer", "svaer"]


@pytest.mark.parametrize(("mode", "aim"), [("set", "svaer"), ("practice", "let")])
def test_a_win_in_the_daily_round_beats_mellem(visitor, mode, aim):
    current = find(can_go_out, carried=[900, 0])
    visitor.act(visitor.seated_at(current, mode=mode), mellem_move(current))
    assert level_to_beat(visitor.player) == aim
