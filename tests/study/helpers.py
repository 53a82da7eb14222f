"""These helpers find puzzles, make mistakes and read their pages."""

import re
from html import unescape

from django.urls import reverse
from django.utils.html import strip_tags

from games.study.puzzles import shipped_puzzles
from games.study.reviews import Review
from tests.positions import passing_up_a_hexagon


def first_of(kind):
    return next(each for each in shipped_puzzles().values() if each.kind is kind)


def wrong_move(puzzle):
    return max(puzzle.costs, key=puzzle.costs.get)


def feedback(response):
    return unescape(strip_tags(re.search(r'(?s)<p id="feedback".*?</p>', response.text)[0]))


def onward(response):
    return re.search(r'class="button primary" href="([^"]+)"', response.text)[1]


class Mistake:
    """This plays and reviews a round, and holds its costliest mistake."""

    def __init__(self, visitor, **match):
        self.game = visitor.having_played(passing_up_a_hexagon(**match))
        self.round = self.game.rounds.get()
        visitor.post(self.round.get_absolute_url())
        self.review = Review(self.round.seats.get())
        self.grade = max(self.review.grades, key=lambda each: each.cost)
        self.retry, self.puzzle = (
            reverse(route, args=[self.game.pk, 1, 0, self.grade.move_index])
            for route in ("games:retry", "games:mistake")
        )
