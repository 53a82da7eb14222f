"""The lengths and rules that setup offers. A test shows that every combination of them ends."""

from collections.abc import Mapping
from typing import Any, NamedTuple

from games.engine import STANDARD, Blocked, Rules
from games.engine.presets import PRESETS
from games.models import DamagedGame, Player
from games.models.variant import USUAL, Variant, parse_rules
from games.words.terms import spelled_tile_count

LENGTHS = {"round": None, "200": 200, str(USUAL.target): USUAL.target}
OWN = "own"
OPPONENT_COUNTS = range(1, 4)  # computers, for one who plays alone


class Answer(NamedTuple):
    label: str
    changes: Mapping[str, Any]  # to the standard rules


class RuleChoice(NamedTuple):
    label: str
    answers: Mapping[str, Answer]  # the first is the standard one

    def answer_in(self, rules: Rules) -> str:
        """The one that says most about these rules."""
        held = [
            key
            for key, answer in self.answers.items()
            if all(getattr(rules, rule) == value for rule, value in answer.changes.items())
        ]
        return max(held, key=lambda key: len(self.answers[key].changes))


# Five tiles are left to the children's preset: with one draw and minus points, totals stand still.
RULE_CHOICES = {
    "own_hand": RuleChoice(
        "Brikker til hver",
        {
            "usual": Answer("Efter antal spillere", {}),
            **{str(size): Answer(f"Altid {size}", {"hand": size}) for size in (7, 6)},
        },
    ),
    "own_draws": RuleChoice(
        "Når du ikke kan lægge",
        {
            "usual": Answer(f"Træk højst {spelled_tile_count(STANDARD.draws or 0)}", {}),
            "one": Answer(f"Træk kun {spelled_tile_count(1)}", {"draws": 1}),
            "unlimited": Answer("Træk, til en brik passer", {"draws": None}),
        },
    ),
    "own_costs": RuleChoice(
        "Minuspoint",
        {
            "usual": Answer("For at trække og melde pas", {}),
            "free_pass": Answer("Kun for at trække", {"pass_cost": 0, "empty_pass_cost": 0}),
            "none": Answer("Ingen", {"draw_cost": 0, "pass_cost": 0, "empty_pass_cost": 0}),
        },
    ),
    "own_opening": RuleChoice(
        "Bonus for at åbne",
        {
            "usual": Answer("Ja, med tre ens tal", {}),
            "none": Answer("Nej", {"opening_bonus": False}),
        },
    ),
    "own_blocked": RuleChoice(
        "Ved låst spil får den letteste hånd",
        {
            "usual": Answer("Forskellen til hver af de andre", {}),
            "sum": Answer("De andres sum minus sin egen", {"blocked": Blocked.OTHERS_LESS_OWN}),
        },
    ),
}


def variant_from(picks: Mapping[str, str]) -> Variant:
    """From the form's fields that passed. One that failed counts as the usual choice."""
    target = LENGTHS.get(picks.get("length", ""), USUAL.target)
    if picks.get("rules") != OWN:
        return Variant(target, PRESETS[picks.get("rules") or "standard"])
    changes: dict[str, Any] = {}
    for field, choice in RULE_CHOICES.items():
        changes |= choice.answers[picks.get(field) or "usual"].changes
    return Variant(target, Rules(**changes))


def picks_for(variant: Variant) -> dict[str, str]:
    """The inverse of `variant_from`."""
    target, rules = variant
    preset = next((key for key, each in PRESETS.items() if each == rules), OWN)
    own = rules if preset == OWN else STANDARD
    return {
        "length": next((key for key, each in LENGTHS.items() if each == target), str(USUAL.target)),
        "rules": preset,
        **{field: choice.answer_in(own) for field, choice in RULE_CHOICES.items()},
    }


def last_chosen(player: Player | None) -> Variant:
    try:
        return Variant(player.target, parse_rules(player.house_rules)) if player else USUAL
    except DamagedGame:
        return USUAL
