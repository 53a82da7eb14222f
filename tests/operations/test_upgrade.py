"""What a release stored opens whole. Beside each backup lies what it answered its players.

release-1 is ordinary play. release-1-corners has practice, late and aided attempts, a pending tip,
a match between rounds, a half-judged review, and games damaged in many ways. release-2 has
house rules, tables by link, a graded review, puzzles, a challenge and an attempt set aside.
release-2-tables has stand-ins and sessions. release-3 is that database after release 3's upgrade
and three weeks of play, with a shared tablet, a family with crowns, and a pad.
"""

import contextlib
import json
import re
import sqlite3
from html import unescape

import pytest
from django.utils.html import strip_tags

from games.words.names import FORMER
from games.words.notices import Notice
from games.words.terms import listed
from tests.benchmarks.player import Failure, HttpPlayer
from tests.benchmarks.reading import Tap, sent_by
from tests.data import DATA, records
from tests.operations.crowd import audited
from tests.operations.upgrading import by_restore, in_place
from tests.processes import Server

SECRET_KEY = "the key that release 1 signed its sessions with, in tests only"
MOVED = {"/dagens-runde/familie/": "/familien/"}
OFFER = "/invitation/48416049f75fefaf5d08/"  # to a seat in a match that had begun
# Who sits in the second seat of a game where a migration has changed that, and under what name.
SECOND_SEATS = {
    "release-2-tables": {4: ("person", "En tidligere spiller")},  # erased after the end
    "release-3": {1: ("mellem", "Ida"), 5: ("mellem", "Computer 2")},  # stand-ins, repaired
}
TURNS = """
from games.models import DamagedGame, Game
for game in Game.objects.all():
    assert game.moved_at == (game.ended_at or game.started_at)
    assert all(each.seats.count() == 1 for each in game.rounds.all())
    try:
        current = game.current_round()
    except DamagedGame:
        continue
    assert game.turn == (current.turn if game.status == "playing" and not current.end else None)
    if game.status == "finished" and len(game.seat_list) == 2:
        first, second = current.totals
        results = [(seat.score, seat.margin) for seat in game.seat_list]
        assert results == [(first, first - second), (second, second - first)]
    names = [seat.name for seat in game.seat_list]
    assert names == ["", "Ida", "Otto", "Karla"][: len(names)]
"""


@pytest.mark.parametrize("upgrade", [in_place, by_restore])
@pytest.mark.parametrize(
    "name", ["release-1", "release-1-corners", "release-2", "release-2-tables", "release-3"]
)
def test_what_a_release_stored_opens_whole(tmp_path, new_database, closing, name, upgrade):
    site = Server(tmp_path / "site", TREKANT_SECRET_KEY=SECRET_KEY, **new_database())
    upgrade(site, DATA / f"{name}.sqlite3")
    closing(site)
    if name.startswith("release-1"):  # whose seats and turns a migration works out
        checked = site.run("shell", "--no-imports", "--command", TURNS)
        assert checked.returncode == 0, checked.stderr

    for before in records(f"{name}.jsonl"):
        forget_what_changes(before, name)
        player = returning(closing(HttpPlayer(site.port)), before)
        assert_downloads_keep_everything(player, before)
        assert_pages_open(player, before)
        assert_the_same_people(player, before)
        for tab in before["open_tabs"]:
            assert_plays_on(player, tab)

    newcomer = closing(HttpPlayer(site.port))
    newcomer.start_match()  # new rows do not collide with the old
    assert 'id="bord"' in newcomer.page


def test_release_1s_results_still_show(tmp_path, new_database, closing):
    site = Server(tmp_path / "site", **new_database())
    by_restore(site, DATA / "release-1.sqlite3")
    assert len(audited(site)) == 5

    member = returning(closing(HttpPlayer(closing(site).port)), records("release-1.jsonl")[0])
    assert "Vundet" in member.request("/statistik/")
    assert "Brobygger, vundet" in member.request("/mig/")
    result = member.request("/dagens-runde/2026-06-10/")
    assert "point i alt, og Ida fik" in result
    assert "Kan du gøre det bedre?" in member.request(re.search(r"/udfordring/\w+/", result)[0])
    assert 'id="bord"' in member.request("/dagens-runde/2026-06-10/bedste-spil/?traek=5")


def test_release_3s_crowns_and_seats_are_as_they_stood(tmp_path, new_database, closing):
    site = Server(tmp_path / "site", **new_database())
    by_restore(site, DATA / "release-3.sqlite3")
    closing(site)
    devices = records("release-3.jsonl")
    mor, _, far, _, poul, viggo, *_ = (
        returning(closing(HttpPlayer(site.port)), d) for d in devices
    )

    mor.open("/familien/")
    mor.request("/familien/", {"action": "leave"})  # the others keep the points for beating her
    family = text_at(far, "/familien/")
    weeks = json.loads(far.request("/konto/data/"))["family_weeks"]
    assert any(week["points"] == 7 and week["won"] for week in weeks)
    assert "Vindere i 2026 Mormor 1 uge Emma 1 uge Far 1 uge" in family
    assert "1 uge vundet" in text_at(far, "/mig/")

    assert "En computer overtog din plads" in text_at(poul, "/spil/")
    poul.open("/spil/26/invitation/")
    poul.request("/spil/26/invitation/", {})
    assert 'id="bord"' in poul.request("/spil/26/")
    assert "med hjælp" not in text_at(viggo, "/statistik/spil/")
    with pytest.raises(Failure, match="404"):
        poul.request(OFFER)

    before_the_move = closing(HttpPlayer(site.port))  # whose new cookie was still unconfirmed
    before_the_move.cookies["trekant_guest"] = "47KIQg2xueA6NkWOax702kfqkwWsHQiNY0XIuGvIlD8"
    assert "Spil som Sofie" in text_at(before_the_move, "/hvem/")


def forget_what_changes(before, name):
    """By the visit itself, by the passing of time, or on purpose."""
    export = before["export"]
    export.pop("welcomed_to", None)
    before["pages"] = [each for each in before["pages"] if each != OFFER]
    export.pop("devices", None)
    for family in export.get("families", ()):
        del family["is_founder"]
        if family["name"] == listed(family["members"]):  # it had no name of its own
            family["name"] = "Familien"
    for game in export["games"]:
        if game.get("damaged"):
            del game["seats"]  # a list that made no sense is not kept
        if table := game.get("table"):
            table["notes"] = [each for each in table["notes"] if each["kind"] != "offered"]
            if any(each["kind"] == "retaken" for each in table["notes"]):
                del game["aided"]
    for game_id, (kind, called) in SECOND_SEATS.get(name, {}).items():
        record = before["records"].get(f"/spil/{game_id}/hent/")
        mended = [each for each in export["games"] if is_game(each, game_id, record)]
        for each in filter(None, [record, *mended, *(each["record"] for each in mended)]):
            each["seats"][1] = kind
            each.get("table", each)["names"][1] = called


def is_game(exported, game_id, record):
    """An export has no ids. Of the games that are asked for, only the abandoned has no record."""
    if game_id == 5:
        return exported["status"] == "abandoned" and FORMER in exported.get("table", {}).get(
            "names", ()
        )
    return record is not None and exported.get("record") == record


def returning(player, before):
    player.cookies.update(before["cookies"])
    if "login" in before:
        player.open("/konto/log-ind/")
        player.request("/konto/log-ind/", before["login"])
        del before["export"]["account"]["last_login"]  # which is now
        del before["export"]["settings"]["last_played"]
    return player


def assert_downloads_keep_everything(player, before):
    settings, daily = before["export"]["settings"], before["export"].get("daily", {})
    if "name" in daily:  # a person has one name now
        settings["name"] = daily["name"] = daily["name"] or settings["name"]
    if companions := daily.pop("companions", None):
        export = json.loads(player.request("/konto/data/"))
        seen = {(name, each["since"]) for each in export["families"] for name in each["members"]}
        own = {(export["daily"]["name"], each["since"]) for each in export["families"]}
        kept = [each for each in companions if not each["removed"]]
        assert seen - own == {(each["name"], each["since"]) for each in kept}
    for address, old in {"/konto/data/": before["export"], **before["records"]}.items():
        assert only_keys_of(old, json.loads(player.request(address))) == old


def only_keys_of(old, new):
    """A later release may add keys."""
    if isinstance(old, dict) and isinstance(new, dict):
        return {key: only_keys_of(old[key], new[key]) for key in old if key in new}
    if isinstance(old, list) and isinstance(new, list) and len(old) == len(new):
        return [only_keys_of(*pair) for pair in zip(old, new, strict=True)]
    return new


def assert_pages_open(player, before):
    player.open("/flyt/")  # for a token
    for address in before["pages"]:
        assert "<h1" in player.request(MOVED.get(address, address)), address
    for address in before["lessons"]:  # release 1's reviews are graded again
        player.request(address, {})
        assert "point i længden" in player.request(address)
    for address in before["damaged"]:
        player.request(address)
        assert Notice.DAMAGED in player.request(player.redirected_to), address


def assert_the_same_people(player, before):
    if people := before.get("people"):
        assert re.findall(r"Spil som (\w+)", text_at(player, "/hvem/")) == people


def text_at(player, address):
    return " ".join(unescape(strip_tags(player.request(address).replace("<", " <"))).split())


def assert_plays_on(player, tab):
    """A game that was in progress takes its next move from today's page."""
    player.open(tab["address"])
    version = player.version
    form = sent_by(Tap("act", "action", tab["form"]["action"]), player.page)
    player.page = player.request(tab["address"], form, htmx=True)
    assert player.version == version + 1
    if "moves_after" in tab:  # Mellem answers as it would have
        games = json.loads(player.request("/konto/data/"))["games"]
        rounds = filter(None, (game.get("round_in_progress") for game in games))
        assert tab["moves_after"].split() in [each["moves"] for each in rounds]


OLD_RESULTS = """
SELECT seat.id, seat.margin, seat.aided OR attempt.practice, day.margins,
    NOT attempt.late OR date(game.ended_at) <= date(attempt.day, '+1 day')
FROM daily_attempt attempt JOIN games_seat seat ON seat.id = attempt.seat_id
JOIN games_game game ON game.id = seat.game_id JOIN daily_day day ON day.date = attempt.day
ORDER BY seat.id
"""
NEW_RESULTS = """
import json
from daily.models import Attempt
fields = "pk", "medal", "keeps_streak", "shows_moves"
print(json.dumps(list(Attempt.objects.order_by("pk").values_list(*fields))))
"""


@pytest.mark.parametrize(("name", "has_medals"), [("release-2", False), ("release-3", True)])
def test_medals_stay_as_they_were_won_and_no_old_round_shows_its_moves(
    tmp_path, new_database, name, has_medals
):
    backup, expected = DATA / f"{name}.sqlite3", []
    with contextlib.closing(sqlite3.connect(f"{backup.as_uri()}?immutable=1", uri=True)) as old:
        for seat, margin, has_none, margins, is_timely in old.execute(OLD_RESULTS):
            is_finished = margin is not None
            computers = json.loads(margins).values() if is_finished and not has_none else ()
            medal = ["", "bronze", "silver", "gold"][sum(margin >= each for each in computers)]
            expected.append([seat, medal, bool(is_finished and is_timely), False])
    assert {bool(medal) for _, medal, *_ in expected} == {False, has_medals}
    site = Server(tmp_path / "site", **new_database())
    by_restore(site, backup)
    assert (
        json.loads(site.run("shell", "--no-imports", "--command", NEW_RESULTS).stdout) == expected
    )
