"""`Rules` holds every number in the game, and a preset is a set of house rules with a name."""

from dataclasses import dataclass, fields
from enum import StrEnum
from typing import Any, ClassVar, Self

from .errors import InvalidRules, quoted

# This maps each allowed number of players to the number of tiles that each is dealt.
_USUAL_HANDS = {2: 9, 3: 7, 4: 7, 5: 6, 6: 6}
PLAYER_COUNTS = tuple(_USUAL_HANDS)
PLAYER_SPAN = f"{min(PLAYER_COUNTS)} to {max(PLAYER_COUNTS)}"
_HAND_SIZES = range(3, 10)
_DRAW_LIMITS = range(1, 4)
_COSTS = range(101)
_BONUSES = range(201)


class Blocked(StrEnum):
    """These are the ways to count what the lightest hand gains from a blocked round."""

    DIFFERENCES = "differences"
    OTHERS_LESS_OWN = "others-less-own"


@dataclass(frozen=True, slots=True)
class Rules:
    """The defaults are the standard game. docs/rules.md explains each field."""

    hand: int | None = None  # None depends on the number of players
    draws: int | None = 3  # in a turn at most; None draws until a tile fits
    draw_cost: int = 5
    pass_cost: int = 10
    empty_pass_cost: int = 10
    opening_bonus: bool = True
    bridge: int = 40
    hexagons: tuple[int, int, int] = (50, 100, 150)  # in all, for one, two and three at once
    going_out: int = 25
    blocked: Blocked = Blocked.DIFFERENCES

    triple_bonus: ClassVar[int] = 10
    zeros_opening: ClassVar[int] = 40
    usual_target: ClassVar[int] = 400

    def __post_init__(self) -> None:
        for key, allowed in (("hand", _HAND_SIZES), ("draws", _DRAW_LIMITS)):
            value, expected = getattr(self, key), f"{_span(allowed)}, or null"
            self._require(key, value is None or _within(value, allowed), expected)
        for key in ("draw_cost", "pass_cost", "empty_pass_cost"):
            self._require(key, _within(getattr(self, key), _COSTS), _span(_COSTS))
        for key in ("bridge", "going_out"):
            self._require(key, _within(getattr(self, key), _BONUSES), _span(_BONUSES))
        self._require("opening_bonus", isinstance(self.opening_bonus, bool), "true or false")
        three_bonuses = f"a list of three, each {_span(_BONUSES)}"
        self._require("hexagons", _is_three_bonuses(self.hexagons), three_bonuses)
        ways = list(Blocked)
        self._require("blocked", self.blocked in ways, " or ".join(f'"{way}"' for way in ways))
        # A list and plain text are taken too, but must hash and compare as their types do.
        object.__setattr__(self, "hexagons", tuple(self.hexagons))
        object.__setattr__(self, "blocked", Blocked(self.blocked))

    def _require(self, key: str, holds: bool, expected: str) -> None:
        if not holds:
            given = quoted(getattr(self, key))
            raise InvalidRules(f'the rule "{key}" must be {expected}, not {given}')

    def hand_size(self, players: int) -> int:
        return self.hand or _USUAL_HANDS[players]

    def draws_left(self, draws: int, pool_size: int) -> int:
        """Return how many more tiles a player may draw, having drawn `draws` in this turn."""
        if self.draws is None or pool_size < self.draws - draws:
            return pool_size
        return self.draws - draws

    def cost_of_pass(self, pool_size: int) -> int:
        return self.pass_cost if pool_size else self.empty_pass_cost

    def as_json(self) -> dict[str, Any]:
        """Return a record's `rules` object, which holds only what differs from standard."""
        plain = {"hexagons": list(self.hexagons), "blocked": self.blocked.value}
        return {
            field.name: plain.get(field.name, value)
            for field in fields(self)
            if (value := getattr(self, field.name)) != field.default
        }

    @classmethod
    def from_json(cls, changes: object) -> Self:
        """Read the object that `as_json` gives, from untrusted input."""
        if not isinstance(changes, dict):
            raise InvalidRules(f'"rules" must be a JSON object, not {quoted(changes)}')
        keys = [field.name for field in fields(cls)]
        for key in changes:
            if key not in keys:
                raise InvalidRules(f"{quoted(key)} is not a rule: expected {', '.join(keys)}")
        return cls(**{key: whole_numbers(value) for key, value in changes.items()})


def whole_numbers(value: Any) -> Any:
    """Turn a float such as 400.0 into an int, alone or in a list, since JSON equates the two."""

    def whole(each: object) -> object:
        return int(each) if isinstance(each, float) and each.is_integer() else each

    return [whole(each) for each in value] if isinstance(value, list) else whole(value)


def _within(value: object, allowed: range) -> bool:
    return type(value) is int and value in allowed


def _is_three_bonuses(value: object) -> bool:
    if not isinstance(value, tuple | list):
        return False
    return len(value) == 3 and all(_within(each, _BONUSES) for each in value)


def _span(allowed: range) -> str:
    return f"a whole number from {allowed[0]} to {allowed[-1]}"


STANDARD = Rules()

PRESETS = {
    "standard": STANDARD,
    "american": Rules(draws=None, hexagons=(50, 50, 50), blocked=Blocked.OTHERS_LESS_OWN),
    # The European box also draws for who opens, with any tile. No house rule can express that.
    "european": Rules(
        opening_bonus=False,
        empty_pass_cost=0,
        hexagons=(50, 60, 70),
        blocked=Blocked.OTHERS_LESS_OWN,
    ),
    "children": Rules(hand=5, draws=1, draw_cost=0, pass_cost=0, empty_pass_cost=0),
}
