# ruff: noqa: B023 (each lambda is called at once)
import re
from datetime import date, datetime, timedelta
from random import Random

import pytest
from django.db import transaction
from django.utils import timezone

from daily import attempts
from daily import clock as days
from daily.families import standings
from daily.models import MarginCount
from daily.streaks import help_warning, streak_of
from games.models import Family, Game, Player
from games.people.searches import Searches
from games.tables.solo import level_to_beat, wins_against_ida
from games.tables.store import save_round, update
from tests.families.helpers import family_of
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
def test_the_streak_does_what_is_said_of_it_in_any_history(clock, first):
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
            playing[day] = attempts.start(attempts.deal(day, Searches()), player, day)
            begun.setdefault(playing[day].pk, today)
            assert streak_of(player).current == before, "starting a round changes no streak"

        for day in [day for day in playing if rng.random() < 0.3]:
            attempt = playing.pop(day)
            keeps = begun[attempt.pk] <= day + A_DAY and now <= days.closes(day + A_DAY)
            assert keeps or "dage i træk" not in help_warning(attempt)
            finish(attempt)
            kept |= {day} if keeps else set()

        streak, yesterday = streak_of(player), today - A_DAY
        assert streak.longest == max((run_to(day, kept) for day in kept), default=0)
        runs = (run_to(today - ago * A_DAY, kept) for ago in range(3))
        assert streak.current == next(filter(None, runs), 0)

        for day, said in ((today, streak.prompt()), (yesterday, streak.mending())):
            if promised := re.search(r"har du (\d+)", said):
                reached = streak_after(
                    player,
                    lambda: finish(attempts.start(attempts.deal(day, Searches()), player, day)),
                )
                assert reached == int(promised[1]), said
                promises.add(day == today)
    assert promises == {True, False}


def test_yesterdays_round_played_today_keeps_the_streak_and_counts_for_nothing_else(clock):
    _, mormor, _ = family_of("Mormor", "Emma")
    mormor.play_daily()
    clock("2026-06-12 20:00")
    for path in ("/", "/dagens-runde/"):
        assert "Spil gårsdagens runde i dag Så har du 2 dage i træk." in mormor.read(path)
    mormor.play_daily()
    assert "Så har du 3 dage i træk." in mormor.read("/dagens-runde/")
    assert "tæller den med i dine dage i træk" in mormor.read("/dagens-runde/2026-06-11/")
    mormor.play_daily("2026-06-11")
    assert (streaks(mormor.player), "gårsdagens" in mormor.read("/")) == ((3, 3), False)
    counted = [date(2026, 6, 10), date(2026, 6, 12)]
    assert sorted(standings.margins_since(Family.objects.get().pk, counted[0])) == counted
    assert sorted(MarginCount.objects.values_list("day", flat=True)) == counted


def test_coming_back_after_midnight_is_told_the_deadline(visitor, clock):
    clock("2026-06-11 23:55")
    visitor.start_daily()
    clock("2026-06-12 00:30")
    for path in ("/", "/dagens-runde/"):
        assert "runde færdig Den tæller, hvis du er færdig senest kl. 2" in visitor.read(path)
        assert "Spil dagens runde færdig" not in visitor.read(path)
    assert "færdig senest kl. 2 dansk tid" in visitor.read("/dagens-runde/2026-06-11/")


def test_a_day_that_is_made_up_across_midnight_is_told_that_it_keeps_the_streak(visitor, clock):
    visitor.play_daily()
    clock("2026-06-12 23:55")
    game = visitor.start_daily("2026-06-11")
    clock("2026-06-13 00:05")
    note = "Er du færdig senest kl. 2 dansk tid, tæller runden med i dine dage i træk."
    assert note in visitor.read("/dagens-runde/2026-06-11/")
    visitor.finish_round(game)
    assert streaks(visitor.player) == (2, 2)


def test_a_day_before_yesterday_revives_nothing(visitor, clock):
    visitor.play_daily()
    clock("2026-06-13 00:30")
    assert "for hyggens skyld" in visitor.read("/dagens-runde/2026-06-11/")
    visitor.play_daily("2026-06-11")
    assert streaks(visitor.player) == (0, 1)


def test_someone_back_from_a_break_is_welcomed_with_their_record(visitor, clock):
    for day in (10, 11, 12):
        clock(f"2026-06-{day} 12:00")
        visitor.play_daily()
    clock("2026-06-14 12:00")
    assert "Godt at se dig igen" not in visitor.read("/")
    clock("2026-06-25 12:00")
    Player.objects.update(last_played="2026-06-12")
    for path in ("/", "/dagens-runde/"):
        assert "Godt at se dig igen! Din rekord er 3 dage i træk." in visitor.read(path)
    visitor.play_daily()
    assert "Godt at se dig igen" not in visitor.read("/")


def test_the_start_page_and_the_front_page_show_the_week(visitor, clock):
    for day in (8, 9):
        clock(f"2026-06-0{day} 12:00")
        visitor.play_daily()
    clock("2026-06-10 12:00")
    for path in ("/", "/dagens-runde/"):
        assert "syv dage: mandag, tirsdag, spillet 2 dage i træk" in visitor.get(path).text
    assert "så har du 3 dage i træk" in visitor.read("/dagens-runde/")
    assert "Ingen" not in visitor.read("/dagens-runde/")


def test_practice_of_a_day_counts_neither_against_ida_nor_as_a_level_beaten(visitor, clock):
    for margin in (-5, 50):
        for seat in visitor.play_daily().seats.all():
            update(seat, margin=-margin if seat.level else margin)
    assert (wins_against_ida(visitor.player), level_to_beat(visitor.player)) == ((0, 1), "let")
