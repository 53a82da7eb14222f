"""The shipped answers are checked with the engine's public API, and none of the miner's code."""

import json
import os
import sys
from collections import Counter
from functools import cache
from io import StringIO
from pathlib import Path
from subprocess import PIPE, Popen

import pytest
from django.core.management import CommandError, call_command

from games.bots import mellem
from games.engine.records import from_record
from games.study.puzzles import read_puzzles, shipped_puzzles

A_SAMPLE_AND_ALL = pytest.mark.parametrize("every", [12, pytest.param(1, marks=pytest.mark.slow)])


@cache
def printed():
    call_command("puzzles", stdout=(output := StringIO()))
    return [json.loads(line) for line in output.getvalue().splitlines()]


def positions(kind, every=1):
    """Yield each puzzle's round, printed answers and stored costs."""
    records = [each for each in printed() if each["puzzle"]["kind"] == kind][::every]
    assert records
    for record in records:
        about = record["puzzle"]
        [current] = from_record(record).rounds
        yield current, set(about["answers"]), shipped_puzzles()[about["id"]].costs


def after(current, move):
    following = current.after(len(current.events))
    following.play(move)
    return following


def minimax(current, seat):
    if current.end:
        return current.scores[seat] - current.scores[1 - seat]
    results = [minimax(after(current, move), seat) for move in current.legal_moves()]
    return max(results) if current.turn == seat else min(results)


def assert_agrees(worth, answers, costs):
    best = max(worth.values())
    assert answers == {str(move) for move in worth if worth[move] == best}
    assert costs == {str(move): best - each for move, each in worth.items()}
    assert len(answers) < len(worth)


def test_there_are_600_different_ones_and_every_kind_has_every_difficulty():
    about = [each["puzzle"] for each in printed()]
    assert [each["id"] for each in about] == list(range(1, len(about) + 1))
    assert len({json.dumps(each["rounds"][0]["pool"]) for each in printed()}) == len(about) >= 600
    sizes = Counter((each["kind"], each["difficulty"]) for each in about)
    assert len(sizes) == 9
    assert min(sizes.values()) >= 10


@A_SAMPLE_AND_ALL
def test_a_bonus_answer_scores_most_and_is_a_hexagon_or_a_bridge(every):
    for current, answers, costs in positions("bonus", every):
        events = {move: after(current, move).events[-1] for move in current.legal_moves()}
        assert_agrees({move: event.points for move, event in events.items()}, answers, costs)
        assert all(event.bonus.is_shape for move, event in events.items() if str(move) in answers)


@A_SAMPLE_AND_ALL
def test_an_endgame_answer_is_perfect_play_and_not_mellems_move(every):
    for current, answers, costs in positions("endgame", every):
        view = current.view()
        assert (view.players, view.pool_size) == (2, 0)
        worth = {move: minimax(after(current, move), view.seat) for move in view.legal_moves()}
        assert_agrees(worth, answers, costs)
        assert str(mellem.choose(view, "")) not in answers


def test_a_best_answer_is_legal_far_ahead_and_not_mellems_move():
    for current, [answer], costs in positions("best"):
        assert set(costs) == set(map(str, current.legal_moves()))
        assert sorted(costs.values())[1] >= 15
        assert answer != str(mellem.choose(current.view(), ""))


def test_mining_finds_the_shipped_puzzles_again_and_adds_to_a_file(tmp_path):
    file, shipped = tmp_path / "puzzles.jsonl", shipped_puzzles()
    for _ in range(2):
        call_command("mine_puzzles", "bonus", file, each=1, stdout=StringIO())
    mined = read_puzzles(file)
    assert mined[0] == shipped[1]
    assert [each.id for each in mined] == [1, 2, 3, 4, 5, 6]
    assert len({each.deal for each in mined}) == 6


@pytest.mark.parametrize("text", ["not json", "[]", '{"id": 1}'])
def test_mining_leaves_another_kind_of_file_alone(tmp_path, text):
    (file := tmp_path / "notes").write_text(text)
    with pytest.raises(CommandError, match="not a file of puzzles"):
        call_command("mine_puzzles", "bonus", file)
    assert file.read_text() == text


def test_a_reader_that_stops_early_gets_no_traceback(tmp_path):
    command = [sys.executable, Path(__file__).parents[2] / "manage.py", "puzzles"]
    environment = os.environ | {"TREKANT_DATA_DIR": str(tmp_path)}
    with Popen(command, stdout=PIPE, stderr=PIPE, env=environment) as process:
        assert json.loads(process.stdout.readline())["puzzle"]["id"] == 1
        process.stdout.close()
        assert process.stderr.read() == b""
