"""Two things at the same moment. On PostgreSQL they really overlap."""

import time
from concurrent.futures import ThreadPoolExecutor
from threading import Barrier

import pytest
from django.db import connections

from daily import clock
from daily.deals import deal_of
from games.models import Family, Game, Membership, Player
from games.models.queries import load_game
from games.people import families
from games.people.searches import Searches
from games.tables import invitations, setup, store
from games.tables.point_of_view import PointOfView
from games.tables.store import Stale
from games.words.notices import Notice, Refused
from tests.accounts.helpers import PASSWORD, log_in, log_in_and_join, sign_up
from tests.families.helpers import act, family_of, link_to, remove
from tests.forms import USUAL_MATCH
from tests.positions import can_place, find, mellem_move
from tests.saved import Visitor
from tests.tables.helpers import by_link, finished_match, invite
from trekant.accounts.models import User

pytestmark = pytest.mark.django_db(transaction=True)

HEAD_STARTS = (-0.02, -0.006, 0, 0.006, 0.02)  # seconds, for the first of the two


@pytest.fixture(params=HEAD_STARTS)
def at_once(request):
    together = Barrier(2)

    def send(deed, delay):
        together.wait(30)
        time.sleep(max(delay, 0))
        try:
            return deed()
        finally:
            connections.close_all()

    def run(*deeds):
        with ThreadPoolExecutor(2) as threads:
            responses = list(threads.map(send, deeds, (-request.param, request.param)))
        assert all(each.status_code in (200, 302, 303, 404) for each in responses)
        return responses

    return run


def sending(person, game, action):
    form = {"version": game.version, "action": str(action)}
    return lambda: person.post(game.get_absolute_url(), form)


def erasing(person):
    return lambda: person.post("/konto/slet/")


def people_at(game):
    return [seat.name for seat in load_game(game.pk).people]


def test_of_two_who_press_for_the_last_seat_one_gets_it_and_the_other_is_told(at_once, visitor):
    game, link = invite(visitor)
    answers = at_once(
        lambda: Visitor().post(link, {"name": "Emma"}),
        lambda: Visitor().post(link, {"name": "Far"}),
    )
    told = [Notice.TABLE_FULL.value in each.text for each in answers]
    assert sorted(told) == [False, True]
    assert people_at(game) == ["Mormor", "Far" if told[0] else "Emma"]


def test_two_who_leave_at_once_end_the_match(at_once):
    game, mormor, emma = by_link(find(can_place))
    at_once(sending(mormor, game, "leave"), sending(emma, game, "leave"))
    assert load_game(game.pk).status == Game.Status.ABANDONED


def test_two_who_erase_at_once_leave_nothing(at_once):
    _, mormor, emma = by_link(find(can_place))
    at_once(erasing(mormor), erasing(emma))
    assert (Game.objects.count(), Player.objects.count()) == (0, 0)


def test_a_move_against_the_next_players_erasure_leaves_a_match_to_play(at_once):
    current = find(can_place)
    game, mormor, emma = by_link(current)
    at_once(sending(mormor, game, mellem_move(current)), erasing(emma))
    assert people_at(game) == ["Mormor"]
    assert load_game(game.pk).current_round().turn == 0


def test_a_guest_who_sits_down_as_the_host_is_erased_keeps_the_match_or_is_told(at_once, visitor):
    game, link = invite(visitor)
    answer, _ = at_once(lambda: Visitor().post(link, {"name": "Emma"}), erasing(visitor))
    if answer.status_code == 303:
        assert people_at(game) == ["Emma"]
    else:
        assert not Game.objects.exists()


def test_a_rematch_against_an_erasure_keeps_the_name_out_of_both(at_once):
    game, mormor, emma = finished_match()
    at_once(sending(mormor, game, "rematch"), erasing(emma))
    assert [people_at(each) for each in Game.objects.all()] == [["Mormor"]] * 2


def test_two_who_ask_for_a_rematch_at_once_share_it(at_once):
    game, mormor, emma = finished_match()
    first, second = at_once(sending(mormor, game, "rematch"), sending(emma, game, "rematch"))
    assert first.url == second.url
    assert [each.get(first.url).status_code for each in (mormor, emma)] == [200, 200]


def test_a_rematch_against_a_sign_in_seats_the_account(at_once, visitor):
    game, mormor, emma = finished_match()
    sign_up(visitor)
    at_once(sending(mormor, game, "rematch"), lambda: log_in_and_join(emma))
    assert visitor.player.seats.count() == 2


def test_a_rematch_that_read_the_seats_before_a_sign_in_starts_again(visitor):
    game, mormor, emma = finished_match()
    read_earlier = PointOfView(load_game(game.pk), mormor.player)
    sign_up(visitor)
    log_in_and_join(emma)
    with pytest.raises(Stale):
        setup.rematch(read_earlier, Searches())


def test_a_phrase_from_one_who_has_just_gone_is_not_put_in_the_computers_mouth():
    game, _, emma = by_link(find(can_place))
    read_earlier = load_game(game.pk).seat_list[1]
    emma.act(game, "leave")
    with pytest.raises(Stale):
        store.add_phrase(read_earlier, "nice")


@pytest.mark.parametrize("third", ["", "person"])
def test_a_player_who_has_just_been_erased_is_not_seated(visitor, stranger, third):
    game, _ = invite(visitor, seat3=third)
    erasing(stranger)()
    with pytest.raises(Refused):
        invitations.accept(
            invitations.find_invitation(game.token, None), stranger.player, "Emma", Searches()
        )
    plan = setup.TablePlan([setup.PlannedSeat("Emma"), setup.PlannedSeat()], allows_tips=True)
    with pytest.raises(Refused):
        setup.set_table(stranger.player, plan, Searches())
    assert people_at(game) == ["Mormor"]


@pytest.mark.parametrize("has_account", [False, True])
@pytest.mark.parametrize("start", ["/dagens-runde/spil/", "/spil/ny/"])
def test_a_start_against_an_erasure_leaves_none_of_the_old_data(
    at_once, visitor, has_account, start
):
    visitor.seated_at(find(can_place), status="abandoned")
    deal_of(clock.today(), Searches())
    if has_account:
        sign_up(visitor)
    twin = visitor.twin()
    at_once(
        lambda: twin.post(start, {**USUAL_MATCH, "opponents": 1, "level": "let"}),
        lambda: visitor.post("/konto/slet/", {"password": PASSWORD}),
    )
    assert not User.objects.exists()
    assert not Player.objects.filter(pk=visitor.player.pk).exists()
    assert all(game.people and game.status == "playing" for game in Game.objects.all())


def test_of_two_who_press_for_a_familys_last_place_one_gets_it(at_once, monkeypatch):
    monkeypatch.setattr(families, "MOST_MEMBERS", 2)
    family, _ = family_of("Mormor")
    link = link_to(family)
    answers = at_once(
        lambda: Visitor().post(link, {"name": "Emma"}),
        lambda: Visitor().post(link, {"name": "Far"}),
    )
    assert sorted(Notice.FAMILY_FULL.value in each.text for each in answers) == [False, True]
    assert family.members.count() == 2


def test_one_who_is_removed_while_joining_again_stays_out(at_once):
    family, mormor, emma = family_of("Mormor", "Emma")
    link = link_to(family)
    at_once(lambda: remove(mormor, family, emma), lambda: emma.post(link))
    assert family.members.count() == 1


def test_a_join_as_the_last_one_leaves_has_a_family_or_none(at_once):
    family, mormor = family_of("Mormor")
    link = link_to(family)
    _, answer = at_once(
        lambda: act(mormor, family, "leave"), lambda: Visitor().post(link, {"name": "Emma"})
    )
    assert Family.objects.count() == Membership.objects.count() == (answer.status_code == 303)


def test_a_join_against_an_erasure_keeps_the_guests_games_or_says_that_it_joined(at_once, visitor):
    visitor.play_daily()
    sign_up(owner := Visitor())
    owner.play_daily("2026-06-01")
    question = log_in(visitor)
    joined, _ = at_once(
        lambda: visitor.press(question, "Ja, saml mine spil"),
        lambda: owner.post("/konto/slet/", {"password": PASSWORD}),
    )
    assert ("Nu er dine spil samlet" in joined.text) == (not Game.objects.exists())
    assert not User.objects.exists()


@pytest.mark.parametrize("path", ["/pointblok/", "/mig/flyt/"])
def test_a_pad_or_a_code_against_an_erasure_leaves_nothing(at_once, visitor, path):
    twin, form = visitor.twin(), {**USUAL_MATCH, "name1": "Åse", "name2": "Bo"}
    at_once(lambda: twin.post(path, form), erasing(visitor))
    assert not Player.objects.filter(pk=visitor.player.pk).exists()


def test_a_round_that_ends_as_its_player_joins_reaches_the_family(at_once, visitor):
    family, mormor = family_of("Mormor")
    game, link = visitor.start_daily(), link_to(family)
    visitor.finish_round(game)
    last = max(n for n, event in enumerate(game.current_round().events) if event.seat == 0)
    moves = game.moves.split()[: last + 1]
    twin = (emma := Visitor().as_guest(name="Emma")).twin()
    again = emma.start_daily()
    # She has come to the last move of the same round.
    Game.objects.filter(pk=again.pk).update(moves=" ".join(moves[:-1]), bot_seed=game.bot_seed)
    at_once(sending(emma, again, moves[-1]), lambda: twin.post(link))
    assert "mod Ida Mormor har ikke spillet i dag" in mormor.read("/familien/")
