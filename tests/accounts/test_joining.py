"""Signing in on a device where someone else has played."""

import re

import pytest
from django.apps import apps
from django.contrib import auth
from django.contrib.sessions.models import Session

from games.models import Player
from games.people.middleware import DEVICE_COOKIE
from games.push.models import Subscription
from games.words.notices import Notice
from tests.accounts.helpers import PASSWORD, log_in, log_in_and_join, people_on, sign_up, signed_in
from tests.families.helpers import family_of, joining, result
from tests.forms import USUAL_MATCH
from tests.positions import can_place, find
from tests.saved import Visitor, new_device
from tests.tables.helpers import finished_match
from trekant.accounts.models import User
from trekant.accounts.personal_data import PARTS
from trekant.accounts.sessions import turn_into_devices

pytestmark = pytest.mark.usefixtures("clock", "db")


def test_every_model_that_leads_to_a_player_is_in_the_register():
    def leads_to_a_player(model, seen=()):
        targets = [each.related_model for each in model._meta.fields if each.is_relation]
        onward = (each for each in targets if each not in seen)
        return Player in targets or any(leads_to_a_player(t, (*seen, model)) for t in onward)

    personal = set(filter(leads_to_a_player, apps.get_models(include_auto_created=True)))
    assert personal - {model for each in PARTS for model in each.models} == set()


def test_signing_in_only_asks_and_signing_out_gives_the_guest_back(visitor):
    game = visitor.seated_at(find(can_place))
    sign_up(Visitor())
    assert "Er det også dig" in log_in(visitor).text
    assert not visitor.playing().seats.exists()
    visitor.post("/konto/log-ud/")
    assert (visitor.playing(), 'id="bord"' in visitor.look(game).text) == (visitor.player, True)


def test_two_who_have_sat_at_the_same_table_are_never_joined():
    game, mormor, emma = finished_match()
    sign_up(mormor)
    assert "Er det også dig" not in log_in(emma).text
    assert "kan ikke samles" in emma.post(f"/hvem/saml/{emma.player.pk}/", follow=True).text
    assert [seat.player for seat in game.seats.all()] == [mormor.player, emma.player]


def test_a_guest_who_is_on_another_device_too_is_not_joined(visitor):
    new_device(visitor.player)
    sign_up(Visitor())
    log_in(visitor)
    visitor.post(f"/hvem/saml/{visitor.player.pk}/")
    assert Player.objects.count() == 2


def test_one_who_has_no_name_takes_the_guests():
    sign_up(Visitor())
    log_in_and_join(Visitor().as_guest(name="Mormor"))
    assert Player.objects.get().name == "Mormor"


def test_an_account_for_someone_else_leaves_the_guest_alone(visitor):
    form = {"username": "Bo", "new_password": PASSWORD, "whose": "new"}
    visitor.post("/konto/opret/", form)
    assert visitor.playing() == User.objects.get().player != visitor.player
    assert Player.objects.get(user=None) == visitor.player


def test_a_copy_of_the_guests_cookie_does_not_open_the_account(visitor):
    sign_up(Visitor())
    copy = visitor.twin()
    log_in(visitor)
    assert people_on(copy) == [visitor.player]


def test_a_sign_in_whose_answer_is_lost_loses_no_guest(visitor):
    sign_up(Visitor())
    visitor.twin().post("/konto/log-ind/", {"username": "Åse Ærø", "password": PASSWORD})
    assert (visitor.playing(), signed_in(visitor)) == (visitor.player, False)
    assert "Nu er dine spil samlet" in log_in_and_join(visitor).text


def test_log_ud_works_in_an_older_tab():
    sign_up(Visitor())
    sign_up(Visitor(), "Bo")
    browser = Visitor()

    def form_on(address):
        return dict(re.findall(r'"hidden" name="(\w+)" value="(\w*)"', browser.get(address).text))

    def enter(name):
        form = {**form_on("/konto/log-ind/"), "username": name, "password": PASSWORD}
        browser.post("/konto/log-ind/", form)

    enter("Åse Ærø")
    older = form_on("/konto/")
    enter("Bo")
    assert "ikke blevet logget ud" in browser.send("/konto/log-ud/").text
    page = browser.post("/konto/log-ud/", older, follow=True)
    assert [each.user.display_name for each in page.wsgi_request.people] == ["Bo"]


def with_a_session():
    sign_up(Visitor())
    browser = Visitor()
    user, session = User.objects.get(), browser.session
    session[auth.SESSION_KEY] = user.pk
    session[auth.HASH_SESSION_KEY] = user.get_session_auth_hash()
    session[auth.BACKEND_SESSION_KEY] = "django.contrib.auth.backends.ModelBackend"
    session.save()
    return browser


def test_a_sign_in_from_an_earlier_release_becomes_a_device():
    browser = with_a_session()
    turn_into_devices()
    subscription = Subscription.objects.create(player=Player.objects.get(), endpoint="x")
    browser.cookies["trekant_push"] = str(subscription.pk)
    assert not browser.get("/regler/").cookies
    assert signed_in(browser)
    assert (Subscription.objects.get().device is not None, Session.objects.count()) == (True, 0)

    browser.cookies["sessionid"] = "another site's"
    assert "sessionid" not in browser.get("/mig/").cookies
    assert signed_in(browser)


def test_signing_the_others_out_counts_and_ends_a_sign_in_from_an_earlier_release():
    old = with_a_session()
    turn_into_devices()
    log_in(new := Visitor())
    mine = new.get("/konto/")
    assert "også på 2 andre enheder" in mine.text
    new.press(mine, "Log mine andre enheder ud")
    assert (signed_in(old), signed_in(new)) == (False, True)


def test_a_session_is_kept_while_the_secret_key_is_wrong(settings):
    browser, right = with_a_session(), settings.SECRET_KEY
    for settings.SECRET_KEY in ("another key", right):
        turn_into_devices()
    assert signed_in(browser)


def test_a_session_that_a_new_password_has_ended_stays_ended():
    browser = with_a_session()
    User.objects.update(password="another")
    turn_into_devices()
    assert (signed_in(browser), DEVICE_COOKIE in browser.cookies) == (False, False)
    assert not Session.objects.exists()


def test_another_sites_session_cookie_is_left_alone(client):
    client.cookies["sessionid"] = "abcdefghijklmnop"
    assert "sessionid" not in sign_up(client).cookies
    assert client.cookies["sessionid"].value == "abcdefghijklmnop"


def test_an_account_takes_the_guests_games_only_when_asked_to(visitor):
    Player.objects.update(big_tiles=True, portrait="owl")
    game, page = visitor.seated_at(find(can_place)), visitor.get("/konto/opret/")
    question = visitor.press(page, "Opret konto", username="Bo", new_password=PASSWORD)
    assert not User.objects.get().player.seats.exists()
    assert "gendannelses" in visitor.press(question, "Ja, saml mine spil").text
    joined = User.objects.get().player
    assert (joined.seats.get().game, joined.big_tiles, joined.portrait) == (game, True, "owl")


def test_a_join_keeps_the_guests_invitations():
    family, mormor, emma = family_of("Mormor", "Emma")
    sign_up(phone := joining(family, "Emma H"))
    mormor.post("/sammen/", {**USUAL_MATCH, "with": emma.player.pk})
    log_in_and_join(emma)
    assert "Mormor vil spille med dig" in phone.read("/")


@pytest.mark.parametrize(
    ("limit", "path", "form"),
    [
        ("people.families.MOST_FAMILIES", "/familien/", {"action": "found", "family": "Hansen"}),
        ("tables.setup.MOST_TABLES", "/sammen/", USUAL_MATCH),
        ("pad.store.MOST_PADS", "/pointblok/", {**USUAL_MATCH, "name1": "Åse", "name2": "Bo"}),
    ],
)
def test_a_join_passes_no_limit(monkeypatch, limit, path, form):
    monkeypatch.setattr(f"games.{limit}", 1)
    owner, guest = (Visitor().as_guest(name="Åse") for _ in range(2))
    for each in (owner, guest):
        assert each.post(path, form).status_code == 303
    sign_up(owner)
    assert ("Du kan ikke" in log_in_and_join(guest).text, Player.objects.count()) == (True, 2)


def test_a_join_gives_no_family_two_of_one_name():
    _, _, emma = family_of("Mormor", "Emma")
    sign_up(Visitor().as_guest(name="mormor"))
    assert Notice.NAMESAKE_IN_FAMILY in log_in_and_join(emma).text


def test_a_join_shows_a_family_nothing_from_before_it_knew_the_person(clock, visitor):
    _, mormor, emma = family_of("Mormor", "Emma")
    result(visitor, "2026-06-10", 777)
    sign_up(visitor)
    clock("2026-06-11 12:00")
    result(visitor, "2026-06-11", 555)
    log_in_and_join(emma)
    assert "777" not in mormor.read("/dagens-runde/2026-06-10/")
    assert "Emma +555" in mormor.read("/dagens-runde/")
