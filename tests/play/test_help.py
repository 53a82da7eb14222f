"""Tip, Fortryd, Drej and Læg her."""

import re

from games.engine import DRAW, parse_move
from games.words.notices import Notice
from tests.positions import (
    can_go_out,
    can_place,
    find,
    mellem_move,
    must_draw,
    opens_with_a_choice,
)
from tests.saved import on_show, own_seat


def value_of(html, element_id):
    return re.search(rf'id="{element_id}"[^>]*value="([^"]*)"', html)[1]


def test_tip_lights_one_legal_slot_gives_a_reason_and_is_remembered(visitor):
    current = find(can_place)
    game = visitor.seated_at(current)
    html = on_show(visitor.act(game, "tip"))
    [slot] = re.findall(r'class="spot[^>]*value="([^"]*)"', html)
    assert parse_move(slot) in current.legal_moves()
    assert "Tip: " in html
    assert (own_seat(game).aided, game.current_round().moves) == (True, current.moves)


def test_tip_works_as_a_plain_form(visitor):
    response = visitor.act(visitor.seated_at(find(must_draw)), "tip", htmx=False)
    assert "Tip: Ingen af dine brikker passer" in visitor.get(response.url).text


def test_a_tip_cannot_be_had_without_being_remembered(visitor):
    current = find(can_place)
    game = visitor.seated_at(current)
    assert "Tip: " not in visitor.look(game, show="tip").text
    visitor.act(game, "tip")
    assert "Tip: " not in visitor.act(game, mellem_move(current)).text


def test_fortryd_goes_back_action_by_action_and_the_same_moves_get_the_same_replies(visitor):
    first_turn = find(lambda view: view.events and all(e.seat for e in view.events), players=3)
    game = visitor.seated_at(first_turn, level="let")

    def play_eight():
        seen = []
        for _ in range(8):
            seen.append(game.moves)
            visitor.act(game, mellem_move(game.current_round()))
        return seen, game.moves

    deal = game.deal
    history, furthest = play_eight()
    for earlier in reversed(history):
        visitor.act(game, "undo")
        assert game.moves == earlier
    assert Notice.NOTHING_TO_UNDO.value in visitor.act(game, "undo").text
    assert play_eight() == (history, furthest)
    assert (own_seat(game).aided, game.deal) == (True, deal)


def test_an_action_from_before_an_undo_is_stale(visitor):
    game = visitor.seated_at(find(must_draw))
    visitor.act(game, DRAW)
    visitor.act(game, "undo")
    assert Notice.STALE.value in visitor.act(game, DRAW, version=0).text


def test_a_finished_round_is_final(visitor):
    current = find(can_go_out)
    game = visitor.seated_at(current)
    visitor.act(game, mellem_move(current))
    for action in ("undo", "tip"):
        assert Notice.ROUND_OVER.value in visitor.act(game, action).text
    assert not own_seat(game).aided


def test_drej_steps_through_an_openings_three_rotations(visitor):
    current = find(opens_with_a_choice)
    game, choice, offered = visitor.seated_at(current), str(mellem_move(current)), []
    for _ in range(3):
        html = visitor.look(game, choice=choice).text
        offered.append(value_of(html, "lay"))
        choice = value_of(html, "turn")
    assert offered == [str(move) for move in current.legal_moves()]
    assert choice == offered[0]


def test_a_choice_from_an_old_tab_shows_the_true_table(visitor):
    game = visitor.seated_at(find(must_draw), version=3)
    assert Notice.STALE.value in visitor.look(game, choice="123", version=2).text
    assert visitor.look(game, if_changed=1, version=3).status_code == 204
