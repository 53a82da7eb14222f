"""The shelf, and the news that a round adds to it. 2026-06-08 is a Monday."""

import re
from datetime import date, timedelta

import pytest

from daily.families import standings
from daily.models import Attempt
from games.engine.rules import PRESETS
from games.models import SeatRound, WeekResult
from games.people.searches import Searches
from stats.badges import BADGES
from stats.shelf import news_of, shelf_of
from tests.families.helpers import act, family_of, result
from tests.positions import can_go_out, can_place, find, finished, mellem_move
from tests.saved import own_seat
from tests.tables.helpers import on_one_device, play_round

pytestmark = [pytest.mark.django_db, pytest.mark.usefixtures("clock")]


def won_badges(person):
    return {badge.key for badge, is_won in shelf_of(person.player)["badges"] if is_won}


def records(person):
    return {each.label: each.record.points for each in shelf_of(person.player)["records"]}


def win(visitor, total=500, level="mellem", **match):
    current = find(can_go_out, carried=[total, 0], **match)
    game = visitor.seated_at(current, level=level)
    visitor.act(game, mellem_move(current))
    return game


def broken(game):
    return [each.text for each in news_of(own_seat(game)) if each.is_record]


def test_a_newcomer_is_invited_and_sees_no_zero(stranger, client):
    for page in (stranger.read("/mig/"), client.get("/mig/").text.partition("<main")[2]):
        assert "Spil om dit første mærke" in page
        assert all(each.task in page for each in BADGES)
        assert "Rekorder" not in page
    assert not re.search(r"\b0\b", stranger.read("/mig/") + stranger.read("/statistik/"))


def test_every_badge_has_a_picture_of_its_own():
    assert len({each.picture for each in BADGES}) == len(BADGES) == 20


def test_a_daily_win_beats_mellem_and_the_next_goal_is_never_a_lower_level(visitor):
    game = visitor.play_daily()
    game.seats.filter(player=visitor.player).update(margin=5)
    SeatRound.objects.update(bridges=1, hexagons=1)
    assert {"mellem", "narrow"} <= won_badges(visitor)
    assert not {"let", "svaer", "house", "company"} & won_badges(visitor)
    assert shelf_of(visitor.player)["next_badge"].key == "svaer"


@pytest.mark.parametrize(
    ("preset", "best_move", "is_double"),
    [
        ("standard", 65, False),
        ("standard", 100, True),
        ("children", 103, True),
        ("european", 65, False),
        ("american", 65, False),
    ],
)
def test_two_single_hexagons_are_never_taken_for_a_double(visitor, preset, best_move, is_double):
    win(visitor, rules=PRESETS[preset])
    SeatRound.objects.update(hexagons=2, best_move=best_move)
    assert ("double" in won_badges(visitor)) == is_double


def test_medals_are_counted_by_month(visitor):
    days = {"05-31": "gold", "06-01": "gold", "06-02": "silver", "06-03": "bronze", "06-04": ""}
    for day, medal in days.items():
        result(visitor, f"2026-{day}", 9, medal=medal)
    result(visitor, "2026-06-05", 900, medal="gold", late=True)
    assert "Juni 2 guld 1 sølv 1 bronze Maj 1 guld" in visitor.read("/mig/")
    assert "gold" in won_badges(visitor)


def test_a_streak_counts_help_but_not_a_late_round(visitor):
    for day in range(1, 7):
        result(visitor, f"2026-05-0{day}", 1, aided=day == 3)
    result(visitor, "2026-05-07", 1, late=True)
    assert ("week" in won_badges(visitor), records(visitor)["Flest dage i træk"]) == (False, 6)
    result(visitor, "2026-04-30", 1)
    assert {"week", "month"} & won_badges(visitor) == {"week"}


def test_a_crown_shows_before_its_week_is_stored_and_stays_after_leaving(clock):
    clock("2026-06-08 09:00")
    family, mormor, emma = family_of("Mormor", "Emma")
    result(mormor, "2026-06-08", 10)
    result(emma, "2026-06-08", 20)

    def crowns():
        return [shelf_of(each.player)["crowns"] for each in (mormor, emma)]

    assert crowns() == [0, 0]
    clock("2026-06-15 09:00")
    assert (crowns(), WeekResult.objects.count()) == ([0, 1], 0)
    standings.store_finished_weeks(family.pk, Searches())
    assert crowns() == [0, 1]
    act(emma, family, "leave")
    assert (crowns(), emma.player.memberships.count()) == ([0, 1], 0)
    assert "1 uge vundet" in emma.read("/mig/")


def test_the_news_of_every_round_adds_up_to_the_shelf_and_never_changes(visitor, clock):
    told, badges = {}, set()
    for seed in range(8):
        clock(f"2026-06-1{seed} 12:00")
        for play in (visitor.play_daily, lambda seed=seed: visitor.having_played(finished(seed))):
            before, game = records(visitor), play()
            told[game] = news = news_of(own_seat(game))
            names = {each.heading for each in news if not each.is_record}
            new = won_badges(visitor) - badges
            assert names == {f"Nyt mærke: {each.name}" for each in BADGES if each.key in new}
            badges |= new
            after = records(visitor)
            assert [text.partition(" ")[2] for text in broken(game)] == [
                f"{label.lower()}: {points} point."
                for label, points in after.items()
                if label.startswith("Bedste") and points > before.get(label, points)
            ]
    assert {"first", "week"} <= badges
    assert any(map(broken, told))
    assert {game: news_of(own_seat(game)) for game in told} == told


def test_a_record_must_beat_an_earlier_one_of_the_same_length_and_rules(visitor):
    assert broken(win(visitor, 500)) == []
    assert broken(win(visitor, 500)) == []
    assert broken(win(visitor, 900, target=200)) == []
    assert broken(win(visitor, 900, rules=PRESETS["children"])) == []
    best = win(visitor, 600)
    assert broken(best) == [f"Din bedste kamp: {records(visitor)['Bedste kamp']} point."]
    assert broken(win(visitor, 901, target=200))[0].startswith("Din bedste kamp til 200: ")


def test_a_streak_is_a_record_on_the_day_that_it_passes_an_earlier_one(visitor, clock):
    told = {}
    for day in (10, 11, 13, 14, 15, 16):
        clock(f"2026-06-{day} 12:00")
        told[day] = [text for text in broken(visitor.play_daily()) if "dage" in text]
    assert {day: texts for day, texts in told.items() if texts} == {15: ["3 dage i træk."]}


def test_practice_and_a_visitors_seat_have_no_news(visitor, stranger):
    visitor.play_daily()
    practice = visitor.play_daily()
    SeatRound.objects.filter(seat__game=practice).update(score=999, best_move=150)
    assert news_of(own_seat(practice)) == []
    assert not {"rocket", "double"} & won_badges(visitor)

    game = on_one_device(stranger, find(can_place, target=None))
    assert news_of(game.seat_list[0]) == []  # no round has ended
    play_round(game, [stranger, stranger])
    own, visitors = game.seat_list
    assert "Nyt mærke: Godt selskab" in [each.heading for each in news_of(own)]
    assert news_of(visitors) == []


def test_the_queries_do_not_grow_with_history(visitor, django_assert_num_queries):
    for days in (1, 60):
        for back in range(days):
            result(visitor, str(date(2026, 5, 1) - timedelta(days=days + back)), 1)
        Attempt.objects.filter(day=date(2026, 6, 10)).delete()
        seat = own_seat(visitor.play_daily())
        with django_assert_num_queries(5):
            shelf_of(visitor.player)
        with django_assert_num_queries(5):
            news_of(seat)


def test_the_name_is_folded_away_unless_it_is_needed(visitor):
    def is_open(response):
        return "<details open>" in response.text

    assert not is_open(visitor.get("/mig/"))
    assert is_open(visitor.get("/mig/?next=/familien/"))
    assert is_open(visitor.post("/mig/", {"name": "x" * 40}))
    assert visitor.post("/mig/", {"name": "Åse", "next": "/familien/"}).url == "/familien/"
    assert not is_open(visitor.get("/mig/?next=/familien/"))
