"""Days with a known deal, and other ways to play them than Mellem's."""

import re
from functools import cache
from html import unescape

from daily import clock, editor
from daily.models import Day
from games.engine import Round
from tests.positions import finished, mellem_move


@cache
def known_round(won=True):
    """Mellem's round with a deal that starts well. It has a bonus, and is clearly won or lost."""
    for played in (finished(seed, target=None) for seed in range(999)):
        has_bonus = any(each.seat == 0 and each.bonus.is_shape for each in played.events)
        is_clear = editor.margin_of(played) * (1 if won else -1) > 30
        if is_clear and has_bonus and editor.starts_well(played.deal):
            return played
    raise AssertionError("no such round")


def deal_day(day=None, won=True, **fields):
    """Store that deal, and give Mellem's margin with it. Unless told otherwise, a win is bronze."""
    played = known_round(won)
    fields = {"silver": 800, "gold": 900, **fields}
    Day.objects.create(date=day or clock.today(), deal=str(played.deal), **fields)
    return editor.margin_of(played)


def parting_at(deal, choice=1):
    """The round that is Mellem's, except at the player's choice of this number."""
    current, choices = Round(deal, target=None), 0
    while not current.end:
        move, others = mellem_move(current), current.legal_moves()
        choices += (has_choice := current.turn == 0 and len(others) > 1)
        if has_choice and choices == choice:
            move = next(each for each in others if each != move)
        current.play(move)
    return current


def play_otherwise(visitor, choice=1, day=None):
    game = visitor.start_daily(day)
    played = parting_at(game.current_round().deal, choice)
    while not (current := game.current_round()).end:
        visitor.act(game, played.moves[len(current.events)])
    return played


def shared_text(response):
    return unescape(re.search(r"<textarea.*?>(.*?)</textarea>", response.text, re.S)[1])


def mosaics_in(response):
    return re.findall(r'<svg class="mosaic".*?</svg>', response.text)
