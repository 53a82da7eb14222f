"""The shelf holds what a player has won, and `news_of` says what one round added to it."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from datetime import UTC, date, datetime
from typing import Any, NamedTuple

from django.db.models import BigIntegerField, Case, Q, QuerySet, When
from django.utils.safestring import SafeString

from daily import clock, medals
from daily.families import standings
from daily.medals import Medal
from daily.models import DayAsText
from daily.streaks import Streak
from games.bots import LEVELS
from games.display import icons
from games.models import FormerHolder, Game, Player, Seat, SeatRound, WeekResult
from games.models.game import USUAL
from games.models.prepared import first, prepared, prepared_dicts, prepared_rows
from games.tables.modes import counted_seats
from games.tables.solo import FIRST_TARGET
from games.words.terms import number

from .badges import BADGES, Badge, Feats, badges_for
from .records import Group, Record, best_record, game_groups, round_groups

_MONTHS_SHOWN = 2
_LAST_TIME, _LAST_ID = datetime(9999, 1, 1, tzinfo=UTC), BigIntegerField.MAX_BIGINT  # for no limit
_RECORD_ICONS = {"kamp": "star", "runde": "tile", "træk": "bulb"}


class _DailyResult(NamedTuple):
    seat_id: int
    day: date
    keeps_streak: bool
    medal: Medal | None


class ShelvedRecord(NamedTuple):
    label: str
    icon: str
    record: Record


class News(NamedTuple):
    """This is a record that was just broken, or a badge that was just won."""

    heading: str
    text: str
    picture: SafeString  # an icon, which is hidden from screen readers
    is_record: bool


def shelf_of(player: Player | None) -> dict[str, Any]:
    """Return the context for the partials in templates/stats/shelf.html."""
    days, feats = [], Feats()
    if player:
        days, rounds = _daily_results(player, _LAST_TIME, 0), _rounds(player, _LAST_ID, 0)
        feats = _feats(rounds, _games(player, _LAST_TIME, 0), days, _crowns(player))
    won, months = badges_for(feats), _medals_by_month(days)
    return {
        "badges": [(each, each in won) for each in BADGES],
        "badges_won": len(won),
        "next_badge": _next_badge(won),
        "crowns": feats.crowns,
        "months": months[:_MONTHS_SHOWN],
        "earlier_months": months[_MONTHS_SHOWN:],
        "this_year": clock.today().year,
        "records": _shelved_records(feats),
    }


def _next_badge(won: Sequence[Badge]) -> Badge:
    """Suggest an everyday feat if one is left, and never a level below one that is beaten."""
    keys, levels = {each.key for each in won}, list(LEVELS)
    reached = max((rank for rank, level in enumerate(levels) if level in keys), default=0)
    left = [each for each in BADGES if each.key not in {*keys, *levels[:reached]}]
    return min(left, key=lambda each: each.key in ("double", "rocket"), default=BADGES[-1])


def _ended_by(ended_at: datetime, game_id: int) -> Q:
    """Match the seats at that game, and at those that ended before it."""
    return Q(game__ended_at__lt=ended_at) | Q(game__ended_at=ended_at, game__lte=game_id)


@prepared_dicts
def _rounds(player: Player, round_id: int, new_id: int) -> QuerySet[Any, Group]:
    return round_groups(player, Q(round__lte=round_id), is_new=Q(pk=new_id))


@prepared_dicts
def _games(player: Player, ended_at: datetime, game_id: int) -> QuerySet[Any, Group]:
    finished = counted_seats(player).filter(game__status=Game.Status.FINISHED)
    return game_groups(finished.filter(_ended_by(ended_at, game_id)), is_new=Q(game=game_id))


def _feats(
    rounds: Sequence[Group], games: Sequence[Group], days: Sequence[_DailyResult], crowns: int = 0
) -> Feats:
    has_gold = any(each.medal and each.medal.code == "gold" for each in days)
    return Feats(rounds, games, _streak(days).longest, has_gold, crowns)


def _streak(days: Sequence[_DailyResult]) -> Streak:
    return Streak(clock.today(), frozenset(each.day for each in days if each.keeps_streak))


@prepared_rows
def _days(player: Player, ended_at: datetime, game_id: int) -> QuerySet[Seat, Any]:
    seats = Seat.objects.filter(_ended_by(ended_at, game_id), attempt__player=player)
    # An attempt that a merge set aside keeps its medal for the family that saw it, but not here.
    medal = Case(When(attempt__practice=False, then="attempt__medal"))
    fields = ("pk", DayAsText("attempt__day"), "attempt__keeps_streak", medal)
    return seats.exclude(margin=None).order_by().values_list(*fields)


def _daily_results(player: Player, ended_at: datetime, game_id: int) -> list[_DailyResult]:
    """Read plain values, since building years of attempts would take most of the page's time."""
    return [
        _DailyResult(seat_id, date.fromisoformat(day), keeps_streak, medals.BY_CODE.get(code))
        for seat_id, day, keeps_streak, code in _days(player, ended_at, game_id)
    ]


def _medals_by_month(days: Sequence[_DailyResult]) -> list[tuple[date, list[tuple[Medal, int]]]]:
    """Count each month's medals, with the latest month and the finest metal first."""
    months: dict[date, Counter[Medal]] = defaultdict(Counter)
    for each in days:
        if each.medal:
            months[each.day.replace(day=1)][each.medal] += 1
    return [
        (month, [(medal, counts[medal]) for medal in medals.MEDALS[::-1] if counts[medal]])
        for month, counts in sorted(months.items(), reverse=True)
    ]


def _crowns(player: Player) -> int:
    """Count the weeks that were won from a place which the player holds or has left."""
    # Unstored weeks are read first, so that a week which is stored meanwhile is not missed.
    waiting = player.memberships.filter(family__in=standings.families_with_unstored_weeks())
    won = {
        (place, week.monday)
        for place, family in waiting.values_list("pk", "family")
        for week in standings.unstored_weeks(family, standings.first_open_monday())
        if week.won and week.place_id == place
    }
    left = player.former_places.filter(reason=FormerHolder.Reason.LEFT).values("place")
    places = player.memberships.order_by().values("pk").union(left)
    stored = WeekResult.objects.filter(place__in=places, won=True)
    return len(won | set(stored.values_list("place", "monday")))


def _records(feats: Feats, target: int | None, house_rules: str) -> dict[str, Record]:
    """Return the best match of this length, and the best round and move, under these rules."""
    rounds = [each for each in feats.rounds if each["house_rules"] == house_rules]
    variant = (target, house_rules)
    matches = [each for each in feats.games if (each["target"], each["house_rules"]) == variant]
    found = {
        "kamp": best_record(matches, "best") if target else None,
        "runde": best_record(rounds, "best"),
        "træk": best_record(rounds, "move"),
    }
    return {kind: record for kind, record in found.items() if record and record.points > 0}


def _shelved_records(feats: Feats) -> list[ShelvedRecord]:
    usual = _records(feats, USUAL.target, "")
    shelved = [
        ShelvedRecord(f"Bedste {kind}", _RECORD_ICONS[kind], record)
        for kind, record in usual.items()
    ]
    if "kamp" not in usual and (short := _records(feats, FIRST_TARGET, "").get("kamp")):
        label = f"Bedste kamp til {FIRST_TARGET}"
        shelved.insert(0, ShelvedRecord(label, _RECORD_ICONS["kamp"], short))
    if feats.longest_streak > 1:
        longest = Record(feats.longest_streak, aided=False)
        shelved.append(ShelvedRecord("Flest dage i træk", "flame", longest))
    return shelved


@prepared("seat", "seat__player")
def _latest_round(seat: Seat) -> QuerySet[SeatRound]:
    return SeatRound.objects.filter(seat=seat).order_by("-round_id")[:1]


def news_of(seat: Seat, **signal: Any) -> list[News]:
    """List the records that the seat's latest finished round broke, and then its new badges.

    Only what ended before that round is compared with, so the answer stays the same. Practice and
    a visitor's seat have no news. It takes at most five queries.
    """
    latest = first(_latest_round(seat))
    if not (latest and (player := latest.seat.player)):
        return []
    rounds = _rounds(player, latest.round_id, latest.pk)
    if not (own := next((each for each in rounds if each["is_new"]), None)):
        return []
    game = seat.game
    games: Sequence[Group] = []
    days: list[_DailyResult] = []
    if game.status == Game.Status.FINISHED and game.ended_at:
        games = _games(player, game.ended_at, game.pk)
        if own["practice"] is not None:  # It is a daily round.
            days = _daily_results(player, game.ended_at, game.pk)

    after = _feats(rounds, games, days)
    before = _feats(
        [each for each in rounds if not each["is_new"]],
        [each for each in games if not each["is_new"]],
        [each for each in days if each.seat_id != seat.pk],
    )
    earlier = badges_for(before)
    return [
        *_broken_records(before, after, game),
        *_broken_streak(before, days, seat),
        *(
            News(f"Nyt mærke: {each.name}", each.deed, each.picture, is_record=False)
            for each in badges_for(after)
            if each not in earlier
        ),
    ]


def _new_record(text: str, icon: str) -> News:
    return News("Ny rekord!", text, SafeString(icons.picture(icon)), is_record=True)


def _broken_records(before: Feats, after: Feats, game: Game) -> Iterator[News]:
    old, new = (_records(each, game.target, game.house_rules) for each in (before, after))
    for kind, record in new.items():
        if kind in old and record.points > old[kind].points:
            whose = "Dit" if kind == "træk" else "Din"
            length = f" til {game.target}" if kind == "kamp" and game.target != USUAL.target else ""
            rules = " med de regler" if game.house_rules else ""
            text = f"{whose} bedste {kind}{length}{rules}: {number(record.points)} point."
            yield _new_record(text, _RECORD_ICONS[kind])


def _broken_streak(before: Feats, days: Sequence[_DailyResult], seat: Seat) -> Iterator[News]:
    """Tell of a streak on the day that it passes an earlier one, and not on each day after."""
    if not (day := next((each.day for each in days if each.seat_id == seat.pk), None)):
        return
    streak = _streak(days)
    # Yesterday's round may be finished after today's.
    last = day + clock.ONE_DAY if day + clock.ONE_DAY in streak.played else day
    length = streak.ending_on(last)
    earlier = _streak([each for each in days if (last - each.day).days >= length]).longest
    if length > before.longest_streak == earlier > 1:
        yield _new_record(f"{length} dage i træk.", "flame")
