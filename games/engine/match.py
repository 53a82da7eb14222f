"""A match is a series of rounds, played until one player leads and has reached the target."""

from .deal import Deal
from .errors import InvalidDeal, RoundNotDue
from .round import Round
from .rules import STANDARD, Rules
from .scoring import TARGET, ends_match, sole_leader


class Match:
    def __init__(self, target: int | None = TARGET, rules: Rules = STANDARD) -> None:
        self.target = target  # None for a single round
        self.rules = rules
        self.rounds: list[Round] = []

    @property
    def totals(self) -> list[int]:
        """Return each seat's points so far, including those of an unfinished round."""
        return self.rounds[-1].totals if self.rounds else []

    @property
    def in_round(self) -> bool:
        return bool(self.rounds) and self.rounds[-1].end is None

    @property
    def is_over(self) -> bool:
        return bool(self.rounds) and not self.in_round and ends_match(self.totals, self.target)

    @property
    def winner(self) -> int | None:
        """Return the winning seat, or None for a draw or an unfinished match."""
        return sole_leader(self.totals) if self.is_over else None

    def start_round(self, deal: Deal) -> Round:
        if self.in_round:
            raise RoundNotDue("no new round is due: the previous round has not ended")
        if self.is_over:
            raise RoundNotDue("no new round is due: the match has ended")
        if self.rounds and len(deal.hands) != len(self.totals):
            raise InvalidDeal(f"{len(deal.hands)} hands are dealt to {len(self.totals)} players")
        self.rounds.append(Round(deal, carried=self.totals, target=self.target, rules=self.rules))
        return self.rounds[-1]
