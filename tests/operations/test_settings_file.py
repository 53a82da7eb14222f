import pytest
from django.core.exceptions import ImproperlyConfigured

from tests.processes import one_line, run
from trekant import environment


@pytest.fixture
def file(tmp_path):
    return tmp_path / "trekant.env"


@pytest.mark.parametrize(
    ("text", "value"),
    [
        ("A=postgres://u:p$s@h/n?a=1&b=2", "postgres://u:p$s@h/n?a=1&b=2"),
        ("A=Domino=https://a.dk/;Yatzy=https://b.dk/", "Domino=https://a.dk/;Yatzy=https://b.dk/"),
        ("  A = two  words \r\n", "two  words"),
        ("\ufeffA=1\r\n", "1"),
        ("# two files, joined\n\ufeffA=1", "1"),
        ("export A=1", "1"),
        ("A=1#2 # a comment", "1#2"),
        ("A=it's `date` $HOME ${HOME}", "it's `date` $HOME ${HOME}"),
        (r"A=a\b", r"a\b"),
        ('A="a; #b" ', "a; #b"),
        ("A=1\n\nA=2\n#A=3\n", "2"),
        ("A=æ", "æ"),
        ("A=", ""),
    ],
)
def test_values(file, text, value):
    file.write_bytes(text.encode())
    assert environment.read_settings_file(file) == {"A": value}


@pytest.mark.parametrize(
    "slip",
    [
        "B secret",
        "B: secret",
        "secret",
        "=secret",
        ";B=secret",
        "set B=secret",
        "B='secret",
        "B='secret' more",
        "C='\nB=secret'",
        "DATABASE_URI=secret",
        "database_url=secret",
        "TREKANT_DATADIR=secret",
        "TREKANT_DB=secret",
        "DATA_DIR=secret",
        "port=secret",
        "TREKANT_BACKUP_DIR=secret",
        "export TREKANT_DATA_DIR=$HOME/secret",
    ],
)
def test_a_line_that_would_be_lost_is_refused_without_its_value(file, slip):
    file.write_text(f"A=1\n\n{slip}\nD=1\n")
    with pytest.raises(ImproperlyConfigured, match="line 3 ") as refusal:
        environment.read_settings_file(file)
    assert "secret" not in str(refusal.value)


def test_a_comment_may_be_in_another_encoding(file):
    file.write_text("# Søren\nPGPASSWORD=1\nPGPORT=2", "latin-1")
    assert environment.read_settings_file(file) == {"PGPASSWORD": "1", "PGPORT": "2"}


@pytest.mark.parametrize("encoding", ["latin-1", "utf-16"])
def test_another_encoding_is_refused(file, encoding):
    file.write_text("A=æ", encoding)
    with pytest.raises(ImproperlyConfigured, match="UTF-8"):
        environment.read_settings_file(file)


def test_the_file_wins_over_the_environment(file, tmp_path):
    file.write_text(f"TREKANT_DATA_DIR={tmp_path}/a & b")
    result = run(tmp_path / "other", "backup", tmp_path, TREKANT_SETTINGS_FILE=str(file))
    assert f"{tmp_path}/a & b/trekant.sqlite3" in one_line(result)


@pytest.mark.parametrize("name", ["missing", ".", "garbled", "unquoted"])
def test_a_file_that_cannot_be_read_stops_the_command(tmp_path, name):
    (tmp_path / "garbled").write_text("DATABASE_URL postgres:///trekant")
    (tmp_path / "unquoted").write_text("DATABASE_URL='postgres:///trekant")
    result = run(tmp_path / "data", "migrate", TREKANT_SETTINGS_FILE=str(tmp_path / name))
    assert str(tmp_path / name) in one_line(result)
    assert not (tmp_path / "data").exists()
