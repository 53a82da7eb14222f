import os
import threading
import time

import pytest
from django.db import connections

from games.models import Subscription
from games.push import Message, delivery, lane, notify, outbox, vapid
from games.push.outbox import wait_until_sent
from tests.push_mock import PushService
from tests.saved import new_guest

TURN = Message("Det er din tur", "<b>Åse</b> & 🦊 har lagt en brik.", "/spil/7/", "table-7")


def subscribed(service, player=None):
    browser = service.new_browser()
    browser.player = player or new_guest()[0]
    Subscription.objects.create(player=browser.player, **browser.form)
    return browser


def send(browser):
    notify([browser.player.pk], TURN)
    wait_until_sent()


def test_each_of_the_players_browsers_can_read_it_and_nobody_else_gets_it(push_service, client):
    phone, bystander = subscribed(push_service), subscribed(push_service)
    tablet = subscribed(push_service, phone.player)
    send(phone)
    for browser in (phone, tablet):
        push = browser.next_push()
        assert push.message == TURN._asdict()
        assert push.signed_by == client.get("/spil/beskeder/").json()["key"]
        assert push.headers["ttl"] == "86400"
    assert bystander.inbox.empty()


@pytest.mark.parametrize(("status", "left"), [(404, 0), (410, 0), (403, 1), (429, 1), (503, 1)])
def test_only_a_dead_subscription_is_forgotten(push_service, status, left, caplog):
    browser = subscribed(push_service)
    browser.status = status
    send(browser)
    assert Subscription.objects.count() == left
    assert (f"refused a push message: {status}" in caplog.text) == bool(left)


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


def test_a_stalled_service_holds_up_neither_the_caller_nor_another_service(
    push_service, monkeypatch, settings, caplog
):
    monkeypatch.setattr(outbox, "_lanes", {})
    addressing = outbox._lane("addressing", 1)
    monkeypatch.setattr(lane, "MOST_WAITING", 2)  # for the services' lanes
    stuck = subscribed(push_service)
    push_service.answering.clear()
    for _ in range(outbox.THREADS_A_SERVICE):
        notify([stuck.player.pk], TURN)
        stuck.next_push()
    for _ in range(3):
        notify([stuck.player.pk], TURN)
    addressing.jobs.join()
    assert caplog.text.count("is dropped") == 1
    with PushService() as healthy:
        settings.PUSH_ORIGIN = healthy.origin
        other = subscribed(healthy)
        notify([other.player.pk], TURN)
        assert other.next_push().message == TURN._asdict()
        push_service.answering.set()
        wait_until_sent()


def test_a_failure_reaches_neither_the_caller_nor_the_next_message(push_service, monkeypatch):
    broken, sound = subscribed(push_service), subscribed(push_service)
    Subscription.objects.filter(player=broken.player).update(p256dh="damaged")
    for _ in range(outbox.THREADS_A_SERVICE):
        send(broken)
    with monkeypatch.context() as patch:
        patch.setattr(outbox, "_lanes", {})
        patch.setattr(threading.Thread, "start", lambda thread: 1 / 0)
        notify([sound.player.pk], TURN)
    send(sound)
    assert sound.inbox.qsize() == 1


def test_an_idle_lane_closes_its_database_connection(transactional_db, monkeypatch):
    monkeypatch.setattr(lane, "IDLE", 0.01)
    used = []

    def query():
        Subscription.objects.exists()
        used.append(connections["default"])

    idle = lane.Lane("a test", 1)
    idle.offer(query)
    idle.jobs.join()
    deadline = time.monotonic() + 10
    while used[0].connection and time.monotonic() < deadline:
        time.sleep(0.01)
    assert used[0].connection is None


def test_a_forked_process_starts_lanes_of_its_own(monkeypatch):
    parents = outbox._lane("addressing", 1)
    with monkeypatch.context() as patch:
        patch.setattr(os, "getpid", lambda: -1)
        assert outbox._lane("addressing", 1) is not parents


def test_the_key_depends_on_the_secret_key_alone(settings, tmp_path):
    first = vapid.public_key()
    settings.DATA_DIR = tmp_path
    assert vapid.public_key() == first
    settings.SECRET_KEY += "x"
    assert vapid.public_key() != first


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
