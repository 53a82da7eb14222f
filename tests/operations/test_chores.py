import os
import time
from datetime import timedelta
from threading import Event
from unittest.mock import Mock

import pytest

from daily import clock as days
from games import chores
from games.push.outbox import notify
from tests.benchmarks.player import HttpPlayer
from tests.processes import Server, wait_until
from tests.push.test_sending import TURN, subscribed
from trekant.operations.searcher import LOWEST_PRIORITY
from trekant.operations.server import ChoreRunner


@pytest.fixture
def run_chore(monkeypatch, settings, tmp_path):
    """Starts one more worker's runner, with a chore of three pieces as the only one."""
    settings.DATA_DIR, runners = tmp_path, []

    def start(do):
        monkeypatch.setattr(chores, "REGISTERED", [chores.Chore(lambda: "abc", do)])
        runners.append(ChoreRunner())
        runners[-1].loop.wake()
        return runners[-1]

    yield start
    for runner in runners:
        runner.stop()
        runner.loop.wake()  # so that its thread ends
        assert runner.loop.wait_until_idle(30)


def test_one_worker_does_each_piece_once_and_searches_at_the_lowest_priority(run_chore):
    done = []
    for _ in range(2):
        runner = run_chore(lambda piece, searches: done.append((piece, searches.run(os.nice, 0))))
        assert runner.loop.wait_until_idle(30)
    assert done == [(piece, LOWEST_PRIORITY) for piece in "abc"]


def test_a_push_message_does_not_wait_for_a_chore_and_a_stop_ends_the_chore(
    run_chore, push_service
):
    begun = Event()

    def long_search(piece, searches):
        searches.run(os.getpid)
        begun.set()
        searches.run(time.sleep, 600)

    runner, browser = run_chore(long_search), subscribed(push_service)
    assert begun.wait(30)
    notify(browser.player.pk, TURN)
    assert browser.next_push().message["title"] == TURN.title
    runner.stop()
    assert runner.loop.wait_until_idle(30)


def test_a_loop_logs_an_error_tries_again_and_can_be_woken_after_it_has_ended(caplog):
    step = Mock(side_effect=[RuntimeError, 0.01, None, None])
    loop = chores.BackgroundLoop("tests", step, retry_after=0.01)
    for calls in (3, 4):
        loop.wake()
        assert loop.wait_until_idle(30, also=lambda calls=calls: step.call_count == calls)
    assert caplog.messages == ["Cannot work on the tests"]


def test_a_server_works_out_a_closed_day_though_its_workers_die(tmp_path, new_database, closing):
    day = str(days.today() - timedelta(days=2))
    settings = {"TREKANT_DAILY_START": day, "TREKANT_SKIP_CHORES": "0", **new_database()}
    site = closing(Server(tmp_path / "data", **settings))
    site.kill_workers()
    reader, page = closing(HttpPlayer(site.port)), f"/dagens-runde/{day}/bedste-spil/?traek=1"
    wait_until(lambda: 'id="bord"' in reader.request(page), patience=300)
    site.stop()
    assert "Traceback" not in site.log.read_text()
