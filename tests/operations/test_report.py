import json
import re
from io import StringIO

import pytest
from django.core.management import CommandError, call_command
from django.db import connection
from django.test.utils import CaptureQueriesContext

from tests.families.helpers import family_of
from tests.forms import USUAL_MATCH
from tests.pad.helpers import start_pad
from tests.processes import one_line, run
from tests.saved import Visitor
from tests.tables.helpers import invite, play_round

pytestmark = [pytest.mark.django_db, pytest.mark.quick]


def printed(*options):
    call_command("report", *options, stdout=(text := StringIO()))
    return text.getvalue()


def figures(period):
    """By date, with the figures that are not 0."""
    rows = json.loads(printed("--json"))[period]
    found = {row.pop("date"): {k: v for k, v in row.items() if v != 0} for row in rows}
    return {date: row for date, row in found.items() if row}


@pytest.fixture
def two_weeks(clock, settings, tmp_path):
    settings.BACKUP_DIR = tmp_path
    clock("2026-06-06 23:30")  # a Saturday
    _, mor, emma, _ = family_of("Hemmelig Mor", "Emma", "Tilskuer")
    mor.play_daily()
    mor.play_daily()  # as practice
    emma.start_daily()
    clock("2026-06-07 00:30")  # which is still Saturday in UTC
    mor.play_daily()
    (stranger := Visitor()).post("/spil/ny/", {**USUAL_MATCH, "opponents": 1, "level": "let"})
    clock("2026-06-09 12:00")
    start_pad(stranger)
    invite(Visitor())  # to a table that never begins
    Visitor().get("/")


def test_days_and_weeks(two_weeks):
    assert figures("days") == {
        "2026-06-06": {
            "players": 2,
            "new_players": 2,
            "back_next_day": 1,
            "new_back_next_day": 1,
            "daily_begun": 2,
            "daily_finished": 1,
            "active_families": 1,
        },
        "2026-06-07": {
            "players": 2,
            "new_players": 1,
            "returning_players": 1,
            "daily_begun": 1,
            "daily_finished": 1,
            "matches": 1,
            "active_families": 1,
        },
        "2026-06-09": {
            "players": 1,
            "returning_players": 1,
            "back_next_day": None,
            "new_back_next_day": None,
            "pads": 1,
        },
    }
    assert figures("weeks")["2026-06-01"] == {
        "players": 3,
        "new_players": 3,
        "back_next_week": 1,
        "new_back_next_week": 1,
        "daily_begun": 3,
        "daily_finished": 2,
        "matches": 1,
        "active_families": 1,
    }


def test_someone_who_played_before_the_first_row_is_not_new(two_weeks):
    [today] = json.loads(printed("--json", "--days", "1", "--weeks", "1"))["days"]
    assert (today["players"], today["new_players"]) == (1, 0)


def test_a_table_over_days_counts_its_people_and_one_match(clock):
    game, link = invite(host := Visitor(), length="round")
    (guest := Visitor()).post(link, {"name": "Emma"})
    clock("2026-06-11 12:00")
    play_round(game, [host, guest])
    days = figures("days")
    assert (days["2026-06-10"]["matches"], days["2026-06-10"]["back_next_day"]) == (1, 2)
    assert "matches" not in days["2026-06-11"]


def test_the_tables_and_the_page_say_what_the_json_does_and_name_nobody(two_weeks, tmp_path):
    with CaptureQueriesContext(connection) as queries:
        text, said = printed(), printed("--html", tmp_path / "page.html")
    assert not [each for each in queries if not each["sql"].lstrip().startswith("SELECT")]
    page, data = (tmp_path / "page.html").read_text(), json.loads(printed("--json"))
    assert said == f"Wrote {tmp_path}/page.html\n"
    for row in data["days"] + data["weeks"]:
        cells = ["-" if value is None else str(value) for value in row.values()]
        assert cells in [line.split() for line in text.splitlines()]
        assert "".join(f"<td>{cell}</td>" for cell in cells) in page
    assert max(map(len, text.splitlines())) <= 80
    assert "2026-06-06: 2, of which 1 finished" in page
    assert not re.search("Hemmelig|Emma|Hansen|src=|href=", text + page + str(data))
    assert "Last good backup: none" in text


@pytest.mark.parametrize(
    ("options", "complaint"), [(["--days", "0"], "from 1 to"), (["--html", "/"], "Cannot write /")]
)
def test_a_bad_option_gets_one_clear_line(options, complaint):
    with pytest.raises(CommandError, match=complaint):
        printed(*options)


def test_a_wrong_data_directory_gets_no_database_and_no_row_of_zeros(tmp_path):
    assert "no database" in one_line(run(tmp_path, "report"))
    assert not list(tmp_path.glob("*.sqlite3"))
