"""Omkamp with another length or other rules."""

import pytest

from games.engine.rules import PRESETS
from games.models import Game
from games.models.game import USUAL, Variant
from games.tables.listing import listed_tables
from games.words.notices import Notice
from tests.positions import can_go_out, find, mellem_move
from tests.saved import text_of
from tests.tables.helpers import finished_match, play_round

pytestmark = pytest.mark.django_db

CHANGED, FIELDS = Variant(None, PRESETS["children"]), {"length": "round", "rules": "children"}


def test_against_computers(visitor):
    current = find(can_go_out, carried=[900, 0])
    game = visitor.seated_at(current)
    visitor.act(game, mellem_move(current))
    visitor.press(visitor.get(game.get_absolute_url()), "Omkamp", **FIELDS)
    assert Game.objects.latest("pk").variant == CHANGED


def test_dine_borde_reads_a_rematch_with_its_table(django_assert_num_queries):
    game, mormor, _ = finished_match()
    mormor.press(mormor.get(game.get_absolute_url()), "Omkamp")
    with django_assert_num_queries(1):
        assert len(listed_tables(mormor.player, [])) == 2


def test_the_others_see_what_they_accept_and_the_tally_goes_on():
    game, mormor, emma = finished_match()
    mormor.press(mormor.get(game.get_absolute_url()), "Omkamp", **FIELDS)
    assert "Er du med på omkamp?" in emma.read("/")
    asked = emma.get(game.get_absolute_url())
    assert "Omkamp: I spiller én runde. Hver spiller får 5 brikker." in text_of(asked)
    emma.press(asked, "Omkamp")
    rematch = Game.objects.get(earlier=game)
    assert (rematch.variant, rematch.seats.filter(lingers=True).count()) == (CHANGED, 0)
    play_round(rematch, [mormor, emma])
    first, second = (int(seat.margin > 0) for seat in rematch.seat_list)
    tally = f"{max(1 + first, second)}–{min(1 + first, second)} i sejre."
    assert tally in mormor.read(rematch.get_absolute_url())


def test_the_later_of_two_is_not_seated_on_terms_that_they_did_not_see():
    game, mormor, emma = finished_match()
    first, second = (each.get(game.get_absolute_url()) for each in (mormor, emma))
    mormor.press(first, "Omkamp")
    told = emma.press(second, "Omkamp", **FIELDS)
    assert Notice.OTHER_REMATCH in text_of(told)
    assert "Omkamp: I spiller til 400 point." in text_of(told)
    rematch = Game.objects.exclude(pk=game.pk).get()
    assert (rematch.variant, rematch.seat_list[1].is_unanswered) == (USUAL, True)


def test_an_unknown_length_starts_nothing():
    game, mormor, _ = finished_match()
    assert Notice.BAD_VARIANT in mormor.act(game, "rematch", length="9").text
    assert game.rematch is None
