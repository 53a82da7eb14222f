"""Tips, reviews and puzzles never contradict themselves, or the table that they show."""

import re
from collections import Counter
from itertools import permutations
from random import Random

import pytest

from games.bots import judging
from games.bots.playout import Forecast, Source
from games.bots.reasons import Merit, Reason, reason_for
from games.display import svg
from games.display.board import played_tile
from games.engine import Placement
from games.engine.rules import PLAYER_COUNTS, PRESETS
from games.study.exercises import SHOW_SOLUTION, exercise_context, judge_answer
from games.study.puzzles import Kind, shipped_puzzles, task_of
from games.study.reviews import Grade, Review, Verdict
from games.words.coaching import tip_reason, why_better
from games.words.names import ALONE
from games.words.terms import tile_name
from tests.facts import bonuses, laid
from tests.positions import dealt, finished, mellem_move, random_states, shuffled
from tests.study.helpers import Mistake, feedback

REASSURANCE = "åbner ingen|spærrer for|udnytter|sværere for|mere lukket"


def opens(view, move, tiles):
    before = bonuses(view.table, tiles).items()
    return any(each not in before for each in bonuses(laid(view.table, move), tiles).items())


def choices(seeds):
    for seed in seeds:
        for current in random_states(seed, PLAYER_COUNTS[seed % len(PLAYER_COUNTS)]):
            if current.events and len(current.legal_moves()) > 1:
                yield current.view()


def test_no_tip_reassures_about_a_move_that_opens_a_bonus():
    seen = Counter()
    for view in choices(range(60)):
        for move in view.placements():
            told = tip_reason(view, move, ALONE)
            if opens(view, move, view.unseen):
                assert not re.search(REASSURANCE, told)
            else:
                assert "selv om" not in told
            assert not ("åbner ingen" in told and opens(view, move, view.hand))
            seen.update(re.findall("åbner ingen|selv om det åbner for en (?:bro|sekskant)", told))
    assert len(seen) == 3


def test_no_kind_of_reason_reassures_about_a_move_that_opens_a_bonus():
    nothing, owned_up = dict.fromkeys(Source, 0), set()
    causes = [(Forecast([99], nothing | {each: 99}), Forecast([0], nothing)) for each in Source]
    for view in choices(range(40)):
        for move, rival in permutations(view.placements()[:4], 2):
            if opens(view, move, view.unseen):
                for reason in {reason_for(view, move, rival, each) for each in causes}:
                    told = why_better(view, move, rival, ALONE, reason)
                    assert not re.search(REASSURANCE, told), reason
                    owned_up |= {reason.merit} if "selv om det åbner" in told else set()
    assert owned_up >= {Merit.OPENS_NOTHING, Merit.FEWER_REPLIES, Merit.STAYS_TIGHT}


def grade_at_random(stored, rng):
    """Stores grades that are all sound, all unexplained or mixed, which real ones seldom are."""
    costs = rng.choice([[0], [0, 1, 2], [0, 10], [0, 2, 5, 30]])
    merits = rng.choice([[Merit.NONE], [Merit.MORE_EDGES], [Merit.NONE, Merit.MORE_EDGES]])
    grades = []
    for index, view, played, _ in Review(stored).decisions:
        cost, others = rng.choice(costs), [each for each in view.placements() if each != played]
        ranked = {others[0]: 0, played: cost} if cost else {played: 0}
        ranked |= {each: 40 for each in others if each not in ranked}
        grades.append(Grade(index, played, ranked, Reason(rng.choice(merits))))
    stored.graded, stored.evaluation = len(grades), judging.VERSION
    stored.grades = [each.as_json() for each in grades]
    stored.save()
    return Review(stored)


def assert_candid(text, reviews, outcome):
    cost = sum(grade.cost for each in reviews for grade in each.grades if grade.verdict.is_fault)
    assert outcome in text
    assert ("point bagud" in text) == (outcome == "Godt kæmpet!") or "bonussen?" in text
    if outcome != "Godt kæmpet!":
        assert not re.search("ikke gøre for|have hentet|uheld", text)
    if re.search("ingen fejl|men det kunne du ikke", text):
        assert not cost
        assert not re.search("have hentet|En fejl|lille fejl|Kan du finde|foretrækker", text)
    assert re.findall(r"have hentet cirka (\d+)", text) in ([], [str(cost)])

    sound = []
    for each in reviews:
        doubted = {g.move_index for g in each.grades if g.verdict not in (Verdict.BEST, "good")}
        doubted |= {decision.move_index for decision in each.decisions if decision.missed}
        for index, event in enumerate(each.finished.events):
            if event.seat == 0 and isinstance(event.move, Placement) and index not in doubted:
                sound.append(event)
    best = max(sound, key=lambda event: event.points)
    what = "broen" if best.bonus.bridge else "sekskant" if best.bonus.hexagons else ""
    assert re.search(
        rf"Dit bedste træk var [^.]*{what or tile_name(best.move.tile)}\w* til {best.points} point",
        text,
    )


def outcome_of(scores):
    margin = scores[0] - max(scores[1:])
    return "Flot vundet!" if margin > 0 else "Godt kæmpet!" if margin else "Uafgjort!"


def test_a_review_leads_with_a_sound_move_and_never_contradicts_itself(visitor):
    seen = set()
    for seed in range(40):
        ended, rng = shuffled(seed, 2 + seed % 3), Random(seed)
        while not ended.end:
            ended.play(mellem_move(ended) if ended.turn else rng.choice(ended.legal_moves()))
        stored = visitor.having_played(ended).rounds.get()
        review = grade_at_random(stored.seats.get(), rng)
        text = visitor.read(stored.get_absolute_url())
        assert_candid(text, [review], outcome_of(ended.scores))
        seen.update(re.findall("Flot vundet|ingen fejl|have hentet|men det kunne|broen til", text))
    assert len(seen) == 5


@pytest.mark.parametrize("seed", range(4))
def test_a_match_is_neither_won_nor_lost_before_it_ends(visitor, seed):
    game, rng = visitor.having_played(finished(seed)), Random(seed)
    url = f"/spil/{game.pk}/gennemgang/"

    def reviews():
        return [grade_at_random(each.seats.get(), rng) for each in game.rounds.order_by("number")]

    first = reviews()
    assert_candid(visitor.read(url), first, "Kampen indtil nu")
    visitor.act(game, "next")
    visitor.finish_match(game)
    whole = reviews()
    assert_candid(visitor.read(url), whole, outcome_of(whole[-1].finished.totals))


def never_placing():
    """Seat 0 holds only low numbers, and draws only such tiles, while Ida lays her high ones."""
    current = dealt(
        "000 001 002 011 012",
        "555 455 445 444 344",
        pool="022 111 112 122",
        rules=PRESETS["children"],
    )
    while not current.end:
        current.play(mellem_move(current))
    return current


def test_a_round_without_a_placement_has_no_best_move(visitor):
    url = visitor.having_played(never_placing()).rounds.get().get_absolute_url()
    text = visitor.read(url)
    assert "Du fik ikke lagt en brik" in text
    assert not re.search("bedste træk|ingen fejl", text)


def assert_shows(page, told, move, rival):
    """Says where the rival is shown."""
    if rival.cell != move.cell:
        assert f"{tile_name(rival.tile)} ved krydset" in told
        assert played_tile(rival) in page
        return "table"
    assert f"{tile_name(rival.tile)} på samme plads" in told
    assert svg.loose_tile(rival.tile, svg.sixths_to_fit(rival), tile_name(rival.tile)) in page
    return "beside"


@pytest.mark.django_db
def test_a_solved_puzzle_shows_every_move_that_it_argues_against():
    places = set()
    for puzzle in shipped_puzzles().values():
        if puzzle.kind is not Kind.BEST and puzzle.id % 15:
            continue
        task = task_of(puzzle)
        answer = judge_answer(task, SHOW_SOLUTION)
        if puzzle.kind is Kind.BEST:
            context = exercise_context(task, answer, "", None)
            page = context["board"] + context["covered_rival"]
            places.add(assert_shows(page, answer.feedback, answer.laid, task.rival))
        else:
            assert not re.search("næstbedste|andet træk|oplagte|I forhold til", answer.feedback)
    assert places == {"table", "beside"}


def test_a_retry_shows_the_move_that_was_played_before_and_after_it_is_solved(visitor):
    mistake = Mistake(visitor)
    grade = mistake.grade
    for path in (mistake.retry, mistake.puzzle):
        assert played_tile(grade.played) in visitor.get(path).text
        for move in filter(grade.is_sound, grade.costs):
            page = visitor.get(path, {"action": str(move)})
            assert_shows(page.text, feedback(page), move, grade.played)


def test_a_review_draws_both_moves_wherever_it_compares_two(visitor):
    stored, seen = visitor.having_played(finished(1)).rounds.get(), set()
    for seed in range(8):
        for grade in grade_at_random(stored.seats.get(), Random(seed)).grades:
            if grade.verdict is Verdict.GOOD or grade.verdict in seen:
                continue
            page = visitor.get(stored.get_absolute_url(), {"traek": grade.move_index}).text
            stepper = page.partition('id="game"')[2]
            if re.search("næstbedste|foretrækker|et bedre træk med", stepper):
                assert svg.tile(*grade.best, "better") in stepper
                assert played_tile(grade.alternative) in stepper
                seen.add(grade.verdict)
    assert seen >= {Verdict.BEST, Verdict.UNCLEAR, Verdict.MISTAKE}
