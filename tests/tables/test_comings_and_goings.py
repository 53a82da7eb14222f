import pytest

from games.models import Game
from games.words.notices import Notice
from tests.accounts.helpers import let_expire, prune
from tests.positions import can_place, find
from tests.saved import Visitor
from tests.tables.helpers import by_link, finished_match, invite, matches_of, play_round

pytestmark = pytest.mark.django_db


def leave(person, game):
    person.act(game, "leave")


def erase(person, game):
    person.post("/konto/slet/")


def be_pruned(person, game):
    let_expire(person.player)
    prune()


@pytest.mark.parametrize("go", [leave, erase, be_pruned])
def test_a_computer_takes_over_the_name_goes_and_the_others_keep_the_match(go):
    game, mormor, emma = by_link(find(can_place))
    mormor.act(game, "say:hello")
    go(mormor, game)
    game.refresh_from_db()
    page = emma.get(game.get_absolute_url()).text
    assert "en computer tog over" in page
    assert "En tidligere spiller lagde" in page
    assert game.seat_list[0].name == "Computer 1"
    assert "Mormor" not in page + emma.get("/konto/data/").text
    assert "Hej!" not in page
    assert game.turn == 1
    assert Notice.NO_UNDO.value in emma.act(game, "undo").text
    assert 'id="bord"' not in mormor.get(game.get_absolute_url(), follow=True).text
    play_round(game, {1: emma})


def test_a_finished_match_loses_the_name_and_goes_with_its_last_person():
    game, mormor, emma = by_link(find(can_place, target=None))
    play_round(game, [mormor, emma])
    emma.post(f"/spil/{game.pk}/gennemgang/1/")
    erase(mormor, game)
    assert "Mormor" not in emma.read(f"/spil/{game.pk}/gennemgang/1/") + emma.read("/statistik/")
    result = emma.read(game.get_absolute_url()) + emma.look(game, show="log").text
    assert "En tidligere spiller lagde" in result
    assert "omputer" not in result
    erase(emma, game)
    assert not Game.objects.exists()


def test_a_host_who_is_erased_before_the_deal_closes_the_table(visitor, stranger):
    game, link = invite(visitor, seat3="person")
    stranger.post(link, {"name": "Emma"})
    erase(visitor, game)
    assert Notice.WITHDRAWN.value in Visitor().get(link).text


def test_only_after_the_stated_silence_may_the_others_replace_the_one_in_turn(clock):
    game, mormor, emma = by_link(find(can_place))
    clock("2026-06-13 11:59")
    assert Notice.NOT_ABSENT.value in emma.act(game, "replace:0").text
    clock("2026-06-13 12:01")
    assert Notice.NOT_ABSENT.value in mormor.act(game, "replace:1").text
    assert "Lad en computer overtage" in emma.look(game, show="players").text
    for _ in range(2):
        assert 'class="notice"' not in emma.act(game, "replace:0").text
    assert (game.seat_list[0].level, game.turn) == ("mellem", 1)


def test_a_former_players_seat_goes_to_a_computer_in_the_rematch():
    game, mormor, emma = finished_match()
    erase(mormor, game)
    emma.act(game, "rematch")
    assert [seat.name for seat in game.rematch.seat_list] == ["Computer 1", "Emma"]


def test_a_match_that_i_leave_counts_as_given_up_until_i_sit_down_again():
    game, _, emma = by_link(find(can_place))
    emma.post("/mig/", {"name": "Emma"})
    leave(emma, game)
    assert "Familie og venner 1 opgivet" in emma.read("/statistik/")
    assert "Du forlod bordet" in emma.read("/statistik/spil/")
    emma.press(emma.get(game.get_absolute_url(), follow=True), "Sæt dig ved bordet")
    assert matches_of(emma.player).abandoned == 0
