# ruff: noqa: B023 (each lambda is called at once)
import re
from datetime import date, datetime, timedelta
from random import Random

import pytest
from django.db import transaction
from django.utils import timezone

from daily import attempts, deals
from daily import clock as days
from daily.models import Attempt
from daily.streaks import help_warning, streak_of
from games.models import Game
from games.people.searches import Searches
from games.tables.store import save_round
from tests.positions import mellem_move
from tests.saved import new_guest, streaks

pytestmark = [pytest.mark.usefixtures("clock"), pytest.mark.django_db]

A_DAY = timedelta(days=1)


def finish(attempt):
    game = Game.objects.get(pk=attempt.seat.game_id)
    current = game.current_round()
    while not current.end:
        current.play(mellem_move(current))
    save_round(game, current)


def streak_after(player, action):
    with transaction.atomic():
        action()
        reached = streak_of(player).current
        transaction.set_rollback(True)
    return reached


def run_to(day, kept):
    return 1 + run_to(day - A_DAY, kept) if day in kept else 0


# The second and third cross the changes of the clocks.
@pytest.mark.parametrize("first", ["2026-06-10", "2026-03-25", "2026-10-21", "2026-12-28"])
def test_the_streak_does_what_is_said_of_it_in_any_history(clock, monkeypatch, first):
    monkeypatch.setattr(deals, "is_good", lambda *_: True)
    rng, (player, _) = Random(first), new_guest()
    moments = [
        datetime.fromisoformat(f"{date.fromisoformat(first) + A_DAY * day} {time}")
        for day in range(9)
        for time in ("00:30", "01:45", "03:30", "12:00", "23:55")
    ]
    playing, begun, kept, promises = {}, {}, set(), set()
    for moment in moments:
        clock(str(moment))
        today, now = moment.date(), timezone.now()
        before = streak_of(player).current
        if rng.random() < (0.9 if moment.hour == 23 else 0.15):
            day = today if moment.hour == 23 else today - A_DAY * rng.choice([0, 1, 1, 2])
            playing[day] = attempts.start(player, day, Searches())
            begun.setdefault(playing[day].pk, today)
            assert streak_of(player).current == before, "starting a round changes no streak"

        for day in [day for day in playing if rng.random() < 0.3]:
            attempt = playing.pop(day)
            counts = begun[attempt.pk] == day and now <= days.closes(day)
            assert ("tæller med i dine dage" in help_warning(attempt)) == counts
            finish(attempt)
            kept |= {day} if counts else set()

        streak, yesterday = streak_of(player), today - A_DAY
        assert streak.longest == max((run_to(day, kept) for day in kept), default=0)
        if reached := run_to(today, kept) or run_to(yesterday, kept):
            assert streak.current == reached
        elif streak.current:  # then it must still be possible to carry it on
            assert streak_after(player, lambda: finish(playing[yesterday])) == streak.current + 1

        if said := streak.prompt():
            day = yesterday if "gårsdagens" in said else today
            promised = re.search(r"har du spillet (\d+)", said)
            reached = streak_after(player, lambda: finish(attempts.start(player, day, Searches())))
            assert reached == (int(promised[1]) if promised else 1), said
            promises.add(day == today)
    assert promises == {True, False}


def test_coming_back_after_midnight_is_told_the_deadline(visitor, clock):
    visitor.play_daily()
    clock("2026-06-11 23:55")
    game = visitor.start_daily()
    clock("2026-06-12 00:30")
    promise = "Gør gårsdagens runde færdig senest kl. 2 dansk tid, så har du spillet 2 dage i træk."
    for path in ("/", "/dagens-runde/"):
        assert promise in visitor.read(path)
        assert "Spil dagens runde færdig" not in visitor.read(path)
    clock("2026-06-12 02:01")
    assert "færdig for hyggens skyld" in visitor.read("/dagens-runde/")
    assert "dage i træk" not in visitor.look(game, show="ask_tip").text


def test_starting_a_missed_day_at_night_revives_nothing(visitor, clock):
    visitor.play_daily()
    clock("2026-06-12 00:30")
    visitor.start_daily("2026-06-11")
    assert streaks(visitor.player) == (0, 1)
    assert "for hyggens skyld" in visitor.read("/dagens-runde/2026-06-11/")
    assert Attempt.objects.count() == 2


def test_the_start_page_and_the_front_page_show_the_week(visitor, clock):
    for day in (8, 9):
        clock(f"2026-06-0{day} 12:00")
        visitor.play_daily()
    clock("2026-06-10 12:00")
    for path in ("/", "/dagens-runde/"):
        assert "syv dage: mandag, tirsdag, spillet 2 dage i træk" in visitor.get(path).text
    assert "så har du spillet 3 dage i træk" in visitor.read("/dagens-runde/")
    assert "Ingen" not in visitor.read("/dagens-runde/")
