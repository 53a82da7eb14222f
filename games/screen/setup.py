"""The choices before a match, and how a table states those that were made."""

from typing import NamedTuple
from urllib.parse import urlencode

from games.bots import LEVELS
from games.models import Game, Player
from games.models.variant import USUAL, Variant
from games.tables.options import LENGTHS, OPPONENT_COUNTS, OWN, RULE_CHOICES, last_chosen, picks_for
from games.tables.solo import FIRST_TARGET, is_newcomer
from games.words import house_rules
from games.words.terms import listed
from games.words.viewer import COMPUTERS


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
    query: str  # tells Regler, which reads no cookie, what they are


def chooser(variant: Variant) -> Chooser:
    picks = picks_for(variant)

    def option(field: str, value: str, label: str, hint: str = "") -> Option:
        return Option(value, label, picks[field] == value, hint)

    presets = [
        option("rules", key, name, house_rules.PRESET_HINTS[key])
        for key, name in house_rules.PRESET_NAMES.items()
    ]
    return Chooser(
        house_rules.variant_name(*variant),
        [option("length", key, house_rules.length_name(each)) for key, each in LENGTHS.items()],
        [*presets, option("rules", OWN, house_rules.OWN_RULES, "Vælg selv.")],
        [
            (field, label, [option(field, key, each.label) for key, each in answers.items()])
            for field, (label, answers) in RULE_CHOICES.items()
        ],
    )


def in_force(variant: Variant) -> InForce | None:
    """None for the usual match, of which nothing need be said."""
    departures = house_rules.departures(*variant)
    if not departures:
        return None
    picks = [pick for pick in picks_for(variant).items() if pick not in picks_for(USUAL).items()]
    return InForce(house_rules.rules_name(variant.rules), departures, f"?{urlencode(picks)}")


class Setup(NamedTuple):
    """Preset to the player's last choice."""

    opponents: int
    level: str
    chooser: Chooser
    giving_up: int | None  # the id of the match that a new one would end

    @property
    def oppositions(self) -> list[tuple[int, str]]:
        return [(count, listed(COMPUTERS[:count])) for count in OPPONENT_COUNTS]

    @property
    def levels(self) -> list[tuple[str, str]]:
        return [(name, level.label) for name, level in LEVELS.items()]


def setup_for(player: Player, giving_up: Game | None = None) -> Setup:
    usual = last_chosen(player)
    is_first = usual == USUAL and player.teaches and is_newcomer(player)
    variants = chooser(usual._replace(target=FIRST_TARGET) if is_first else usual)
    return Setup(player.opponents, player.level, variants, giving_up.pk if giving_up else None)
