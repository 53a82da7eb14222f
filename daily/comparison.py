"""How the others did on one day."""

from dataclasses import dataclass
from datetime import date
from functools import cached_property

from django.utils.safestring import SafeString

from games.display import charts

from .models import Attempt, MarginCount

ENOUGH = 10  # fewer results than this would mislead, or give one person's away


@dataclass
class Comparison:
    counts: dict[int, int]  # the others' results, by margin over Ida
    own_margin: int | None = None
    everyone: int = 0  # the viewer too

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
    def is_thin(self) -> bool:
        return self.others < ENOUGH

    @property
    def wins(self) -> int:
        return sum(count for margin, count in self.counts.items() if margin > 0)

    @property
    def percent_won(self) -> int:
        return round(100 * self.wins / self.others)

    @property
    def percent_beaten(self) -> int | None:
        """Of the others, rounded down, so that 100 means all of them."""
        if self.own_margin is None or self.is_thin:
            return None
        beaten = sum(count for margin, count in self.counts.items() if margin < self.own_margin)
        return 100 * beaten // self.others

    @cached_property
    def bins(self) -> list[charts.Bin]:
        return charts.margin_bins(self.counts, self.own_margin)

    def chart(self) -> SafeString:
        label = "Søjlediagram over spillernes forspring til Ida. Tallene står i tabellen nedenfor."
        return SafeString(charts.histogram(self.bins, label))
