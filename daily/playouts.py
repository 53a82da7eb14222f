"""The computers play a day's deal here. It runs as a search, so it must not import Django."""

from datetime import date

from games.bots import LEVELS, choose_move
from games.bots.judging import decisions
from games.engine import Deal, Round

IDAS_LEVEL = "mellem"
_FEWEST_CHOICES = 8


def played_by(level: str, deal: Deal, day: date) -> Round:
    """Play the deal against Ida at this level, which sees no more than a player does."""
    current, levels = Round(deal, target=None), (LEVELS[level], LEVELS[IDAS_LEVEL])
    while not current.end:
        current.play(choose_move(levels[current.turn].choose, current, day))
    return current


def margin_of(finished: Round) -> int:
    return finished.scores[0] - finished.scores[1]


def is_good(deal: Deal, day: date) -> bool:
    """Return whether the deal has an early placement and real choices, and Svær can win it."""
    if not can_place_at_once(deal, day):
        return False
    plain, good = (played_by(level, deal, day) for level in ("mellem", "svaer"))
    has_choices = all(len(decisions(each, 0)) >= _FEWEST_CHOICES for each in (plain, good))
    return has_choices and margin_of(good) > 0


def can_place_at_once(deal: Deal, day: date) -> bool:
    """Return whether a tile fits on the player's first turn after any possible opening."""
    dealt = Round(deal, target=None)
    for opening in [None] if dealt.turn else dealt.view().placements():
        current = Round(deal, [opening] if opening else [], target=None)
        while not current.end and current.turn:
            current.play(choose_move(LEVELS[IDAS_LEVEL].choose, current, day))
        if current.end or current.forced_action():
            return False
    return True
