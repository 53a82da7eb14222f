"""The finer figures behind the shelf are counted here, in a fixed number of queries."""

from collections import defaultdict
from dataclasses import dataclass
from statistics import fmean
from typing import Any

from django.db.models import Count, F
from django.utils.safestring import SafeString

from games.bots import LEVELS
from games.display import charts
from games.models import Game, Player, SeatRound
from games.models.game import own_seats
from games.study.models import PuzzleResult
from games.study.retries import address_as_puzzle, not_yet_corrected
from games.study.reviews import WEAKNESSES, latest_mistakes, weakness_of
from games.tables.modes import counted_seats
from games.words.names import COMPUTERS
from games.words.terms import counted, listed

from .history import recent_matches
from .records import Group, game_groups, round_groups, variant_records

_CHARTED_GAMES = 20
_CHARTED_REVIEWS = 40
_FEWEST_REVIEWS = 3  # One round's accuracy says little.
_WEAKNESSES_SHOWN = 2


@dataclass
class GameCount:
    """This counts finished and abandoned games. `played` and `won` include the aided ones."""

    played: int = 0
    won: int = 0
    aided: int = 0
    aided_won: int = 0
    abandoned: int = 0

    def add(self, group: Group) -> None:
        count = group["count"]
        if group["status"] == Game.Status.ABANDONED:
            self.abandoned += count
        elif group["status"] == Game.Status.FINISHED:
            won = count if group["won"] else 0
            self.played += count
            self.won += won
            if group["aided"]:
                self.aided += count
                self.aided_won += won


def figures(player: Player) -> dict[str, Any] | None:
    """Return the statistics page's context, or None if the player has not started a game."""
    rows = [*game_groups(own_seats(player)), *_departures(player)]
    if not rows:
        return None

    matches, daily, family = GameCount(), GameCount(), GameCount()
    by_setup: dict[tuple[str, int], GameCount] = defaultdict(GameCount)
    unusual: list[Group] = []
    for row in rows:
        if row["practice"] is False:
            daily.add(row)
            continue
        if not row["together"] and not (row["solo"] and row["against"] in LEVELS):
            continue
        matches.add(row)
        if not row["house_rules"]:
            (family if row["together"] else by_setup[row["against"], row["opponents"]]).add(row)
        else:
            unusual.append(row)

    setups = [
        (f"{listed(COMPUTERS[:opponents])} på {level.label}", count)
        for name, level in LEVELS.items()
        for (played_level, opponents), count in sorted(by_setup.items())
        if played_level == name
    ]
    setups += [("Familie og venner", family), ("Dagens runde", daily)]
    rounds = list(round_groups(player))
    return {
        "matches": matches,
        "won": matches.won + daily.won,
        "played": matches.played + daily.played,
        "by_setup": [(label, count) for label, count in setups if count.played or count.abandoned],
        "shapes": _shapes(rounds),
        "variants": variant_records(
            [row for row in unusual if row["status"] == Game.Status.FINISHED],
            [each for each in rounds if each["house_rules"]],
        ),
        **_latest_results(player),
        **_accuracy(player),
        "recent_matches": recent_matches(player),
    }


def _shapes(rounds: list[Group]) -> list[str]:
    """Count the bridges and hexagons in words, leaving out a kind that the player has none of."""
    kinds = (("built", "bro", "broer"), ("closed", "sekskant", "sekskanter"))
    totals = ((sum(each[figure] for each in rounds), *words) for figure, *words in kinds)
    return [counted(total, one, many) for total, one, many in totals if total]


def _departures(player: Player) -> list[dict[str, Any]]:
    """Return the tables that the player has left, as groups of abandoned matches."""
    joined = player.departures.filter(had_joined=True)
    left = joined.values(house_rules=F("game__house_rules"))
    given_up = {"status": Game.Status.ABANDONED, "together": True, "aided": False, "won": False}
    return [{"practice": None, **given_up, **group} for group in left.annotate(count=Count("pk"))]


def _latest_results(player: Player) -> dict[str, Any]:
    """Return the latest finished games, oldest first, with their chart. A match has no `day`."""
    finished = counted_seats(player).filter(game__status=Game.Status.FINISHED)
    rows = finished.order_by("-game__ended_at").values(
        "game_id", "margin", ended_at=F("game__ended_at"), day=F("attempt__day")
    )
    if not (games := list(rows[:_CHARTED_GAMES])[::-1]):
        return {}
    label = "Søjlediagram over dit forspring i de seneste spil. Tallene står i tabellen nedenfor."
    return {
        "latest": games,
        "chart": SafeString(charts.margin_bars([game["margin"] or 0 for game in games], label)),
    }


def _accuracy(player: Player) -> dict[str, Any]:
    """Return the latest reviewed rounds, oldest first, with their mean accuracy and its chart."""
    graded = SeatRound.objects.filter(seat__in=counted_seats(player), accuracy__isnull=False)
    rows = graded.order_by("-round_id").values(
        "accuracy",
        game_id=F("seat__game_id"),
        number=F("round__number"),
        started_at=F("seat__game__started_at"),
        day=F("seat__attempt__day"),
    )
    if len(reviews := list(rows[:_CHARTED_REVIEWS])[::-1]) < _FEWEST_REVIEWS:
        return {}
    values = [each["accuracy"] or 0 for each in reviews]
    label = "Kurve over din præcision i de seneste runder. Tallene står i tabellen nedenfor."
    return {
        "reviews": reviews,
        "accuracy": round(fmean(values)),
        "accuracy_chart": SafeString(charts.trend(values, label)),
    }


def study_figures(player: Player) -> dict[str, Any]:
    """Return the commonest kinds of mistake, each with one to retry, and the puzzles solved."""
    by_kind: dict[str, list[tuple[SeatRound, int]]] = defaultdict(list)
    for stored, grade in latest_mistakes(player):
        by_kind[weakness_of(grade)].append((stored, grade.move_index))
    uncorrected = set(not_yet_corrected([each for found in by_kind.values() for each in found]))

    def weakness(kind: str) -> tuple[str, int, str]:
        first = min(by_kind[kind], key=lambda each: each not in uncorrected)
        address = f"{address_as_puzzle(*first)}?serie={kind}"
        return WEAKNESSES[kind].label, len(by_kind[kind]), address

    commonest = sorted(by_kind, key=lambda kind: -len(by_kind[kind]))[:_WEAKNESSES_SHOWN]
    return {
        "weaknesses": [weakness(kind) for kind in commonest],
        "puzzles": player.puzzles.filter(outcome__gte=PuzzleResult.Progress.SOLVED).count(),
    }
