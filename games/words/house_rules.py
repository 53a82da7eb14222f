"""These functions describe a match's length and house rules in Danish."""

from collections.abc import Iterator

from games.engine import STANDARD, Blocked, Rules
from games.engine.rules import PRESETS

from .terms import listed, spelled_tile_count

PRESET_NAMES = {
    "standard": "Standard",
    "american": "Træk uden loft",
    "european": "Ingen åbningsbonus",
    "children": "Børneregler",
}
PRESET_HINTS = {
    "standard": "Vores almindelige regler.",
    "american": "Som i den amerikanske æske trækker du, til en brik passer.",
    "european": "Som i den europæiske æske er der ingen bonus for at åbne.",
    "children": "Færre brikker og ingen minuspoint.",
}
OWN_RULES = "Egne regler"


def rules_name(rules: Rules) -> str:
    return next((PRESET_NAMES[key] for key, each in PRESETS.items() if each == rules), OWN_RULES)


def length_name(target: int | None) -> str:
    return f"til {target} point" if target else "én runde"


def variant_name(target: int | None, rules: Rules) -> str:
    """Name the rules and the length, as in "Standard, til 400 point"."""
    return f"{rules_name(rules)}, {length_name(target)}"


def match_or_round(target: int | None) -> str:
    """Name what there is to win: the match, or the single round."""
    return "kampen" if target else "runden"


def variant_differences(target: int | None, rules: Rules) -> list[str]:
    """Return a sentence for each way in which the length or the rules differ from standard."""
    length = [] if target == STANDARD.usual_target else [f"I spiller {length_name(target)}."]
    return length + differences(rules)


def differences(rules: Rules) -> list[str]:
    return [*_tiles(rules), *_costs(rules), *_bonuses(rules)]


def _tiles(rules: Rules) -> Iterator[str]:
    if rules.hand != STANDARD.hand:
        yield f"Hver spiller får {rules.hand} brikker."
    if rules.draws is None:
        yield "Kan du ikke lægge, trækker du, til en brik passer, eller puljen er tom."
    elif rules.draws != STANDARD.draws:
        yield f"Kan du ikke lægge, trækker du højst {spelled_tile_count(rules.draws)}."


def _costs(rules: Rules) -> Iterator[str]:
    if not (rules.draw_cost or rules.pass_cost or rules.empty_pass_cost):
        yield "Der er ingen minuspoint: Det er gratis at trække og at melde pas."
        return
    if rules.draw_cost != STANDARD.draw_cost:
        yield f"Det {_costing(rules.draw_cost)} at trække en brik."
    if rules.pass_cost != STANDARD.pass_cost:
        yield f"Det {_costing(rules.pass_cost)} at melde pas, mens der er brikker i puljen."
    if rules.empty_pass_cost != STANDARD.empty_pass_cost:
        yield f"Det {_costing(rules.empty_pass_cost)} at melde pas, når puljen er tom."


def _bonuses(rules: Rules) -> Iterator[str]:
    if not rules.opening_bonus:
        yield "Der er ingen bonus for at åbne runden."
    if rules.bridge != STANDARD.bridge:
        yield f"En bro giver {_bonus(rules.bridge)}."
    one, two, three = rules.hexagons
    if one == two == three:
        yield f"En sekskant giver {_bonus(one)}, og flere på én gang giver det samme."
    elif rules.hexagons != STANDARD.hexagons:
        amounts = listed([str(each) for each in rules.hexagons])
        yield f"En, to og tre sekskanter på én gang giver {amounts} point ekstra."
    if rules.going_out != STANDARD.going_out:
        yield f"Det giver {_bonus(rules.going_out)} at gå ud. De andres brikker tæller stadig."
    if rules.blocked is Blocked.OTHERS_LESS_OWN:
        yield "Har du mindst på hånden i et låst spil, får du de andres sum minus din egen."


def _costing(points: int) -> str:
    return f"koster {points} point" if points else "er gratis"


def _bonus(points: int) -> str:
    return f"{points} point ekstra" if points else "ingen bonus"
