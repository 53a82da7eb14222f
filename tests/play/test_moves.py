import re
from datetime import timedelta

import pytest
from django.test import Client
from django.utils import timezone
from hypothesis import given
from hypothesis import strategies as st

from games.engine import DRAW, Deal, Round
from games.engine.tiles import members, total
from games.models import Player
from games.models.queries import load_game
from games.people.middleware import DEVICE_COOKIE
from games.people.searches import Searches
from games.tables import turns
from games.tables.actions import Play
from games.tables.point_of_view import find_pov
from games.words.notices import Notice, Refused
from tests.positions import can_go_out, can_place, find, mellem_move, must_draw, must_pass
from tests.saved import HTMX, Visitor, on_show, own_seat, sent_on, stored_state


def button(html, element_id):
    return re.search(rf'<button[^>]*id="{element_id}".*?</button>', html)[0]


def test_a_placement_is_saved_with_the_computers_replies(visitor):
    current = find(can_place, players=3)
    game = visitor.seated_at(current)
    response = visitor.act(game, mellem_move(current))
    saved = game.current_round()
    assert {event.seat for event in saved.events[len(current.events) :]} == {0, 1, 2}
    assert saved.turn == 0
    assert response.text.lstrip().startswith('<div id="screen"')
    assert "no-store" in response["Cache-Control"]
    assert "HX-Request" in response["Vary"]


def test_choosing_a_tile_lights_its_slots_and_writes_nothing(visitor):
    current = find(can_place)
    game, view, move = visitor.seated_at(current), current.view(), mellem_move(current)
    before = stored_state(game)
    html = on_show(visitor.look(game, choice="".join(map(str, sorted(move.numbers)))))
    shown = re.findall(r'aria-label="Plads[^"]* (\d+) point"', html)
    expected = [view.points(p) for p in view.placements() if p.tile == move.tile]
    assert sorted(map(int, shown)) == sorted(expected)
    assert stored_state(game) == before


@pytest.mark.parametrize(
    ("position", "labels"), [(can_place, []), (must_draw, ["Træk"]), (must_pass, ["Pas"])]
)
def test_traek_shows_only_when_nothing_fits_and_gives_way_to_pas(visitor, position, labels):
    page = visitor.look(visitor.seated_at(find(position))).text
    assert re.findall(r'id="draw"[^>]*>(\w+)', page) == labels


def test_a_new_browser_session_resumes_between_two_draws(visitor):
    current = find(must_pass)
    game = visitor.seated_at(current.after(len(current.events) - 3))
    visitor.act(game, DRAW)
    returning = Client()
    returning.cookies[DEVICE_COOKIE] = visitor.cookies[DEVICE_COOKIE].value
    assert "men den passer ikke. Træk igen." in returning.get("/").text


def test_play_renews_the_player(visitor):
    Player.objects.update(last_played=timezone.localdate() - timedelta(days=300))
    visitor.act(visitor.seated_at(find(must_draw)), DRAW)
    assert Player.objects.get().last_played == timezone.localdate()


@pytest.mark.parametrize("htmx", [True, False])
@pytest.mark.parametrize(
    ("position", "form", "notice"),
    [
        (can_place, {"action": "draw"}, Notice.MUST_PLACE),
        (must_draw, {"action": "pass"}, Notice.MUST_DRAW),
        (must_pass, {"action": "draw"}, Notice.MUST_PASS),
        (can_place, {"action": "555@40,0"}, Notice.ILLEGAL_PLACEMENT),
        (can_place, {"action": "555@4000,0"}, Notice.ILLEGAL_PLACEMENT),
        (can_place, {"action": "next"}, Notice.ROUND_NOT_OVER),
        (can_place, {"action": "<b>"}, Notice.MALFORMED),
        (must_draw, {"action": "draw", "version": ""}, Notice.MALFORMED),
        (must_draw, {"action": "draw", "version": 7}, Notice.STALE),
    ],
)
def test_a_refused_action_changes_nothing_and_says_why(visitor, position, form, notice, htmx):
    game = visitor.seated_at(find(position))
    before = stored_state(game)
    response = visitor.act(game, **form, htmx=htmx)
    html = response.text if htmx else visitor.get(response.url).text
    assert notice.value in html
    assert 'id="bord"' in html
    assert stored_state(game) == before


def test_a_resent_draw_is_applied_once(visitor):
    current = find(must_pass)
    current = current.after(len(current.events) - 3)
    game = visitor.seated_at(current)
    visitor.act(game, DRAW)
    assert Notice.STALE.value in visitor.act(game, DRAW, version=0).text
    assert game.current_round().moves == [*current.moves, DRAW]


def test_of_two_writers_who_read_the_same_version_one_wins(visitor):
    game = visitor.seated_at(find(must_draw))
    one, other = (find_pov(visitor.player, game.pk) for _ in range(2))
    turns.take(one, turns.Turn(Play(DRAW), 0), Searches())
    with pytest.raises(Refused, match=Notice.STALE):
        turns.take(other, turns.Turn(Play(DRAW), 0), Searches())


@given(st.data())
def test_of_moves_near_a_legal_one_just_the_legal_are_played(db, data):
    visitor, current = Visitor().as_guest(), find(can_place, start=data.draw(st.integers(0, 5)))
    game, legal = visitor.seated_at(current), [str(move) for move in current.legal_moves()]
    text = data.draw(st.sampled_from(legal))
    at = data.draw(st.integers(0, len(text)))
    cut, put = data.draw(st.integers(0, 1)), data.draw(st.text("0123456-,@:~", max_size=1))
    sent = text[:at] + put + text[at + cut :]
    assert visitor.look(game, version=0, choice=sent).status_code == 200
    assert visitor.act(game, sent).status_code == 200

    spelled = re.fullmatch(r"(\d{3})@(-?\d+),(-?\d+)", sent)
    meant = spelled and f"{spelled[1]}@{int(spelled[2])},{int(spelled[3])}"
    played = game.moves.split()[len(current.moves) :]
    assert played[:1] == ([meant] if meant in legal else [])


@pytest.mark.parametrize("has_cookie", [True, False])
def test_nobody_can_read_or_move_anothers_match(visitor, stranger, has_cookie):
    game = visitor.seated_at(find(must_draw))
    before = stored_state(game)
    outsider = stranger if has_cookie else Visitor()
    for response in (outsider.look(game), outsider.act(game, DRAW)):
        assert (*sent_on(response), response.text) == ("/", Notice.UNKNOWN_GAME, "")
    assert stored_state(game) == before


def test_an_absurd_game_number_is_just_unknown(visitor):
    assert sent_on(visitor.get(f"/spil/{10**30}/")) == ("/", Notice.UNKNOWN_GAME)


@pytest.mark.parametrize("show", ["", "tip", "edges", "log", "settings"])
def test_a_response_is_the_same_whatever_the_hidden_tiles_are(visitor, show):
    current = find(lambda view: len(view.events) == 2 and view.placements())
    hidden = [t for t in members(current.view().unseen) if t < 20]  # too light to have opened
    swap = dict(zip(hidden, reversed(hidden), strict=True))
    twin = Round(Deal.from_order([swap.get(t, t) for t in current.deal.order], 2), current.moves)
    assert twin.position.hands[1] != current.position.hands[1]

    pages = []
    for each in (current, twin):
        game = visitor.seated_at(each)
        pages.append((visitor.act(game, "tip").text, visitor.look(game, show=show).text))
    assert pages[0] == pages[1]


def test_a_rounds_end_reveals_the_hands_and_leads_to_the_next(visitor):
    current = find(can_go_out)
    game = visitor.seated_at(current)
    html = visitor.act(game, mellem_move(current)).text
    ended = game.current_round()
    assert "Du gik ud" in html
    assert f"{total(ended.position.hands[1])} på hånden" in html
    assert "Næste runde" in html

    visitor.act(game, "next")
    assert (game.round_number, game.carried) == (2, ended.scores)
    assert game.rounds.get().replay().moves == ended.moves


def test_a_match_ends_with_a_result_and_takes_no_more_actions(visitor):
    current = find(can_go_out, carried=[399, 0])
    game = visitor.seated_at(current)
    assert "Du vandt kampen!" in visitor.act(game, mellem_move(current)).text
    seat, (own, other) = own_seat(game), game.current_round().totals
    assert (game.status, seat.score, seat.margin) == ("finished", own, own - other)
    assert Notice.GAME_OVER.value in visitor.act(game, "next").text
    assert "Du vandt kampen!" in visitor.get(game.get_absolute_url()).text


@pytest.mark.parametrize("round_number", [1, 9])
def test_a_tap_reads_the_player_and_the_game_and_makes_at_most_one_write(
    visitor, django_assert_num_queries, round_number
):
    current = find(can_place)
    game = visitor.seated_at(current, round_number=round_number)
    url = game.get_absolute_url()
    Player.objects.update(teaches=False)  # a lesson is one more write, once
    visitor.get(url)
    with django_assert_num_queries(2):
        visitor.look(game, choice=str(mellem_move(current)))
    with django_assert_num_queries(3):
        visitor.post(url, {"version": 0, "action": str(mellem_move(current))}, headers=HTMX)


def test_a_browser_without_cookies_is_told_on_the_spot(db):
    response = Visitor().get("/spil/1/")
    assert (response.status_code, Notice.UNKNOWN_GAME in response.text) == (404, True)


def test_a_taps_own_query_gives_what_the_orm_gives(visitor):
    def typed(row):
        values = [getattr(row, field.attname) for field in row._meta.fields]
        return [(type(value), value) for value in values]

    game = visitor.seated_at(find(can_place, players=3))
    game.refresh_from_db()
    loaded = load_game(game.pk)
    assert [*map(typed, [loaded, *loaded.seat_list])] == [*map(typed, [game, *game.seat_list])]
