"""The figures on Statistik, in a fixed number of queries however long the history is."""

from collections import defaultdict
from collections.abc import Mapping
from dataclasses import dataclass
from statistics import fmean
from typing import Any

from django.db.models import Count, F, Max, Q
from django.utils.safestring import SafeString

from daily.streaks import streak_of
from games.bots import LEVELS
from games.display import charts
from games.models import Game, Player
from games.models.variant import USUAL

from .bests import Group, record, round_groups, round_records, variant_records
from .history import recent_matches
from .listings import (
    ChartedGame,
    latest_results,
    latest_reviews,
    with_opposition,
)


@dataclass
class GameCount:
    """Finished games. `aided` and `aided_won` are among `played` and `won`."""

    played: int = 0
    won: int = 0
    aided: int = 0
    aided_won: int = 0
    abandoned: int = 0

    def add(self, group: Mapping[str, Any]) -> None:
        count, aided, won = group["count"], group["aided"], bool(group["won"])
        if group["status"] == Game.Status.ABANDONED:
            self.abandoned += count
        elif group["status"] == Game.Status.FINISHED:
            self.played += count
            self.won += count * won
            self.aided += count * aided
            self.aided_won += count * aided * won


def figures(player: Player) -> dict[str, Any] | None:
    """None for a player who has not started a game."""
    alike = with_opposition(player.own_seats()).values(
        "opponents",
        "against",
        "aided",
        practice=F("attempt__practice"),  # None for a match
        together=Q(game__in=Game.objects.of(player).together()),
        solo=Q(game__in=Game.objects.of(player).solo()),
        target=F("game__target"),
        house_rules=F("game__house_rules"),
        status=F("game__status"),
        won=Q(margin__gt=0),
    )
    rows = list(alike.annotate(count=Count("pk"), best=Max("score")))
    rows += _departures(player)
    if not rows:
        return None

    matches, daily, family = GameCount(), GameCount(), GameCount()
    by_setup: dict[tuple[str, int], GameCount] = defaultdict(GameCount)
    usual: list[Group] = []
    unusual: list[Group] = []
    for row in rows:
        if row["practice"] is False:
            daily.add(row)
            continue
        if not row["together"] and not (row["solo"] and row["against"] in LEVELS):
            continue
        matches.add(row)
        if _is_usual(row):
            usual.append(row)
            (family if row["together"] else by_setup[row["against"], row["opponents"]]).add(row)
        else:
            unusual.append(row)

    latest, rounds = latest_results(player), round_groups(player)
    return {
        "matches": matches,
        "daily": daily,
        "by_setup": [
            (f"{opponents} på {level.label}", tally)
            for name, level in LEVELS.items()
            for (played_level, opponents), tally in sorted(by_setup.items())
            if played_level == name and (tally.played or tally.abandoned)
        ]
        + [("Familie og venner", family)] * bool(family.played or family.abandoned),
        "best_match": record(usual, "best"),
        "rounds": round_records(rounds),
        "variants": variant_records(
            [row for row in unusual if row["status"] == Game.Status.FINISHED],
            [each for each in rounds if not _is_usual(each)],
        ),
        "streaks": streak_of(player),
        "latest": latest,
        "latest_daily": next((game for game in reversed(latest) if game.day), None),
        "chart": _chart(latest),
        **_accuracy(player),
        "recent_matches": recent_matches(player),
    }


def _departures(player: Player) -> list[dict[str, Any]]:
    """As groups of matches that were given up."""
    joined = player.departures.filter(had_joined=True)
    left = joined.values(target=F("game__target"), house_rules=F("game__house_rules"))
    given_up = {"status": Game.Status.ABANDONED, "together": True, "aided": False, "won": False}
    return [
        {"practice": None, "best": None, **given_up, **group}
        for group in left.annotate(count=Count("pk"))
    ]


def _is_usual(group: Group) -> bool:
    """The daily round counts as usual: it has figures of its own."""
    is_daily = group["practice"] is not None
    return is_daily or (group["target"] == USUAL.target and not group["house_rules"])


def _chart(games: list[ChartedGame]) -> SafeString | None:
    if not games:
        return None
    label = "Søjlediagram over dit forspring i de seneste spil. Tallene står i tabellen nedenfor."
    return SafeString(charts.margin_bars([game.margin or 0 for game in games], label))


def _accuracy(player: Player) -> dict[str, Any]:
    reviews = latest_reviews(player)
    if not reviews:
        return {}
    values = [each.accuracy or 0 for each in reviews]
    label = "Kurve over din præcision i de seneste runder. Tallene står i tabellen nedenfor."
    return {
        "reviews": reviews,
        "accuracy": round(fmean(values)),
        "accuracy_chart": SafeString(charts.trend(values, label)),
    }
