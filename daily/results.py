"""A day's result is shown here, with everyone else's, and the table is told of the daily round."""

from dataclasses import dataclass
from datetime import date, timedelta
from functools import cached_property
from typing import Any, NamedTuple

from django.db.models import QuerySet
from django.utils import timezone
from django.utils.safestring import SafeString

from games.display import charts
from games.display.mosaic import mosaic
from games.forms import NameForm
from games.models import Player, Seat
from games.models.prepared import prepared_rows
from games.people.searches import Searches
from games.play.sheets import news_at
from games.tables.modes import ModeHooks, ModeLabels
from games.tables.point_of_view import PointOfView
from games.words import narration

from . import archive, attempts, clock, deals, medals, reminders, sharing
from .attempts import AttemptSummary
from .editor import Targets, margin_of
from .models import Attempt, Day, MarginCount
from .streaks import Streak, help_warning, streak_of

_FEWEST_RESULTS = 10  # fewer would mislead, or give one person's result away
_FRESH = timedelta(seconds=20)  # A result that is opened this soon after its last move is an event.
_BACK_LABEL = "Tilbage til dagens runde"


def result_context(
    attempt: Attempt, stored: Day | None, streak: Streak, origin: str
) -> dict[str, Any]:
    """Return what templates/daily/result.html shows of a finished attempt that replays."""
    game, player = attempt.seat.game, attempt.player
    pov = PointOfView(game, player)
    view, margin = pov.current_round().view(attempt.seat.index), attempt.seat.margin or 0
    best, is_today = archive.best_line_of(stored), attempt.day == clock.today()
    return {
        "mosaic": SafeString(mosaic(view.events)),
        "scores": view.scores,
        "ending": narration.how_it_ended(view, pov.viewer),
        "track": _track(attempt, stored.targets if stored else None),
        "over_best": margin - best.margin if best else None,
        "news": news_at(pov),
        "is_fresh": bool(game.ended_at and timezone.now() - game.ended_at < _FRESH),
        "token": attempt.token,
        "share_text": sharing.share_text(attempt, streak.ending_on(attempt.day), origin),
        "form": NameForm(auto_id="share-%s"),
        "duel": sharing.duel(attempt, sharing.accepted_challenge(attempt), origin),
        "reminder": reminders.offer_to(player) if is_today else None,
    }


@prepared_rows
def _counts_on(day: date) -> QuerySet[MarginCount, Any]:
    return MarginCount.objects.filter(day=day).values_list("margin", "count")


@dataclass
class Comparison:
    """This compares a player's result with everyone else's counted results on that day."""

    counts: dict[int, int]  # the others' results, by margin over Ida
    own_margin: int | None = None
    everyone: int = 0  # the number of results, the viewer's included

    @classmethod
    def of(cls, day: date, own: Attempt | None) -> "Comparison":
        counts = dict(_counts_on(day))
        margin, everyone = own.seat.margin if own else None, sum(counts.values())
        if own and own.is_counted and margin is not None and counts.get(margin):
            counts[margin] -= 1
        return cls(counts, margin, everyone)

    @property
    def others(self) -> int:
        return sum(self.counts.values())

    @property
    def has_enough(self) -> bool:
        return self.others >= _FEWEST_RESULTS

    @property
    def wins(self) -> int:
        return sum(count for margin, count in self.counts.items() if margin > 0)

    @property
    def percent_won(self) -> int:
        return round(100 * self.wins / self.others)

    @property
    def percent_beaten(self) -> int | None:
        """Return the share of the others who did worse, rounded down so that 100 means all."""
        if self.own_margin is None or not self.has_enough:
            return None
        beaten = sum(count for margin, count in self.counts.items() if margin < self.own_margin)
        return 100 * beaten // self.others

    @cached_property
    def bins(self) -> list[charts.Bin]:
        return charts.margin_bins(self.counts, self.own_margin)

    def chart(self) -> SafeString:
        label = "Søjlediagram over spillernes forspring til Ida. Tallene står i tabellen nedenfor."
        return SafeString(charts.histogram(self.bins, label))


class TodaysRound(NamedTuple):
    """This is how far a player is with today's round, for the front page."""

    attempt: AttemptSummary | None
    streak: Streak


def todays_round(player: Player) -> TodaysRound | None:
    """Return None if the daily round has yet to begin on this site."""
    today = clock.today()
    if not clock.exists(today):
        return None
    attempt = attempts.first_attempt(player, today)
    return TodaysRound(AttemptSummary.of(attempt) if attempt else None, streak_of(player))


class DailyHooks(ModeHooks):
    def labels(self, seat: Seat) -> ModeLabels | None:
        if not (attempt := attempts.at_seat(seat)):
            return None
        home, day = attempt.get_absolute_url(), attempt.day
        if attempt.practice:
            return ModeLabels("Øvelse", home, "Til dagens runde", _BACK_LABEL)
        name = "Dagens runde" if day == clock.today() else f"Runden fra {day.day}/{day.month}"
        labels = ModeLabels(name, home, "Se dit resultat", _BACK_LABEL, ends_at_home=True)
        if seat.aided:
            return labels._replace(caption=f"{name} · med hjælp")
        targets = attempt.targets
        return labels._replace(
            help_warning=help_warning(attempt),
            track=_track(attempt, targets),
            hello=f"Slå mig med {targets.gold}, så får du guld!" if targets else "",
        )

    def without_practice(self, seats: QuerySet[Seat]) -> QuerySet[Seat]:
        return seats.exclude(attempt__practice=True)

    def prepare_result(self, seat: Seat, searches: Searches) -> None:
        """See that the day has its targets. They serve everyone, so nobody is charged."""
        if (attempt := attempts.at_seat(seat)) and not attempt.targets:
            deals.ready(attempt.day, searches.unpaid())

    def record_result(self, seat: Seat) -> None:
        if attempt := attempts.at_seat(seat):
            attempts.record_result(attempt)
            reminders.note_played(attempt)


def _track(attempt: Attempt, targets: Targets | None) -> SafeString:
    if not targets or attempt.seat.aided:
        return SafeString("")
    lead = margin_of(attempt.seat.game.current_round())
    # A medal that was won by an earlier release's targets would not match the track.
    if attempt.is_finished and medals.medal_at(lead, targets) != medals.BY_CODE.get(attempt.medal):
        return SafeString("")
    return medals.track(lead, targets)
