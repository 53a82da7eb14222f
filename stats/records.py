"""A player's records are kept apart by match length and rules, which make scores incomparable."""

from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple

from django.db.models import Count, F, Max, Min, OuterRef, Q, QuerySet, Subquery, Sum

from games.models import Game, Player, Seat, SeatRound
from games.models.game import TOGETHER, readable_rules
from games.tables.modes import counted_seats
from games.words import house_rules

Group = Mapping[str, Any]  # a row of a query that groups games or rounds


class Record(NamedTuple):
    points: int
    aided: bool


class VariantRecords(NamedTuple):
    name: str
    details: list[str]  # how custom rules differ from the standard
    played: int
    won: int
    best_match: Record | None
    best_round: Record | None
    best_move: Record | None


def game_groups(seats: QuerySet[Seat], **keys: Q) -> QuerySet[Any, Group]:
    """Group the seats' games. `against` is the last opponent's level, and `keys` split further."""
    others = Seat.objects.filter(game=OuterRef("game")).exclude(index=OuterRef("index"))
    groups = seats.values(
        "aided",
        opponents=Subquery(others.values("game").annotate(count=Count("pk")).values("count")),
        against=Subquery(others.order_by("-index").values("level")[:1]),
        practice=F("attempt__practice"),  # None for a match
        together=Q(game__mode__in=TOGETHER),
        solo=Q(game__mode=Game.Mode.SOLO),
        target=F("game__target"),
        house_rules=F("game__house_rules"),
        status=F("game__status"),
        won=Q(margin__gt=0),
        **keys,
    )
    return groups.annotate(count=Count("pk"), best=Max("score"), closest=Min("margin"))


def round_groups(player: Player, among: Q | None = None, **keys: Q) -> QuerySet[Any, Group]:
    rounds = SeatRound.objects.filter(among or Q(), seat__in=counted_seats(player))
    groups = rounds.values(
        target=F("seat__game__target"),
        house_rules=F("seat__game__house_rules"),
        practice=F("seat__attempt__practice"),
        aided=F("seat__aided"),
        **keys,
    )
    shapes = {"closed": Sum("hexagons"), "built": Sum("bridges")}
    return groups.annotate(count=Count("pk"), best=Max("score"), move=Max("best_move"), **shapes)


def best_record(groups: Sequence[Group], figure: str) -> Record | None:
    """Return the highest value of a figure, preferring one that was reached without help."""
    reached = (Record(each[figure], each["aided"]) for each in groups if each[figure] is not None)
    return max(reached, key=lambda each: (each.points, not each.aided), default=None)


def variant_records(finished: Sequence[Group], rounds: Sequence[Group]) -> list[VariantRecords]:
    """Return the records for each variant in these groups, the most played first."""
    records = []
    for target, stored in {(each["target"], each["house_rules"]) for each in (*finished, *rounds)}:
        if not (rules := readable_rules(stored)):
            continue
        matches, their_rounds = (
            [each for each in groups if (each["target"], each["house_rules"]) == (target, stored)]
            for groups in (finished, rounds)
        )
        is_own = house_rules.rules_name(rules) == house_rules.OWN_RULES
        records.append(
            VariantRecords(
                house_rules.variant_name(target, rules),
                house_rules.differences(rules) if is_own else [],
                sum(each["count"] for each in matches),
                sum(each["count"] for each in matches if each["won"]),
                best_record(matches, "best") if target else None,
                best_record(their_rounds, "best"),
                best_record(their_rounds, "move"),
            )
        )
    return sorted(records, key=lambda each: (-each.played, each.name, each.details))
