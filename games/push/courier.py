"""Working off the outbox in the background, in any number of processes at once.

One thread uses the database, and lives only while a parcel waits. Each sending has a thread of its
own, a few for each service, so that a stalled service holds up no other.
"""

import logging
import queue
import threading
from collections import Counter
from contextlib import suppress
from datetime import timedelta

from django.db import connections
from django.utils import timezone

from games.models import Parcel, Subscription

from .message import KEPT_FOR, Fate, Outcome

logger = logging.getLogger(__name__)

AT_ONCE = 4  # sendings to one service, from one process
LEASE = timedelta(seconds=30)  # after which a parcel's sender is taken to have died
FIRST_PAUSE, LONGEST_PAUSE = timedelta(seconds=15), timedelta(hours=1)


class Courier:
    def __init__(self) -> None:
        # Finished sendings, and None for "look again".
        self._news: queue.SimpleQueue[tuple[Parcel, Outcome] | None] = queue.SimpleQueue()
        self._sending: Counter[str] = Counter()
        self._lock = threading.Lock()
        self._is_working = False
        self.rests = threading.Event()  # set while nothing is due or being sent
        self.rests.set()

    def wake(self) -> None:
        with self._lock:
            if not self._is_working:
                # A daemon, unlike an executor's thread, does not keep a stopping process waiting.
                threading.Thread(target=self._work, name="push", daemon=True).start()
            self._is_working = True
            self.rests.clear()
            self._news.put(None)

    def _work(self) -> None:
        pause: timedelta | None = LEASE
        while True:
            try:
                self._settle_news(pause or LEASE)
                pause = self._send_what_is_due()
            except Exception:
                logger.exception("Cannot work off the push messages")
                pause = LEASE
            if self._sending.total():
                continue
            connections.close_all()
            with self._lock:
                if self._news.empty():
                    self.rests.set()
                    if pause is None:
                        self._is_working = False
                        return

    def _settle_news(self, patience: timedelta) -> None:
        with suppress(queue.Empty):
            if news := self._news.get(timeout=patience.total_seconds()):
                self._sending[news[0].service] -= 1
                _settle(*news)

    def _send_what_is_due(self) -> timedelta | None:
        """Gives the time until it should look again, or None if no parcel is left."""
        now = timezone.now()
        due = Parcel.objects.filter(due__lte=now).select_related("subscription").order_by("due")
        while parcel := due.exclude(service__in=self._busy_services()).first():
            if Parcel.objects.filter(pk=parcel.pk, due=parcel.due).update(due=now + LEASE):
                threading.Thread(target=self._send, args=[parcel], daemon=True).start()
                self._sending[parcel.service] += 1
        soonest = Parcel.objects.filter(due__gt=now).order_by("due").first()
        return soonest.due - now if soonest else None

    def _busy_services(self) -> list[str]:
        return [service for service, count in self._sending.items() if count >= AT_ONCE]

    def _send(self, parcel: Parcel) -> None:
        from .delivery import deliver

        outcome = Outcome(Fate.DONE)
        try:
            outcome = deliver(parcel)
        except Exception:
            logger.exception("A push message failed")
        self._news.put((parcel, outcome))


def _settle(parcel: Parcel, outcome: Outcome) -> None:
    now, stored = timezone.now(), Parcel.objects.filter(pk=parcel.pk)
    if outcome.fate is Fate.GONE:
        Subscription.objects.filter(endpoint=parcel.subscription.endpoint).delete()
    pause = timedelta()
    if outcome.fate is Fate.LATER:
        backoff = min(FIRST_PAUSE * 2 ** min(parcel.tries, 10), LONGEST_PAUSE)
        pause = min(max(outcome.pause or backoff, timedelta(seconds=1)), KEPT_FOR)
    if outcome.fate is Fate.DONE or now + pause >= parcel.posted_at + KEPT_FOR:
        stored.filter(posted_at=parcel.posted_at).delete()  # not one that has replaced it
    stored.update(due=now + pause, tries=parcel.tries + 1 if pause else 0)


courier = Courier()
