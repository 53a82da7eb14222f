"""`serve` backs up and prunes every night, with nothing else set up."""

import json
import os
import shutil
import signal
import time
from datetime import datetime, timedelta
from io import StringIO
from pathlib import Path

import psutil
import pytest
from axes.models import AccessAttempt
from django.core.management import call_command

from daily.clock import DENMARK
from games.models import Player, RateCount, Receipt
from games.people.searches import Searches
from tests.accounts.helpers import let_expire, log_in
from tests.benchmarks.player import HttpPlayer
from tests.data import DATA
from tests.operations.test_metrics import TOKEN, scrape, total
from tests.processes import Server, wait_until
from tests.saved import Visitor, new_guest
from trekant.models import Night
from trekant.operations import nightly
from trekant.operations.backups.rotation import dated_backups
from trekant.operations.databases import backup_lock
from trekant.operations.searcher import LOWEST_PRIORITY
from trekant.operations.server import CHORE_SECONDS


@pytest.fixture
def backups(transactional_db, settings, tmp_path):
    settings.BACKUP_DIR = tmp_path / "my backups"
    return lambda: dated_backups(settings.BACKUP_DIR)


def look_for_work():
    for night in nightly.nights_due():
        nightly.back_up_and_prune(night, Searches())


def reported():
    call_command("report", stdout=(printed := StringIO()))
    return printed.getvalue()


def test_each_night_has_one_backup_and_a_missed_night_is_made_up_for(backups, clock):
    for moment, count in [
        ("2026-06-10 12:00", 1),
        ("2026-06-11 04:14", 1),
        ("2026-06-11 04:15", 2),
        ("2026-06-11 23:59", 2),
        ("2026-06-15 09:30", 3),
        ("2026-06-15 09:31", 3),
        ("2036-01-01 12:00", 4),  # by a wrong clock
        ("2026-06-16 04:15", 5),
    ]:
        clock(moment)
        look_for_work()
        assert len(backups()) == count, moment
    assert "2036" in backups()[-1].name  # so it goes first, and nobody is told to restore it
    assert "Last good backup: 2026-06-16 04:15" in reported()


def test_fourteen_are_kept_and_the_expired_are_pruned_on_the_second_night(backups, clock, settings):
    let_expire(new_guest()[0])
    staying, _ = new_guest()
    look_for_work()
    assert Player.objects.count() == 2
    [first] = backups()
    for day in range(10, 25):
        shutil.copy(first, settings.BACKUP_DIR / f"trekant-2026-05-{day}T021500Z.sqlite3")
    clock("2026-06-11 09:00")
    look_for_work()
    assert list(Player.objects.all()) == [staying]
    assert (len(backups()), backups()[1]) == (14, first)


def test_nothing_is_pruned_after_a_failed_backup(backups, clock, settings, caplog):
    let_expire(new_guest()[0])
    look_for_work()
    good = settings.BACKUP_DIR
    settings.BACKUP_DIR = backups()[0] / "below a file"  # unlike permissions, this stops root too
    clock("2026-06-12 09:00")
    look_for_work()
    assert Player.objects.exists()
    [line] = caplog.messages
    assert "The nightly backup failed. Cannot write" in line
    assert "Last good backup: 2026-06-10 12:00" in reported()
    assert f"a day ago.\nFAILED at 2026-06-12 09:00 CEST: {line}" in reported()

    settings.BACKUP_DIR = good
    look_for_work()
    assert not Player.objects.exists()
    assert "FAILED" not in reported()


def test_the_nights_go_on_when_the_last_player_has_erased_their_data(backups, clock):
    guest = Visitor().as_guest()
    look_for_work()
    guest.post("/konto/slet/")
    clock("2026-06-11 09:00")
    look_for_work()
    assert (Player.objects.count(), len(backups()), Night.latest().failure) == (0, 2, "")


def test_a_fuller_backup_is_spared_and_the_night_is_still_done(backups, clock, settings, caplog):
    new_guest()
    settings.BACKUP_DIR.mkdir()
    for day in range(10, 24):
        name = f"trekant-2026-05-{day}T021500Z.sqlite3"
        shutil.copy(DATA / "release-3.sqlite3", settings.BACKUP_DIR / name)
    look_for_work()
    assert (len(backups()), nightly.nights_due()) == (15, [])
    assert "Old backups are left" in caplog.text
    assert "trekant-2026-05-10T" in caplog.text


def test_one_visitor_does_not_hide_that_the_database_was_lost(backups, clock, settings):
    settings.BACKUP_DIR.mkdir()
    lost = settings.BACKUP_DIR / "trekant-2026-06-10T021500Z.sqlite3"
    shutil.copy(DATA / "release-3.sqlite3", lost)
    new_guest()
    for night in ("2026-06-10 12:00", "2026-06-11 09:00"):
        clock(night)
        look_for_work()
        assert f"restore '{lost}'" in reported().partition("FAILED")[2]
    lost.unlink()
    clock("2026-06-12 09:00")
    look_for_work()
    assert "FAILED" not in reported()


def test_pruning_takes_failed_logins_receipts_and_counts_once_they_have_expired(db, clock):
    log_in(Visitor(), password="gæt")
    for moment, are_left in [("2026-06-10 12:09", True), ("2026-06-10 12:16", False)]:
        clock(moment)
        nightly.prune(Searches())
        assert {m.objects.exists() for m in (AccessAttempt, Receipt, RateCount)} == {are_left}


def test_a_server_leaves_the_night_to_another_that_has_begun_it(backups, new_postgres):
    with backup_lock():
        look_for_work()
    assert (backups(), Night.latest().failure) == ([], "")
    look_for_work()
    assert len(backups()) == 1


class Clock:
    """The time as real servers see it."""

    def __init__(self, directory):
        self.file = directory / "clock"
        self.settings = {
            "PYTHONPATH": str(Path(__file__).with_name("clock")),
            "TEST_CLOCK_FILE": str(self.file),
            "TREKANT_DAILY_START": "2026-06-10",
            "TREKANT_SKIP_CHORES": "0",
        }
        self.move_to(datetime(2026, 6, 10, 12, tzinfo=DENMARK))

    def move_to(self, moment):
        self.now = moment
        (draft := self.file.with_suffix(".new")).write_text(str(moment.timestamp()))
        draft.replace(self.file)

    def let_a_night_pass(self):
        self.move_to(self.now + timedelta(days=1))


def test_after_two_nights_a_lost_database_is_restored_and_everyone_plays_on(
    tmp_path, new_database, closing
):
    clock, backups = Clock(tmp_path), tmp_path / "data/backups"
    site = closing(Server(tmp_path / "data", **clock.settings, **new_database()))
    wait_until(lambda: dated_backups(backups))
    players = [closing(HttpPlayer(site.port)) for _ in range(4)]
    for player in players:
        player.start_match()
    for night in (1, 2):
        for player in players * 4:
            player.close()  # a night is longer than a connection is kept
            player.tap()
        clock.let_a_night_pass()
        wait_until(lambda: len(dated_backups(backups)) == 1 + night)  # noqa: B023
    for player in players:
        player.close()
    before = [player.look() for player in players]
    site.kill()
    for file in [*site.data_dir.glob("trekant.sqlite3*"), site.data_dir / "secret_key"]:
        file.unlink()
    site.settings |= new_database()

    site.start()  # as a service manager does, before the owner knows
    assert f"restore {dated_backups(backups)[0]}" in site.greeting
    wait_until(lambda: "is empty" in site.log.read_text())
    site.stop()
    assert "Restored 4 players" in site.run("restore", dated_backups(backups)[0]).stdout
    site.start()
    for player, position in zip(players, before, strict=True):
        player.close()
        assert player.look() == position
        player.tap()
    assert "Traceback" not in site.log.read_text()


def test_a_failed_backup_shows_in_the_log_the_metrics_and_the_report(
    tmp_path, new_database, closing
):
    (obstacle := tmp_path / "backups").touch()
    settings = {**Clock(tmp_path).settings, **new_database(), "TREKANT_METRICS_TOKEN": TOKEN}
    site = closing(Server(tmp_path / "data", TREKANT_BACKUP_DIR=str(obstacle), **settings))
    wait_until(lambda: total(scrape(site), "backup_failed"))
    assert f"Cannot write {obstacle}" in site.log.read_text()
    assert str(obstacle) in json.loads(site.run("report", "--json").stdout)["backup"]["failure"]

    site.kill()
    obstacle.unlink()
    site.start()
    wait_until(lambda: total(scrape(site), "backup_timestamp_seconds"))
    assert total(scrape(site), "backup_failed") == 0


def test_of_two_servers_one_makes_the_backup(tmp_path, new_postgres, closing):
    clock = Clock(tmp_path)
    settings = {**clock.settings, **new_postgres(), "TREKANT_SECRET_KEY": "0123456789" * 5}
    sites = [closing(Server(tmp_path / name, **settings)) for name in "ab"]

    def backups():
        return [file for site in sites for file in dated_backups(site.data_dir / "backups")]

    wait_until(backups)
    clock.let_a_night_pass()
    wait_until(lambda: len(backups()) >= 2)
    time.sleep(CHORE_SECONDS + 2)
    assert len(backups()) == 2


@pytest.fixture
def backing_up(tmp_path, closing):
    """A site whose backup has begun, and the process that makes it, frozen there."""
    site = closing(Server(tmp_path / "data", **Clock(tmp_path).settings))
    while not any(site.data_dir.glob("backups/.*/draft")):
        assert not dated_backups(site.data_dir / "backups")
        time.sleep(0.005)
    tree = psutil.Process(site.process.pid).children(recursive=True)
    [maker] = [each for each in tree if each.nice() == LOWEST_PRIORITY]
    maker.suspend()
    return site, maker


@pytest.mark.parametrize("sign", [signal.SIGINT, signal.SIGTERM])
def test_a_stop_during_a_backup_is_quiet_and_leaves_no_draft(backing_up, sign):
    site, _ = backing_up
    os.killpg(site.process.pid, sign)
    site.process.communicate()
    assert (site.log.read_text(), list(site.data_dir.glob("backups/*"))) == ("", [])


def test_a_backup_whose_process_is_killed_has_failed_and_leaves_no_draft(backing_up):
    site, maker = backing_up
    maker.kill()
    wait_until(lambda: "FAILED" in site.run("report").stdout)
    assert not list(site.data_dir.glob("backups/*"))
