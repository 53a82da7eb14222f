"""A computer's search is counted against the visitor's rate limit here, and then run."""

import operator
from collections.abc import Callable
from dataclasses import dataclass, field, replace
from time import perf_counter
from typing import Any, TypeVar

from django.http import HttpRequest

from . import limits

# Under this key of the WSGI environment, a server may put a function that runs searches elsewhere.
SEARCH_RUNNER = "trekant.search_runner"
Found = TypeVar("Found")


@dataclass(frozen=True)
class Searches:
    """This runs searches, and charges them to the address of the request `payer`, if any."""

    payer: HttpRequest | None = None
    runner: Callable[..., Any] = operator.call
    seconds: list[float] = field(default_factory=list)  # Each search adds its duration.

    @classmethod
    def paid_by(cls, request: HttpRequest) -> "Searches":
        return cls(request, request.META.get(SEARCH_RUNNER, operator.call))

    def unpaid(self) -> "Searches":
        """Return a copy that charges nothing, for work that nobody can ask for again and again."""
        return replace(self, payer=None)

    def run(self, function: Callable[..., Found], *arguments: object, cost: int = 1) -> Found:
        """Call `function`, which must be importable without Django, with picklable arguments."""
        if self.payer:
            limits.SEARCHES.charge(self.payer, cost)
        started = perf_counter()
        found: Found = self.runner(function, *arguments)
        self.seconds.append(perf_counter() - started)
        return found
