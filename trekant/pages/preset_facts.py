"""What Varianter and Regler say of each preset, all of it read from the presets."""

from typing import NamedTuple

from games.engine import Rules
from games.engine.presets import PRESETS
from games.engine.scoring import closing_gains
from games.tables.options import LENGTHS, RULE_CHOICES
from games.words.house_rules import PRESET_NAMES, differences

from .blocked_round import BLOCKED_HANDS


class Described(NamedTuple):
    name: str
    rules: Rules
    differences: list[str]
    blocked_gain: int  # in the example that Regler gives


def preset_facts() -> dict[str, object]:
    return {
        "short_target": min(filter(None, LENGTHS.values())),
        "questions": [
            (each.label, [answer.label for answer in each.answers.values()])
            for each in RULE_CHOICES.values()
        ],
        **{
            key: Described(
                PRESET_NAMES[key],
                rules,
                differences(rules),
                max(closing_gains(BLOCKED_HANDS, rules)),
            )
            for key, rules in PRESETS.items()
        },
    }
