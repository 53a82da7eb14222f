"""Rules hold every number in the game, and a preset is a set of house rules with a name."""

from dataclasses import dataclass, fields
from enum import StrEnum
from typing import Any, ClassVar, Self

from .errors import InvalidRules, quoted

# Each number of players that a round can have, with the tiles that each is dealt.
USUAL_HANDS = {2: 9, 3: 7, 4: 7, 5: 6, 6: 6}
PLAYER_COUNTS = tuple(USUAL_HANDS)
PLAYER_SPAN = f"{min(PLAYER_COUNTS)} to {max(PLAYER_COUNTS)}"
HAND_SIZES = range(3, 10)
DRAW_LIMITS = range(1, 4)
COSTS = range(101)
BONUSES = range(201)


class Blocked(StrEnum):
    """What the lightest hand gains from a blocked round."""

    DIFFERENCES = "differences"
    OTHERS_LESS_OWN = "others-less-own"


@dataclass(frozen=True, slots=True)
class Rules:
    """The standard game unless told otherwise. docs/rules.md explains each field."""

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
        for key, allowed in (("hand", HAND_SIZES), ("draws", DRAW_LIMITS)):
            value = getattr(self, key)
            self._need(key, value is None or _within(value, allowed), f"{_span(allowed)}, or null")
        for key in ("draw_cost", "pass_cost", "empty_pass_cost"):
            self._need(key, _within(getattr(self, key), COSTS), _span(COSTS))
        for key in ("bridge", "going_out"):
            self._need(key, _within(getattr(self, key), BONUSES), _span(BONUSES))
        self._need("opening_bonus", isinstance(self.opening_bonus, bool), "true or false")
        self._need(
            "hexagons", _three_bonuses(self.hexagons), f"a list of three, each {_span(BONUSES)}"
        )
        ways = list(Blocked)
        self._need("blocked", self.blocked in ways, " or ".join(f'"{way}"' for way in ways))
        # A list and plain text are taken too, but must hash and compare as their types do.
        object.__setattr__(self, "hexagons", tuple(self.hexagons))
        object.__setattr__(self, "blocked", Blocked(self.blocked))

    def _need(self, key: str, holds: bool, expected: str) -> None:
        if not holds:
            given = quoted(getattr(self, key))
            raise InvalidRules(f'the rule "{key}" must be {expected}, not {given}')

    def hand_size(self, players: int) -> int:
        return self.hand or USUAL_HANDS[players]

    def draws_left(self, draws: int, pool_size: int) -> int:
        """For a player who has drawn `draws` tiles in this turn."""
        if self.draws is None or pool_size < self.draws - draws:
            return pool_size
        return self.draws - draws

    def cost_of_pass(self, pool_size: int) -> int:
        return self.pass_cost if pool_size else self.empty_pass_cost

    def as_json(self) -> dict[str, Any]:
        """A record's `rules` object: only what differs from standard."""
        plain = {"hexagons": list(self.hexagons), "blocked": self.blocked.value}
        return {
            field.name: plain.get(field.name, value)
            for field in fields(self)
            if (value := getattr(self, field.name)) != field.default
        }

    @classmethod
    def from_json(cls, changes: object) -> Self:
        """The inverse of `as_json`, for untrusted input."""
        if not isinstance(changes, dict):
            raise InvalidRules(f'"rules" must be a JSON object, not {quoted(changes)}')
        keys = [field.name for field in fields(cls)]
        for key in changes:
            if key not in keys:
                raise InvalidRules(f"{quoted(key)} is not a rule: expected {', '.join(keys)}")
        return cls(**{key: whole_numbers(value) for key, value in changes.items()})


def whole_numbers(value: Any) -> Any:
    """JSON has one kind of number, so 400.0 is 400, alone or in a list. The rest is left alone."""

    def whole(each: object) -> object:
        return int(each) if isinstance(each, float) and each.is_integer() else each

    return [whole(each) for each in value] if isinstance(value, list) else whole(value)


def _within(value: object, allowed: range) -> bool:
    return type(value) is int and value in allowed


def _three_bonuses(value: object) -> bool:
    if not isinstance(value, tuple | list):
        return False
    return len(value) == 3 and all(_within(each, BONUSES) for each in value)


def _span(allowed: range) -> str:
    return f"a whole number from {allowed[0]} to {allowed[-1]}"


STANDARD = Rules()

PRESETS = {
    "standard": STANDARD,
    "american": Rules(draws=None, hexagons=(50, 50, 50), blocked=Blocked.OTHERS_LESS_OWN),
    # In that box a drawn tile picks the opener, who plays any tile. No rule of ours reaches that.
    "european": Rules(
        opening_bonus=False,
        empty_pass_cost=0,
        hexagons=(50, 60, 70),
        blocked=Blocked.OTHERS_LESS_OWN,
    ),
    "children": Rules(hand=5, draws=1, draw_cost=0, pass_cost=0, empty_pass_cost=0),
}
