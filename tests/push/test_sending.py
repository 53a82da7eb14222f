from datetime import timedelta
from email.utils import format_datetime

import pytest
import time_machine
from django.utils import timezone

from games.push import delivery, subscriptions
from games.push.models import Parcel, Subscription
from games.push.outbox import AT_ONCE, Message, Sender, notify, recall, sender
from tests.push.mock import PushService, wait_until_sent
from tests.saved import new_guest

TURN = Message("Det er din tur", "<b>Åse</b> & 🦊 har lagt en brik.", "/spil/7/", "table-7")


def subscribed(service, player=None):
    browser = service.new_browser()
    browser.player = player or new_guest()[0]
    Subscription.objects.create(player=browser.player, **browser.form)
    return browser


def send(browser):
    notify(browser.player.pk, TURN)
    wait_until_sent()


def test_each_of_the_players_browsers_can_read_it_and_nobody_else_gets_it(push_service, client):
    phone, bystander = subscribed(push_service), subscribed(push_service)
    tablet = subscribed(push_service, phone.player)
    send(phone)
    for browser in (phone, tablet):
        push = browser.next_push()
        assert push.message == {**TURN._asdict(), "to": phone.player.pk}
        assert push.signed_by == client.get("/spil/beskeder/").json()["key"]
        assert 86000 < int(push.headers["ttl"]) <= 86400
    assert bystander.inbox.empty()


@pytest.mark.parametrize(("status", "left"), [(404, 0), (410, 0), (403, 1), (429, 1), (503, 1)])
def test_only_a_dead_subscription_is_forgotten(push_service, status, left, caplog):
    browser = subscribed(push_service)
    browser.status = status
    send(browser)
    assert Subscription.objects.count() == left
    assert (f"refused a push message: {status}" in caplog.text) == bool(left)


def test_a_services_reason_is_logged_on_one_line_without_the_endpoint(push_service, caplog):
    browser = subscribed(push_service)
    browser.status, browser.answer_headers = 403, {"X-WNS-Error-Description": "Token expired"}
    browser.answer = f'{{"reason": "BadJwtToken",\n"at": "{browser.endpoint}"}}' + " and so" * 999
    send(browser)
    [line] = caplog.messages
    assert '403 Token expired {"reason": "BadJwtToken", "at"' in line
    assert browser.endpoint[-20:] not in line
    assert len(line) < 400


def test_a_redirect_is_not_followed(push_service):
    browser, elsewhere = subscribed(push_service), push_service.new_browser()
    browser.status, browser.answer_headers = 307, {"Location": elsewhere.endpoint}
    send(browser)
    assert browser.next_push()
    assert elsewhere.inbox.empty()


def test_a_stored_endpoint_is_checked_again_at_sending(push_service, settings):
    browser = subscribed(push_service)
    settings.PUSH_ORIGIN = ""
    send(browser)
    assert browser.inbox.empty()


def test_a_stalled_service_is_given_up_and_its_endpoint_is_not_logged(
    push_service, monkeypatch, caplog
):
    monkeypatch.setattr(delivery, "TIMEOUT", 0.05)
    browser = subscribed(push_service)
    push_service.answering.clear()
    send(browser)
    assert "did not take a push message" in caplog.text
    assert "/push/" not in caplog.text
    assert Subscription.objects.exists()


def test_a_stalled_service_holds_up_neither_the_caller_nor_another_service(push_service, settings):
    push_service.answering.clear()
    for _ in range(AT_ONCE):
        stuck = subscribed(push_service)
        notify(stuck.player.pk, TURN)
        stuck.next_push()
    with PushService() as healthy:
        settings.PUSH_ORIGIN = healthy.origin
        other = subscribed(healthy)
        notify(other.player.pk, TURN)
        assert other.next_push().message["title"] == TURN.title


def test_a_failure_reaches_neither_the_caller_nor_the_next_message(push_service):
    broken, sound = subscribed(push_service), subscribed(push_service)
    Subscription.objects.filter(player=broken.player).update(p256dh="damaged")
    for _ in range(AT_ONCE):
        send(broken)
    send(sound)
    assert (sound.inbox.qsize(), Parcel.objects.count()) == (1, 0)


def test_a_message_that_comes_while_the_last_is_being_sent_follows_it(push_service):
    browser = subscribed(push_service)
    push_service.answering.clear()
    notify(browser.player.pk, TURN)
    browser.next_push()
    notify(browser.player.pk, TURN._replace(title="Runden er slut"))
    push_service.answering.set()
    assert browser.next_push().message["title"] == "Runden er slut"


def refused(service, status=503, **headers):
    browser = subscribed(service)
    browser.status, browser.answer_headers = status, headers
    send(browser)
    browser.next_push()
    browser.status = 201
    return browser


def after(seconds, by=sender):
    with time_machine.travel(timezone.now() + timedelta(seconds=seconds)):
        by.loop.wake()
        wait_until_sent(by)


@pytest.mark.parametrize("status", [406, 429, 503])
@pytest.mark.parametrize("as_date", [False, True])
def test_a_busy_service_gets_the_message_again_when_it_asks(push_service, status, as_date):
    when = format_datetime(timezone.now() + timedelta(seconds=600), True) if as_date else "600"
    browser = refused(push_service, status, **{"Retry-After": when})
    after(500)
    assert browser.inbox.empty()
    after(700)
    assert (browser.inbox.qsize(), Parcel.objects.count()) == (1, 0)


def test_a_waiting_message_is_sent_by_the_next_process(push_service):
    browser = refused(push_service)
    after(60, by=Sender())
    assert browser.next_push().message["title"] == TURN.title


@pytest.mark.parametrize("ending", ["moved", "signed out", "a day"])
def test_a_waiting_message_is_dropped_when_it_is_no_longer_wanted(push_service, ending):
    browser = refused(push_service)
    if ending == "moved":
        recall(browser.player.pk, TURN.tag)
    elif ending == "signed out":
        browser.player.subscriptions.all().delete()
    after(90_000 if ending == "a day" else 60)
    assert (browser.inbox.qsize(), Parcel.objects.count()) == (0, 0)


def test_one_token_serves_many_messages(push_service):
    browser = subscribed(push_service)
    send(browser)
    send(browser)
    first, second = (browser.next_push().headers["authorization"] for _ in range(2))
    assert first == second


def test_the_key_depends_on_the_secret_key_alone(settings, tmp_path):
    first = subscriptions.public_key()
    settings.DATA_DIR = tmp_path
    assert subscriptions.public_key() == first
    settings.SECRET_KEY += "x"
    assert subscriptions.public_key() != first


@pytest.mark.parametrize(
    ("base_url", "subject"),
    [
        ("https://trekant.example.dk:8443", "https://trekant.example.dk"),
        ("", "mailto:trekantdomino@example.com"),
        ("https://localhost", "mailto:trekantdomino@example.com"),
        ("https://spil.local", "mailto:trekantdomino@example.com"),
        ("http://127.0.0.1:8000", "mailto:trekantdomino@example.com"),
    ],
)
def test_the_subject_is_never_a_private_name(push_service, settings, base_url, subject):
    settings.BASE_URL = base_url
    browser = subscribed(push_service)
    send(browser)
    assert browser.next_push().claims["sub"] == subject
