"""Every search that a request sets off: paid for by that request, and run out of others' way."""

from collections.abc import Callable
from contextvars import ContextVar
from functools import wraps
from time import perf_counter
from typing import Concatenate, ParamSpec, TypeVar

from django.dispatch import Signal
from django.http import HttpRequest, HttpResponse

from games.bots.running import runner

from . import limits

Arguments = ParamSpec("Arguments")
Found = TypeVar("Found")

searched = Signal()  # sent with `seconds`

_payer: ContextVar[HttpRequest | None] = ContextVar("payer", default=None)


def pays_for_searches(
    view: Callable[Concatenate[HttpRequest, Arguments], HttpResponse],
) -> Callable[Concatenate[HttpRequest, Arguments], HttpResponse]:
    """Each search is charged as it starts, so what is refused or forced costs nothing."""

    @wraps(view)
    def paying(
        request: HttpRequest, /, *args: Arguments.args, **kwargs: Arguments.kwargs
    ) -> HttpResponse:
        token = _payer.set(request)
        try:
            return view(request, *args, **kwargs)
        finally:
            _payer.reset(token)

    return paying


def search(function: Callable[..., Found], *arguments: object, cost: int = 1) -> Found:
    """`function` must be importable without Django, and its arguments fit for pickle."""
    if request := _payer.get():
        limits.SEARCHES.charge(request, cost)
    run, started = runner.get(), perf_counter()
    found: Found = run(function, *arguments) if run else function(*arguments)
    searched.send(None, seconds=perf_counter() - started)
    return found
