import os
from datetime import timedelta

import pytest

from daily import clock as days
from games import chores
from tests.benchmarks.player import HttpPlayer
from tests.processes import Server, wait_until
from trekant.operations.caretaker import Caretaker
from trekant.operations.searcher import LOWEST_PRIORITY


def test_a_chore_thinks_at_the_lowest_priority_and_only_for_so_many_pieces(monkeypatch):
    done = []
    chore = chores.Chore(lambda: "abc", lambda _, searches: done.append(searches.run(os.nice, 0)))
    monkeypatch.setattr(chores, "REGISTERED", [chore])
    Caretaker().work(pieces=2)
    assert done == [LOWEST_PRIORITY] * 2


@pytest.mark.slow
def test_a_server_works_out_a_closed_day_though_its_workers_die(tmp_path, new_database, closing):
    day = str(days.today() - timedelta(days=2))
    settings = {"TREKANT_DAILY_START": day, "TREKANT_SKIP_CHORES": "0", **new_database()}
    site = closing(Server(tmp_path / "data", **settings))
    site.kill_workers()
    reader, page = closing(HttpPlayer(site.port)), f"/dagens-runde/{day}/bedste-spil/?traek=1"
    wait_until(lambda: 'id="bord"' in reader.request(page), patience=300)
    site.stop()
    assert "Traceback" not in site.log.read_text()
