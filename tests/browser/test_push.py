"""The switch and the service worker. The browser's own push service is replaced by the mock."""

import json

import pytest
from django.template.loader import render_to_string
from playwright.sync_api import expect

from games.push.models import Subscription
from games.push.outbox import Message, notify

FAKE_PUSH_MANAGER = """
const { endpoint, ...keys } = %s;
PushManager.prototype.subscribe = async function ({ applicationServerKey }) {
  localStorage.vapid = JSON.stringify([...applicationServerKey]);
  return this.getSubscription();
};
PushManager.prototype.getSubscription = async () => localStorage.vapid ? {
  endpoint,
  options: { applicationServerKey: new Uint8Array(JSON.parse(localStorage.vapid)).buffer },
  toJSON: () => ({ endpoint, keys }),
  unsubscribe: async () => localStorage.removeItem("vapid"),
} : null;
"""
IPHONE = "delete window.PushManager; navigator.standalone = false;"
DENIED = "Notification.requestPermission = async () => 'denied';"


def swap_in_switch(page):
    page.reload()
    page.evaluate("import('/static/push/switch.js').then(() => {})")
    page.evaluate(
        "html => document.querySelector('h1').insertAdjacentHTML('afterend', html)",
        render_to_string("push/switch.html"),
    )
    return page.get_by_role("switch", name="Giv mig besked, når det er min tur")


@pytest.fixture
def device(push_service):
    return push_service.new_browser()


@pytest.fixture
def page(visit, device):
    page = visit(path="/konto/", permissions=["notifications"]).page
    page.add_init_script(FAKE_PUSH_MANAGER % json.dumps(device.form))
    return page


def test_it_turns_on_stays_on_and_turns_off(page, settings):
    switch = swap_in_switch(page)
    switch.dblclick()
    expect(switch).to_be_checked()
    first_key = page.evaluate("localStorage.vapid")

    settings.SECRET_KEY += "changed"
    expect(swap_in_switch(page)).to_be_checked()
    assert page.evaluate("localStorage.vapid") != first_key

    page.context.set_offline(True)
    switch.click()
    expect(page.get_by_text("Det lykkedes ikke")).to_be_visible()
    expect(switch).to_be_checked()
    page.context.set_offline(False)
    switch.click()
    expect(switch).not_to_be_checked()
    assert not Subscription.objects.exists()


@pytest.mark.parametrize(
    ("script", "words"), [(IPHONE, "Føj til hjemmeskærm"), (DENIED, "er blokeret")]
)
def test_it_says_why_it_stays_off(page, script, words):
    page.add_init_script(script)
    switch = swap_in_switch(page)
    switch.click()
    expect(page.get_by_text(words)).to_be_in_viewport()
    expect(switch).not_to_be_checked()


def test_a_message_is_shown_as_text_unless_its_page_is_being_watched(page, device):
    switch = swap_in_switch(page)
    switch.click()
    expect(switch).to_be_checked()
    [worker] = page.context.service_workers
    for path in ("/konto/", "/spil/7/"):
        message = Message("Din tur", "<b>Åse</b> 🦊", path, tag=path)
        notify(Subscription.objects.get().player_id, message)
        worker.evaluate("message => show(message)", device.next_push().message)
    shown = worker.evaluate(
        "async () => (await registration.getNotifications()).map(n => [n.body, n.data.path])"
    )
    assert shown == [["<b>Åse</b> 🦊", "/spil/7/"]]

    Subscription.objects.all().delete()  # as at a sign-out, with a message already on its way
    late = {"title": "Åse: Din tur", "body": "Åse", "url": "/spil/8/", "tag": "late", "to": 1}
    for _ in range(2):
        worker.evaluate("message => show(message)", late)
    [[title, body, path, is_silent]] = worker.evaluate(
        "async () => (await registration.getNotifications({tag: 'misplaced'}))"
        ".map(n => [n.title, n.body, n.data.path, n.silent])"
    )
    assert ("Åse" in title + body, path, is_silent) == (False, "/", True)
