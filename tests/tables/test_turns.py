import re

import pytest

from games.engine.tiles import SPELLING, heaviest
from games.models import Game, Player
from games.people.searches import Searches
from games.tables import store, turns
from games.tables.actions import TurnCommand
from games.tables.point_of_view import find_pov
from games.words.notices import Notice
from tests.positions import can_go_out, can_place, find, mellem_move, must_draw
from tests.saved import Visitor, sent_on, stored_state, unmarked
from tests.tables.helpers import by_link, finished_match, hand_in, matches_of, play_round

pytestmark = pytest.mark.django_db


def announced(response):
    return re.search(r'#announcer">(.*?)</p>', response.text)[1]


def test_a_move_out_of_turn_from_a_stranger_or_sent_twice_changes_nothing(stranger):
    game, mormor, emma = by_link(find(must_draw))
    before = stored_state(game)
    for action in ("draw", "tip"):
        assert Notice.NOT_YOUR_TURN.value in emma.act(game, action).text
    for action in ("draw", "leave", "say:nice", "replace:0", "offer:0:on"):
        assert sent_on(stranger.act(game, action)) == ("/", Notice.UNKNOWN_GAME)
    assert stored_state(game) == before
    mormor.act(game, "draw")
    after = stored_state(game)
    mormor.act(game, "draw", version=0)
    assert stored_state(game) == after != before


def test_whose_turn_it_is_shows_in_the_title_the_list_and_on_the_front_page():
    game, mormor, emma = by_link(find(can_place))
    for path in (game.get_absolute_url(), "/", "/spil/"):
        assert "<title>Det er din tur" in mormor.get(path).text
        assert "Det er din tur" not in emma.get(path).text
    assert "Venter på Mormor Du og Mormor" in emma.read("/spil/")


@pytest.mark.parametrize(("carried", "title"), [(0, "Runden er slut"), (500, "Kampen er slut")])
def test_the_title_tells_the_one_who_waited_that_there_is_a_result(carried, title):
    game, mormor, emma = by_link(current := find(can_go_out, carried=[carried, 0]))
    mormor.act(game, mellem_move(current))
    assert f"<title>{title}" in emma.get(game.get_absolute_url()).text


def test_going_out_is_announced_once():
    game, mormor, _ = by_link(current := find(can_go_out))
    assert announced(mormor.act(game, mellem_move(current))).count("Du gik ud") == 1


def test_a_held_tile_that_does_not_fit_is_put_down_when_the_turn_comes():
    game, mormor, _ = by_link(current := find(can_place))
    view = current.view(0)
    stuck = SPELLING[heaviest(view.hand & ~view.table.fitting())]
    waited = {"choice": stuck, "seen": f"1.{len(current.events) - 1}.0", "refresh": 1}
    assert f'data-choice="{stuck}"' not in (page := mormor.look(game, **waited)).text
    assert re.search(r"Din tur|Tryk på (den|en) lys", announced(page))
    assert "Tryk på" not in announced(mormor.look(game, choice=stuck))


def test_the_one_who_waits_can_study_the_hand_but_not_lay_a_tile():
    current = find(lambda view: can_place(view) and view.table.fitting().bit_count() > 20)
    game, _, emma = by_link(current)
    page = emma.get(game.get_absolute_url()).text
    assert "Se efter igen" in page
    tile = re.search(r'class="piece fits[^>]*value="(\d+)"', page)[1]
    studied = emma.look(game, choice=tile).text
    assert "lige nu. Venter på Mormor" in studied
    assert 'class="slot' in studied
    assert 'class="spot' not in studied


def test_anothers_move_is_announced_once_and_leaves_the_focus_alone():
    current = find(can_place)
    game, mormor, emma = by_link(current)
    seen = f"1.{len(current.events)}.0"
    mormor.act(game, mellem_move(current))
    shown = emma.look(game, version=0, seen=seen, refresh=1)
    assert re.match(r"Mormor \w+ [^.]+ point\. Din tur", announced(shown))
    assert "autofocus" not in shown.text
    assert Notice.STALE.value not in shown.text
    assert announced(emma.look(game, seen=f"1.{len(current.events) + 1}.0", refresh=1)) == ""
    assert "Siden sidst: Mormor" in unmarked(emma.get(game.get_absolute_url()))


def test_the_poll_is_one_read_and_sets_nothing(client, django_assert_num_queries):
    game, *_ = by_link(find(can_place))
    with django_assert_num_queries(1):
        response = client.get(f"/spil/{game.pk}/nyt/?revision=0")
    assert (response.status_code, response.cookies) == (204, {})
    assert client.get(f"/spil/{10**30}/nyt/?revision=0").status_code == 200


def test_each_sees_the_result_before_their_own_view_moves_on():
    current = find(can_go_out)
    game, mormor, emma = by_link(current)
    mormor.act(game, mellem_move(current))
    ended = game.version
    assert hand_in(mormor.act(game, "next"))
    deal, lingering = game.deal, emma.get(game.get_absolute_url())
    assert "Mormor lagde sin sidste brik" in lingering.text
    assert not hand_in(lingering)
    assert Notice.ROUND_OVER.value in emma.act(game, "draw").text
    for _ in range(2):
        assert hand_in(emma.act(game, "next", version=ended))
    assert (game.round_number, game.deal) == (2, deal)


def test_two_who_ask_for_the_next_round_at_once_get_the_same_deal():
    current = find(can_go_out)
    game, mormor, emma = by_link(current)
    mormor.act(game, mellem_move(current))
    read_at_once = [find_pov(each.player, game.pk) for each in (mormor, emma)]
    turn = turns.Turn(TurnCommand.NEXT_ROUND, game.version)
    first, second = (turns.take(each, turn, Searches()).current for each in read_at_once)
    assert first.deal == second.deal
    assert not game.seats.filter(lingers=True).exists()


def test_omkamp_seats_everyone_again_once_and_keeps_the_tally():
    game, mormor, emma = finished_match()
    assert "Mormor fører 1–0 i sejre" in unmarked(emma.look(game))
    [address] = {mormor.act(game, "rematch", htmx=False).url for _ in range(2)}
    assert "Er du med?" in emma.get(address, follow=True).text  # the result comes first
    assert emma.act(game, "rematch", htmx=False).url == address
    assert "Sejre: 1–0" in emma.get(address).text
    assert Game.objects.count() == 2


def test_a_no_to_a_rematch_calls_it_off_and_nobody_has_given_up():
    game, mormor, emma = finished_match()
    mormor.act(game, "rematch")
    first = game.rematch
    emma.act(game, "decline")
    assert Notice.REMATCH_DECLINED in mormor.get(first.get_absolute_url(), follow=True).text
    for path in (game.get_absolute_url(), "/", "/spil/"):
        assert "Emma sagde nej tak til omkamp" in mormor.read(path), path
    assert "sagde nej tak" not in emma.read("/")
    assert all(matches_of(each.player).abandoned == 0 for each in (mormor, emma))
    emma.act(game, "rematch")
    assert (game.rematch != first, game.rematch.status) == (True, "playing")


def test_among_three_a_computer_takes_the_seat_of_one_who_says_no():
    current = find(can_go_out, players=3, carried=[500, 0, 0])
    game, mormor, emma, _ = by_link(current, people=3)
    mormor.act(game, mellem_move(current))
    mormor.act(game, "rematch")
    emma.act(game, "decline")
    assert [seat.name for seat in game.rematch.seat_list] == ["Mormor", "Computer 2", "Far"]
    assert Notice.REMATCH_WITHOUT_YOU.value in emma.act(game, "rematch").text
    assert matches_of(emma.player).abandoned == 0


@pytest.mark.parametrize("change", ["rename", "leave"])
def test_what_another_does_to_their_seat_spoils_no_move(change):
    current = find(can_place, players=3)
    game, mormor, _, far = by_link(current, people=3)
    Player.objects.filter(pk=far.player.pk).update(name="Far")
    shown = {"version": game.version, "seen": f"1.{len(current.events)}.0"}
    if change == "rename":
        far.post("/mig/", {"name": "Farmand"})
    else:
        far.act(game, "leave")
    assert Notice.STALE not in mormor.act(game, mellem_move(current), **shown).text
    assert (len(game.moves.split()), game.seat_list[2].name != "Far") == (
        len(current.events) + 1,
        True,
    )


def test_a_phrase_reaches_the_others_spoils_no_move_and_has_a_limit():
    current = find(can_place)
    game, mormor, emma = by_link(current)
    one_page = emma.hidden_fields()
    for _ in range(2):
        emma.act(game, "say:nice", **one_page)
    assert (game.version, game.revision, game.notes.count()) == (0, 1, 1)
    heard = mormor.look(game, seen=f"1.{len(current.events)}.0", refresh=1)
    assert announced(heard) == "Emma: »Flot!«."
    assert Notice.MALFORMED.value in emma.act(game, "say:anything").text
    for count in range(store.PHRASES_A_ROUND):
        last = emma.act(game, ["say:ouch", "say:hello"][count % 2])
    assert Notice.ENOUGH_SAID.value in last.text
    assert game.notes.count() == store.PHRASES_A_ROUND


def test_a_phrase_lies_over_the_rack_only_until_it_is_heard():
    game, mormor, emma = by_link(current := find(can_place))
    emma.act(game, "say:nice")
    bubble, moves = '">Flot!</q>', len(current.events)
    assert bubble in mormor.get(game.get_absolute_url()).text
    assert bubble in mormor.look(game, seen=f"1.{moves}.0", refresh=1).text
    for later in (mormor.look(game, seen=f"1.{moves}.1"), mormor.act(game, mellem_move(current))):
        assert bubble not in later.text
        assert "Emma: »Flot!«" in unmarked(later)


def test_fortryd_is_off_and_a_tip_is_private_but_noted():
    game, mormor, emma = by_link(find(can_place))
    assert Notice.NO_UNDO.value in mormor.act(game, "undo").text
    assert "Tip: " in mormor.act(game, "tip").text
    seen = unmarked(emma.look(game, show="tip"))
    assert "Mormor fik et tip" in seen
    assert "Tip: " not in seen
    assert "Fortryd<" not in seen
    assert [seat.aided for seat in game.seat_list] == [True, False]


def test_the_host_can_turn_tips_off():
    game, mormor, _ = by_link(find(can_place), allows_tips=False)
    refused = mormor.act(game, "tip").text
    assert Notice.NO_TIPS.value in refused
    assert 'id="tip"' not in refused


def test_each_person_has_their_own_review_and_statistics():
    game, *people = by_link(find(can_place, players=3, target=None))
    play_round(game, people)
    totals = game.current_round().totals
    for seat, person in enumerate(people):
        person.post(f"/spil/{game.pk}/gennemgang/1/")
        count = matches_of(person.player)
        assert (count.played, count.won, count.abandoned) == (1, totals[seat] == max(totals), 0)
        assert game.seat_list[seat].rounds.get().graded > 0
        assert person.get(f"/spil/{game.pk}/gennemgang/1/{1 - seat}/").status_code == 404
    assert Visitor().get(f"/spil/{game.pk}/gennemgang/1/").status_code == 404


def test_names_stay_text_everywhere():
    current = find(can_go_out, carried=[500, 0])
    game, mormor, emma = by_link(current)
    game.seats.filter(index=0).update(name='<x y="&')
    mormor.act(game, "say:nice")
    url = game.get_absolute_url()
    pages = [emma.get(path) for path in (url, f"{url}?show=players", f"{url}?show=log", "/spil/")]
    mormor.act(game, mellem_move(current))
    pages += [emma.get(url), emma.get("/statistik/"), emma.post(f"{url}gennemgang/1/", follow=True)]
    for page in pages:
        assert "<x" not in page.text
        assert "&lt;x y=&quot;&amp;" in page.text
    assert emma.get("/konto/data/").json()["games"][0]["table"]["names"][0] == '<x y="&'


def test_only_the_one_whose_turn_has_come_gets_a_push(django_capture_on_commit_callbacks):
    current = find(can_place)
    game, mormor, emma = by_link(current)
    for each in (mormor, emma):
        each.player.subscriptions.create(endpoint=str(each.player))
    with django_capture_on_commit_callbacks() as sent:
        mormor.act(game, mellem_move(current))
    [(player, message)] = [each.args for each in sent]
    assert player == emma.player.pk
    assert message[:3] == ("Det er din tur", "Trekantdomino: Du og Mormor", game.get_absolute_url())
