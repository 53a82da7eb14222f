"""Prometheus metrics. Imported only when TREKANT_METRICS_TOKEN is set."""

import logging
import os
from typing import Any

from django.dispatch import receiver
from prometheus_client import CollectorRegistry, Counter, Histogram
from prometheus_client.exposition import generate_latest
from prometheus_client.multiprocess import MultiProcessCollector

from games.tables.turns import move_made

from .refusals import refused

_BUCKETS = (0.005, 0.01, 0.025, 0.05, 0.1, 0.25, 0.5, 1, 2.5, 10)
_OWN = CollectorRegistry()


def _counter(name: str, meaning: str, *labels: str) -> Counter:
    return Counter(name, meaning, labels, "trekant", registry=_OWN)


def _seconds(name: str, meaning: str, *labels: str) -> Histogram:
    return Histogram(name, meaning, labels, "trekant", registry=_OWN, buckets=_BUCKETS)


REQUESTS = _counter("requests", "Requests answered.", "route", "status")
LATENCY = _seconds("request_seconds", "Time to prepare an answer.", "route")
ERRORS = _counter("errors", "Errors logged.")
REFUSALS = _counter("refusals", "Requests refused.", "kind")
MOVES = _counter("moves", "Moves that people made.", "mode")
SEARCHES = _seconds("search_seconds", "Time for a search, with its wait in the queue.")
PUSH_FAILURES = _counter("push_failures", "Push messages that were dropped or not taken.")


def exposition() -> bytes:
    if "PROMETHEUS_MULTIPROC_DIR" not in os.environ:
        return generate_latest(_OWN)
    return generate_latest(MultiProcessCollector(None))  # type: ignore[no-untyped-call]


@receiver(refused)
def _count_refusal(kind: str, **details: Any) -> None:
    REFUSALS.labels(kind).inc()


@receiver(move_made)
def _count_move(mode: str, **details: Any) -> None:
    MOVES.labels(mode).inc()


class _Counting(logging.Handler):
    def __init__(self, counter: Counter, level: int) -> None:
        super().__init__(level)
        self.counter = counter

    def emit(self, record: logging.LogRecord) -> None:
        self.counter.inc()


logging.getLogger().addHandler(_Counting(ERRORS, logging.ERROR))
logging.getLogger("games.push").addHandler(_Counting(PUSH_FAILURES, logging.WARNING))
