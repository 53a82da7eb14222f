"""Messages wait in the outbox until a service takes them, so a restart loses none.

One thread uses the database, and lives only while a parcel waits. Each sending has a thread of its
own, a few for each service, so that a stalled service holds up no other.
"""

import json
import logging
import queue
import threading
from collections import Counter
from contextlib import suppress
from datetime import timedelta
from enum import Enum, auto
from typing import NamedTuple

from django.db import connections, transaction
from django.db.models import Count
from django.utils import timezone

from games.people.players import Face

from .models import Parcel, Subscription
from .subscriptions import ADDRESSEE, service_of

KEPT_FOR = timedelta(days=1)  # in all: by us, and by the service while the device is off
AT_ONCE = 4  # sendings to one service, from one process
LEASE = timedelta(seconds=30)  # after which a parcel's sender is taken to have died
FIRST_PAUSE, LONGEST_PAUSE = timedelta(seconds=15), timedelta(hours=1)

logger = logging.getLogger(__name__)


class Message(NamedTuple):
    """All plain text. templates/push/service-worker.js shows it."""

    title: str
    body: str
    url: str  # the path that a tap on it opens
    tag: str  # a message replaces an earlier one with the same tag


class Fate(Enum):
    DONE = auto()  # taken, or refused in a way that another try would not change
    LATER = auto()
    GONE = auto()  # the subscription has ended


class Outcome(NamedTuple):
    fate: Fate
    pause: timedelta | None = None  # that the service asked for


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


def notify(player_id: int, message: Message) -> None:
    """To each browser that the player has subscribed. It waits for no service, and never raises."""
    try:
        wanted = Subscription.objects.filter(player=player_id).select_related("player")
        parcels = [
            _parcel(each, _by_name(message, each) if each.people > 1 else message, message.tag)
            for each in wanted.annotate(people=Count("device__residences__player", distinct=True))
        ]
        if parcels:
            with transaction.atomic():
                Parcel.objects.bulk_create(
                    parcels,
                    update_conflicts=True,
                    unique_fields=["subscription", "tag"],
                    update_fields=["payload", "posted_at"],  # a pause that was asked for stands
                )
            courier.wake()
    except Exception:  # such as a subscription that has just gone, or a system out of threads
        logger.exception("A push message could not be queued")


def recall(player_id: int, tag: str) -> None:
    """What has not been sent yet is no longer true."""
    Parcel.objects.filter(subscription__player=player_id, tag=tag).delete()


def _parcel(subscription: Subscription, message: Message, tag: str) -> Parcel:
    payload = json.dumps({**message._asdict(), "to": subscription.player_id}, ensure_ascii=False)
    service, now = service_of(subscription.endpoint) or "", timezone.now()
    return Parcel(
        subscription=subscription, service=service, tag=tag, payload=payload, posted_at=now, due=now
    )


def _by_name(message: Message, subscription: Subscription) -> Message:
    """On a shared device it says whom it is for, opens as them, and replaces only their own."""
    return message._replace(
        title=f"{Face.of(subscription.player).name}: {message.title}",
        url=f"{message.url}?{ADDRESSEE}={subscription.pk}",
        tag=f"{message.tag}-{subscription.player_id}",
    )
