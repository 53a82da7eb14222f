"""A day's result is shown here: on the last sheet, on the day's page and on the front page."""

from dataclasses import dataclass
from datetime import date
from functools import cached_property
from typing import NamedTuple

from django.template.loader import render_to_string
from django.utils.safestring import SafeString

from games.display import charts
from games.models import Player, Seat
from games.people.players import name_beside_ida
from games.people.searches import Searches
from games.tables.modes import ModeHooks, ModeLabels

from . import attempts, clock, medals, sharing
from .attempts import AttemptSummary
from .medals import Medal, computer_margins, medal_for, thresholds
from .models import Attempt, Day, MarginCount
from .streaks import Streak, help_warning, streak_of

_FEWEST_RESULTS = 10  # fewer would mislead, or give one person's result away
_BACK_LABEL = "Tilbage til dagens runde"


class DayResult(NamedTuple):
    scores: tuple[int, ...]
    medal: Medal | None
    thresholds: list[tuple[Medal, int]]
    challenge_address: str
    share_text: str
    legend: list[tuple[str, str]]  # of the symbols in that text


def result_of(attempt: Attempt, stored: Day | None, streak: Streak, origin: str) -> DayResult:
    view = attempt.seat.game.current_round().view(attempt.seat.index)
    measured, symbols = computer_margins(stored), sharing.highlights(view)
    medal, address = medal_for(attempt, measured), sharing.challenge_address(attempt)
    return DayResult(
        tuple(view.scores),
        medal,
        thresholds(measured),
        address,
        sharing.share_text(
            attempt, medal, symbols, streak.ending_on(attempt.day), origin + address
        ),
        [(symbol, meaning) for symbol, meaning in sharing.LEGEND.items() if symbol in symbols],
    )


@dataclass
class Comparison:
    """This compares a player's result with everyone else's counted results on that day."""

    counts: dict[int, int]  # the others' results, by margin over Ida
    own_margin: int | None = None
    everyone: int = 0  # the number of results, the viewer's included

    @classmethod
    def of(cls, day: date, own: Attempt | None) -> "Comparison":
        counts = dict(MarginCount.objects.filter(day=day).values_list("margin", "count"))
        margin, everyone = own.seat.margin if own else None, sum(counts.values())
        if own and own.is_counted and margin is not None and counts.get(margin):
            counts[margin] -= 1
        return cls(counts, margin, everyone)

    @property
    def others(self) -> int:
        return sum(self.counts.values())

    @property
    def has_too_few(self) -> bool:
        return self.others < _FEWEST_RESULTS

    @property
    def wins(self) -> int:
        return sum(count for margin, count in self.counts.items() if margin > 0)

    @property
    def percent_won(self) -> int:
        return round(100 * self.wins / self.others)

    @property
    def percent_beaten(self) -> int | None:
        """Return the share of the others who did worse, rounded down so that 100 means all."""
        if self.own_margin is None or self.has_too_few:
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
    medal: Medal | None
    streak: Streak


def todays_round(player: Player) -> TodaysRound | None:
    """Return None if the daily round has yet to begin on this site."""
    today = clock.today()
    if not clock.exists(today):
        return None
    if not (attempt := attempts.first_attempt(player, today)):
        return TodaysRound(None, None, streak_of(player))
    medal = medal_for(attempt, medals.computer_margins_on(today))
    return TodaysRound(AttemptSummary.of(attempt), medal, streak_of(player))


class DailyHooks(ModeHooks):
    def labels(self, seat: Seat) -> ModeLabels | None:
        try:
            attempt = seat.attempt
        except Attempt.DoesNotExist:
            return None
        home, day = attempt.get_absolute_url(), attempt.day
        if attempt.practice:
            return ModeLabels("Øvelse", home, "Til dagens runde", _BACK_LABEL)
        name = "Dagens runde" if day == clock.today() else f"Runden fra {day.day}/{day.month}"
        has_duel = attempt.is_finished and sharing.accepted_challenge(attempt)
        onward = "Sammenlign" if has_duel else "Se dit resultat"
        if seat.aided:
            return ModeLabels(f"{name} · med hjælp", home, onward, _BACK_LABEL)
        return ModeLabels(name, home, onward, _BACK_LABEL, help_warning(attempt))

    def prepare_result(self, seat: Seat, searches: Searches) -> None:
        """Measure the day's medals if need be. They serve everyone, so nobody is charged."""
        if attempt := getattr(seat, "attempt", None):
            medals.measure(attempt.day, searches.unpaid())

    def record_result(self, seat: Seat) -> None:
        if attempt := Attempt.objects.filter(seat=seat).first():
            seat.attempt = attempt
            attempts.record_result(attempt)

    def result_markup(self, seat: Seat, origin: str) -> SafeString | None:
        """Render the medal, the streak and the share button for a first attempt's last sheet."""
        attempt = getattr(seat, "attempt", None)
        if attempt is None or attempt.practice:
            return None
        streak, challenge = streak_of(seat.player), sharing.accepted_challenge(attempt)
        stored = Day.objects.filter(date=attempt.day).first()
        context = {
            "result": result_of(attempt, stored, streak, origin),
            "streak": streak,
            "is_named": bool(seat.player and seat.player.name),
            "home": attempt.get_absolute_url(),
            "challenger": sharing.headline(challenge) if challenge else "",
            "names": [name_beside_ida(challenge.player)] if challenge else [],
        }
        return render_to_string("daily/round_end.html", context)
