"""Every number in the prose comes from here, and so from the code or measurement that decides it."""

import json
from pathlib import Path
from typing import NamedTuple

from django.conf import settings

from games.engine import STANDARD, Rules, scoring
from games.engine.rules import PRESETS
from games.engine.scoring import closing_gains
from games.engine.tiles import BY_SPELLING, HIGHEST_NUMBER, SUM, TILES, TRIPLES, total
from games.people import limits, players
from games.people.middleware import DEVICE_COOKIE, FORMS_COOKIE, SIGN_IN_COOKIES
from games.shortcuts import NoticeStorage
from games.tables import setup, store
from games.tables.point_of_view import LONG_SILENCE
from games.variants import LENGTHS, RULE_CHOICES
from games.words import names
from games.words.house_rules import PRESET_NAMES, differences
from trekant.operations.backups import rotation

from .diagrams import BLOCKED_HANDS

_MOST_DRAWS = STANDARD.draws_left(0, len(TILES))
FAMILY = {
    "most_tables": setup.MOST_TABLES,
    "phrases_a_round": store.PHRASES_A_ROUND,
    "longest_name": names.LONGEST,
    "silent_days": LONG_SILENCE.days,
}
# Percent of two-player matches won, as measured in docs/bots.md. A test keeps the two alike.
LADDER = [
    ("Mellem", "Let", 61),
    ("Svær", "Mellem", 65),
    ("Ekspert", "Mellem", 77),
    ("Ekspert", "Svær", 61),
]

FACTS = {
    "tiles": len(TILES),
    "highest": HIGHEST_NUMBER,
    "triples": TRIPLES.bit_count(),
    "hand_for_two": STANDARD.hand_size(2),
    "hand_for_more": STANDARD.hand_size(3),
    "hand_for_most": STANDARD.hand_size(6),
    "target": STANDARD.usual_target,
    "triple": STANDARD.triple_bonus,
    "fives_opening": SUM[BY_SPELLING["555"]] + STANDARD.triple_bonus,
    "zeros": STANDARD.zeros_opening,
    "bridge": STANDARD.bridge,
    "hexagon": STANDARD.hexagons[0],
    "two_hexagons": STANDARD.hexagons[1],
    "three_hexagons": STANDARD.hexagons[2],
    "going_out": STANDARD.going_out,
    "draw": STANDARD.draw_cost,
    "pass": STANDARD.pass_cost,
    "max_draws": _MOST_DRAWS,
    "worst_turn": _MOST_DRAWS * STANDARD.draw_cost + STANDARD.pass_cost,
    "two_draws_and_pass": 2 * STANDARD.draw_cost + STANDARD.pass_cost,
    "blocked_sums": [total(hand) for hand in BLOCKED_HANDS],
    "blocked_gain": max(scoring.closing_gains(BLOCKED_HANDS)),
}


def storage_facts() -> dict[str, object]:
    return {
        "device_cookie": DEVICE_COOKIE,
        "guest_days": players.KEPT_FOR.days,
        "sign_in_cookies": SIGN_IN_COOKIES,
        "csrf_cookie": settings.CSRF_COOKIE_NAME,
        "csrf_days": settings.CSRF_COOKIE_AGE // 86400,
        "notice_cookie": NoticeStorage.cookie_name,
        "forms_cookie": FORMS_COOKIE,
        "lockout_minutes": max(settings.AXES_COOLOFF_TIME, limits.WINDOW).seconds // 60,
        "backups": rotation.KEPT,
        "operator": settings.OPERATOR,
        "contact": settings.CONTACT,
    }


class Worth(NamedTuple):
    """How a piece of advice did in self-play."""

    percent: int

    @property
    def verdict(self) -> str:
        if self.percent >= 56:
            return "Meget værd"
        if self.percent >= 53:
            return "Noget værd"
        return "Lidt værd" if self.percent >= 52 else "Næsten intet værd"


def advice_facts() -> dict[str, object]:
    """As measured by tests/benchmarks/advice.py."""
    measured = json.loads(Path(__file__).with_name("advice.json").read_text())
    matches = measured["matches"]
    worth = {name: Worth(round(100 * wins / matches)) for name, wins in measured["wins"].items()}
    return {"matches": matches, **worth}


class PresetFacts(NamedTuple):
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
            key: PresetFacts(
                PRESET_NAMES[key],
                rules,
                differences(rules),
                max(closing_gains(BLOCKED_HANDS, rules)),
            )
            for key, rules in PRESETS.items()
        },
    }
