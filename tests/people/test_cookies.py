"""A browser keeps its people, whatever becomes of its requests and of the database."""

import pytest
from django.db import transaction

from games.models import Device, Player
from games.people.middleware import DEVICE_COOKIE, FORMS_COOKIE, SIGN_IN_COOKIES
from games.people.players import KEPT_FOR
from tests.accounts.helpers import PASSWORD, log_in, move, people_on, sign_up, signed_in
from tests.forms import USUAL_MATCH
from tests.positions import can_place, find, mellem_move
from tests.saved import Visitor

pytestmark = pytest.mark.usefixtures("clock", "db")

START = {**USUAL_MATCH, "opponents": 1, "level": "let"}


def by_move(browser):
    move(Visitor().as_guest(name="Mormor"), browser)


def by_sign_up(browser):
    browser.post("/konto/opret/", {"username": "Bo", "new_password": PASSWORD, "whose": "new"})


def by_sign_in(browser):
    sign_up(Visitor())
    log_in(browser)


arrivals = pytest.mark.parametrize("arrive", [by_move, by_sign_up, by_sign_in])


@arrivals
def test_an_answer_that_comes_after_an_arrival_loses_nobody(visitor, arrive):
    slow_tab = visitor.twin()
    late = [slow_tab.act(visitor.seated_at(find(can_place)), "tip", htmx=False), slow_tab.get("/")]
    arrive(visitor)
    for answer in late:
        visitor.cookies.update(answer.cookies)
    assert len(people_on(visitor)) == 2


@arrivals
def test_an_arrival_in_one_copy_of_the_cookies_leaves_the_other_its_people(visitor, arrive):
    sign_up(visitor, "Far")
    emma = visitor.add_person("Emma")
    home_screen = visitor.twin()
    arrive(visitor)
    assert people_on(home_screen)[:2] == [visitor.player, emma]


@arrivals
def test_last_nights_backup_knows_a_device_where_someone_has_arrived_since(visitor, arrive):
    backup = transaction.savepoint()
    arrive(visitor)
    visitor.get("/")
    transaction.savepoint_rollback(backup)
    assert people_on(visitor) == [visitor.player]


def test_playing_on_an_empty_site_costs_nobody_their_place_after_the_restore(visitor):
    sign_up(visitor)
    emma, backup = visitor.add_person("Emma"), transaction.savepoint()
    Device.objects.all().delete()
    visitor.press(visitor.get("/"), "Spil")
    visitor.post("/konto/slet/", follow=True)
    transaction.savepoint_rollback(backup)
    assert people_on(visitor) == [visitor.player, emma]


@pytest.mark.parametrize("enter", ["sign-in", "sign-up", "move code"])
def test_a_planted_cookie_gains_no_account(enter):
    victim, planter = Visitor(), Visitor()
    victim.cookies[DEVICE_COOKIE] = planter.cookies[DEVICE_COOKIE] = "planted"
    victim.post("/spil/ny/", START)
    if enter == "sign-up":
        sign_up(victim)
    else:
        sign_up(elsewhere := Visitor())
        log_in(victim) if enter == "sign-in" else move(elsewhere, victim)
    assert signed_in(victim)
    assert not any(each.user_id for each in people_on(planter))


@pytest.mark.parametrize("path", ["/konto/adgangskode/", "/mig/andre-enheder/"])
def test_ending_the_other_sign_ins_ends_a_copys_too_and_survives_a_restore(visitor, path):
    sign_up(visitor)
    copy, backup = visitor.twin(), transaction.savepoint()
    visitor.post(path, {"password": PASSWORD, "new_password": "en helt ny kode"}, follow=True)
    assert (signed_in(visitor), signed_in(copy)) == (True, False)
    transaction.savepoint_rollback(backup)
    assert signed_in(visitor)


def test_two_tabs_that_both_play_first_come_to_the_same_person(client):
    tabs = [client.twin(), client.twin()]
    tabs[0].post("/spil/ny/", START)
    tabs[1].post("/dagens-runde/spil/")
    assert people_on(tabs[0]) == people_on(tabs[1]) == [Player.objects.get()]


def test_reading_starts_the_life_of_each_cookie_anew(visitor):
    sign_up(visitor)
    lives = {name: each["max-age"] for name, each in visitor.get("/statistik/").cookies.items()}
    [sign_in] = [name for name in lives if name.startswith(SIGN_IN_COOKIES)]
    assert lives[DEVICE_COOKIE] == lives[sign_in] == KEPT_FOR.total_seconds()


def test_a_neighbours_csrftoken_cookie_spoils_no_move(visitor):
    game = visitor.seated_at(current := find(can_place))
    page = visitor.hidden_fields()
    visitor.cookies["csrftoken"] = "n" * 32
    visitor.act(game, mellem_move(current), **page)
    assert game.version == 1


@pytest.mark.parametrize("is_known", [True, False])
def test_a_nul_in_a_query_or_a_cookie_is_no_error(visitor, is_known):
    browser = visitor if is_known else Visitor()
    for name in ("sessionid", "trekant_push", FORMS_COOKIE, f"{SIGN_IN_COOKIES}1"):
        browser.cookies[name] = "a\0b" * 4
    fields = ("udfordring", "familie", "next", "besked", "side", "traek", "serie")
    for path in ("/", "/familien/", "/dagens-runde/", "/statistik/spil/", "/hvem/", "/flyt/"):
        for field in fields:
            assert browser.get(path, {field: "a\0b"}, follow=True).status_code == 200


def test_sound_follows_the_person(visitor):
    game, phone = visitor.seated_at(find(can_place)), Visitor()
    assert 'class="screen sound' in visitor.act(game, "sound:on").text
    move(visitor, phone)
    assert 'class="screen sound' in phone.look(game).text
    assert not visitor.add_person("Emma").sound
