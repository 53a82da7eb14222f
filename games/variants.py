"""A match's length and house rules are chosen and described here, for tables and pads alike."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any, NamedTuple
from urllib.parse import urlencode

from django import forms

from games.engine import STANDARD, Blocked, Rules
from games.engine.rules import PRESETS
from games.engine.tiles import TILES
from games.models import Player
from games.models.game import USUAL, Variant, readable_rules
from games.words import house_rules
from games.words.notices import Notice
from games.words.terms import spelled_tile_count

from .forms import Form

LENGTHS = {"round": None, "200": 200, str(USUAL.target): USUAL.target}
OWN = "own"


class RuleAnswer(NamedTuple):
    label: str
    changes: Mapping[str, Any]  # to the standard rules


@dataclass(frozen=True)
class RuleChoice:
    """A rule choice is one question in the form for a player's own rules."""

    label: str
    answers: Mapping[str, RuleAnswer]  # the first is the standard one

    def answer_in(self, rules: Rules) -> str:
        """Return the key of the most specific answer that these rules agree with."""
        matching = [
            key
            for key, answer in self.answers.items()
            if all(getattr(rules, rule) == value for rule, value in answer.changes.items())
        ]
        return max(matching, key=lambda key: len(self.answers[key].changes))


# Five tiles are left to the children's preset: with one draw and minus points, totals stand still.
RULE_CHOICES = {
    "own_hand": RuleChoice(
        "Brikker til hver",
        {
            "usual": RuleAnswer("Efter antal spillere", {}),
            **{str(size): RuleAnswer(f"Altid {size}", {"hand": size}) for size in (7, 6)},
        },
    ),
    "own_draws": RuleChoice(
        "Når du ikke kan lægge",
        {
            "usual": RuleAnswer(
                f"Træk højst {spelled_tile_count(STANDARD.draws_left(0, len(TILES)))}", {}
            ),
            "one": RuleAnswer(f"Træk kun {spelled_tile_count(1)}", {"draws": 1}),
            "unlimited": RuleAnswer("Træk, til en brik passer", {"draws": None}),
        },
    ),
    "own_costs": RuleChoice(
        "Minuspoint",
        {
            "usual": RuleAnswer("For at trække og melde pas", {}),
            "free_pass": RuleAnswer("Kun for at trække", {"pass_cost": 0, "empty_pass_cost": 0}),
            "none": RuleAnswer("Ingen", {"draw_cost": 0, "pass_cost": 0, "empty_pass_cost": 0}),
        },
    ),
    "own_opening": RuleChoice(
        "Bonus for at åbne",
        {
            "usual": RuleAnswer("Ja, med tre ens tal", {}),
            "none": RuleAnswer("Nej", {"opening_bonus": False}),
        },
    ),
    "own_blocked": RuleChoice(
        "Ved låst spil får den med mindst på hånden",
        {
            "usual": RuleAnswer("Forskellen til hver af de andre", {}),
            "sum": RuleAnswer("De andres sum minus sin egen", {"blocked": Blocked.OTHERS_LESS_OWN}),
        },
    ),
}


def variant_from(fields: Mapping[str, str]) -> Variant:
    """Build a variant from a form's valid fields. A missing field counts as the usual choice."""
    target = LENGTHS.get(fields.get("length", ""), USUAL.target)
    if fields.get("rules") != OWN:
        return Variant(target, PRESETS[fields.get("rules") or "standard"])
    changes: dict[str, Any] = {}
    for field, choice in RULE_CHOICES.items():
        changes |= choice.answers[fields.get(field) or "usual"].changes
    return Variant(target, Rules(**changes))


def fields_for(variant: Variant) -> dict[str, str]:
    """Return the form fields from which `variant_from` builds this variant."""
    target, rules = variant
    preset = next((key for key, each in PRESETS.items() if each == rules), OWN)
    own = rules if preset == OWN else STANDARD
    return {
        "length": next((key for key, each in LENGTHS.items() if each == target), str(USUAL.target)),
        "rules": preset,
        **{field: choice.answer_in(own) for field, choice in RULE_CHOICES.items()},
    }


class HouseRules(NamedTuple):
    """House rules are described by their name and their differences from the standard."""

    name: str
    differences: list[str]
    query: str  # tells Regler, which reads no cookie, what they are


def in_force(variant: Variant) -> HouseRules | None:
    """Describe a variant, or return None for the usual one, which needs no description."""
    differences = house_rules.variant_differences(*variant)
    if not differences:
        return None
    usual = fields_for(USUAL)
    changed = {name: value for name, value in fields_for(variant).items() if value != usual[name]}
    return HouseRules(house_rules.rules_name(variant.rules), differences, f"?{urlencode(changed)}")


def terms_of(variant: Variant) -> list[str]:
    """Return what someone who sits down agrees to: the length, and any rules that differ."""
    length = house_rules.length_name(variant.target)
    return [f"I spiller {length}.", *house_rules.differences(variant.rules)]


def last_chosen(player: Player | None) -> Variant:
    """Return the length and rules that the player last chose, to offer them again."""
    if player and (rules := readable_rules(player.house_rules)):
        return Variant(player.target, rules)
    return USUAL


def _choice_field(
    label: str, labels: Mapping[str, str], required: bool = True
) -> forms.ChoiceField:
    messages = dict.fromkeys(["required", "invalid_choice"], Notice.BAD_VARIANT)
    return forms.ChoiceField(
        label=label, choices=[*labels.items()], required=required, error_messages=messages
    )


class VariantForm(Form):
    """This form chooses a match's length and rules. templates/tables/variant.html shows it."""

    length = _choice_field("Længde", {k: house_rules.length_name(v) for k, v in LENGTHS.items()})
    rules = _choice_field("Regler", {**house_rules.PRESET_NAMES, OWN: house_rules.OWN_RULES})

    def __init__(
        self, data: Mapping[str, Any] | None = None, offered: Variant = USUAL, **options: Any
    ) -> None:
        super().__init__(data, **options)
        self.initial = fields_for(offered) | dict(self.initial)
        for name, question in RULE_CHOICES.items():
            labels = {key: answer.label for key, answer in question.answers.items()}
            self.fields[name] = _choice_field(question.label, labels, self.data.get("rules") == OWN)

    @property
    def variant(self) -> Variant:
        return variant_from(self.cleaned_data if self.is_bound else self.initial)

    def to_remember(self, offered_length: str) -> dict[str, Any]:
        """Return the player's columns to update. A length that was only offered is no choice."""
        columns = self.variant.columns()
        if fields_for(self.variant)["length"] == offered_length:
            del columns["target"]
        return columns

    @property
    def has_bad_variant(self) -> bool:
        return any(name in self.errors for name in ("length", "rules", *RULE_CHOICES))

    def summary(self) -> str:
        return house_rules.variant_name(*self.variant)

    def rules_name(self) -> str:
        return house_rules.rules_name(self.variant.rules)

    def rule_sets(self) -> list[tuple[str, str, str]]:
        """List the value, the label and the hint of each set of rules."""
        presets = house_rules.PRESET_NAMES.items()
        hinted = [(key, name, house_rules.PRESET_HINTS[key]) for key, name in presets]
        return [*hinted, (OWN, house_rules.OWN_RULES, "Vælg selv.")]

    def own_rules(self) -> list[forms.BoundField]:
        return [self[name] for name in RULE_CHOICES]
