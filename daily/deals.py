"""The day's deal: shuffled at random, until it is one that is worth playing."""

from datetime import date
from itertools import count

from games.bots import LEVELS, choose_move
from games.bots.judging import decisions
from games.bots.levels import Strategy
from games.engine import Deal, Round
from games.tables import setup

from .models import Day

IDA = "mellem"
FEWEST_CHOICES = 8


def deal_of(day: date) -> Deal:
    """Simultaneous first visitors each shuffle, but the primary key keeps only one deal."""
    stored = Day.objects.filter(date=day).first()
    if stored is None:
        shuffles = (setup.fresh_deal(2) for _ in count())
        deal = next(each for each in shuffles if is_good(each, day))
        stored, _ = Day.objects.get_or_create(date=day, defaults={"deal": str(deal)})
    return stored.parsed_deal()


def is_good(deal: Deal, day: date) -> bool:
    """Svær sees no more than the player does, so its win shows that honest play can win."""
    if not can_place_at_once(deal, day):
        return False
    plain, good = (played_by(LEVELS[level].choose, deal, day) for level in ("mellem", "svaer"))
    has_choices = all(len(decisions(each, 0)) >= FEWEST_CHOICES for each in (plain, good))
    return has_choices and good.scores[0] > good.scores[1]


def can_place_at_once(deal: Deal, day: date) -> bool:
    """On the player's first turn after the opening, however they may have turned that."""
    dealt = Round(deal, target=None)
    for opening in [None] if dealt.turn else dealt.view().placements():
        current = Round(deal, [opening] if opening else [], target=None)
        while not current.end and current.turn:
            current.play(choose_move(LEVELS[IDA].choose, current, day))
        if current.end or current.forced_action():
            return False
    return True


def played_by(strategy: Strategy, deal: Deal, day: date) -> Round:
    """From the player's seat, against Ida."""
    current, strategies = Round(deal, target=None), (strategy, LEVELS[IDA].choose)
    while not current.end:
        current.play(choose_move(strategies[current.turn], current, day))
    return current
