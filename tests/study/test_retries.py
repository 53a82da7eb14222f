import pytest
from django.urls import reverse

from games.engine.rules import PRESETS
from games.engine.tiles import SPELLING
from games.study.exercises import SHOW_SOLUTION
from games.study.models import Correction
from games.study.reviews import INACCURATE_FROM
from games.tables.store import update
from games.words.house_rules import differences
from games.words.terms import tile_name
from tests.accounts.helpers import log_in_and_join, sign_up
from tests.saved import HTMX, stored_state
from tests.study.helpers import Mistake, feedback, onward


def test_a_retry_hides_the_answer_judges_each_try_and_changes_nothing(visitor):
    mistake = Mistake(visitor)
    grade, before = mistake.grade, (stored_state(mistake.game), list(mistake.round.seats.values()))
    assert (
        f'{mistake.retry}">Prøv igen herfra' in visitor.get(mistake.round.get_absolute_url()).text
    )
    start = visitor.get(mistake.retry)
    assert "better" not in start.text

    for move, cost in grade.costs.items():
        told = feedback(visitor.get(mistake.retry, {"action": str(move)}))
        assert "Flot!" in told if cost < INACCURATE_FROM else f"cirka {cost} point" in told
        assert ("du gjorde i spillet" in told) == (move == grade.played)
    shown = visitor.get(mistake.retry, {"action": SHOW_SOLUTION})
    assert feedback(shown).startswith(f"Læg {tile_name(grade.best.tile)}")
    assert visitor.get(onward(shown)).context["stepper"].step == grade.move_index
    assert before == (stored_state(mistake.game), list(mistake.round.seats.values()))
    assert not Correction.objects.exists()


def test_an_own_mistake_heeds_bekraeft_traek(visitor):
    mistake = Mistake(visitor)
    update(visitor.player, confirm_moves=True)
    best = mistake.grade.best
    for path in (mistake.retry, mistake.puzzle):
        assert f'name="choice" value="{best}"' in visitor.get(path).text


def test_only_the_seats_owner_opens_a_retry_and_only_of_a_fault(visitor, stranger):
    mistake = Mistake(visitor)
    index = mistake.grade.move_index
    sound = next(each.move_index for each in mistake.review.grades if not each.cost)
    assert stranger.get(mistake.retry).status_code == 404
    assert stranger.post(mistake.puzzle, {"action": str(mistake.grade.best)}).status_code == 404
    for where in ([1, 1, index], [2, 0, index], [1, 0, sound], [1, 0, 10**30], [10**30, 0, index]):
        assert (
            visitor.get(reverse("games:retry", args=[mistake.game.pk, *where])).status_code == 404
        )


@pytest.mark.parametrize("rules", [each for each in PRESETS.values() if differences(each)])
def test_a_retry_is_under_the_matchs_rules(visitor, rules):
    mistake = Mistake(visitor, rules=rules)
    best, view = mistake.grade.best, mistake.review.view_before(mistake.grade.move_index)
    page = visitor.get(mistake.retry, {"choice": SPELLING[best.tile]}).text
    assert view.rules == rules
    assert f'value="{best}"' in page
    assert f'data-points="{view.points(best)}"' in page
    assert all(line in page for line in differences(rules))


def test_a_mistake_comes_back_until_it_is_solved_and_that_follows_the_player(
    visitor, stranger, clock
):
    mistake = Mistake(visitor)
    count = sum(each.is_mistake for each in mistake.review.grades)
    for sent in (mistake.grade.played, SHOW_SOLUTION, mistake.grade.best):
        response = visitor.post(mistake.puzzle, {"action": str(sent)}, headers=HTMX)
        assert f"{count} træk, du kan gøre bedre" in visitor.read("/opgaver/")
    assert onward(response) != mistake.puzzle
    clock("2026-06-11 08:00")
    for _ in range(2):
        visitor.post(mistake.puzzle, {"action": str(mistake.grade.best)})
    assert f"{count} træk, du kan gøre bedre" not in visitor.read("/opgaver/")

    stranger.play_daily()
    sign_up(stranger)
    log_in_and_join(visitor)
    [corrected] = stranger.get("/konto/data/").json()["corrected_mistakes"]
    assert (corrected["round"], corrected["move"]) == (1, mistake.grade.move_index + 1)
    assert stranger.get(mistake.retry).status_code == 200
