import re

import pytest

from games.display.hand import spell_attempt
from games.engine.tiles import SPELLING, members
from games.models import Player
from games.study.exercises import SHOW_SOLUTION, judge_answer, placement
from games.study.models import PuzzleResult
from games.study.puzzles import (
    SERIES,
    STEP_UP,
    Difficulty,
    Kind,
    Progress,
    next_puzzle,
    results_of,
    shipped_puzzles,
    task_of,
)
from games.tables.store import update
from games.words.coaching import SHOWN_TODAY, rivals_tile
from games.words.terms import number, tile_name
from tests.accounts.helpers import log_in_and_join, sign_up
from tests.saved import HTMX, Visitor
from tests.study.helpers import feedback, first_of, onward, wrong_move

pytestmark = pytest.mark.django_db

BONUS = first_of(Kind.BONUS)


def answer(visitor, puzzle, sent):
    return visitor.post(f"/opgaver/{puzzle.id}/", {"action": sent}, headers=HTMX)


def test_looking_makes_no_player_and_the_first_try_makes_one():
    visitor, path = Visitor(), f"/opgaver/{BONUS.id}/"
    for asked in ("", "<b>", BONUS.answers[0], SHOW_SOLUTION):
        assert (
            visitor.get(path, {"choice": asked, "action": asked, "serie": "<b>"}).status_code == 200
        )
    assert visitor.get("/opgaver/").status_code == 200
    for nonsense in ("", "\x00", "999@0,0", "555:99,99"):
        assert "Find broen" in feedback(answer(visitor, BONUS, nonsense))
    assert not Player.objects.exists()

    form = {"action": BONUS.answers[0], **visitor.hidden_fields()}
    visitor.twin().post(path, form)
    assert "Flot!" in feedback(visitor.get(visitor.post(path, form)["Location"]))
    assert results_of(Player.objects.get()) == {BONUS.id: Progress.FIRST_TRY}
    assert "løst 1 af" in visitor.read("/opgaver/")
    assert visitor.get("/opgaver/0/").status_code == 404


@pytest.mark.parametrize("kind", Kind)
def test_a_wrong_try_is_answered_and_then_the_right_one_counts_as_a_second_try(visitor, kind):
    puzzle = first_of(kind)
    assert "Prøv igen" in feedback(answer(visitor, puzzle, wrong_move(puzzle)))
    assert results_of(visitor.player) == {puzzle.id: Progress.MISSED}
    solved = answer(visitor, puzzle, puzzle.answers[0])
    assert feedback(solved).startswith("Flot!")
    assert ("skøn" in feedback(solved)) == (kind is Kind.BEST)
    answer(visitor, puzzle, wrong_move(puzzle))
    assert results_of(visitor.player) == {puzzle.id: Progress.SOLVED}
    assert shipped_puzzles()[int(onward(solved).split("/")[2])].kind is not kind


@pytest.mark.parametrize("kind", Kind)
def test_with_bekraeft_traek_a_slot_only_shows_the_tile_and_gives_nothing_away(visitor, kind):
    update(visitor.player, confirm_moves=True)
    puzzle = first_of(kind)
    path = f"/opgaver/{puzzle.id}/"
    for move in map(placement, puzzle.costs):
        page = visitor.get(path, {"choice": SPELLING[move.tile]}).text
        slots = re.findall(r'class="spot[^>]*form="(\w+)" name="\w+" value="([^"]+)"', page)
        assert {form for form, _ in slots} == {"look"}
        [sent] = {str(move), spell_attempt(move.tile, move.cell)} & {value for _, value in slots}
        shown = visitor.get(path, {"choice": sent})
        assert feedback(shown) == f"Skal {tile_name(move.tile)} ligge her? Så tryk på Læg her."
        assert re.search(r'id="lay"[^>]*form="act" name="action" value="([^"]+)', shown.text)[
            1
        ] == str(move)
    answer(visitor, puzzle, puzzle.answers[0])
    assert results_of(visitor.player) == {puzzle.id: Progress.FIRST_TRY}


def test_the_solution_is_shown_with_its_reason_and_is_no_solving(visitor):
    move, view = placement(BONUS.answers[0]), BONUS.replay().view()
    told = feedback(answer(visitor, BONUS, SHOW_SOLUTION))
    assert told.startswith(f"Læg {tile_name(move.tile)}")
    assert f"= {view.points(move)} point" in told
    assert results_of(visitor.player) == {BONUS.id: Progress.SHOWN}


def test_nothing_in_a_bonus_puzzle_tells_what_fits(visitor):
    move, view = placement(BONUS.answers[0]), BONUS.replay().view()
    page = visitor.get(f"/opgaver/{BONUS.id}/", {"choice": SPELLING[move.tile]}).text
    assert page.count("unmarked") == len(view.table.slots)
    assert not re.search(r'passer|data-points|class="slot|piece fits|trukket', page)

    cell = next(cell for cell, fits in view.table.slots.items() if not fits >> move.tile & 1)
    assert re.search(
        "skal være|spejlvendt", feedback(answer(visitor, BONUS, spell_attempt(move.tile, cell)))
    )
    assert "Flot!" in feedback(answer(visitor, BONUS, spell_attempt(move.tile, move.cell)))


def test_an_endgame_shows_where_the_opponent_can_play(visitor):
    puzzle = first_of(Kind.ENDGAME)
    current = puzzle.replay()
    view = current.view()
    for tile in (t for t, spelled in enumerate(SPELLING) if view.unseen >> t & 1):
        response = visitor.get(f"/opgaver/{puzzle.id}/", {"choice": SPELLING[tile]})
        drawn = re.sub("<template.*?</template>", "", response.text)
        assert drawn.count('class="slot') == len(view.table.placements(1 << tile))
        assert tile_name(tile) in feedback(response)


def test_an_endgame_shows_the_score(visitor):
    puzzle = first_of(Kind.ENDGAME)
    view, page = puzzle.replay().view(), visitor.get(f"/opgaver/{puzzle.id}/")
    assert re.findall("<strong>(.*?)</strong>", page.text) == [*map(number, view.scores)]
    lead = view.scores[view.seat] - view.scores[1 - view.seat]
    assert feedback(page).startswith(f"Du er {abs(lead)} point {'foran' if lead > 0 else 'bagud'}")


def test_what_is_said_of_the_opponents_tiles_is_true():
    for puzzle in [each for each in shipped_puzzles().values() if each.kind is Kind.ENDGAME][::5]:
        current = puzzle.replay()
        view = current.view()
        for tile in members(view.unseen):
            after = {move: current.after(len(current.moves)) for move in view.placements()}
            for move, each in after.items():
                each.play(move)
            openers = {
                tile_name(move.tile)
                for move, each in after.items()
                if each.position.table.placements(1 << tile)
            }
            told = rivals_tile(view, "Ida", tile)
            if not view.table.placements(1 << tile):
                assert set(re.findall(r"\d-\d-\d", told)) == {tile_name(tile), *openers}
                assert ("hvad du end lægger" in told) == (not openers)


def test_a_shown_solution_counts_as_solved_only_on_another_day(visitor, clock):
    answer(visitor, BONUS, SHOW_SOLUTION)
    assert feedback(answer(visitor, BONUS, BONUS.answers[0])).endswith(SHOWN_TODAY)
    assert results_of(visitor.player) == {BONUS.id: Progress.SHOWN}
    clock("2026-06-11 08:00")
    assert SHOWN_TODAY not in feedback(answer(visitor, BONUS, BONUS.answers[0]))
    assert results_of(visitor.player) == {BONUS.id: Progress.SOLVED}


def test_with_find_selv_no_puzzle_tells_what_fits(visitor):
    update(visitor.player, finds_self=True)
    puzzle = first_of(Kind.BEST)
    move = placement(puzzle.answers[0])
    page = visitor.get(f"/opgaver/{puzzle.id}/", {"choice": SPELLING[move.tile]}).text
    assert not re.search("passer|data-points", page)
    assert "Flot!" in feedback(
        answer(visitor, puzzle, f"try:{spell_attempt(move.tile, move.cell)}")
    )


def stated_lead(text):
    found = re.search(r"slutter (?:lige|(\d+) point (foran|bagud))", text)
    return int(found[1] or 0) * (1 if found[2] == "foran" else -1)


@pytest.mark.parametrize("every", [15, pytest.param(1, marks=pytest.mark.slow)])
def test_every_try_gets_an_answer_that_agrees_with_its_cost(every):
    for puzzle in list(shipped_puzzles().values())[::every]:
        task = task_of(puzzle)
        told = {move: judge_answer(task, move).feedback for move in puzzle.costs}
        assert [move for move in told if told[move].startswith("Flot!")] == puzzle.answers
        if puzzle.kind is Kind.ENDGAME:
            assert len({stated_lead(told[move]) + puzzle.costs[move] for move in told}) == 1


def test_the_course_gets_harder_with_success_and_reaches_every_puzzle():
    results, puzzle, order = {}, None, []
    while puzzle := next_puzzle(results, after=puzzle):
        results[puzzle.id] = Progress.FIRST_TRY
        order.append(puzzle)
    assert sorted(order) == list(shipped_puzzles().values())
    assert [each.kind for each in order[:3]] == list(Kind)
    steps = [each for each in Difficulty for _ in range(STEP_UP * len(Kind))]
    assert [each.difficulty for each in order[: len(steps)]] == steps


def test_a_series_goes_round_those_only_shown_and_then_gives_way():
    series = SERIES["best-3"]
    puzzles = series.puzzles()
    shown = dict.fromkeys((each.id for each in puzzles), Progress.SHOWN)
    assert [next_puzzle(shown, series, each) for each in puzzles] == [*puzzles[1:], puzzles[0]]
    assert next_puzzle(dict.fromkeys(shown, Progress.SOLVED), series) not in puzzles


def test_a_series_is_kept_without_scripts(visitor):
    puzzle, following, *_ = SERIES["endgame-2"].puzzles()
    form = {"action": puzzle.answers[0], "serie": "endgame-2"}
    response = visitor.post(f"/opgaver/{puzzle.id}/", form, follow=True)
    assert onward(response) == f"/opgaver/{following.id}/?serie=endgame-2"


def test_progress_is_merged_exported_and_erased(visitor, stranger):
    a, b, c = (shipped_puzzles()[each] for each in (1, 2, 3))
    answer(visitor, a, a.answers[0])
    answer(visitor, b, wrong_move(b))
    sign_up(visitor)
    answer(stranger, a, SHOW_SOLUTION)
    answer(stranger, b, b.answers[0])
    answer(stranger, c, SHOW_SOLUTION)
    log_in_and_join(stranger)
    assert visitor.get("/konto/data/").json()["puzzles"] == [
        {"id": 1, "outcome": "first_try"},
        {"id": 2, "outcome": "first_try"},
        {"id": 3, "outcome": "shown"},
    ]

    answer(guest := Visitor(), a, a.answers[0])
    assert PuzzleResult.objects.count() == 4
    guest.post("/konto/slet/")
    assert PuzzleResult.objects.count() == 3
