"""Rounds that the network plays against itself, and what each position in them proved worth."""

from random import Random
from typing import NamedTuple

from games.bots.appraisal import Appraisal, appraise_moves, appraise_stuck, miss
from games.bots.features import Features
from games.bots.inference import after_laying, gather_clues
from games.bots.network import Network
from games.engine import Deal, Round

TRACE = 0.7  # the λ of TD(λ): how far a lesson looks past the seat's next turn
EXPLORING = 0.04  # the share of moves made at random, so that bad positions are seen too


class Lesson(NamedTuple):
    features: Features
    to_come: float


class _Turn(NamedTuple):
    reached: Appraisal
    best_lead: float  # above the one reached when the move was a random one


def lessons_of_a_round(network: Network, rng: Random) -> list[Lesson]:
    opened = Round(Deal.shuffled(2, rng))
    opened.play(opened.legal_moves()[0])
    position, clues = opened.position, gather_clues(opened.view())
    turns: tuple[list[_Turn], list[_Turn]] = [], []
    while not position.end:
        seat = position.turn
        if moves := appraise_moves(position, clues[1 - seat], network):
            best = max(moves, key=lambda move: moves[move].lead)
            move = rng.choice(list(moves)) if rng.random() < EXPLORING else best
            turns[seat].append(_Turn(moves[move], moves[best].lead))
            position = moves[move].position
            clues[seat] = after_laying(clues[seat], move[0])
        else:
            stuck = appraise_stuck(position, clues[1 - seat], network)
            turns[seat].append(_Turn(stuck, stuck.lead))
            clues[seat] = miss(position, clues[seat])
    margin = position.scores[0] - position.scores[1]
    return _looking_back(turns[0], margin) + _looking_back(turns[1], -margin)


def _looking_back(turns: list[_Turn], final_lead: float) -> list[Lesson]:
    lessons, outcome = [], final_lead
    for reached, best_lead in reversed(turns):
        surprise = outcome - reached.lead
        if reached.features:
            lessons.append(Lesson(reached.features, reached.to_come + surprise))
        # What followed a random move says nothing of the turns before it.
        outcome = best_lead + (TRACE * surprise if reached.lead == best_lead else 0)
    return lessons
