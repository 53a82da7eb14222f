"""A seat that has been dealt to is its person's, and is played only where that person is."""

import pytest

from games.models import Game
from games.tables.listing import Urgency, listed_tables
from games.words.notices import Notice
from tests.accounts.helpers import move
from tests.forms import USUAL_MATCH, controls
from tests.positions import can_place, find, mellem_move
from tests.push.mock import wait_until_sent
from tests.saved import Visitor, stored_state, text_of
from tests.tables.helpers import by_link, finished_match, game_at, hand_in, matches_of, play_round

pytestmark = pytest.mark.usefixtures("clock", "db")


@pytest.fixture
def replaced(clock):
    game, mormor, emma = by_link(find(can_place), token="the-link")
    mormor.post("/mig/", {"name": "Mormor"})
    clock("2026-06-14 12:00")
    emma.act(game, "replace:0")
    return game, mormor, emma


def test_nobody_else_gets_a_seat_once_tiles_are_dealt(replaced):
    game, _, emma = replaced
    before = stored_state(game)
    assert Notice.MALFORMED in emma.act(game, "offer:0:on").text
    assert Notice.TABLE_FULL in Visitor().post("/invitation/the-link/", {"name": "Bo"}).text
    emma.add_person("Bo")
    for path in ("/invitation/the-link/", f"/spil/{game.pk}/invitation/"):
        assert not hand_in(emma.post(path, follow=True))
    assert stored_state(game) == before


@pytest.mark.parametrize("way", ["/spil/{}/", "/invitation/the-link/"])
def test_one_who_was_replaced_is_told_so_and_can_sit_down_again(replaced, way):
    game, mormor, _ = replaced
    for path in ("/spil/", "/statistik/spil/"):
        page = mormor.read(path)
        assert ("En computer overtog din plads" in page, "forlod" in page) == (True, False)
    page = mormor.get(way.format(game.pk), follow=True)
    assert "De andre havde ventet længe" in text_of(page)
    assert hand_in(mormor.press(page, "Sæt dig ved bordet"))
    game.refresh_from_db()
    assert (game.seat_list[0].player, game.seat_list[0].name) == (mormor.player, "Mormor")
    assert matches_of(mormor.player).abandoned == 0


def test_earlier_wins_wait_for_the_person_and_are_not_the_stand_ins(replaced):
    game, mormor, emma = replaced
    game.seats.update(earlier_wins=1)
    assert "Sejre: 0–1" in emma.read(game.get_absolute_url())
    mormor.press(mormor.get(game.get_absolute_url(), follow=True), "Sæt dig ved bordet")
    assert "Sejre: 1–1" in emma.read(game.get_absolute_url())


def test_a_seat_that_can_be_taken_back_is_listed_above_ended_tables(replaced):
    _, mormor, _ = replaced
    [table] = listed_tables(mormor.player, [])
    assert table.urgency is Urgency.UNDER_WAY


def test_after_the_match_they_are_still_told_what_happened(replaced):
    game, mormor, emma = replaced
    emma.act(game, "leave")
    assert Notice.NO_WAY_BACK in mormor.get(game.get_absolute_url(), follow=True).text


@pytest.fixture
def split():
    """A tablet's table, after Mor has gone to her own phone and signed the tablet out."""

    def make(**form):
        tablet, phone = Visitor().as_guest(name="Mor"), Visitor()
        move(tablet, phone)
        tablet.add_person("Emma")
        form = {**USUAL_MATCH, "length": "round", "here": "on", "with": tablet.player.pk, **form}
        game = game_at(tablet.post("/sammen/", form))
        phone.post("/mig/andre-enheder/")
        return game, tablet, phone

    return make


@pytest.mark.parametrize("form", [{}, {"open_hands": "on"}])
def test_each_device_holds_only_its_own_peoples_seats(split, form):
    game, *devices = split(**form)
    hands = [
        {tuple(hand_in(each.look(game, version=game.version, hand=seat))) for seat in (0, 1)}
        for each in devices
    ]
    assert [len(each) for each in hands] == [1, 1]
    assert hands[0] != hands[1]
    waiting = devices[1 - game.turn]
    assert "others-hands" not in waiting.look(game).text
    assert Notice.NOT_YOUR_TURN in waiting.act(game, mellem_move(game.current_round())).text


def test_the_old_tablet_neither_seats_the_person_again_nor_opens_their_review(split):
    game, tablet, phone = split()
    play_round(game, [tablet, phone])
    assert not controls(tablet.look(game), "Omkamp")
    assert Notice.NOT_ALL_HERE in tablet.act(game, "rematch").text
    assert Game.objects.count() == 1
    review = f"/spil/{game.pk}/gennemgang/1/1/"
    assert [each.get(review).status_code for each in (tablet, phone)] == [404, 200]


def test_each_device_is_told_whose_turn_it_is_and_leaves_the_result_by_itself(split):
    game, *devices = split(length="400")
    assert "Det er din tur" in devices[game.turn].read("/spil/")
    assert "Venter på" in devices[1 - game.turn].read("/spil/")
    play_round(game, devices)
    devices[0].act(game, "next")
    assert controls(devices[1].look(game), "Næste runde")


def test_a_device_gets_a_message_when_the_turn_comes_from_the_other(push_service, split):
    game, *devices = split()
    browsers = [push_service.subscribe(each) for each in devices]
    mover = game.turn
    while game.turn == mover:
        devices[mover].act(game, mellem_move(game.current_round()))
    assert browsers[1 - mover].next_push().message["title"] == "Det er din tur"
    wait_until_sent()
    assert browsers[mover].inbox.empty()


def test_a_no_to_a_rematch_is_sent_to_the_one_who_asked(push_service):
    game, mormor, emma = finished_match()
    mormor.act(game, "rematch")
    browser = push_service.subscribe(mormor)
    emma.act(game, "decline")
    message = browser.next_push().message
    assert message["title"] == "Emma sagde nej tak til omkamp"
    assert Notice.REMATCH_DECLINED in mormor.get(message["url"], follow=True).text


def test_one_who_is_replaced_in_a_rematch_that_they_never_saw_has_given_nothing_up(clock):
    game, mormor, emma = finished_match()
    mormor.act(game, "rematch")
    again = game.rematch
    while again.turn == 0:
        mormor.act(again, mellem_move(again.current_round()))
    clock("2026-06-14 12:00")
    mormor.act(again, "replace:1")
    assert matches_of(emma.player).abandoned == 0
    assert controls(emma.get(again.get_absolute_url(), follow=True), "Sæt dig ved bordet")
