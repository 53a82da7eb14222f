"""A round as it is stored: a deal and its moves, replayed before they are trusted."""

from django.db import models

from games.engine import Deal, Round, Rules, parse_move


class DamagedGame(Exception):
    """A stored game that does not replay."""


class StoredRound(models.Model):
    carried = models.JSONField(default=list)  # each seat's total before this round
    deal = models.TextField()
    moves = models.TextField(default="")

    class Meta:
        abstract = True

    def replayed(self, players: int, target: int | None, rules: Rules) -> Round:
        try:
            if len(self.carried) not in (0, players):
                raise ValueError("the totals do not match the seats")
            return Round(
                Deal.parse(self.deal, players, rules),
                map(parse_move, self.moves.split()),
                carried=[int(total) for total in self.carried],
                target=target,
                rules=rules,
            )
        except (ValueError, TypeError) as error:
            raise DamagedGame(f"{self}: {error}") from error
