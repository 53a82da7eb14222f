"""Signing in on a device where someone else has played."""

import re

import pytest
from django.apps import apps
from django.contrib import auth
from django.contrib.sessions.models import Session

from games.models import Player, Subscription
from games.people.visitors import DEVICE_COOKIE
from tests.accounts import PASSWORD, log_in, log_in_and_join, sign_up, signed_in
from tests.family import finished_match
from tests.positions import can_place, find
from tests.saved import Visitor, new_device
from trekant.accounts.history import REGISTER
from trekant.accounts.models import User

pytestmark = pytest.mark.usefixtures("clock", "db")


def test_every_model_that_leads_to_a_player_is_in_the_register():
    def leads_to_a_player(model, seen=()):
        targets = [each.related_model for each in model._meta.fields if each.is_relation]
        onward = (each for each in targets if each not in seen)
        return Player in targets or any(leads_to_a_player(t, (*seen, model)) for t in onward)

    personal = set(filter(leads_to_a_player, apps.get_models(include_auto_created=True)))
    assert personal - {model for each in REGISTER for model in each.models} == set()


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
    assert copy.playing() is None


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
    assert "ikke blevet logget ud" in browser.post("/konto/log-ud/").text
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
    subscription = Subscription.objects.create(player=Player.objects.get(), endpoint="x")
    browser.cookies["trekant_push"] = str(subscription.pk)
    assert not browser.get("/regler/").cookies
    assert signed_in(browser)
    assert (browser.cookies["sessionid"].value, bool(Subscription.objects.get().device)) == (
        "",
        True,
    )

    browser.cookies["sessionid"] = "another site's"
    assert "sessionid" not in browser.get("/mig/").cookies
    assert signed_in(browser)


def test_a_session_that_a_new_password_has_ended_stays_ended():
    browser = with_a_session()
    User.objects.update(password="another")
    assert (signed_in(browser), DEVICE_COOKIE in browser.cookies) == (False, False)
    assert not Session.objects.exists()


def test_another_sites_session_cookie_is_left_alone(client):
    client.cookies["sessionid"] = "abcdefghijklmnop"
    assert "sessionid" not in sign_up(client).cookies
    assert client.cookies["sessionid"].value == "abcdefghijklmnop"
