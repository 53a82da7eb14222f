"""What follows from reviews: unasked grading, habits to work on, and practice."""

import re

import pytest

from games import chores
from games.bots.reasons import Merit
from games.models import Game, SeatRound
from games.people import limits
from games.people.searches import Searches
from games.study import reviews
from games.study.reviews import WEAKNESSES
from tests.positions import finished
from tests.study.helpers import Mistake

pytestmark = pytest.mark.django_db


def grade_the_queue():
    for each in list(reviews.queued()):
        reviews.grade_queued(each, Searches())


def test_the_rounds_of_one_who_uses_reviews_are_graded_unasked(visitor, stranger):
    earlier = visitor.having_played(finished(1))
    stranger.having_played(finished(1))
    assert not reviews.queued()
    Mistake(visitor)
    later = visitor.having_played(finished(2))
    assert any(each.due is reviews.queued for each in chores.REGISTERED)
    grade_the_queue()
    graded = SeatRound.objects.filter(graded__gt=0)
    assert {earlier.pk, later.pk} < set(graded.values_list("seat__game", flat=True))
    assert (graded.count(), list(reviews.queued())) == (3, [])


def test_unasked_grading_waits_when_the_limit_is_reached(visitor):
    Mistake(visitor)
    visitor.having_played(finished(2))
    limits.SEARCHES.charge_to(f"player {visitor.player.pk}", limits.SEARCHES.most)
    grade_the_queue()
    assert SeatRound.objects.get(is_queued=True).graded == 0


def test_every_reason_belongs_to_one_kind_of_mistake():
    merits = [merit for each in WEAKNESSES.values() for merit in each.merits]
    assert sorted(merits) == sorted(set(Merit) - {Merit.NONE})


def test_statistik_leads_from_a_habit_to_an_own_position(visitor):
    Mistake(visitor)
    page = visitor.get("/statistik/").text
    address = re.search(r'(?s)href="([^"]+serie=[^"]+)">.*?<b>Få øje på bonussen', page)[1]
    assert "Fra dit eget spil" in visitor.read(address)


def test_a_retry_is_played_on_as_practice_that_counts_for_nothing(visitor, stranger):
    mistake = Mistake(visitor)
    before, best = (
        visitor.read("/statistik/") + visitor.read("/statistik/spil/"),
        mistake.grade.best,
    )
    assert "Spil runden færdig" in visitor.read(f"{mistake.retry}?action={best}")
    assert stranger.post(f"{mistake.retry}videre/", {"action": best}).status_code == 404
    for _ in range(2):
        visitor.post(f"{mistake.retry}videre/", {"action": str(best)})
    practice = Game.objects.practice().get()
    index = mistake.grade.move_index
    assert practice.moves.split()[: index + 1] == [*mistake.game.moves.split()[:index], str(best)]
    assert "Til den rigtige runde" in visitor.finish_round(practice).text
    visitor.post(f"/spil/{practice.pk}/gennemgang/1/")
    assert practice.rounds.get().seats.get().graded
    assert visitor.read("/statistik/") + visitor.read("/statistik/spil/") == before
    assert visitor.get("/konto/data/").json()["games"][-1]["kind"] == "practice"


def test_after_a_match_the_review_opens_on_the_match(visitor):
    game = visitor.having_played(finished())
    visitor.act(game, "next")
    result = visitor.finish_match(game)
    address = re.search(r'href="([^"]+)">Gennemgang', result.text)[1]
    page = visitor.post(address, follow=True).text
    assert "Gennemgang af kampen" in page
    assert page.count("Kan du finde") <= 3
    assert all(f">Runde {number}<" in page for number in range(1, game.round_number + 1))
