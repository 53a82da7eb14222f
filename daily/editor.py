"""The editor races shuffles by play-outs, picks the day's deal, and sets what its medals take.

It runs as a search, so it must not import Django. Its effort is counted in play-outs and not in
seconds, so that one seed always gives one deal. docs/daily.md has the reasons for its players.
"""

from bisect import bisect_left, bisect_right
from collections.abc import Callable, Iterator
from heapq import nlargest
from itertools import islice
from math import ceil
from random import Random
from statistics import fmean, median_low, quantiles
from typing import NamedTuple

from games.bots import LEVELS, choose_move, mellem
from games.bots.inference import sample_positions
from games.bots.levels import svaer
from games.bots.playout import lead, play_on, position_after
from games.engine import DRAW, Deal, Placement, Round

IDAS_LEVEL = "mellem"
BRONZE = 1


class Targets(NamedTuple):
    """These are the smallest margins over Ida that earn each medal."""

    bronze: int
    silver: int
    gold: int


class Heat(NamedTuple):
    """The best deals so far take part, and have had this many play-outs when the heat ends."""

    deals: int
    quick: int  # by each of the careless and the casual player
    slow: int = 0  # by the thoughtful player


Heats = tuple[Heat, ...]
THOROUGH = (
    Heat(4000, 1),
    Heat(1300, 3),
    Heat(420, 9),
    Heat(170, 24, 5),
    Heat(64, 40, 16),
    Heat(24, 80, 44),
    Heat(8, 160, 110),
)
QUICK = (Heat(150, 1), Heat(40, 3), Heat(10, 10), Heat(3, 25, 6))
FOR_TARGETS = Heat(1, 400)

# A deal's merit is how often good play ends ahead of careless play, plus these weights.
_GOLD_WEIGHT = 0.6  # for how often it is also ahead of careless play's luckiest tenth
_CHOICE_WEIGHT, _ENOUGH_CHOICE = 1.1, 0.76  # for the share of turns with a choice
_BONUS_WEIGHT = 0.1  # for the share of rounds with a bonus
_WIN_WEIGHT = 0.25  # for how much more often casual play beats Ida than careless play does
_LENGTH_WEIGHT, _SHORTEST, _LONGEST = 0.008, 42, 64  # for each move outside that span
_DOUBT = 3  # Few play-outs prove little, so they are taken with this many that ended level.

_Player = Callable[[Round, list[Placement], Random], Placement]


def _careless(current: Round, placements: list[Placement], rng: Random) -> Placement:
    return rng.choice(placements)


def _casual(current: Round, placements: list[Placement], rng: Random) -> Placement:
    """Mostly take the most points, but now and then play as Svær or at random."""
    roll, view = rng.random(), current.view()
    if roll < 0.3:
        return svaer(view, "") if roll < 0.15 else rng.choice(placements)
    return max(placements, key=lambda each: (view.points(each), rng.random()))


def _thoughtful(current: Round, placements: list[Placement], rng: Random) -> Placement:
    """Try each placement a few moves on, in three guesses at the hidden tiles."""
    view = current.view()
    guesses = list(islice(sample_positions(view, rng), 3))

    def prospects(move: Placement) -> float:
        return sum(lead(play_on(position_after(each, move)), view) for each in guesses)

    return max(placements, key=prospects)


class _Playout(NamedTuple):
    margin: int
    turns: int
    choices: int  # the turns with more than one placement
    moves: int  # by both players
    has_bonus: bool


def margin_of(current: Round) -> int:
    return current.scores[0] - current.scores[1]


def _play_out(deal: Deal, player: _Player, rng: Random) -> _Playout:
    current, choices = Round(deal, target=None), 0
    current.play(current.legal_moves()[0])
    table, hands = current.position.table, current.position.hands
    while not current.end:
        if forced := current.forced_action():
            current.play(forced)
        elif current.turn and (best := mellem.highest_scoring(table, hands[1])):
            current.play(table.placement(*best))
        elif len(placements := table.placements(hands[0])) == 1:
            current.play(placements[0])
        else:
            choices += 1
            current.play(player(current, placements, rng))
    own = [event for event in current.events[1:] if event.seat == 0]
    turns = sum(event.move is not DRAW for event in own)
    has_bonus = any(event.bonus.is_shape for event in own)
    return _Playout(margin_of(current), turns, choices, len(current.events), has_bonus)


def _share_ahead(margins: list[int], rivals: list[int]) -> float:
    """Estimate how often one of `margins` beats one of `rivals`. A tie counts half."""
    ranked = sorted(rivals)
    beaten = sum(bisect_left(ranked, each) + bisect_right(ranked, each) for each in margins)
    return (beaten / len(ranked) + _DOUBT) / (2 * (len(margins) + _DOUBT))


class _Trial:
    """A trial gathers one deal's play-outs."""

    def __init__(self, deal: Deal, rng: Random) -> None:
        self.deal, self.rng = deal, rng
        self.played: dict[_Player, list[_Playout]] = {_careless: [], _casual: [], _thoughtful: []}

    def run(self, heat: Heat) -> None:
        for player, done in self.played.items():
            missing = (heat.slow if player is _thoughtful else heat.quick) - len(done)
            done += [_play_out(self.deal, player, self.rng) for _ in range(missing)]

    def margins(self, player: _Player) -> list[int]:
        return [each.margin for each in self.played[player]]

    def merit(self) -> float:
        careless, casual = self.margins(_careless), self.played[_casual]
        good = [self.margins(each) for each in (_casual, _thoughtful) if self.played[each]]
        choice = sum(each.choices for each in casual) / sum(each.turns for each in casual)
        moves = fmean(each.moves for each in casual)
        luckiest = nlargest(ceil(len(careless) / 10), careless)
        wins = fmean(each.margin > 0 for each in casual) - fmean(each > 0 for each in careless)
        return (
            fmean(_share_ahead(each, careless) for each in good)
            + _GOLD_WEIGHT * _share_ahead(good[-1], luckiest)
            + _CHOICE_WEIGHT * min(choice, _ENOUGH_CHOICE)
            + _BONUS_WEIGHT * fmean(each.has_bonus for each in casual)
            + _WIN_WEIGHT * wins
            - _LENGTH_WEIGHT * max(_SHORTEST - moves, moves - _LONGEST, 0)
        )


def choose(seed: str, heats: Heats) -> Deal:
    rng = Random(seed)
    trials = [_Trial(deal, rng) for deal in islice(_shuffles(rng), heats[0].deals)]
    for heat in heats:
        del trials[heat.deals :]
        for trial in trials:
            trial.run(heat)
        trials.sort(key=_Trial.merit, reverse=True)
    return trials[0].deal


def _shuffles(rng: Random) -> Iterator[Deal]:
    while True:
        if starts_well(deal := Deal.shuffled(2, rng)):
            yield deal


def starts_well(deal: Deal) -> bool:
    """Return whether the opening is the same for everyone, and the player's next turn has a fit."""
    current = Round(deal, target=None)
    if current.turn == 0 and len(current.legal_moves()) > 1:
        return False
    current.play(current.legal_moves()[0])
    while current.turn:
        current.play(choose_move(LEVELS[IDAS_LEVEL].choose, current, ""))
    return current.forced_action() is None


def targets_for(deal: Deal) -> Targets:
    """Put gold just beyond what careless play reaches, and silver at a casual player's usual win.

    These are new play-outs, since those that got the deal chosen flatter it.
    """
    trial = _Trial(deal, Random(str(deal)))
    trial.run(FOR_TARGETS)
    careless, casual = trial.margins(_careless), trial.margins(_casual)
    rare = int(quantiles(careless, n=25, method="inclusive")[-1])  # One in 25 does better.
    gold = max(_tens(rare) + 10, _tens(median_low(casual)), 40)
    gold = max(min(gold, _tens(max(careless + casual))), 20)  # It has been reached at least once.
    usual_win = median_low([each for each in casual if each > 0] or [0])
    silver = min(max(usual_win, gold // 3, 10), gold * 2 // 3)
    return Targets(BRONZE, _tens(silver), gold)


def _tens(margin: int) -> int:
    return margin // 10 * 10
