"""The host's new invitation to a seat: for one who has lost the table, and for nobody else."""

import pytest

from games.tables.invitations import find_invitation
from games.words.notices import Notice
from tests.family import by_link, hand_in, link_in
from tests.positions import can_place, find, mellem_move
from tests.saved import Visitor


@pytest.fixture
def offered(db, clock):
    """A table that waits for Emma, and the host's new link to her seat."""
    game, mormor, emma = by_link(current := find(can_place))
    mormor.act(game, mellem_move(current))
    assert game.turn == 1
    hand = hand_in(emma.look(game))
    return game, mormor, emma, hand, link_in(mormor.act(game, "offer:1:on"), "invitation")


def test_one_who_has_lost_the_table_gets_back_after_a_quarter_of_an_hour(offered, clock):
    game, mormor, emma, hand, link = offered
    clock("2026-06-10 12:14")
    for early in (Visitor().get(link), Visitor().post(link, {"name": "Emma"})):
        assert Notice.SEAT_IN_USE in early.text
    clock("2026-06-10 12:15")
    assert mormor.post(link, {"name": "Snyd"}).url == game.get_absolute_url()
    assert hand_in(Visitor().post(link, {"name": "Emma"}, follow=True)) == hand
    log = mormor.look(game).text
    assert "Værten lavede en ny invitation til plads 2" in log
    assert "satte sig på plads 2" in log
    assert Notice.SEAT_TAKEN in Visitor().post(link, {"name": "Bo"}).text
    assert not hand_in(emma.look(game))


def test_the_link_dies_when_the_player_is_at_the_table(offered, clock):
    game, mormor, emma, hand, link = offered
    assert emma.get(f"/spil/{game.pk}/nyt/?revision={game.revision - 1}").status_code == 200
    assert "/invitation/" not in emma.look(game, show="players", refresh=1).text
    clock("2026-06-12 12:00")
    assert Notice.SEAT_TAKEN in Visitor().post(link, {"name": "Snyd"}).text
    assert hand_in(emma.look(game)) == hand
    assert "er her stadig" in mormor.look(game).text


def test_a_long_silence_before_the_offer_does_not_count(offered, clock):
    game, mormor, *_ = offered
    mormor.act(game, "offer:1:off")
    clock("2026-06-11 12:00")
    link = link_in(mormor.act(game, "offer:1:on"), "invitation")
    assert Notice.SEAT_IN_USE in Visitor().post(link, {"name": "Snyd"}).text


def test_the_host_cannot_wait_a_player_out_in_the_hosts_own_turn(db, clock):
    game, mormor, emma = by_link(find(can_place))
    assert Notice.HOST_ONLY in emma.act(game, "offer:0:on").text
    link = link_in(mormor.act(game, "offer:1:on"), "invitation")
    clock("2026-06-12 12:00")
    assert Notice.SEAT_IN_USE in Visitor().post(link, {"name": "Snyd"}).text


def test_a_seat_that_a_computer_keeps_warm_is_free_at_once(db):
    game, mormor, emma = by_link(find(can_place))
    emma.act(game, "leave")
    link = link_in(mormor.act(game, "offer:1:on"), "invitation")
    assert find_invitation(link.split("/")[2]).seat().index == 1
    assert hand_in(emma.post(link, {"name": "Emma"}, follow=True))
