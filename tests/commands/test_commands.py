import json
import re

import pytest
from django.core.management import CommandError, call_command

from games.engine.records import from_record
from games.engine.rules import PRESETS
from games.models import Game
from tests.data import DATA, records
from tests.positions import can_go_out, can_place, find, mellem_move


def test_replay_prints_a_line_for_each_record_and_fails_if_any_is_refused(capsys):
    with pytest.raises(CommandError, match="refused: 10") as failure:
        call_command("replay", DATA / "cases.jsonl")
    printed = [json.loads(line) for line in capsys.readouterr().out.splitlines()]
    assert failure.value.returncode == 1
    assert [line.get("totals") for line in printed] == [
        case["expect"].get("totals") for case in records("cases.jsonl")
    ]


@pytest.mark.django_db
def test_replay_reads_the_export_as_downloaded(visitor, capsys, tmp_path):
    visitor.play_daily()
    game = visitor.seated_at(current := find(can_go_out))
    visitor.act(game, mellem_move(current))
    visitor.act(game, "next")
    visitor.seated_at(find(can_place))
    damaged = visitor.seated_at(find(can_place))
    Game.objects.filter(pk=damaged.pk).update(moves="nonsense")
    path = tmp_path / "trekantdomino.json"
    path.write_bytes(visitor.get("/konto/data/").content)
    call_command("replay", path)
    output = capsys.readouterr()
    totals = [json.loads(line)["totals"] for line in output.out.splitlines()]
    assert (len(totals), game.carried in totals) == (2, True)
    assert (output.err.count("no finished round"), output.err.count("is damaged")) == (1, 1)


@pytest.mark.parametrize("command", ["replay", "suggest"])
def test_an_unreadable_file_is_named(command, tmp_path):
    with pytest.raises(CommandError, match=r"Cannot read .*missing: No such file"):
        call_command(command, tmp_path / "missing")


def test_suggest_prints_a_move_for_each_unfinished_record(capsys, tmp_path):
    cases = records("mellem.jsonl")
    path = tmp_path / "mixed.jsonl"
    path.write_text("\n".join(map(json.dumps, [records("cases.jsonl")[0], *cases])))
    call_command("suggest", path, "--level", "mellem", "--seed", "3")
    assert capsys.readouterr().out.splitlines() == [case["expect"] for case in cases]


def test_selfplay_reports_and_writes_records_that_replay(capsys, tmp_path):
    path = tmp_path / "matches.jsonl"
    call_command("selfplay", levels="svaer,mellem", matches=6, seed=2, records=path)
    output = capsys.readouterr()
    saved = [json.loads(line) for line in path.read_text().splitlines()]
    wins = sum(record["seats"][from_record(record).winner] == "svaer" for record in saved)
    assert [record["seats"] for record in saved[:2]] == [["svaer", "mellem"], ["mellem", "svaer"]]
    assert re.search(rf"svaer: {wins} wins, .*95% interval.* ms a decision", output.out)
    assert "rounds a second" in output.out
    assert "6/6 matches" in output.err


@pytest.mark.parametrize("players", [5, 6])
def test_five_and_six_play_with_six_tiles_each_and_get_suggestions(players, capsys, tmp_path):
    path = tmp_path / "matches.jsonl"
    call_command("selfplay", levels=",".join(["mellem"] * players), matches=1, records=path)
    record = json.loads(path.read_text())
    assert from_record(record).is_over
    last = record["rounds"][-1]
    assert [len(hand) for hand in last["hands"]] == [6] * players

    move = last["moves"].pop()
    path.write_text(json.dumps(record))
    capsys.readouterr()
    call_command("suggest", path)
    assert capsys.readouterr().out == f"{move}\n"


@pytest.mark.parametrize("given_as", ["name", "text", "file"])
def test_selfplay_plays_by_house_rules_and_suggest_follows_them(given_as, capsys, tmp_path):
    rules, path, file = PRESETS["children"], tmp_path / "matches.jsonl", tmp_path / "rules.json"
    text = json.dumps(rules.as_json())
    file.write_text(text, encoding="utf-16")
    option = {"name": "children", "text": text, "file": file}[given_as]
    options = [f"--rules={option}", "--target=none", f"--records={path}", "--matches=1"]
    call_command("selfplay", "--levels=mellem,mellem", *options)
    record = json.loads(path.read_text())
    assert (from_record(record).rules, record["target"]) == (rules, None)

    moves = record["rounds"][0]["moves"]
    del moves[moves.index("pass") :]  # after one draw, where standard rules would draw again
    path.write_text(json.dumps(record))
    capsys.readouterr()
    call_command("suggest", path)
    assert capsys.readouterr().out == "pass\n"


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"levels": "svaer"}, "2 to 6 levels"),
        ({"levels": "let," * 6 + "let"}, "2 to 6 levels"),
        ({"levels": "svaer,hard"}, "'hard' is not a level"),
        ({"levels": "let,let", "matches": 0}, "at least 1"),
        ({"levels": "let,let", "records": "/"}, "Cannot write"),
        ({"levels": "let,let", "rules": "danish"}, "Cannot read 'danish'.*american"),
        ({"levels": "let,let", "rules": '{"draws": 4}'}, 'the rule "draws"'),
        ({"levels": "let,let", "rules": '{"joker": 1}'}, "'joker' is not a rule"),
        ({"levels": "let,let", "rules": '{"draws": 1,}'}, "column 12: a trailing comma"),
        ({"levels": "let,let", "rules": '{"draw_cost": 100}'}, "may never reach 400"),
        ({"levels": "let,let", "target": "0"}, "--target"),
    ],
)
def test_selfplay_explains_bad_options(options, message):
    with pytest.raises(CommandError, match=message):
        call_command("selfplay", **options)
