"""Prometheus metrics. Imported only when TREKANT_METRICS_TOKEN is set."""

import logging
import os
from collections.abc import Iterator
from contextlib import suppress
from typing import Any

from django.db import Error
from django.dispatch import receiver
from prometheus_client import CollectorRegistry, Counter, Histogram
from prometheus_client.core import GaugeMetricFamily, Metric
from prometheus_client.exposition import generate_latest
from prometheus_client.multiprocess import MultiProcessCollector
from prometheus_client.registry import Collector

from games.tables.turns import move_made
from trekant.models import Night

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


class _Backups(Collector):
    """Read from the database at each scrape, so that every server tells the same."""

    def collect(self) -> Iterator[Metric]:
        with suppress(Error):  # the other metrics matter most while the database is away
            night = Night.latest()
            last = night.backed_up_at.timestamp() if night.backed_up_at else 0
            yield GaugeMetricFamily("trekant_backup_timestamp_seconds", "The last good one.", last)
            failed = bool(night.failure)
            yield GaugeMetricFamily(
                "trekant_backup_failed", "Whether the last night failed.", failed
            )


def exposition() -> bytes:
    counts: Collector = _OWN
    if "PROMETHEUS_MULTIPROC_DIR" in os.environ:
        counts = MultiProcessCollector(None)  # type: ignore[no-untyped-call]
    return generate_latest(counts) + generate_latest(_Backups())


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
