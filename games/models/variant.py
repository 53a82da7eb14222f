"""A match's length and rules, as they are stored."""

import json
from functools import lru_cache
from typing import Any, NamedTuple

from games.engine import STANDARD, Rules

from .rounds import DamagedGame


class Variant(NamedTuple):
    target: int | None = STANDARD.usual_target  # None is a single round
    rules: Rules = STANDARD

    def columns(self) -> dict[str, Any]:
        """Equal rules give equal text, so that a query can group by it."""
        changes = self.rules.as_json()
        return {"target": self.target, "house_rules": json.dumps(changes) if changes else ""}


USUAL = Variant()


@lru_cache(maxsize=512)
def parse_rules(stored: str) -> Rules:
    try:
        return Rules.from_json(json.loads(stored)) if stored else STANDARD
    except ValueError as error:
        raise DamagedGame(f"unreadable rules: {error}") from error


def exported_variant(target: int | None, stored: str) -> dict[str, object]:
    """Rules that cannot be read are given as the text that is stored."""
    try:
        return {"target": target, "rules": parse_rules(stored).as_json()}
    except DamagedGame:
        return {"target": target, "rules": stored}
