"""A person's name and face, as the others meet them."""

import pytest

from games.display.scoreboard import protect_names
from games.models import Game
from games.words.names import clean_name
from games.words.notices import Refused
from tests.forms import USUAL_MATCH
from tests.positions import can_place, find
from tests.saved import Visitor
from tests.tables.helpers import by_link, game_at, invite

pytestmark = pytest.mark.django_db


def test_the_name_is_asked_for_once_and_then_used_everywhere(visitor, stranger):
    game, link = invite(visitor)
    assert 'name="name"' in stranger.get(link).text
    stranger.post(link, {"name": "Emma"})
    for person in (visitor, stranger):
        for path in ("/sammen/", "/familien/"):
            assert 'name="name"' not in person.get(path).text
    assert game_at(stranger.post("/sammen/", USUAL_MATCH)).seat_list[0].name == "Emma"
    stranger.post("/mig/", {"name": "Emmy", "portrait": "frog"})
    table = visitor.get(game.get_absolute_url()).text
    assert '<use href="#face-frog"/></svg><b translate="no">Emmy' in table
    assert "Emma" not in table


def test_a_name_that_is_taken_at_the_table_is_asked_for_there_alone(visitor):
    _, link = invite(visitor)
    other = Visitor().as_guest(name="Mormor")
    assert "allerede en, der hedder" in other.read(link)
    other.post(link, {"name": "Mormor J"})
    assert (Game.objects.get().seat_list[1].name, other.playing().name) == ("Mormor J", "Mormor")


def test_a_name_neither_reorders_its_sentence_nor_is_translated():
    game, _, emma = by_link(find(can_place))
    game.seats.filter(index=0).update(name="مريم")
    assert '<bdi translate="no">\u2068مريم\u2069</bdi> lagde' in emma.look(game).text


@pytest.mark.parametrize("name", ["amp", "lt", "27", "x27", "b", "<i>", "."])
def test_marking_a_name_never_breaks_the_escaping(name):
    html = protect_names(f"{name} & <b>'s", [name])
    assert html.count("<bdi") == 1 + (name == "b")
    assert (
        html.replace('<bdi translate="no">', "")
        .replace("</bdi>", "")
        .endswith(" &amp; &lt;b&gt;&#x27;s")
    )


def test_a_non_joiner_between_letters_is_spelling():
    assert clean_name("علی\u200cمحمد") == "علی\u200cمحمد"


@pytest.mark.parametrize("typed", ["\u200c", "\u200c\u200c", "a\u200cb", "ع\u200c", "Computer 2"])
def test_a_name_that_only_looks_like_one_is_refused(typed):
    with pytest.raises(Refused):
        clean_name(typed)


def test_five_computers_all_get_a_name_though_the_host_has_one_of_theirs(visitor):
    game, _ = invite(visitor, name="Ida", **{f"seat{place}": "let" for place in range(3, 7)})
    visitor.act(game, "start")
    assert len({seat.name for seat in game.seat_list}) == 6
