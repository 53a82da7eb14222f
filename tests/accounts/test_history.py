import json
import re

import pytest

from daily.models import MarginCount
from games.engine.records import from_record
from games.engine.tiles import SPELLING, members
from games.models import Device, FinishedRound, Game, Player, RateCount
from games.people.middleware import DEVICE_COOKIE, FORMS_COOKIE
from tests.accounts.helpers import PASSWORD, log_in, log_in_and_join, sign_up
from tests.benchmarks.filling import add_games
from tests.positions import can_go_out, can_place, find, mellem_move
from tests.saved import Visitor, streaks
from trekant.accounts.models import User

pytestmark = pytest.mark.usefixtures("clock")


def opens(client, game):
    return 'id="bord"' in client.look(game).text


def test_signing_up_keeps_the_guests_games_and_carries_them_to_another_device(visitor):
    game = visitor.seated_at(find(can_place))
    sign_up(visitor)
    log_in(tablet := Visitor())
    tablet.act(game, mellem_move(game.current_round()))
    assert game.version == 1
    assert opens(visitor, game)


def test_signing_in_loses_nothing_on_either_side(visitor, stranger, clock):
    matches = [device.seated_at(find(can_place)) for device in (visitor, stranger)]
    visitor.play_daily()
    sign_up(visitor)
    clock("2026-06-11 12:00")
    stranger.play_daily()
    log_in_and_join(stranger)

    player = Player.objects.get()
    assert (player.seats.count(), streaks(player)) == (4, (2, 2))
    page = stranger.get("/statistik/").text
    assert all(f'{match.get_absolute_url()}">Fortsæt' in page for match in matches)


def test_signing_out_leaves_nothing_on_the_device(visitor):
    game = visitor.seated_at(find(can_place))
    sign_up(visitor)
    copy = visitor.twin()
    visitor.post("/konto/log-ud/", follow=True)
    assert {name for name, cookie in visitor.cookies.items() if cookie.value} == {
        "trekant_csrf",
        DEVICE_COOKIE,
        FORMS_COOKIE,
    }
    assert not Device.objects.exists()
    assert not opens(copy, game)


@pytest.mark.parametrize("has_account", [True, False])
def test_the_export_has_records_that_replay_and_only_the_own_view_of_an_open_round(
    visitor, stranger, has_account
):
    stranger.play_daily()
    game = visitor.seated_at(current := find(can_go_out))
    visitor.act(game, mellem_move(current))
    visitor.act(game, "next")
    if has_account:
        sign_up(visitor)

    data = visitor.get("/konto/data/").json()
    [exported] = data["games"]
    assert from_record(exported["record"]).totals == game.carried
    hand = members(game.current_round().position.hands[0])
    assert exported["round_in_progress"]["hand"] == sorted(SPELLING[tile] for tile in hand)
    assert not {"hands", "pool", "deal"} & {*exported, *exported["round_in_progress"]}
    assert (data["account"] or {}).get("name") == ("Åse Ærø" if has_account else None)


def test_the_export_tells_matches_first_goes_and_practice_apart(visitor, clock):
    visitor.seated_at(find(can_place))
    for minute, day in enumerate(["2026-06-10", "2026-06-10", "2026-06-09"], start=1):
        clock(f"2026-06-10 12:0{minute}")
        visitor.play_daily(day)
    games = visitor.get("/konto/data/").json()["games"]
    assert [(game["kind"], game["day"], game["late"]) for game in games] == [
        ("match", None, False),
        ("daily", "2026-06-10", False),
        ("practice", "2026-06-10", False),
        ("daily", "2026-06-09", True),
    ]


@pytest.mark.parametrize("has_account", [True, False])
def test_deleting_removes_everything_but_a_closed_days_count(visitor, stranger, clock, has_account):
    kept = stranger.seated_at(find(can_place))
    visitor.play_daily()
    clock("2026-06-11 12:00")
    visitor.play_daily()
    if has_account:
        sign_up(visitor)
        assert "forkert" in visitor.post("/konto/slet/", {"password": "gæt"}).text

    page = visitor.post("/konto/slet/", {"password": PASSWORD}, follow=True).text
    assert "Alle dine data er slettet" in page
    assert (Game.objects.get(), Player.objects.get()) == (kept, stranger.player)
    assert not any(model.objects.exists() for model in (User, FinishedRound))
    assert Device.objects.get().residences.get().player == stranger.player
    assert [str(row.day) for row in MarginCount.objects.filter(count__gt=0)] == ["2026-06-10"]


@pytest.mark.parametrize("plays_on_as_a_guest", [False, True])
def test_nothing_is_reported_once_the_sign_in_has_ended(visitor, plays_on_as_a_guest):
    visitor.seated_at(find(can_place))
    link = re.search(r'href="(/konto/data/[^"]*)"', sign_up(visitor).text)[1]
    Device.objects.all().delete()
    if plays_on_as_a_guest:
        visitor.get("/")
        visitor.start_daily()

    form = {"player": visitor.player.pk, "password": PASSWORD}
    assert "ikke ændret noget" in visitor.post("/konto/slet/", form, follow=True).text
    assert "Siden var til en" in visitor.get(link, follow=True).text
    assert Game.objects.count() == 1 + plays_on_as_a_guest
    assert "er slettet" not in Visitor().get("/konto/?slettet=1").text


def test_a_large_export_is_streamed_and_charged_by_its_size(visitor):
    def charged():
        RateCount.objects.all().delete()
        return visitor.get("/konto/data/"), RateCount.objects.get().count

    add_games([(visitor.player.pk, None)] * 30)
    small, little = charged()
    add_games([(visitor.player.pk, None)] * 270)
    large, much = charged()
    assert (little, much) == (4, 31)
    games = json.loads(b"".join(large.streaming_content))["games"]
    assert (len(games), games[:30]) == (300, small.json()["games"])


def test_a_long_history_is_erased_whole(visitor, clock):
    add_games([(visitor.player.pk, None)] * 250)
    clock("2026-06-20 12:00")
    visitor.post("/konto/slet/")
    assert not any(model.objects.exists() for model in (Game, FinishedRound, Player))
