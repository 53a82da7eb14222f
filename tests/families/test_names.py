"""No two people whom one page lists have the same name."""

from importlib import import_module
from types import SimpleNamespace

import pytest
from django.apps import apps
from django.db import connection

from games.models import Family, Player
from tests.accounts.helpers import log_in, move, sign_up
from tests.families.helpers import family_of, link_to, result
from tests.forms import USUAL_MATCH, parsed
from tests.saved import Visitor
from tests.tables.helpers import game_at

pytestmark = pytest.mark.usefixtures("clock", "db")

TAKEN = "Der er allerede en, der hedder"


def names_at(browser, path, selector):
    return [each.get_text() for each in parsed(browser.get(path)).select(f"{selector} bdi")]


def test_a_rename_cannot_take_a_relatives_name():
    _, _, emma = family_of("Mormor", "Emma")
    assert TAKEN in emma.post("/mig/", {"name": "MORMOR"}).text


def test_nor_can_a_name_that_is_typed_for_another_family():
    _, _, emma = family_of("Mormor", "Emma")
    other, _ = family_of("Emma")
    assert TAKEN in emma.post(link_to(other), {"name": "Mormor"}).text
    assert Player.objects.filter(name="Mormor").count() == 1


def test_a_link_that_was_opened_before_a_sign_in_renames_nobody(client):
    family, _ = family_of("Mormor")
    sign_up(Visitor().as_guest(name="Far"))
    stale = client.get(link_to(family))
    log_in(client)
    assert "ikke ændret noget" in client.press(stale, "Vær med", name="Emma").text
    assert (client.playing().name, family.members.count()) == ("Far", 1)


def test_a_guest_with_the_tables_link_cannot_take_the_name_of_one_who_is_awaited():
    _, mormor, emma = family_of("Mormor", "Emma")
    form = {**USUAL_MATCH, "with": emma.player.pk, "seat2": "person"}
    game = game_at(mormor.post("/sammen/", form))
    assert TAKEN in Visitor().post(f"/invitation/{game.token}/", {"name": "Emma"}).text


def test_two_who_came_by_one_name_apart_are_told_apart_where_they_meet():
    tablet = Visitor().as_guest(name="Emma", portrait="owl")
    for portrait in ("cat", "cat"):
        move(Visitor().as_guest(name="Emma", portrait=portrait), tablet)
    assert names_at(tablet, "/hvem/", ".people-here") == [
        "Emma (uglen)",
        "Emma (1)",
        "Emma (2)",
    ]


def test_a_person_called_ida_is_not_taken_for_the_computer(stranger):
    _, mormor, ida = family_of("Mormor", "Ida")
    Player.objects.filter(name="Ida").update(portrait="frog")
    ida.play_daily()
    result(mormor, "2026-06-10", -999)
    for path in ("/", "/familien/", "/dagens-runde/2026-06-10/"):
        assert names_at(ida, path, ":is(.ranking, .faces, .boards)") == ["Ida (frøen)", "Mormor"]
    assert "Ida (frøen) " in stranger.read(f"/udfordring/{ida.player.attempts.get().token}/")


def test_a_persons_nameless_families_are_given_different_names(db):
    _, mormor, _ = family_of("Mormor", "Emma")
    mormor.post("/familien/", {"action": "found", "family": "Jensen"})
    family_of("Poul")
    Family.objects.update(name="")
    migration = import_module("games.migrations.0027_name_families_and_regrade")
    migration.name_families(apps, SimpleNamespace(connection=connection))
    names = Family.objects.order_by("pk").values_list("name", flat=True)
    assert list(names) == ["Familien", "Familien 2", "Familien"]
