"""Nothing here sends a message: endpoints are only validated and stored."""

import pytest
from django.test import Client

from games.models import Player
from games.people.middleware import DEVICE_COOKIE
from games.push.models import Subscription
from games.push.subscriptions import MOST_BROWSERS, service_of
from tests.accounts.helpers import (
    PASSWORD,
    let_expire,
    log_in_and_join,
    prune,
    recovery_code,
    sign_up,
)
from tests.push.mock import Browser
from tests.saved import new_device

pytestmark = pytest.mark.django_db


def offer(name="a"):
    return Browser(f"https://fcm.googleapis.com/fcm/send/{name}").form


def turn_on(client, form):
    assert client.post("/spil/beskeder/til/", form).status_code == 204
    return form["endpoint"]


def endpoint_of(client):
    return client.get("/spil/beskeder/").json()["endpoint"]


def stored():
    return set(Subscription.objects.values_list("endpoint", flat=True))


@pytest.mark.parametrize(
    ("endpoint", "service"),
    [
        ("https://fcm.googleapis.com/fcm/send/a:b-c_d", "Google"),
        ("https://fcm.googleapis.com:443/wp/a", "Google"),
        ("https://jmt17.google.com/fcm/send/a", "Google"),
        ("https://www.google.com/fcm/send/a", None),
        ("https://updates.push.services.mozilla.com/wpush/v2/a", "Mozilla"),
        ("https://web.push.apple.com/a", "Apple"),
        ("https://wns2-par02p.notify.windows.com/w/?token=a%2Bb%3d", "Microsoft"),
        ("http://fcm.googleapis.com/a", None),
        ("https://fcm.googleapis.com:8443/a", None),
        ("https://a.fcm.googleapis.com/a", None),
        ("https://storage.googleapis.com/a", None),
        ("https://notpush.apple.com/a", None),
        ("https://web.push.apple.com.example/a", None),
        ("https://web.push.apple.com@other.example/a", None),
        ("https://name@web.push.apple.com/a", None),
        ("https://other.example\\.push.apple.com/a", None),
        ("https://other.example#.push.apple.com/a", None),
        ("https://other.example/.push.apple.com/a", None),
        ("https://web.push.apple.com/a\n", None),
        ("https://push.example:8443/a", "https://push.example:8443"),
        ("https://push.example:84430/a", None),
        ("https://push.example:8443@other.example/a", None),
        ("", None),
    ],
)
def test_only_known_services_and_the_operators_own_pass(settings, endpoint, service):
    settings.PUSH_ORIGIN = "https://push.example:8443"
    assert service_of(endpoint) == service


@pytest.mark.parametrize(
    ("field", "value", "word"),
    [
        ("endpoint", "https://other.example/a", "beskedtjeneste"),
        ("endpoint", "https://web.push.apple.com/" + "a" * 2000, "beskedtjeneste"),
        ("endpoint", "https://web.push.apple.com/\0", "beskedtjeneste"),
        ("p256dh", "", "nøgler"),
        ("p256dh", "B" + "A" * 86, "nøgler"),  # the right size, but not on the curve
        ("auth", "æ" * 22, "nøgler"),
        ("auth", "A" * 21, "nøgler"),
        ("auth", "A" * 22 + "=" * 9, "nøgler"),
    ],
    ids=range(8),
)
def test_bad_input_is_explained_and_stores_nothing(client, field, value, word):
    response = client.post("/spil/beskeder/til/", {**offer(), field: value})
    assert response.status_code == 400
    assert word in response.json()["error"]
    assert not Player.objects.exists()


def test_it_turns_on_once_and_off_again(visitor):
    form = offer()
    turn_on(visitor, form)
    assert {turn_on(visitor, form)} == stored() == {endpoint_of(visitor)}
    assert {turn_on(visitor, offer("renewed"))} == stored()
    for _ in range(2):
        assert visitor.post("/spil/beskeder/fra/").status_code == 204
    assert (stored(), endpoint_of(visitor)) == (set(), None)


def test_changes_need_the_token_that_the_state_gives():
    client = Client(enforce_csrf_checks=True)
    token = client.get("/spil/beskeder/").json()["csrf"]
    for path in ("/spil/beskeder/til/", "/spil/beskeder/fra/"):
        assert client.post(path, offer()).status_code == 403
        assert client.post(path, offer(), headers={"X-CSRFToken": token}).status_code == 204


def test_a_browser_belongs_to_whoever_registered_it_last(visitor, stranger):
    form = offer()
    turn_on(visitor, form)
    turn_on(stranger, form)
    assert Subscription.objects.get().player == stranger.player
    assert endpoint_of(visitor) is None


def test_one_browser_too_many_replaces_the_oldest(visitor):
    endpoints = []
    for number in range(MOST_BROWSERS + 1):
        visitor.cookies[DEVICE_COOKIE] = new_device(visitor.player)
        endpoints.append(turn_on(visitor, offer(number)))
    assert stored() == set(endpoints[1:])


@pytest.fixture
def two_devices(visitor, stranger):
    turn_on(visitor, offer("phone"))
    sign_up(visitor)
    turn_on(stranger, offer("tablet"))
    log_in_and_join(stranger)
    return visitor, stranger


def test_it_follows_guests_into_an_account_and_its_export(two_devices):
    exported = two_devices[0].get("/konto/data/").json()["push_subscriptions"]
    assert [each["endpoint"] for each in exported] == [*map(endpoint_of, two_devices)]
    assert len(exported) == 2


def test_logging_out_forgets_that_browser_only(two_devices):
    phone, tablet = two_devices
    phone.post("/konto/log-ud/")
    assert stored() == {endpoint_of(tablet)}


def test_a_new_password_forgets_the_browsers_that_it_signs_out(two_devices):
    phone, _ = two_devices
    phone.post("/konto/adgangskode/", {"password": PASSWORD, "new_password": "en helt ny kode"})
    assert stored() == {endpoint_of(phone)}


def test_recovering_another_account_keeps_those_of_the_one_that_is_here(two_devices, client):
    phone, _ = two_devices
    code = recovery_code(sign_up(client, "Otto"))
    form = {"username": "Otto", "recovery_code": code, "new_password": "en helt ny kode"}
    before = stored()
    phone.post("/konto/gendan/", form, follow=True)
    assert (stored(), endpoint_of(phone)) == (before, None)


def test_people_who_share_a_device_each_have_their_own_switch(visitor):
    turn_on(visitor, offer("first"))
    emma = visitor.add_person("Emma")
    assert endpoint_of(visitor) is None
    renewed = turn_on(visitor, offer("renewed"))
    assert (stored(), Subscription.objects.count()) == ({renewed}, 2)
    visitor.post(f"/hvem/fjern/{emma.pk}/", {"erase": ""})
    assert endpoint_of(visitor) == renewed


def test_erasing_and_pruning_forget_it(visitor, stranger):
    turn_on(visitor, offer("erased"))
    pruned = turn_on(stranger, offer("pruned"))
    visitor.post("/konto/slet/")
    assert stored() == {pruned}
    let_expire(stranger.player)
    prune()
    assert stored() == set()
