"""These are the Prometheus metrics. They are imported only when TREKANT_METRICS_TOKEN is set."""

import logging
import os
from typing import Any

from django.dispatch import receiver
from prometheus_client import CollectorRegistry, Counter, Gauge, Histogram
from prometheus_client.exposition import generate_latest
from prometheus_client.multiprocess import MultiProcessCollector

from games.tables.turns import move_made
from trekant.models import Night

from .logs import refused
from .nightly import night_read

_BUCKETS = (0.005, 0.01, 0.025, 0.05, 0.1, 0.25, 0.5, 1, 2.5, 10)
_REGISTRY = CollectorRegistry()


def _counter(name: str, meaning: str, *labels: str) -> Counter:
    return Counter(name, meaning, labels, "trekant", registry=_REGISTRY)


def _seconds(name: str, meaning: str, *labels: str) -> Histogram:
    return Histogram(name, meaning, labels, "trekant", registry=_REGISTRY, buckets=_BUCKETS)


def _gauge(name: str, meaning: str) -> Gauge:
    return Gauge(name, meaning, (), "trekant", registry=_REGISTRY, multiprocess_mode="mostrecent")


REQUESTS = _counter("requests", "Requests answered.", "route", "status")
LATENCY = _seconds("request_seconds", "Time to prepare an answer.", "route")
ERRORS = _counter("errors", "Errors logged.")
REFUSALS = _counter("refusals", "Requests refused.", "kind")
MOVES = _counter("moves", "Moves that people made.", "mode")
SEARCHES = _seconds("search_seconds", "Time for a search, with its wait in the queue.")
PUSH_FAILURES = _counter("push_failures", "Push messages that were dropped or not taken.")
BACKUP_TIME = _gauge("backup_timestamp_seconds", "When the last good nightly backup was made.")
BACKUP_FAILED = _gauge("backup_failed", "Whether the last backup or pruning failed.")


def exposition() -> bytes:
    if "PROMETHEUS_MULTIPROC_DIR" not in os.environ:
        return generate_latest(_REGISTRY)
    return generate_latest(MultiProcessCollector(None))  # type: ignore[no-untyped-call]


@receiver(night_read)
def _show_night(night: Night, **details: Any) -> None:
    """Copy the backup's state into gauges, since a scrape must work while the database is down."""
    BACKUP_TIME.set(night.backed_up_at.timestamp() if night.backed_up_at else 0)
    BACKUP_FAILED.set(bool(night.failure))


@receiver(refused)
def _count_refusal(kind: str, **details: Any) -> None:
    REFUSALS.labels(kind).inc()


@receiver(move_made)
def _count_move(mode: str, **details: Any) -> None:
    MOVES.labels(mode).inc()


class _CountingHandler(logging.Handler):
    def __init__(self, counter: Counter, level: int) -> None:
        super().__init__(level)
        self.counter = counter

    def emit(self, record: logging.LogRecord) -> None:
        self.counter.inc()


logging.getLogger().addHandler(_CountingHandler(ERRORS, logging.ERROR))
logging.getLogger("games.push").addHandler(_CountingHandler(PUSH_FAILURES, logging.WARNING))
