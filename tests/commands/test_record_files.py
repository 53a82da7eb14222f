import json
import textwrap
import tracemalloc

import pytest
from hypothesis import given
from hypothesis import strategies as st

from games.engine import Match
from games.engine.records import RecordError, from_record, outcome, to_record
from games.record_files import EXPORT_FORMAT, MAX_RECORD_LENGTH, read_matches, values_in
from tests.data import records

CASES = records("cases.jsonl") + records("house-rules.jsonl") + records("six-seats.jsonl")
GOOD, OTHER = CASES[0], CASES[1]


def results(data):
    data = data.encode() if isinstance(data, str) else data
    return [m.as_json() if isinstance(m, RecordError) else outcome(m) for m in read_matches(data)]


def with_round(**changes):
    return {**GOOD, "rounds": [{**GOOD["rounds"][0], **changes}]}


@pytest.mark.parametrize("case", CASES, ids=lambda case: case["name"])
def test_worked_case(case):
    [result] = results(json.dumps(case))
    expected = case["expect"]
    if "error" in expected:
        expected = {**expected, "error": result["error"]}  # the wording is free
    assert result == expected


@pytest.mark.parametrize("case", [c for c in CASES if "error" not in c["expect"]])
def test_a_record_round_trips(case):
    assert to_record(from_record(case))["rounds"] == case["rounds"]


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
@pytest.mark.parametrize("newline", ["\n", "\r\n", "\r", "\n\n  \n"])
@pytest.mark.parametrize("indent", [None, 0, 2, "\t"])
def test_files_read_alike_however_they_were_saved(encoding, newline, indent):
    named = {**GOOD, "name": "Søren"}
    text = "".join(json.dumps(r, indent=indent, ensure_ascii=False) + "\n" for r in (named, OTHER))
    data = text.replace("\n", newline).encode(encoding)
    assert results(data) == [GOOD["expect"], OTHER["expect"]]


def laid_out(record, indent, shift):
    """Return the record with "format" as its last key."""
    text = json.dumps(
        dict(sorted(record.items(), key=lambda pair: pair[0] == "format")), indent=indent
    )
    return textwrap.indent(text, " " * shift)


@pytest.mark.parametrize("indent", [None, 0, 2])
@pytest.mark.parametrize("shifts", [(0, 0), (4, 4), (0, 4), (4, 0)])
def test_a_record_cut_anywhere_is_one_error_and_hides_no_other(indent, shifts):
    short = with_round(pool=["012"], moves=["555@0,0", "draw"])
    first, later = (laid_out(short, indent, shift) for shift in shifts)
    for length in range(shifts[0] + 1, len(first)):
        error, *others = values_in(f"{first[:length]}\n{later}\n{later}")
        assert "line" in str(error)
        assert [each.value for each in others] == [short, short], first[:length]


@pytest.mark.parametrize("indent", [None, 0, 2])
@pytest.mark.parametrize("shift", [0, 4])
def test_a_lost_character_hides_no_other_record(indent, shift):
    short = with_round(pool=["012"], moves=["555@0,0", "draw"])
    whole = laid_out(short, indent, shift)
    for index in (i for i, character in enumerate(whole) if character in '{}[],:"'):
        found = list(
            values_in("\n".join([whole, whole[:index] + whole[index + 1 :], whole, whole]))
        )
        assert [each.value for each in (found[0], *found[-2:])] == [short] * 3
        assert len(found) > 3


@pytest.mark.parametrize("indent", [None, 2])
def test_each_of_several_broken_records_is_named(indent):
    whole = laid_out(GOOD, indent, 4)
    comma, cut = whole.replace('"pool"', ',"pool"'), whole[:-30]
    read = results("\n".join([comma, cut, cut, comma, whole]))
    assert ["error" in each for each in read] == [True] * 4 + [False]


def test_no_text_is_parsed_over_and_over(monkeypatch):
    lengths, raw_decode = [], json.JSONDecoder.raw_decode

    def counting(decoder, text, start=0):
        lengths.append(len(text))
        return raw_decode(decoder, text, start)

    monkeypatch.setattr(json.JSONDecoder, "raw_decode", counting)
    whole = laid_out(GOOD, 2, 4)
    text = f"{whole}\n{whole[:-30]}\n" * 100
    assert len(list(values_in(text))) == 200
    assert sum(lengths) < 20 * len(text)


@pytest.mark.parametrize("blank", [" ", "\r\n"])
def test_leading_blanks_take_no_more_memory_than_their_text(blank):
    data = (blank * 1_000_000 + json.dumps(GOOD)).encode()
    tracemalloc.start()
    try:
        assert results(data) == [GOOD["expect"]]
        assert tracemalloc.get_traced_memory()[1] < 5 * len(data)
    finally:
        tracemalloc.stop()


@pytest.mark.parametrize(
    ("record", "cause", "where"),
    [
        ("", "no record", (0, 0)),
        ("hello", "line 1, column 1", (0, 0)),
        ("// mine", "no comments", (0, 0)),
        ("[]", "no record", (0, 0)),
        ("12 monkeys", "JSON object", (0, 0)),
        ({"format": EXPORT_FORMAT}, '"games"', (0, 0)),
        ({"format": EXPORT_FORMAT, "games": [{}]}, "game 1", (0, 0)),
        ("[1, 2]", "JSON object", (0, 0)),
        ('{"a": ' + "[" * 40 + "]" * 40 + "}", "levels deep", (0, 0)),
        ("[" * 100_000, "levels deep", (0, 0)),
        ('{"a": ' + "9" * 5000 + "}", "overlong number", (0, 0)),
        ('{"a": 1, "a": 2}', "given twice", (0, 0)),
        ({**GOOD, "note": "x" * MAX_RECORD_LENGTH}, "characters long", (0, 0)),
        ({**GOOD, "format": "trekantdomino/3"}, '"format"', (0, 0)),
        ({**GOOD, "format": "trekantdomino/2"}, 'no "rules"', (0, 0)),
        ({**GOOD, "format": "trekantdomino/2", "rules": None}, '"rules"', (0, 0)),
        ({**GOOD, "format": "trekantdomino/2", "rules": {"draws": 4}}, '"draws"', (0, 0)),
        ({**GOOD, "format": "trekantdomino/2", "rules": {"joker": 1}}, "'joker'", (0, 0)),
        ({**GOOD, "rules": {"draws": 1}}, 'needs the "format" "trekantdomino/2"', (0, 0)),
        ({**GOOD, "rules": None}, 'needs the "format" "trekantdomino/2"', (0, 0)),
        ({**GOOD, "target": 400.5}, '"target"', (0, 0)),
        ({"format": GOOD["format"], "rounds": GOOD["rounds"]}, '"target"', (0, 0)),
        ({**GOOD, "target": True}, '"target"', (0, 0)),
        ({**GOOD, "target": "400"}, '"target"', (0, 0)),
        ({**GOOD, "rounds": []}, '"rounds"', (0, 0)),
        ({**GOOD, "rounds": [3]}, "JSON object", (1, 0)),
        ({**GOOD, "rounds": GOOD["rounds"] * 2}, "match has ended", (2, 0)),
        ({**GOOD, "rounds": with_round(moves=[])["rounds"] * 2}, "has not ended", (2, 0)),
        ({**GOOD, "target": 400, "rounds": GOOD["rounds"] + OTHER["rounds"]}, "4 hands", (2, 0)),
        (with_round(pool=None), '"pool"', (1, 0)),
        (with_round(pool=["321"]), "'321' is not a tile", (1, 0)),
        (with_round(pool=[[]]), "not a tile", (1, 0)),
        (with_round(hands=[[]]), "2 to 6 hands", (1, 0)),
        (with_round(hands=[[], []]), "0 tiles, not 9", (1, 0)),
        (with_round(hands=["012", "013"]), "list of tiles", (1, 0)),
        (with_round(moves=[5]), "a move is text", (1, 1)),
        (with_round(moves=["666@0,0"]), "is not a move", (1, 1)),
        (with_round(moves=["555@257,-1"]), "beyond the reach", (1, 1)),
    ],
    ids=lambda value: str(value)[:20],
)
def test_a_malformed_record_names_its_cause(record, cause, where):
    [result] = results(record if isinstance(record, str) else json.dumps(record))
    assert cause in result["error"]
    assert (result["round"], result["move"]) == where


@pytest.mark.parametrize("indent", [0, 2, "\t"])
@pytest.mark.parametrize("newline", ["\n", "\r\n", "\n\n"])
@pytest.mark.parametrize("whole", [GOOD, [GOOD, GOOD]], ids=["record", "array"])
def test_a_trailing_comma_is_named_once_with_its_line_wherever_it_is(indent, newline, whole):
    lines = json.dumps(whole, indent=indent).splitlines()
    for index in (i for i, line in enumerate(lines[1:]) if line.strip()[0] in "]}"):
        text = newline.join([*lines[:index], lines[index] + ",", *lines[index + 1 :], ""])
        first, second = results(text + json.dumps(OTHER, indent=indent))
        assert f"line {index * newline.count(chr(10)) + 1}," in first["error"]
        assert "trailing comma" in first["error"]
        assert second == OTHER["expect"]


@pytest.mark.parametrize("indent", [None, 0, 2])
def test_a_bad_record_in_an_array_hides_no_other(indent):
    text = json.dumps([GOOD, {"a": 1, "b": 2}, 7, OTHER], indent=indent).replace('"b"', '"a"')
    first, repeated, number, last = results(text)
    assert (first, last) == (GOOD["expect"], OTHER["expect"])
    assert "given twice" in repeated["error"]
    assert "JSON object" in number["error"]


def test_an_export_of_any_length_is_read_and_its_games_without_a_record_are_noted():
    games = [{"record": None}, {"record": GOOD}, {"damaged": True}, {"record": OTHER}]
    export = {"format": EXPORT_FORMAT, "games": games, "account": "x" * MAX_RECORD_LENGTH}
    notes = []
    read = [outcome(match) for match in read_matches(json.dumps(export).encode(), notes.append)]
    assert read == [GOOD["expect"], OTHER["expect"]]
    assert [note[:6] for note in notes] == ["Game 1", "Game 3"]


@pytest.mark.parametrize("games", [[], [{"record": None}]])
def test_a_newcomers_export_is_noted_and_not_refused(games):
    export, notes = json.dumps({"format": EXPORT_FORMAT, "games": games}), []
    assert list(read_matches(export.encode(), notes.append)) == []
    assert len(notes) == 1


@pytest.mark.parametrize("value", ["true", "[null, false]", '{"a": 1}', "NaN"])
def test_a_refused_value_is_spelled_as_in_the_file(value):
    [result] = results(json.dumps({**GOOD, "target": json.loads(value)}))
    assert result["error"].endswith(f"not {value}")


def test_a_code_fence_is_no_record():
    assert results(f"```json\n{json.dumps(GOOD, indent=2)}\n```\n") == [GOOD["expect"]]


def test_moves_and_numbers_are_read_as_people_and_other_programs_write_them():
    case = next(c for c in CASES if c.get("rules") == {"hexagons": [50, 60, 70]})
    text = json.dumps({**case, "target": 100.0, "rules": {"hexagons": [50.0, 60, 70]}})
    assert '"draw"' in text
    loose = text.replace('"draw"', '"DRAW"', 1).replace('"draw"', '" draw "')
    assert results(loose.replace('"pass"', '"Pass"')) == [case["expect"]]


json_values = st.recursive(
    st.none() | st.booleans() | st.integers() | st.floats() | st.text(),
    lambda inner: st.lists(inner) | st.dictionaries(st.text(), inner),
    max_leaves=8,
)


@given(st.binary() | st.text().map(str.encode))
def test_arbitrary_text_is_refused_with_a_cause(data):
    assert all(result["error"] for result in results(data))


@given(st.sampled_from(["format", "target", "rounds", "hands", "pool", "moves"]), json_values)
def test_an_arbitrary_value_in_any_field_gives_a_result_or_a_cause(key, value):
    record = {**GOOD, key: value} if key in GOOD else with_round(**{key: value})
    [result] = read_matches(json.dumps(record).encode())
    assert isinstance(result, Match | RecordError)
