"""Several people on one device."""

import re

import pytest

from games.display.portraits import PORTRAITS
from games.models import Device, Game, Player
from games.people.devices import MOST_PEOPLE
from tests.accounts.helpers import log_in, sign_up, signed_in
from tests.forms import USUAL_MATCH
from tests.positions import can_place, find
from tests.saved import HTMX, Visitor, streaks

pytestmark = pytest.mark.usefixtures("clock")

START = {**USUAL_MATCH, "opponents": 1, "level": "let"}


@pytest.fixture
def tablet(db):
    return Visitor().as_guest(name="Mormor")


def fields_of(page):
    return dict(re.findall(r'type="hidden" name="(player)" value="(\w*)"', page.text))


def test_each_has_their_own_round_streak_and_settings(tablet):
    mormors = tablet.play_daily()
    tablet.post("/mig/indstillinger/", {"action": "big_tiles:on"})
    emma = tablet.add_person("Emma")
    assert (streaks(emma), emma.big_tiles) == ((0, 0), False)
    assert emma.portrait != tablet.player.portrait
    assert tablet.play_daily() != mormors

    tablet.play_as(tablet.player)
    assert tablet.playing().big_tiles
    assert [each.attempts.get().practice for each in Player.objects.all()] == [False, False]


def test_only_someone_on_this_device_can_be_chosen(tablet, stranger):
    for wish in (stranger.player.pk, "", "x", 10**30):
        page = tablet.post("/hvem/", {"person": wish}, follow=True)
        assert "ikke længere på denne enhed" in page.text
        assert tablet.playing() == tablet.player
    for address in ("fjern", "saml"):
        tablet.post(f"/hvem/{address}/{stranger.player.pk}/", {"erase": ""})
    assert stranger.playing() == stranger.player


@pytest.mark.parametrize("onward", ["//elsewhere.example/", "https://elsewhere.example/", "/\n"])
def test_choosing_leads_only_to_our_own_pages(tablet, onward):
    form = {"person": tablet.player.pk}
    assert tablet.post("/hvem/", {**form, "next": onward}).url == "/"
    assert tablet.post("/hvem/", {**form, "next": "/opgaver/"}).url == "/opgaver/"


def test_a_device_has_a_limit_and_no_name_twice(tablet):
    assert "allerede en, der hedder" in tablet.post("/hvem/", {"name": "mormor"}).text
    sign_up(Visitor())
    for number in range(MOST_PEOPLE - 1):
        tablet.add_person(f"Barn {number}")
    assert "ikke plads til flere" in tablet.post("/hvem/", {"name": "Bo"}, follow=True).text
    assert "ikke plads til flere" in log_in(tablet).text
    assert (Player.objects.count(), Device.objects.count()) == (MOST_PEOPLE + 1, 2)


def test_the_first_person_can_be_named_as_the_second_comes(visitor):
    assert f"Spil som {PORTRAITS['fox'].label}" in visitor.read("/hvem/")
    visitor.post("/hvem/", {"name": "<b>Emma", "first": "Mormor"})
    page = visitor.read("/hvem/")
    assert ("Spil som Mormor" in page, "Spil som <b>Emma" in page) == (True, True)


@pytest.mark.parametrize(
    ("page", "action", "form"),
    [
        ("/", "/spil/ny/", START),
        ("/dagens-runde/", "/dagens-runde/spil/", {}),
        ("/mig/", "/mig/", {"name": "Bedste"}),
        ("/konto/", "/mig/flyt/", {}),
        ("/konto/slet/", "/konto/slet/", {}),
    ],
)
def test_a_page_that_was_left_open_never_acts_as_the_next_person(tablet, page, action, form):
    drawn = fields_of(tablet.get(page))
    tablet.add_person("Emma")
    before = list(Player.objects.values())
    assert "Nu er det Emma, der spiller" in tablet.post(action, form | drawn, follow=True).text
    assert (list(Player.objects.values()), Game.objects.count()) == (before, 0)


def test_nor_does_a_script_look_as_the_next_person(tablet):
    game = tablet.seated_at(find(can_place))
    tablet.add_person("Emma")
    look = tablet.get(game.get_absolute_url(), headers={**HTMX, "X-Player": str(tablet.player.pk)})
    assert look["HX-Redirect"] == "/hvem/"


def test_a_newcomers_other_tab_goes_on_working(db):
    drawn = fields_of((browser := Visitor()).get("/dagens-runde/"))
    browser.post("/spil/ny/", START | drawn)
    browser.post("/dagens-runde/spil/", drawn)
    assert Player.objects.get().seats.count() == 2


def test_a_guest_is_taken_off_their_only_device_only_after_a_warning(tablet):
    kept = tablet.seated_at(find(can_place))
    emma = tablet.add_person("Emma")
    tablet.start_daily()
    address = f"/hvem/fjern/{emma.pk}/"
    for page in (tablet.get(address), tablet.post(address)):
        assert "så alle spil bliver slettet" in page.text
    assert Game.objects.count() == 2

    tablet.post(address, {"erase": ""})
    assert (Player.objects.get(), Game.objects.get()) == (tablet.playing(), kept)


def test_an_account_that_is_taken_off_keeps_all_and_needs_its_password(tablet):
    sign_up(member := Visitor())
    game = member.start_daily()
    log_in(tablet)
    tablet.post(f"/hvem/fjern/{member.playing().pk}/", {"erase": ""})
    tablet.play_as(member.playing())
    assert (signed_in(tablet), signed_in(member), Game.objects.get()) == (False, True, game)


def test_deleting_one_person_leaves_the_others_whole_and_back_is_harmless(tablet):
    kept = tablet.seated_at(find(can_place))
    tablet.add_person("Emma")
    link = re.search(r'href="(/konto/slet/[^"]*)"', tablet.get("/konto/").text)[1]
    assert "Alle dine data er slettet" in tablet.post(link, follow=True).text
    assert 'id="bord"' in tablet.look(kept).text
    assert "Ja, slet det hele" not in tablet.get(link, follow=True).text


def test_back_after_deleting_does_not_deny_it(tablet):
    tablet.post("/konto/slet/")
    for address in ("/konto/slet/", f"/konto/slet/?player={tablet.player.pk}"):
        page = tablet.get(address, follow=True)
        assert (page.status_code, re.search("intet er|ikke ændret", page.text)) == (200, None)
