import json
from collections import Counter
from datetime import date, timedelta

import pytest
from django.utils import timezone

from daily import reminders
from daily.models import Reminder
from games.models import Player
from games.people.searches import Searches
from games.push.models import Parcel, Subscription
from games.push.outbox import Message, notify
from tests.accounts.helpers import move
from tests.families.helpers import act, family_of, result
from tests.push.mock import wait_until_sent
from tests.saved import Visitor

pytestmark = [pytest.mark.usefixtures("clock"), pytest.mark.django_db]

OFFER = "Mind mig om dagens runde"


@pytest.fixture
def ask(push_service):
    """Turns a visitor's reminder on, as the switch does, and gives their browser at the service."""

    def turn_on(visitor, hour=9):
        assert visitor.post("/dagens-runde/husk/", {"hour": hour}).status_code == 204
        browser = push_service.new_browser()
        visitor.post("/spil/beskeder/til/", {**browser.form, "topic": "reminders"})
        return browser

    return turn_on


@pytest.fixture
def heard_at(clock):
    """Lets the chore run at a moment, and gives the messages that a browser then has."""

    def run(moment, browser):
        clock(moment)
        while due := list(reminders.first_due()):
            reminders.send_due(due[0], Searches())
        wait_until_sent()
        return [browser.next_push().message for _ in range(browser.inbox.qsize())]

    return run


def test_it_is_offered_once_after_the_second_day(visitor, clock):
    offered = []
    for day in (10, 12, 13):
        clock(f"2026-06-{day} 12:00")
        visitor.play_daily(f"2026-06-{day - 1:02}")
        assert OFFER not in visitor.read("/dagens-runde/")
        visitor.play_daily()
        offered.append(OFFER in visitor.read("/dagens-runde/"))
    assert offered == [False, True, False]
    assert OFFER in visitor.read("/mig/indstillinger/")


def test_a_no_takes_the_offer_away(visitor, clock):
    for day in (10, 11):
        clock(f"2026-06-{day} 07:30")
        visitor.play_daily()
    page = visitor.get("/dagens-runde/")
    assert '<option value="7" selected>' in page.text
    assert OFFER not in visitor.press(page, "Nej tak").text
    assert Reminder.objects.get().due is None


@pytest.mark.parametrize("hour", ["", "3", "25", "ni"])
def test_an_hour_that_is_not_offered_is_refused(visitor, hour):
    assert visitor.post("/dagens-runde/husk/", {"hour": hour}).status_code == 303
    assert not Reminder.objects.exists()


def test_it_comes_once_a_day_at_its_hour_and_never_after_the_round(visitor, ask, heard_at, clock):
    browser = ask(visitor)
    assert heard_at("2026-06-11 08:59", browser) == []
    [message] = heard_at("2026-06-11 09:15", browser)
    assert (message["title"], message["url"]) == ("Dagens runde er klar", "/dagens-runde/")
    visitor.post("/dagens-runde/husk/", {"hour": 18})
    assert heard_at("2026-06-11 18:15", browser) == []
    clock("2026-06-12 17:00")
    visitor.play_daily()
    assert heard_at("2026-06-12 18:15", browser) == []
    clock("2026-06-13 17:00")
    visitor.start_daily()
    [message] = heard_at("2026-06-13 18:15", browser)
    assert message["title"] == "Dagens runde venter på dig"


@pytest.mark.parametrize("day", ["2026-03-29", "2026-10-25"])
def test_the_hour_is_danish_when_the_clocks_change(visitor, ask, heard_at, clock, day):
    clock(f"{date.fromisoformat(day) - timedelta(days=1)} 12:00")
    browser = ask(visitor)
    assert [len(heard_at(f"{day} {time}", browser)) for time in ("08:59", "09:15")] == [0, 1]


def test_one_that_waits_is_dropped_by_the_round_and_soon_expires(visitor, ask, heard_at):
    browser = ask(visitor)
    browser.status = 503
    browser.answer_headers = {"Retry-After": "600"}
    heard_at("2026-06-11 09:15", browser)
    assert Parcel.objects.get().expires == timezone.now() + timedelta(hours=1)
    visitor.play_daily()
    assert not Parcel.objects.exists()


def test_a_site_that_was_down_sends_nothing_late(visitor, ask, heard_at):
    browser = ask(visitor)
    assert heard_at("2026-06-11 23:00", browser) == []
    assert len(heard_at("2026-06-12 09:15", browser)) == 1


def test_it_stops_after_a_week_unanswered_until_the_next_round(visitor, ask, heard_at):
    browser = ask(visitor)
    heard = [heard_at(f"2026-06-{day} 09:15", browser) for day in range(11, 21)]
    assert [len(each) for each in heard] == [1] * 7 + [0] * 3
    assert ["før du spiller igen" in each["body"] for [each] in heard[5:7]] == [False, True]
    visitor.play_daily()
    assert len(heard_at("2026-06-21 09:15", browser)) == 1


def test_it_says_who_has_played_and_who_won_the_week_but_not_to_a_leaver(ask, heard_at, clock):
    family, mormor, emma, far = family_of("Mormor", "Emma", "Far")
    result(emma, "2026-06-10", 20)
    clock("2026-06-14 12:00")
    browsers = [ask(each) for each in (mormor, emma)]
    clock("2026-06-15 08:00")
    result(far, "2026-06-15", 5)
    bodies = [each["body"] for b in browsers for each in heard_at("2026-06-15 09:15", b)]
    assert bodies == [
        "Emma vandt ugen. Far har spillet. Kan du slå Ida?",
        "Tillykke, du vandt ugen! Far har spillet. Kan du slå Ida?",
    ]
    act(mormor, family, "leave")
    result(far, "2026-06-16", 5)
    assert heard_at("2026-06-16 09:15", browsers[0])[0]["body"] == "Kan du slå Ida?"


def test_one_that_is_turned_off_is_neither_sent_nor_recorded(visitor, ask, heard_at):
    browser = ask(visitor)
    visitor.post("/spil/beskeder/fra/", {"topic": "reminders"})
    assert heard_at("2026-06-11 09:15", browser) == []
    assert Reminder.objects.values_list("due", "sent_on").get() == (None, None)


def test_an_hours_reminders_are_spread_evenly():
    for player in Player.objects.bulk_create(Player() for _ in range(150)):
        reminders.set_hour(player, 9)
    times = map(timezone.localtime, Reminder.objects.values_list("due", flat=True))
    minutes = Counter((each.hour, each.minute) for each in times)
    assert (sorted(minutes), max(minutes.values()) <= 12) == ([(9, m) for m in range(15)], True)


def test_reminders_and_turns_are_asked_for_and_ended_each_by_itself(visitor, ask, heard_at, clock):
    browser, turn = ask(visitor), Message("Det er din tur", "", "/", "game")

    def titles(day):
        clock(f"2026-06-{day} 09:14")
        notify(visitor.player.pk, turn)
        return {each["title"] for each in heard_at(f"2026-06-{day} 09:15", browser)}

    assert titles(11) == {"Dagens runde er klar"}
    visitor.post("/spil/beskeder/til/", browser.form)
    assert titles(12) == {"Dagens runde er klar", turn.title}
    visitor.post("/spil/beskeder/fra/", {"topic": "reminders"})
    assert titles(13) == {turn.title}
    visitor.post("/spil/beskeder/fra/")
    assert not Subscription.objects.exists()


def test_it_is_exported_joined_and_erased(visitor, ask, heard_at):
    browser, owner = ask(visitor), Visitor().as_guest(name="Mormor")
    heard_at("2026-06-11 09:15", browser)
    visitor.press(move(owner, visitor), "Ja, saml mine spil")
    exported = json.loads(owner.get("/konto/data/").getvalue())
    assert exported["reminder"] == {
        "hour": 9,
        "offered_on": None,
        "sent_on": "2026-06-11",
        "unanswered": 1,
    }
    assert exported["push_subscriptions"][0]["topics"] == ["reminders"]
    assert len(heard_at("2026-06-12 09:15", browser)) == 1
    owner.press(owner.get("/konto/slet/"), "Ja, slet det hele")
    assert (Reminder.objects.count(), heard_at("2026-06-13 09:15", browser)) == (0, [])
