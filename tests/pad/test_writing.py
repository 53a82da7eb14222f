"""These tests keep score on a pad over HTTP."""

import pytest

from games.pad import store
from games.pad.models import Pad
from tests.accounts.helpers import PASSWORD, log_in_and_join, sign_up
from tests.families.helpers import family_of
from tests.forms import USUAL_MATCH
from tests.pad.helpers import start_pad, tap
from tests.saved import HTMX, Visitor

pytestmark = pytest.mark.django_db


def test_the_real_table_is_the_truth(visitor):
    pad = start_pad(visitor)
    tap(visitor, pad, "tile:012", 1)  # anyone opens with anything
    for _ in range(4):
        tap(visitor, pad, "draw")
    assert "er lagt før" in tap(visitor, pad, "tile:210").text
    assert pad.totals == [-17, 3]


def test_a_line_is_marked_corrected_removed_and_all_is_undone(visitor):
    pad = start_pad(visitor)
    first = tap(visitor, pad, "tile:555", 0).key
    second = tap(visitor, pad, "tile:345").key
    assert "#bro" in tap(visitor, pad, f"mark:{second}:bridge").text
    tap(visitor, pad, "adjust", 1, sign="minus", points="2")
    assert pad.totals == [25, 50]
    line = f"{pad.get_absolute_url()}linje/{first}/"
    visitor.post(line, {"seat": 0, "kind": "tile", "tile": "4-4-4"})
    visitor.post(line.replace(first, second), {"do": "remove"})
    history = []
    for _ in range(7):
        tap(visitor, pad, "undo")
        history.append(pad.totals)
    assert history == [[22, 50], [25, 50], [25, 52], [25, 12], [25, 0], [0, 0], [0, 0]]


def test_a_tap_that_arrives_again_is_written_once_even_after_its_undo(visitor):
    pad = start_pad(visitor)
    sent = {"tap": "abcdefgh12", "do": "tile:555", "seat": 0}
    for _ in range(2):
        visitor.post(pad.get_absolute_url(), sent, headers=HTMX)
    tap(visitor, pad, "undo")
    visitor.post(pad.get_absolute_url(), sent, headers=HTMX)
    assert Pad.objects.get().totals == [0, 0]


def test_the_round_ends_by_tiles_or_a_sum_and_the_match_is_won(visitor):
    pad = start_pad(visitor, ["A", "B", "C"], length="round")
    refused = tap(visitor, pad, "end", out=0, tiles1="346", sum2="7")
    assert ("tre tal fra 0 til 5" in refused.text, 'value="346"' in refused.text) == (True, True)
    tap(visitor, pad, "end", out=0, tiles1="3-4-5, 012", sum2="7")
    assert (pad.totals, pad.is_over) == ([47, 0, 0], True)
    assert "A vandt runden" in visitor.read("/spil/")
    assert "Spil din første kamp" in visitor.read("/statistik/")


def test_too_few_names_are_explained_and_kept(visitor):
    page = visitor.post("/pointblok/", {**USUAL_MATCH, "name1": "Åse"}).text
    assert ("mindst to navne" in page, 'value="Åse"' in page) == (True, True)


def test_the_limits_are_told(visitor, monkeypatch):
    monkeypatch.setattr(store, "MOST_TAPS", 1)
    monkeypatch.setattr(store, "MOST_PADS", 1)
    pad = start_pad(visitor)
    tap(visitor, pad, "draw", 0)
    assert "er fuld" in tap(visitor, pad, "draw", 0).text
    form = {**USUAL_MATCH, "name1": "A", "name2": "B"}
    assert "Slet en af de gamle" in visitor.post("/pointblok/", form).text


def test_only_its_owner_reads_or_writes_it(visitor, stranger):
    pad = start_pad(visitor)
    key = tap(visitor, pad, "draw", 0).key
    for outsider in (stranger, Visitor()):
        for path in ("", "regnskab/", f"linje/{key}/", "slet/"):
            address = pad.get_absolute_url() + path
            assert "Mormor" not in outsider.get(address, follow=True).text
            outsider.post(address, {"do": "remove" if "linje" in path else "undo"})
    assert Pad.objects.get().totals == [-5, 0]


def test_a_pad_is_exported_merged_and_erased_and_so_is_a_name_on_anothers(visitor):
    _, mormor, emma = family_of("Mormor", "Emma")
    assert 'value="Emma"' in mormor.get("/pointblok/").text
    tap(mormor, start_pad(mormor), "tile:123", 0)
    emma.post("/konto/slet/")
    sign_up(visitor)
    log_in_and_join(mormor)
    (exported,) = visitor.get("/konto/data/").json()["pads"]
    assert (exported["names"], exported["totals"]) == (["Mormor", ""], [6, 0])
    visitor.post("/konto/slet/", {"password": PASSWORD})
    assert not Pad.objects.exists()
