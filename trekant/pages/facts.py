"""The content pages take every number from here, and so from the code or a measurement."""

import json
from pathlib import Path

from django.conf import settings

from games.engine import STANDARD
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
# The stronger level wins this percentage of two-player matches. A test holds it to docs/bots.md.
LADDER = [
    ("Mellem", "Let", 61),
    ("Svær", "Mellem", 65),
    ("Ekspert", "Mellem", 77),
    ("Ekspert", "Svær", 61),
]
# A piece of advice gets the first verdict whose percentage of wins it reaches.
_ADVICE_VERDICTS = (
    (56, "Meget værd"),
    (53, "Noget værd"),
    (52, "Lidt værd"),
    (0, "Næsten intet værd"),
)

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
    "blocked_gain": max(closing_gains(BLOCKED_HANDS)),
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


def advice_facts() -> dict[str, object]:
    """Return how each piece of advice did in self-play, by tests/benchmarks/advice.py."""
    measured = json.loads(Path(__file__).with_name("advice.json").read_text())
    facts = {"matches": measured["matches"]}
    for name, wins in measured["wins"].items():
        percent = round(100 * wins / measured["matches"])
        verdict = next(text for least, text in _ADVICE_VERDICTS if percent >= least)
        facts[name] = {"percent": percent, "verdict": verdict}
    return facts


def preset_facts() -> dict[str, object]:
    return {
        "short_target": min(filter(None, LENGTHS.values())),
        "questions": [
            (each.label, [answer.label for answer in each.answers.values()])
            for each in RULE_CHOICES.values()
        ],
        **{
            key: {
                "name": PRESET_NAMES[key],
                "rules": rules,
                "differences": differences(rules),
                "blocked_gain": max(closing_gains(BLOCKED_HANDS, rules)),
            }
            for key, rules in PRESETS.items()
        },
    }
