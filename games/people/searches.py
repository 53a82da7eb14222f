"""The searches that are run on someone's behalf: who pays for them, and where they run."""

import operator
from collections.abc import Callable
from dataclasses import dataclass, field, replace
from time import perf_counter
from typing import Any, TypeVar

from django.http import HttpRequest

from . import limits

# The key in the WSGI environment where a server may put a function that runs a search elsewhere.
SEARCH_RUNNER = "trekant.search_runner"
Found = TypeVar("Found")


@dataclass(frozen=True)
class Searches:
    """Handed to whatever may make a computer think. With no payer, nothing is charged."""

    payer: HttpRequest | None = None
    runner: Callable[..., Any] = operator.call
    seconds: list[float] = field(default_factory=list)  # what each one took

    @classmethod
    def paid_by(cls, request: HttpRequest) -> "Searches":
        return cls(request, request.META.get(SEARCH_RUNNER, operator.call))

    def unpaid(self) -> "Searches":
        """For work that must not be refused, and that nobody can ask for again and again."""
        return replace(self, payer=None)

    def run(self, function: Callable[..., Found], *arguments: object, cost: int = 1) -> Found:
        """`function` must be importable without Django, and its arguments fit for pickle."""
        if self.payer:
            limits.SEARCHES.charge(self.payer, cost)
        started = perf_counter()
        found: Found = self.runner(function, *arguments)
        self.seconds.append(perf_counter() - started)
        return found
