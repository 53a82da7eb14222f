"""The content pages take every number from here, and so from the code or a measurement."""

import json
from itertools import groupby
from pathlib import Path

from django.conf import settings

from games.engine import STANDARD
from games.engine.rules import PLAYER_COUNTS, PRESETS
from games.engine.scoring import closing_gains
from games.engine.tiles import BY_SPELLING, HIGHEST_NUMBER, SUM, TILES, TRIPLES, total
from games.people import limits, players
from games.people.middleware import DEVICE_COOKIE, FORMS_COOKIE, SIGN_IN_COOKIES
from games.shortcuts import NoticeStorage
from games.tables.point_of_view import LONG_SILENCE
from games.variants import LENGTHS, RULE_CHOICES
from games.words.house_rules import PRESET_NAMES, differences
from trekant.operations.backups import rotation

from .diagrams import BLOCKED_HANDS

_MOST_DRAWS = STANDARD.draws_left(0, len(TILES))
_COUNTS = {2: "to", 3: "tre", 4: "fire", 5: "fem", 6: "seks"}
# The stronger level wins this percentage of two-player matches. A test holds it to docs/bots.md.
LADDER = [
    ("Mellem", "Let", 61),
    ("Svær", "Mellem", 65),
    ("Ekspert", "Mellem", 77),
    ("Ekspert", "Svær", 61),
]


def _hand_sizes() -> str:
    """Say how many tiles each player is dealt, for every number of players."""
    (fewest, largest), *more = (
        (" eller ".join(_COUNTS[count] for count in counts), size)
        for size, counts in groupby(PLAYER_COUNTS, STANDARD.hand_size)
    )
    others = [f"{who} får {size}" for who, size in more]
    first = f"{fewest.capitalize()} spillere får {largest} brikker hver"
    return f"{', '.join([first, *others[:-1]])}, og {others[-1]}."


FACTS = {
    "tiles": len(TILES),
    "highest": HIGHEST_NUMBER,
    "triples": TRIPLES.bit_count(),
    "players": f"{_COUNTS[min(PLAYER_COUNTS)]} til {_COUNTS[max(PLAYER_COUNTS)]}",
    "hand_sizes": _hand_sizes(),
    "short_target": min(filter(None, LENGTHS.values())),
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
    "silent_days": LONG_SILENCE.days,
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
    """Return the percentage of matches that each piece of advice won in its benchmark."""
    measured = json.loads(Path(__file__).with_name("advice.json").read_text())
    matches = measured["matches"]
    percentages = {name: round(100 * wins / matches) for name, wins in measured["wins"].items()}
    return {"matches": matches, **percentages}


def preset_facts() -> dict[str, object]:
    return {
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
