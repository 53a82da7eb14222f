"""Shipped puzzles for tests, and what their pages say."""

import re
from html import unescape

from django.utils.html import strip_tags

from games.study.puzzles.collection import shipped_puzzles


def first_of(kind):
    return next(each for each in shipped_puzzles().values() if each.kind is kind)


def wrong_move(puzzle):
    return max(puzzle.costs, key=puzzle.costs.get)


def feedback(response):
    return unescape(strip_tags(re.search(r'<p id="feedback".*?</p>', response.text)[0]))


def onward(response):
    return re.search(r'class="button primary" href="([^"]+)"', response.text)[1]
