"""The one form for playing with others, and the links that it leads to."""

from pathlib import Path

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from games.display.portraits import picture
from games.models import Game, Player, Reservation
from games.words.notices import Notice
from tests.families.helpers import family_of, link_to
from tests.forms import parsed
from tests.positions import can_place, find
from tests.saved import Visitor
from tests.tables.helpers import by_link, game_at, gather, invite

pytestmark = pytest.mark.django_db


def send(visitor, button, path="/sammen/", **typed):
    return visitor.press(visitor.get(path), button, follow=False, **typed)


@pytest.mark.parametrize("path", ["/sammen/", "/familien/"])
def test_play_over_days_is_one_round_and_play_here_is_a_match(path):
    _, mormor, emma = family_of("Mormor", "Emma")
    by_family = game_at(send(mormor, "Spil med dem", path, **{"with": emma.player.pk}))
    assert (by_family.target, Reservation.objects.get().guest.player) == (None, emma.player)
    assert game_at(send(mormor, "Inviter", path)).target is None
    assert game_at(send(mormor, "Spil her", path, name2="Bo")).target == 400


def test_a_chosen_length_is_dealt_and_remembered_but_play_over_days_stays_one_round(visitor):
    assert game_at(send(visitor, "Inviter", name="Far", length="200")).target == 200
    assert game_at(send(visitor, "Inviter")).target is None
    assert game_at(send(visitor, "Spil her", name2="Bo")).target == 200


def test_relatives_from_two_families_can_sit_at_one_table():
    _, mormor, emma = family_of("Mormor", "Emma")
    other, bo = family_of("Bo")
    mormor.post(link_to(other))
    gather(mormor, emma, bo)
    assert all("Mormor vil spille med dig" in each.read("/") for each in (emma, bo))
    assert "Bo" not in emma.read(f"/spil/{Game.objects.get().pk}/invitation/").split()


def test_enter_plays_here_with_someone_who_is_only_on_this_device():
    tablet = Visitor().as_guest(name="Mormor")
    tablet.add_person("Emma")
    assert game_at(send(tablet, "Inviter", **{"with": tablet.player.pk})).is_on_one_device


def test_a_refused_form_keeps_everything_and_focuses_the_fault():
    _, mormor, emma = family_of("Mormor", "Emma")
    typed = {"here": "guest", "name2": "Bo", "seat3": "svaer", "no_tips": "on", "length": "200"}
    page = parsed(gather(mormor, emma, **typed))
    assert page.select_one("[role=alert]").text == Notice.HERE_OR_APART
    assert page.select_one("[autofocus]")["name"] == "with"
    kept = {each["name"]: each.get("value", "on") for each in page.select("input[checked]")}
    kept |= {
        "name2": page.select_one("[name=name2]")["value"],
        "seat3": page.select_one("details[open] [name=seat3] [selected]")["value"],
    }
    assert kept == {**typed, "with": str(emma.player.pk), "rules": "standard"}
    assert not Game.objects.exists()


def test_table_cards_show_the_others_faces_with_no_query_for_each():
    _, mormor, emma = by_link(find(can_place))
    Player.objects.filter(pk=emma.player.pk).update(portrait="frog")

    def look():
        with CaptureQueriesContext(connection) as queries:
            return mormor.get("/spil/").text, len(queries)

    invite(mormor)
    page, before = look()
    invite(mormor, seat3="let")
    assert picture("frog") in page
    assert look()[1] == before


def test_no_link_that_is_passed_on_previews_as_a_match_against_the_computer():
    family, mormor, emma = family_of("Mormor", "Emma")
    lobby, invitation = invite(mormor)
    closed, withdrawn = invite(mormor)
    mormor.act(closed, "leave")
    reservation = f"/spil/{game_at(gather(mormor, emma)).pk}/invitation/"
    tables = [invitation, withdrawn, "/invitation/x/", lobby.get_absolute_url(), reservation]
    families = [link_to(family), "/familien/x/", f"/familien/?familie={family.pk}"]
    for path in [*tables, *families, "/sammen/", "/spil/"]:
        head = parsed(Visitor().get(path, follow=True)).head
        words = [head.title.text, *(each["content"] for each in head.select("meta[content]"))]
        assert "computer" not in " ".join(words).lower(), path
    pictures = Path(__file__).parents[2] / "docs/artwork.py"
    assert "computer" not in pictures.read_text().lower()
