"""The figures on Statistik, in a fixed number of queries however long the history is."""

from collections import defaultdict
from dataclasses import dataclass
from typing import Any

from django.db.models import Count, Max, Q, Sum
from django.utils.safestring import SafeString

from daily.streaks import streaks
from games.bots import LEVELS
from games.display import charts
from games.models import FinishedRound, Game, Player

CHARTED = 20
LISTED = 10

_FINISHED = Q(status=Game.Status.FINISHED)
_WON = Q(margin__gt=0)
_AIDED = Q(aided=True)


@dataclass
class Tally:
    """Finished games. `aided` and `aided_won` are among `played` and `won`."""

    played: int = 0
    won: int = 0
    aided: int = 0
    aided_won: int = 0
    abandoned: int = 0

    def add(self, row: dict[str, Any]) -> None:
        self.played += row["played"]
        self.won += row["won"]
        self.aided += row["helped"]
        self.aided_won += row["helped_won"]
        self.abandoned += row["abandoned"]


def figures(player: Player) -> dict[str, Any] | None:
    """None for a player who has not started a game."""
    rows = list(
        player.games.values("kind", "seats").annotate(
            played=Count("pk", filter=_FINISHED),
            won=Count("pk", filter=_WON),
            helped=Count("pk", filter=_FINISHED & _AIDED),
            helped_won=Count("pk", filter=_WON & _AIDED),
            abandoned=Count("pk", filter=Q(status=Game.Status.ABANDONED)),
            best=Max("score"),
        )
    )
    if not rows:
        return None

    matches, daily = Tally(), Tally()
    by_setup: dict[tuple[str, int], Tally] = defaultdict(Tally)
    best_scores = []
    for row in rows:
        if row["kind"] == Game.Kind.DAILY:
            daily.add(dict(row))
        elif row["kind"] == Game.Kind.MATCH and (setup := _setup(row["seats"])):
            matches.add(dict(row))
            by_setup[setup].add(dict(row))
            best_scores += [row["best"]] if row["played"] else []

    counted = player.games.exclude(kind=Game.Kind.PRACTICE)
    latest = list(counted.filter(_FINISHED).order_by("-ended_at")[:CHARTED])[::-1]
    return {
        "matches": matches,
        "daily": daily,
        "by_setup": [
            (level.label, opponents, tally)
            for name, level in LEVELS.items()
            for (played_level, opponents), tally in sorted(by_setup.items())
            if played_level == name and (tally.played or tally.abandoned)
        ],
        "best_match": max(best_scores, default=None),
        "rounds": FinishedRound.objects.filter(game__in=counted).aggregate(
            best=Max("score"),
            best_move=Max("best_move"),
            hexagons=Sum("hexagons", default=0),
            bridges=Sum("bridges", default=0),
        ),
        "streaks": streaks(player),
        "latest": latest,
        "latest_daily": next((game for game in reversed(latest) if game.day), None),
        "chart": _chart(latest),
        "recent_matches": list(
            player.games.filter(day=None)
            .order_by("-started_at")
            .prefetch_related("rounds")[:LISTED]
        ),
    }


def _setup(seats: object) -> tuple[str, int] | None:
    """The level and the number of opponents; None for a damaged game."""
    if isinstance(seats, list) and seats and seats[-1] in list(LEVELS):
        return seats[-1], len(seats) - 1
    return None


def _chart(games: list[Game]) -> SafeString | None:
    if not games:
        return None
    label = "Søjlediagram over dit forspring i de seneste spil. Tallene står i tabellen nedenfor."
    return SafeString(charts.margin_bars([game.margin or 0 for game in games], label))
