"""What the server does for the table's feel: ready slots, beats, Find selv, and resent forms."""

import json
import re
from html import unescape

import pytest
from hypothesis import given
from hypothesis import strategies as st

from games.display import svg
from games.display.beats import beats
from games.display.hand import spell_attempt
from games.engine import DRAW, PASS, Placement, parse_move
from games.engine.grid import points_up
from games.engine.rules import PRESETS
from games.engine.tiles import ANY, NUMBERS, SPELLING, members
from games.models import Game, Player
from games.words.descriptions import misfit_at
from games.words.names import ALONE
from games.words.notices import Notice
from games.words.terms import number
from tests.forms import USUAL_MATCH, parsed
from tests.positions import (
    can_go_out,
    can_place,
    find,
    mellem_move,
    must_draw,
    must_pass,
    opens_with_a_choice,
    random_states,
    three_draws_ahead,
)
from tests.saved import Visitor, on_show, stored_state

SEEDS = st.integers(0, 10**6)


def value_of(response, element_id):
    return re.search(rf'id="{element_id}"[^>]*value="([^"]*)"', on_show(response))[1]


def beats_in(response):
    return json.loads(unescape(re.search(r"data-beats='(.*?)'", response.text)[1]))


def test_every_fitting_tiles_slots_are_ready_and_none_is_lit(visitor):
    current = find(can_place)
    response = visitor.look(visitor.seated_at(current))
    ready = re.findall(r'class="spot[^>]*value="([^"]*)"', response.text)
    assert sorted(ready) == sorted(map(str, current.legal_moves()))
    assert 'class="spot' not in on_show(response)


@given(SEEDS)
def test_a_tile_turned_as_its_slot_says_lies_as_it_will(seed):
    *_, ended = random_states(seed)
    for move in (each for each in ended.moves if isinstance(each, Placement)):
        sixths = svg.sixths_to_fit(move)
        shown = re.findall(r">(\d)<", svg.loose_tile(move.tile, sixths))
        assert (tuple(map(int, shown)), sixths % 2 == 0) == (move.numbers, points_up(move.cell))


@given(SEEDS, st.integers(2, 4))
def test_each_beat_stands_as_the_round_did_after_its_move(seed, players):
    *_, ended = random_states(seed, players)
    first = len(ended.events) - 9
    *moves, last_move, end = beats(ended.view(0), ALONE, first, {})
    for count, beat in enumerate(moves, first):
        then = ended.after(count).view()
        assert beat["totals"] == [*map(number, then.totals)]
        assert (beat["sizes"], beat["pool"]) == ([*then.hand_sizes], then.pool_size)
    assert (last_move["move"], end["kind"]) == (len(ended.events) - 1, "end")


def test_bliv_ved_draws_until_a_tile_fits_and_shows_each(visitor):
    current = find(lambda view: view.draws == 2 and view.placements())
    game = visitor.seated_at(current.after(len(current.events) - 2))
    played = beats_in(visitor.act(game, "draw_on"))
    assert game.current_round().moves == current.moves
    drawn = current.deal.pool[current.position.drawn - 2 : current.position.drawn]
    assert [beat.get("tile") for beat in played] == [None, *(SPELLING[each] for each in drawn)]
    assert Notice.MUST_PLACE.value in visitor.act(game, "draw_on").text


def test_bliv_ved_passes_when_no_tile_fits_and_names_only_the_players_own_draws(visitor):
    current = find(must_pass)
    start = len(current.events) - 3
    game = visitor.seated_at(current.after(start))
    played = beats_in(visitor.act(game, "draw_on"))
    assert game.current_round().moves[start : start + 4] == [DRAW, DRAW, DRAW, PASS]
    assert {beat["seat"] for beat in played if "tile" in beat} == {0}


def test_each_press_is_one_undo_however_many_tiles_it_drew(visitor):
    game, history = visitor.seated_at(three_draws_ahead()), []
    for action in ("draw", "draw_on"):
        history.append(game.moves)
        visitor.act(game, action)
    for earlier in reversed(history):
        visitor.act(game, "undo")
        assert game.moves == earlier
    for _ in range(2):
        visitor.act(game, "draw")
    visitor.act(game, "draw")
    visitor.act(game, "undo")
    assert game.current_round().view().draws == 2


@pytest.mark.parametrize("rules", PRESETS.values())
def test_drawing_on_costs_what_the_button_said(db, rules):
    for start in range(4):
        current = find(must_draw, start=start, rules=rules)
        visitor = Visitor().as_guest()
        game = visitor.seated_at(current)
        said = re.search(r'value="draw_on"[^<]*<small>(.*?)<', visitor.look(game).text)[1]
        visitor.act(game, "draw_on")
        own = [e for e in game.current_round().events[len(current.events) :] if e.seat == 0]
        prices = [int(each) for each in re.findall(r"\d+", said)] or [0]
        assert prices[0] <= -sum(each.points for each in own) <= prices[-1]


def test_a_lone_fitting_tile_is_picked_up_if_asked_for_and_can_be_put_down(visitor):
    game = visitor.seated_at(find(lambda view: view.events and len(view.placements()) == 1))
    visitor.act(game, "picks_up:off")
    assert 'aria-pressed="true"' not in visitor.look(game).text
    visitor.act(game, "picks_up:on")
    assert 'class="spot' in on_show(visitor.look(game))
    assert 'aria-pressed="true"' not in visitor.look(game, choice="-").text


@pytest.mark.parametrize("htmx", [True, False])
def test_find_selv_gives_nothing_away_and_a_wrong_try_is_free(visitor, htmx):
    Player.objects.update(finds_self=True)
    current = find(can_place)
    game, view, right = visitor.seated_at(current), current.view(), mellem_move(current)
    page = on_show(visitor.look(game, choice=SPELLING[right.tile]))
    assert not re.search(r'fits|stuck|passer( ikke)?"|data-points|id="draw"[^>]*disabled', page)
    assert page.count('class="spot') == len(view.table.slots)

    wrong = next(cell for cell, fits in view.table.slots.items() if not fits >> right.tile & 1)
    before = stored_state(game)
    answer = visitor.act(game, f"try:{spell_attempt(right.tile, wrong)}", htmx=htmx)
    assert re.search("skal være|spejlvendt", (answer if htmx else visitor.get(answer.url)).text)
    assert stored_state(game) == before
    visitor.act(game, f"try:{spell_attempt(right.tile, right.cell)}", htmx=htmx)
    assert right in game.current_round().moves


@given(SEEDS)
def test_the_reason_for_a_wrong_try_is_true(seed):
    view = next(each for each in random_states(seed) if len(each.events) == 12).view()
    for tile in members(view.hand):
        for cell in (each for each, fits in view.table.slots.items() if not fits >> tile & 1):
            reason, demand = misfit_at(view.table, tile, cell).reason, view.table.demand(cell)
            a, b, c = NUMBERS[tile]
            if "spejlvendt" in reason:
                flipped = [(a, c, b), (c, b, a), (b, a, c)]
                assert any(
                    all(d in (ANY, n) for d, n in zip(demand, f, strict=True)) for f in flipped
                )
                continue
            where, needed = re.match(r"Hjørnet (.+) skal være (\d)", reason).groups()
            up, down = (
                ["øverst", "til højre", "til venstre"],
                ["til venstre", "til højre", "nederst"],
            )
            assert demand[(up if points_up(cell) else down).index(where)] == int(needed)
            assert "ikke." not in reason or int(needed) not in (a, b, c)


def test_drej_before_the_opening_slot_is_kept(visitor):
    current = find(opens_with_a_choice)
    game = visitor.seated_at(current)
    chosen = visitor.look(game, choice=SPELLING[mellem_move(current).tile])
    turned = visitor.look(game, choice=value_of(chosen, "turn"))
    previewed = visitor.look(game, choice=value_of(turned, "slot_0_0"))
    assert parse_move(value_of(previewed, "lay")) == current.legal_moves()[1]


def test_drej_keeps_a_preview_and_a_tips_reason(visitor):
    Player.objects.update(confirm_moves=True)
    game = visitor.seated_at(find(can_place))
    advised = visitor.act(game, "tip")
    turned = visitor.look(game, choice=value_of(advised, "turn"))
    assert "Tip: " in turned.text
    assert value_of(turned, "lay") == value_of(advised, "lay")


@pytest.mark.parametrize(
    ("position", "actions"),
    [
        (can_place, [mellem_move]),
        (must_draw, ["draw"]),
        (must_draw, ["draw_on"]),
        (can_place, ["tip"]),
        (can_place, ["undo"]),
        (can_go_out, [mellem_move]),
        (can_go_out, [mellem_move, "next"]),
    ],
)
def test_an_action_whose_answer_was_lost_is_answered_as_done(visitor, position, actions):
    game = visitor.seated_at(find(position))
    for action in actions:
        current = game.current_round()
        form = {"version": game.version, "seen": f"1.{len(current.events)}.0"}
        action = action(current) if callable(action) else action
        visitor.act(game, action, **form)
    after = stored_state(game)
    assert 'class="notice"' not in visitor.act(game, action, **form).text
    assert stored_state(game) == after


def test_another_action_from_that_position_is_out_of_date(visitor):
    current = find(can_place)
    game, (one, other, *_) = visitor.seated_at(current), current.legal_moves()
    form = {"version": 0, "seen": f"1.{len(current.events)}.0"}
    visitor.act(game, one, **form)
    assert Notice.STALE.value in visitor.act(game, other, **form).text


def give_up(visitor, game):
    visitor.post("/spil/ny/", {**USUAL_MATCH, "opponents": 1, "level": "let", "giving_up": game.pk})
    return Game.objects.latest("pk")


def test_a_match_that_was_just_given_up_can_be_taken_back(visitor):
    current = find(can_place)
    old = visitor.seated_at(current)
    new = give_up(visitor, old)
    assert "Hent den tilbage" in visitor.get(new.get_absolute_url()).text
    for _ in range(2):
        visitor.post(new.get_absolute_url(), {"action": "resume"})
    assert (Game.objects.get(), Game.objects.get().status) == (old, "playing")
    assert Game.objects.get().current_round().moves == current.moves


def test_but_not_after_a_move_in_the_new_one(visitor):
    new = give_up(visitor, visitor.seated_at(find(can_place)))
    assert "Hent den tilbage" not in visitor.act(new, mellem_move(new.current_round())).text
    assert Notice.NOT_HERE.value in visitor.act(new, "resume").text


def test_back_to_a_given_up_match_shows_the_new_one_and_no_notice(visitor):
    old = visitor.seated_at(find(can_place))
    give_up(visitor, old)
    assert visitor.get(old.get_absolute_url()).url == Game.objects.latest("pk").get_absolute_url()


def test_a_notice_is_told_once_for_each_time_that_it_is_earned(visitor):
    for _ in range(2):
        address = visitor.get("/spil/999/").url
        assert Notice.UNKNOWN_GAME.value in visitor.get(address).text
        assert Notice.UNKNOWN_GAME.value not in visitor.get(address).text


def test_a_page_from_before_an_upgrade_reloads_and_changes_nothing(visitor):
    game = visitor.seated_at(current := find(can_place))
    url, old = game.get_absolute_url(), {"HX-Request": "true", "X-Edition": "earlier"}
    own = json.loads(parsed(visitor.get(url)).body["hx-headers"])
    assert "HX-Refresh" not in visitor.get(url, headers=old | own)
    for path in (url, "/opgaver/1/", "/oevelser/byg-en-bro/"):
        answer = visitor.get(path, headers=old)
        assert (answer["HX-Refresh"], answer["Cache-Control"]) == ("true", "no-store")
    move = {"action": mellem_move(current), "version": game.version}
    assert visitor.post(url, move, headers=old)["HX-Refresh"] == "true"
    game.refresh_from_db()
    assert game.moves == current.spelled()
    assert Notice.UPGRADED in visitor.read(url)
