import pytest

from daily.models import Day, MarginCount
from games.tables import solo
from tests.positions import can_place, find, mellem_move
from tests.saved import Visitor, own_seat, streaks

pytestmark = pytest.mark.usefixtures("clock")


def counts():
    return {(str(row.day), row.margin): row.count for row in MarginCount.objects.all() if row.count}


def test_everyone_gets_the_same_round_and_the_same_replies(visitor, stranger):
    visitor.get("/dagens-runde/")
    assert not Day.objects.exists()
    one, other = visitor.play_daily(), stranger.play_daily()
    assert (one.deal, one.moves, one.target) == (other.deal, other.moves, None)
    assert counts() == {("2026-06-10", own_seat(one).margin): 2}


def test_starting_twice_resumes_and_a_match_is_kept_beside_it(visitor):
    match = visitor.seated_at(find(can_place))
    assert visitor.start_daily() == visitor.start_daily()
    assert solo.current_match(visitor.player) == match
    assert match.get_absolute_url() in visitor.get("/").text


def test_a_replay_is_practice(visitor):
    first = visitor.play_daily()
    before = counts()
    second = visitor.play_daily()
    assert [own_seat(game).attempt.practice for game in (first, second)] == [False, True]
    assert second.deal == first.deal
    assert counts() == before


def test_help_asks_first_and_keeps_the_result_out_of_the_comparison(visitor):
    game = visitor.start_daily()
    assert 'id="tip" form="look" name="show" value="ask_tip"' in visitor.look(game).text
    assert "ingen medalje" in visitor.look(game, show="ask_undo").text
    visitor.act(game, mellem_move(game.current_round()))
    visitor.act(game, "undo")
    visitor.finish_round(game)
    assert counts() == {}
    assert "med hjælp" in visitor.read("/dagens-runde/")
    assert streaks(visitor.player) == (1, 1)


@pytest.mark.parametrize(
    ("started", "ended", "in_time"),
    [
        ("2026-06-10 23:59", "2026-06-11 02:00", True),
        ("2026-06-10 23:59", "2026-06-11 02:00:01", False),
        ("2026-03-28 23:59", "2026-03-29 01:59+01:00", True),
        ("2026-03-28 23:59", "2026-03-29 03:01+02:00", False),
        ("2026-10-24 23:59", "2026-10-25 01:59+02:00", True),
        ("2026-10-24 23:59", "2026-10-25 02:00+01:00", False),
        ("2026-12-31 23:59", "2027-01-01 00:30", True),
    ],
)
def test_a_round_begun_before_midnight(visitor, clock, started, ended, in_time):
    clock(started)
    game = visitor.start_daily()
    clock(ended)
    assert "gårsdagens runde" in visitor.read("/dagens-runde/")
    assert own_seat(visitor.start_daily()).attempt.day > own_seat(game).attempt.day
    visitor.finish_round(game)
    assert own_seat(game).attempt.late != in_time
    assert counts() == ({(started[:10], own_seat(game).margin): 1} if in_time else {})
    assert streaks(visitor.player)[0] == 1


def test_a_past_days_round_is_late_even_before_two(visitor, clock):
    clock("2026-06-11 00:30")
    visitor.play_daily("2026-06-10")
    assert (counts(), streaks(visitor.player)) == ({}, (1, 1))
    assert "spillet senere" in visitor.read("/dagens-runde/2026-06-10/")


def test_a_streak_crosses_new_year_and_ends_at_a_gap(db, clock):
    visitor = Visitor().as_guest()
    for day in ("2026-12-30", "2026-12-31", "2027-01-01", "2027-01-04"):
        clock(f"{day} 12:00")
        visitor.play_daily()
    visitor.play_daily("2027-01-02")
    assert streaks(visitor.player) == (1, 3)
    clock("2027-01-06 23:59")
    assert streaks(visitor.player) == (1, 3)
    clock("2027-01-07 00:00")
    assert streaks(visitor.player) == (0, 3)
