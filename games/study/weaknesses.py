"""The kinds of mistake that a person can work on, each a group of the judge's reasons."""

from typing import NamedTuple

from games.bots.merits import Merit

from .grades import Grade


class Weakness(NamedTuple):
    label: str
    merits: frozenset[Merit]


def _weakness(label: str, merits: str) -> Weakness:
    return Weakness(label, frozenset(map(Merit, merits.split())))


WEAKNESSES = {
    "overset": _weakness("Du overser en bonus", "bonus later_bonus"),
    "oplaeg": _weakness("Du lægger ikke op til din bonus", "sets_up keeps_bonus plans invites"),
    "fare": _weakness("Du giver de andre en bonus", "opens_nothing blocks less_danger"),
    "modspil": _weakness(
        "Du gør det for let for den næste", "shuts_out fewer_replies stays_tight holds_back"
    ),
    "haand": _weakness(
        "Du får svært ved at lægge resten",
        "goes_out keeps_a_fit more_to_play longer_run reserves can_wait awkward_tile "
        "more_ways_in more_edges out_first",
    ),
    "point": _weakness("Du lader point ligge", "more_points lighter_hand"),
}


def kind_of(mistake: Grade) -> str:
    return next(kind for kind, each in WEAKNESSES.items() if mistake.reason.merit in each.merits)
