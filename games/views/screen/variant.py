"""A match's length and rules: as setup's folded choices, and as a table states them."""

from typing import NamedTuple

from games.models.variant import Variant
from games.tables.variants import LENGTHS, OWN, QUESTIONS, picks_for
from games.words import variants


class Option(NamedTuple):
    value: str
    label: str
    is_chosen: bool
    hint: str = ""


class Chooser(NamedTuple):
    summary: str
    lengths: list[Option]
    rule_sets: list[Option]
    questions: list[tuple[str, str, list[Option]]]  # each one's field, label and answers


class InForce(NamedTuple):
    name: str
    departures: list[str]


def chooser(variant: Variant) -> Chooser:
    picks = picks_for(variant)

    def option(field: str, value: str, label: str, hint: str = "") -> Option:
        return Option(value, label, picks[field] == value, hint)

    presets = [
        option("rules", key, name, variants.PRESET_HINTS[key])
        for key, name in variants.PRESET_NAMES.items()
    ]
    return Chooser(
        variants.variant_name(*variant),
        [option("length", key, variants.length_name(each)) for key, each in LENGTHS.items()],
        [*presets, option("rules", OWN, variants.OWN_RULES, "Vælg selv.")],
        [
            (field, label, [option(field, key, each.label) for key, each in answers.items()])
            for field, (label, answers) in QUESTIONS.items()
        ],
    )


def in_force(variant: Variant) -> InForce | None:
    """None for the usual match, of which nothing need be said."""
    departures = variants.departures(*variant)
    return InForce(variants.rules_name(variant.rules), departures) if departures else None
