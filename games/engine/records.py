"""This module converts matches to and from JSON records. docs/records.md describes the format."""

from collections.abc import Iterable
from typing import Any

from .deal import Deal
from .errors import InvalidDeal, InvalidRules, MalformedMove, RuleError, quoted
from .match import Match
from .moves import Move, parse_move
from .round import Round
from .rules import STANDARD, Rules, whole_numbers
from .tiles import SPELLING

__all__ = [
    "FORMAT",
    "HOUSE_RULES_FORMAT",
    "Record",
    "RecordError",
    "build_record",
    "from_record",
    "outcome",
    "to_record",
]

FORMAT = "trekantdomino/1"
HOUSE_RULES_FORMAT = "trekantdomino/2"  # a reader of format 1 would score such a match wrongly

Record = dict[str, Any]


class RecordError(ValueError):
    """A record is refused. Round and move count from 1, and 0 means before the first."""

    def __init__(self, cause: str, round_number: int = 0, move_number: int = 0) -> None:
        super().__init__(cause)
        self.round_number = round_number
        self.move_number = move_number

    def as_json(self) -> Record:
        return {"error": str(self), "round": self.round_number, "move": self.move_number}


def build_record(
    rounds: Iterable[tuple[Deal, Iterable[Move | str]]],
    target: int | None,
    house_rules: Rules = STANDARD,
    **extra: object,
) -> Record:
    changes = house_rules.as_json()
    return {
        "format": HOUSE_RULES_FORMAT if changes else FORMAT,
        "target": target,
        **extra,
        **({"rules": changes} if changes else {}),
        "rounds": [
            {
                "hands": [[SPELLING[tile] for tile in hand] for hand in deal.hands],
                "pool": [SPELLING[tile] for tile in deal.pool],
                "moves": [str(move) for move in moves],
            }
            for deal, moves in rounds
        ],
    }


def to_record(match: Match, **extra: object) -> Record:
    rounds = ((each.deal, each.moves) for each in match.rounds)
    return build_record(rounds, match.target, match.rules, **extra)


def from_record(record: object) -> Match:
    """Replay a record, checking every deal and move."""
    match, rounds = _header(record)
    for round_number, entry in enumerate(rounds, 1):
        try:
            deal, moves = _deal_and_moves(entry, match.rules)
            current = match.start_round(deal)
        except RuleError as error:
            raise RecordError(str(error), round_number) from error
        for move_number, move in enumerate(moves, 1):
            try:
                _play(current, move)
            except RuleError as error:
                raise RecordError(str(error), round_number, move_number) from error
    return match


def outcome(match: Match) -> Record:
    return {
        "rounds": [{"scores": each.scores, "end": each.end} for each in match.rounds],
        "totals": match.totals,
        "winner": match.winner,
    }


def _header(record: object) -> tuple[Match, list[object]]:
    """Return the match as it is before its first deal, and the rounds to replay."""
    if not isinstance(record, dict):
        raise RecordError(f"a record is a JSON object, not {quoted(record)}")
    for key in ("format", "target", "rounds"):
        if key not in record:
            raise RecordError(f'the record has no "{key}"')
    if record["format"] not in (FORMAT, HOUSE_RULES_FORMAT):
        known = f'"{FORMAT}" or "{HOUSE_RULES_FORMAT}"'
        raise RecordError(f'"format" must be {known}, not {quoted(record["format"])}')
    target, rounds = whole_numbers(record["target"]), record["rounds"]
    if target is not None and (type(target) is not int or target < 1):
        raise RecordError(f'"target" must be a positive whole number or null, not {quoted(target)}')
    if not isinstance(rounds, list) or not rounds:
        raise RecordError('"rounds" must be a list of at least one round')
    return Match(target, _rules(record)), rounds


def _rules(record: Record) -> Rules:
    if record["format"] == FORMAT:
        if "rules" in record:  # scoring it as standard would be wrong
            raise RecordError(f'a record with "rules" needs the "format" "{HOUSE_RULES_FORMAT}"')
        return STANDARD
    if "rules" not in record:
        raise RecordError('the record has no "rules", which its "format" calls for')
    try:
        return Rules.from_json(record["rules"])
    except InvalidRules as error:
        raise RecordError(str(error)) from error


def _deal_and_moves(entry: object, rules: Rules) -> tuple[Deal, list[object]]:
    if not isinstance(entry, dict):
        raise InvalidDeal(f"a round is a JSON object, not {quoted(entry)}")
    for key in ("hands", "pool", "moves"):
        if not isinstance(entry.get(key), list):
            raise InvalidDeal(f'the round has no list of "{key}"')
    if not all(isinstance(hand, list) for hand in entry["hands"]):
        raise InvalidDeal('each of the "hands" must be a list of tiles')
    return Deal.from_spellings(entry["hands"], entry["pool"], rules), entry["moves"]


def _play(current: Round, move: object) -> None:
    if not isinstance(move, str):
        raise MalformedMove(f"a move is text, not {quoted(move)}")
    current.play(parse_move(move.strip().lower()))
