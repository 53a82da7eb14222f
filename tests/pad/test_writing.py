"""These tests keep score on a pad over HTTP."""

import pytest

from games.pad import store
from games.pad.models import Pad
from tests.accounts.helpers import PASSWORD, log_in_and_join, sign_up
from tests.families.helpers import family_of
from tests.forms import USUAL_MATCH, parsed
from tests.pad.helpers import NAMES, start_pad, tap, write
from tests.saved import HTMX, Visitor, text_of

pytestmark = pytest.mark.django_db


def shown(visitor, pad, selector):
    return parsed(visitor.get(pad.get_absolute_url())).select_one(selector).get_text()


def test_the_real_table_is_the_truth(visitor):
    pad = start_pad(visitor)
    write(visitor, pad, "tile 1 012", *["draw 0"] * 4, "tile 0 012")
    assert "0-1-2 er lagt før" in shown(visitor, pad, ".hint")
    assert pad.totals == [-17, 3]


def test_a_line_is_corrected_removed_and_all_is_undone(visitor):
    pad = start_pad(visitor)
    first, second = (tap(visitor, pad, row).key for row in ("tile 0 555", "tile 1 345"))
    write(visitor, pad, f"fix {second} tile 1 345 bridge", "adjust 1 -2")
    write(visitor, pad, f"fix {first} tile 0 444", f"fix {second}")
    assert shown(visitor, pad, ".hint span") == "Slettet: Emma lagde 3-4-5."
    history = []
    for _ in range(6):
        tap(visitor, pad, parsed(visitor.get(pad.get_absolute_url())).find(id="undo")["value"])
        history.append(pad.totals)
    assert history == [[22, 50], [25, 50], [25, 52], [25, 12], [25, 0], [0, 0]]


def test_a_tap_that_arrives_again_is_written_once_even_after_its_undo(visitor):
    pad = start_pad(visitor)
    sent = {"tap": "abcdefgh12", "do": "tile 0 555"}
    for _ in range(2):
        visitor.post(pad.get_absolute_url(), sent, headers=HTMX)
    tap(visitor, pad, "undo")
    visitor.post(pad.get_absolute_url(), sent, headers=HTMX)
    assert Pad.objects.get().totals == [0, 0]


@pytest.mark.parametrize(
    "row",
    [
        *("", "tile 0 346", "tile 0 543", "draw 2", "draw 0\nx undo", "draw 0\n", "join 3"),
        *("adjust 0 +1000", "out 0 =0", "length 0", "fix neverwritten", "fix {turn} draw 0"),
        *("before {turn} draw 0", "before {line}", "fix {line} finish", "draw \u0660"),
    ],
)
def test_a_row_that_the_pad_cannot_take_is_refused_in_words_and_changes_nothing(visitor, row):
    pad = start_pad(visitor)
    keys = {"turn": tap(visitor, pad, "turn 0").key, "line": tap(visitor, pad, "draw 0").key}
    before = pad.journal
    assert tap(visitor, pad, row.format(**keys)).json()["refusal"]
    assert pad.journal == before


@pytest.mark.parametrize(
    "draft",
    [
        "tile 5 1",
        "name 5",
        "out 5 ",
        "blocked =1 =1 =1 ",
        "fix neverwritten out",
        "tile",
        "9" * 999,
    ],
)
def test_a_draft_that_does_not_fit_the_pad_still_gives_a_page(visitor, draft):
    assert visitor.get(start_pad(visitor).get_absolute_url(), {"vis": draft}).status_code == 200


def test_a_round_that_has_been_ended_elsewhere_is_not_ended_again(visitor):
    pad = start_pad(visitor)
    write(visitor, pad, "out 0 =0 =5")
    page = parsed(visitor.get(pad.get_absolute_url(), {"vis": "out 0 =5"}))
    assert page.find(id="tur").get_text() == "Hvem åbner runde 2?"


def test_a_won_pad_is_listed_and_counts_in_no_statistics(visitor):
    pad = start_pad(visitor, ["A", "B", "C"], length="round")
    write(visitor, pad, "out 0 =0 345,012 =7")
    assert (pad.totals, pad.is_over) == ([47, 0, 0], True)
    assert "A vandt" in visitor.read("/spil/")
    assert "Spil din første kamp" in visitor.read("/statistik/")


def test_a_rounds_loser_is_not_called_its_winner_after_playing_on(visitor):
    pad = start_pad(visitor, length="round")
    write(visitor, pad, "out 0 =0 =50")
    assert shown(visitor, pad, "#outcome") == "Mormor vandt runden!"
    write(visitor, pad, "turn 1", "out 1 =1 =0")
    assert shown(visitor, pad, "#outcome") == "Mormor vandt kampen!"
    assert "runden" not in parsed(visitor.get("/spil/")).select_one(".own-pads").get_text()


def test_a_tie_past_the_target_says_why_the_match_goes_on(visitor):
    pad = start_pad(visitor, length="200")
    write(visitor, pad, "adjust 0 +210", "adjust 1 +210", "blocked =3 =3")
    said = "Mormor og Emma står lige med 210 point, så I spiller en runde mere."
    assert (shown(visitor, pad, ".hint span"), pad.is_over) == (said, False)


def test_a_name_is_corrected_and_stays_out_of_the_journal(visitor):
    pad = start_pad(visitor)
    assert "allerede en" in tap(visitor, pad, "name 0", seat_name="emma").json()["refusal"]
    assert tap(visitor, pad, "name 0", seat_name=" Farmor ").json()["pad"]["names"][0] == "Farmor"
    assert "Farmor" not in pad.journal
    page = visitor.post(pad.get_absolute_url(), {"do": "name 1", "seat_name": "x" * 17})
    assert "for langt" in text_of(page)
    assert parsed(page).find(id="seat-name")["value"] == "x" * 17


def test_a_latecomer_whose_name_is_refused_keeps_their_seat_and_their_points(visitor):
    pad = start_pad(visitor)
    answer = tap(visitor, pad, "join 2", seat_name="Du").json()
    write(visitor, pad, "tile 2 555")
    assert ("forvirre" in answer["refusal"], pad.totals) == (True, [0, 0, 25])
    assert "Spiller 3 25" in visitor.read("/spil/")


def test_a_latecomer_who_is_undone_gives_their_seat_to_the_next(visitor):
    pad = start_pad(visitor)
    tap(visitor, pad, "join 2", seat_name="Bo")
    write(visitor, pad, "undo")
    assert pad.totals == [0, 0, None]
    tap(visitor, pad, "join 2", seat_name="Åse")
    assert [seat.name for seat in pad.seats.all()] == ["Mormor", "Emma", "Åse"]


def test_two_devices_that_each_add_a_latecomer_are_told(visitor):
    pad = start_pad(visitor)
    said = [tap(visitor, pad, "join 2", seat_name=n).json()["refusal"] for n in ("Bo", "bo", "Åse")]
    assert said == ["", "", "Bo kom med på en anden enhed. Se, om stillingen passer."]


def test_a_tap_for_an_earlier_pad_with_the_same_id_is_not_written(visitor):
    pad = start_pad(visitor)
    sent, headers = {"tap": "abcdefgh12", "do": "draw 0"}, {**HTMX, "X-Started": "1"}
    assert visitor.post(pad.get_absolute_url(), sent, headers=headers).status_code == 404
    assert Pad.objects.get().journal == ""


def test_a_seventh_name_is_not_offered(visitor):
    address = start_pad(visitor, NAMES).get_absolute_url()
    assert parsed(visitor.get(address, {"vis": "players"})).find(id="add").has_attr("hidden")


def test_too_few_names_are_explained_and_kept(visitor):
    page = visitor.post("/pointblok/", {**USUAL_MATCH, "name1": "Åse"}).text
    assert ("mindst to navne" in page, 'value="Åse"' in page) == (True, True)


def test_the_limits_are_told(visitor, monkeypatch):
    monkeypatch.setattr(store, "MOST_TAPS", 1)
    monkeypatch.setattr(store, "MOST_PADS", 1)
    pad = start_pad(visitor)
    write(visitor, pad, "draw 0")
    assert "er fuld" in tap(visitor, pad, "draw 0").json()["refusal"]
    form = {**USUAL_MATCH, "name1": "A", "name2": "B"}
    assert "Slet en af de gamle" in visitor.post("/pointblok/", form).text


def test_nobody_on_another_device_reads_or_writes_it(visitor, stranger):
    pad = start_pad(visitor)
    key = tap(visitor, pad, "draw 0").key
    for outsider in (stranger, Visitor()):
        for path in ("", "regnskab/", f"linje/{key}/", "slet/", "del/"):
            address = pad.get_absolute_url() + path
            assert "Mormor" not in outsider.get(address, follow=True).text
            assert outsider.get(address, headers=HTMX).status_code == 404
            outsider.post(address, {"do": "undo"})
    assert (Pad.objects.get().totals, Pad.objects.get().token) == ([-5, 0], None)


def test_the_pad_goes_on_when_someone_else_takes_the_tablet(visitor):
    pad = start_pad(visitor)
    drawn_for = visitor.player.pk
    visitor.post("/hvem/", {"first": "Mormor", "name": "Ole"})
    assert visitor.get("/hvem/nu/").text != str(drawn_for)
    assert "Fortsæt kampen Mormor 0" in visitor.read("/pointblok/")
    assert tap(visitor, pad, "draw 0", player=drawn_for).json()["refusal"] == ""
    assert "Mormor trak en brik" in visitor.read(f"{pad.get_absolute_url()}?player={drawn_for}")


def test_the_blank_pad_is_the_same_for_everyone(visitor, client):
    start_pad(visitor)
    own, anyones = (each.get("/pointblok/uden-net/") for each in (visitor, client))
    assert (own.text, len(own.cookies)) == (anyones.text, 0)


def test_a_link_shows_the_score_and_only_reads_until_it_is_withdrawn(visitor, client):
    pad = start_pad(visitor)
    share = f"{pad.get_absolute_url()}del/"
    assert "/stilling/" not in visitor.get(share).text
    visitor.post(share)
    write(visitor, pad, "draw 1", "draw 1")
    link = f"/stilling/{pad.token}/"
    visitor.post(share)  # This must not replace a link that has been passed on.
    page = parsed(visitor.get(share, headers={"Host": "trekant.example"}))
    assert page.select_one(".address").get_text() == f"http://trekant.example{link}"
    assert page.select_one("details[open] .qr")

    watched = client.get(link)
    assert ("Emma −10" in text_of(watched), len(watched.cookies)) == (True, 0)
    assert pad.get_absolute_url() not in watched.text
    assert client.post(link, {"do": "undo"}).status_code == 405
    asked = {"revision": pad.revision}
    assert client.get(link, asked).status_code == 204
    write(visitor, pad, "draw 0")
    assert client.get(link, asked).status_code == 200

    visitor.post(share, {"withdraw": "1"})
    closed = client.get(link)
    assert (closed.status_code, "Emma" in closed.text) == (404, False)
    visitor.post(share)
    assert client.get(link).status_code == 404


def test_a_pad_is_exported_merged_and_erased_and_so_is_a_name_on_anothers(visitor):
    _, mormor, emma, bo = family_of("Mormor", "Emma", "Bo")
    assert 'value="Emma"' in mormor.get("/pointblok/").text
    write(mormor, pad := start_pad(mormor), "tile 0 123")
    tap(mormor, pad, "join 2", seat_name="bo")
    for each in (emma, bo):
        each.post("/konto/slet/")
    sign_up(visitor)
    log_in_and_join(mormor)
    (exported,) = visitor.get("/konto/data/").json()["pads"]
    assert (exported["names"], exported["totals"]) == (["Mormor", "", ""], [6, 0, None])
    visitor.post("/konto/slet/", {"password": PASSWORD})
    assert not Pad.objects.exists()


def test_a_page_that_names_no_edition_reloads_before_its_tap_is_read(visitor):
    pad = start_pad(visitor)
    from_htmx = {"HX-Request": "true", "HX-Current-URL": "http://testserver/pointblok/1/"}
    answer = visitor.post(
        pad.get_absolute_url(), {"tap": "a" * 10, "do": "draw 0"}, headers=from_htmx
    )
    pad.refresh_from_db()
    assert (answer["HX-Refresh"], pad.journal) == ("true", "")
