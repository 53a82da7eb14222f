import os
import signal

import pytest

from games.bots import levels
from games.people.searches import SEARCH_RUNNER
from tests.positions import can_place, find
from trekant.operations.queueing import Queue, in_turns
from trekant.operations.searcher import NICENESS, Searcher


@pytest.fixture
def searcher():
    searcher = Searcher()
    yield searcher
    searcher.close()


def test_a_search_runs_in_another_process_at_low_priority_with_the_same_result(searcher):
    view = find(can_place).view()
    assert searcher.run(os.getpid) != os.getpid()
    assert searcher.run(os.nice, 0) == min(os.nice(0) + NICENESS, 19)
    assert searcher.run(levels.ekspert, view, "seed") == levels.ekspert(view, "seed")


def test_a_taps_search_outlives_its_process_and_the_next_gets_a_new_one(searcher):
    tap = in_turns(lambda environ, _: environ[SEARCH_RUNNER](os.getpid), searcher, Queue(8))
    killed = tap({}, None)
    os.kill(killed, signal.SIGKILL)
    assert tap({}, None) == os.getpid()
    assert tap({}, None) not in (killed, os.getpid())


def test_a_searchs_error_comes_back_with_its_traceback(searcher):
    with pytest.raises(ValueError, match="Traceback"):
        searcher.run(int, "syv")
    assert searcher.run(int, "7") == 7
