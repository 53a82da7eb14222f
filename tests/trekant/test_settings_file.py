import ctypes
import re
from itertools import count, takewhile
from pathlib import Path

import pytest
from django.core.exceptions import ImproperlyConfigured
from hypothesis import assume, given, settings
from hypothesis import strategies as st

from tests.processes import one_line, required_program, run
from trekant import settings_file


@pytest.fixture
def file(tmp_path):
    return tmp_path / "trekant.env"


@pytest.mark.parametrize(
    ("text", "value"),
    [
        ("A=postgres://u:p$s@h/n?a=1&b=2", "postgres://u:p$s@h/n?a=1&b=2"),
        ("A=Domino=https://a.dk/;Yatzy=https://b.dk/", "Domino=https://a.dk/;Yatzy=https://b.dk/"),
        ("  A = two  words \r\n", "two  words"),
        ("A=1 # not a comment", "1 # not a comment"),
        ("A=it's `date` $HOME", "it's `date` $HOME"),
        ("A='a\\b\nc'", "a\\b\nc"),
        (r'A="\"\$\n" ', r'"$\n'),
        ("A=one\\\ntwo\\ ", "onetwo "),
        ("A=1\n\nA=2\n#A=3\n ;A=4", "2"),
        ("# as from systemd 254 \\\nA=æ", "æ"),
        ("A=", ""),
    ],
)
def test_values(file, capsys, text, value):
    file.write_bytes(text.encode())
    assert settings_file.read(file) == {"A": value}
    assert capsys.readouterr().err == ""


@pytest.fixture(scope="module")
def read_by_systemd():
    required_program(["systemd-analyze"], "This test needs systemd installed.")
    [library, *_] = (
        path
        for directory in ("lib*", "lib/*")
        for path in Path("/usr").glob(f"{directory}/systemd/libsystemd-shared-*.so")
    )
    load = ctypes.CDLL(library).load_env_file

    def read(path):
        result = ctypes.POINTER(ctypes.c_char_p)()
        assert load(None, bytes(path), ctypes.byref(result)) == 0
        entries = takewhile(bool, (result[index] for index in count())) if result else []
        pairs = (entry.decode().split("=", 1) for entry in entries)
        return {name: value for name, value in pairs if name.isascii() and name.isidentifier()}

    return read


@settings(max_examples=500)
@given(st.lists(st.sampled_from([*"aæ1 \t\r\n'\"\\#;=$`&", "\nA=", "\nB ="]), max_size=20))
def test_any_text_is_read_as_systemd_reads_it(read_by_systemd, file, pieces):
    text = "A=" + "".join(pieces)
    assume(not re.search(r"[#;].*\\[\r\n]", text))  # its versions differ on a continued comment
    file.write_bytes(text.encode())
    assert settings_file.read(file) == read_by_systemd(file)


@pytest.mark.parametrize("slip", ["export B=secret", "B secret", "\ufeffB=secret", "C='\nB=secret"])
def test_a_setting_that_is_lost_is_reported_without_its_value(file, capsys, slip):
    file.write_text(f"A=1\n{slip}\n")
    assert "B" not in settings_file.read(file)
    warning = capsys.readouterr().err
    assert "line 2" in warning
    assert "secret" not in warning


@pytest.mark.parametrize("encoding", ["latin-1", "utf-16"])
def test_another_encoding_is_refused(file, encoding):
    file.write_text("A=æ", encoding)
    with pytest.raises(ImproperlyConfigured, match="UTF-8"):
        settings_file.read(file)


def test_the_file_wins_over_the_environment(file, tmp_path):
    file.write_text(f"TREKANT_DATA_DIR={tmp_path}/a & b")
    result = run(tmp_path / "other", "backup", tmp_path, TREKANT_SETTINGS_FILE=str(file))
    assert f"{tmp_path}/a & b/trekant.sqlite3" in one_line(result)


@pytest.mark.parametrize("name", ["missing", "."])
def test_a_file_that_cannot_be_read_stops_the_command(tmp_path, name):
    result = run(tmp_path / "data", "migrate", TREKANT_SETTINGS_FILE=str(tmp_path / name))
    assert "Cannot read TREKANT_SETTINGS_FILE" in one_line(result)
    assert not (tmp_path / "data").exists()
