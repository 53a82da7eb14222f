"""Playing with one's family, with no link."""

import pytest

from games.models import Game
from games.words.notices import Notice
from tests.families.helpers import family_of
from tests.saved import Visitor, sent_on
from tests.tables.helpers import game_at, gather, play_round

pytestmark = pytest.mark.django_db


def answer(guest, game, **form):
    return guest.post(f"/spil/{game.pk}/invitation/", form)


def test_three_finish_a_match_with_no_link_sent():
    _, mormor, emma, far, ase = family_of("Mormor", "Emma", "Far", "Åse")
    game = game_at(gather(mormor, emma, far, length="round"))
    assert all("Mormor vil spille med dig" in emma.read(path) for path in ("/", "/spil/"))
    assert "Sæt dig ved bordet" not in ase.read("/")
    assert sent_on(answer(ase, game)) == ("/", Notice.NO_RESERVATION)
    for guest in (far, far, emma):
        assert answer(guest, game).url == game.get_absolute_url()
    assert "Sæt dig ved bordet" not in emma.read("/")
    play_round(game, [mormor, emma, far])
    assert "Opret en familie" not in emma.read(game.get_absolute_url())


def test_the_host_sees_a_no_and_the_seat_is_then_free_for_the_link():
    _, mormor, emma = family_of("Mormor", "Emma")
    game = game_at(gather(mormor, emma))
    link = f"/invitation/{game.token}/"
    assert Notice.SEATS_KEPT.value in Visitor().post(link, {"name": "Bo"}).text
    answer(emma, game, decline="")
    assert "Emma har sagt nej tak" in mormor.read(game.get_absolute_url())
    assert "Sæt dig ved bordet" not in emma.read("/")
    assert "Emma" not in Visitor().read(link)
    assert Visitor().post(link, {"name": "Bo"}).url == game.get_absolute_url()


@pytest.mark.parametrize("action", ["start", "leave"])
def test_the_invitation_goes_when_the_host_starts_or_closes_the_table(action):
    _, mormor, emma = family_of("Mormor", "Emma")
    game = game_at(gather(mormor, emma))
    mormor.act(game, action)
    assert "Sæt dig ved bordet" not in emma.read("/")
    assert sent_on(answer(emma, game)) == ("/", Notice.NO_RESERVATION)


def test_too_many_or_an_outsider_is_explained(stranger):
    _, mormor, *others = family_of("Mormor", *"ABCDEF")
    assert "højst plads til 6" in gather(mormor, *others).text
    assert Notice.COMPANION_GONE.value in gather(mormor, stranger).text
    assert not Game.objects.exists()
    assert len(game_at(gather(mormor, *others[:5])).seat_list) == 6


def test_an_invitation_and_a_no_reach_those_who_have_asked_for_messages(push_service):
    _, mormor, emma = family_of("Mormor", "Emma")
    to_mormor, to_emma = map(push_service.subscribe, (mormor, emma))
    gather(mormor, emma)
    message = to_emma.next_push().message
    assert message["title"] == "Mormor vil spille med dig"

    emma.press(emma.get(message["url"]), "Nej tak")
    message = to_mormor.next_push().message
    assert message["title"] == "Emma har sagt nej tak til at spille"
    assert "Du har fået nej tak" in mormor.read(message["url"])


def test_a_no_reaches_the_host_outside_the_lobby():
    _, mormor, emma = family_of("Mormor", "Emma")
    gather(mormor, emma)
    emma.press(emma.get("/"), "Nej tak")
    for path in ("/", "/spil/", "/familien/"):
        assert "Emma har sagt nej tak" in mormor.read(path), path
