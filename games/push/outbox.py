"""Push messages are stored as parcels until a push service takes them, so a restart loses none.

Each delivery has its own thread, a few for each service, so a stalled service holds up no other.
"""

import json
import logging
import threading
from collections import Counter, deque
from datetime import timedelta
from enum import Enum, auto
from typing import NamedTuple

from django.db import transaction
from django.db.models import Count
from django.utils import timezone

from games.chores import BackgroundLoop
from games.people.players import Face

from .models import KEPT_FOR, Parcel, Subscription, Topic
from .subscriptions import ADDRESSEE, service_of

AT_ONCE = 4  # One process makes at most this many deliveries to one service at a time.
LEASE = timedelta(seconds=30)  # After this long, another process may take over a delivery.
FIRST_PAUSE, LONGEST_PAUSE = timedelta(seconds=15), timedelta(hours=1)

logger = logging.getLogger(__name__)


class Message(NamedTuple):
    """A message is plain text, which templates/push/service-worker.js shows."""

    title: str
    body: str
    url: str  # A tap on the message opens this path.
    tag: str  # A message replaces an earlier one with the same tag.


class Status(Enum):
    DONE = auto()  # The service took the message, or would refuse it again.
    RETRY = auto()
    UNSUBSCRIBED = auto()


class Outcome(NamedTuple):
    status: Status
    retry_after: timedelta | None = None  # The service asked for this pause.


class Sender:
    """A sender delivers the parcels that are due. Only its loop's thread uses the database."""

    def __init__(self) -> None:
        self.loop = BackgroundLoop("push messages", self._step, LEASE.total_seconds())
        self.in_flight: Counter[str] = Counter()  # Deliveries are counted by service.
        self._finished: deque[tuple[Parcel, Outcome]] = deque()

    def _step(self) -> float | None:
        """Store outcomes, start what is due, and return the seconds until the next parcel is."""
        while self._finished:
            parcel, outcome = self._finished.popleft()
            self.in_flight[parcel.service] -= 1
            _store_outcome(parcel, outcome)
        now = timezone.now()
        due = Parcel.objects.filter(due__lte=now).select_related("subscription").order_by("due")
        while claimed := due.exclude(service__in=self._busy_services()).first():
            if Parcel.objects.filter(pk=claimed.pk, due=claimed.due).update(due=now + LEASE):
                threading.Thread(target=self._deliver, args=[claimed], daemon=True).start()
                self.in_flight[claimed.service] += 1
        soonest = Parcel.objects.filter(due__gt=now).order_by("due").first()
        return (soonest.due - now).total_seconds() if soonest else None

    def _busy_services(self) -> list[str]:
        return [service for service, count in self.in_flight.items() if count >= AT_ONCE]

    def _deliver(self, parcel: Parcel) -> None:
        from .delivery import deliver  # This is slow to import, and most commands never send.

        outcome = Outcome(Status.DONE)
        try:
            outcome = deliver(parcel)
        except Exception:
            logger.exception("A push message failed")
        self._finished.append((parcel, outcome))
        self.loop.wake()


def _store_outcome(parcel: Parcel, outcome: Outcome) -> None:
    now, stored = timezone.now(), Parcel.objects.filter(pk=parcel.pk)
    if outcome.status is Status.UNSUBSCRIBED:
        Subscription.objects.filter(endpoint=parcel.subscription.endpoint).delete()
    pause = timedelta()
    if outcome.status is Status.RETRY:
        backoff = min(FIRST_PAUSE * 2 ** min(parcel.tries, 10), LONGEST_PAUSE)
        pause = min(
            max(outcome.retry_after or backoff, timedelta(seconds=1)), max(KEPT_FOR.values())
        )
    if outcome.status is Status.DONE or now + pause >= parcel.expires:
        stored.filter(posted_at=parcel.posted_at).delete()  # A newer message in the row stays.
    stored.update(due=now + pause, tries=parcel.tries + 1 if pause else 0)


sender = Sender()


def notify(player_id: int, message: Message, topic: Topic = Topic.TURNS) -> None:
    """Queue a message for the player's browsers that want it. This neither waits nor raises."""
    try:
        own = Subscription.objects.filter(player=player_id).select_related("player")
        wanted = own.filter(**{topic.value: True})
        parcels = [
            _parcel(each, message, topic, is_shared=each.people > 1)
            for each in wanted.annotate(people=Count("device__residences__player", distinct=True))
        ]
        if parcels:
            with transaction.atomic():
                Parcel.objects.bulk_create(
                    parcels,
                    update_conflicts=True,
                    unique_fields=["subscription", "tag"],
                    update_fields=["payload", "posted_at"],  # A pause in `due` still holds.
                )
            sender.loop.wake()
    except Exception:  # The subscription may just have been deleted, or no thread may start.
        logger.exception("A push message could not be queued")


def recall(player_id: int, tag: str) -> None:
    """Delete the player's unsent messages with this tag, since they are no longer true."""
    Parcel.objects.filter(subscription__player=player_id, tag=tag).delete()


def _parcel(to: Subscription, message: Message, topic: Topic, *, is_shared: bool) -> Parcel:
    shown, now = _addressed(message, to) if is_shared else message, timezone.now()
    return Parcel(
        subscription=to,
        service=service_of(to.endpoint) or "",
        topic=topic,
        tag=message.tag,
        payload=json.dumps({**shown._asdict(), "to": to.player_id}, ensure_ascii=False),
        posted_at=now,
        due=now,
    )


def _addressed(message: Message, subscription: Subscription) -> Message:
    """Adapt a message to a shared device: it names its player, and opens the page as them."""
    return message._replace(
        title=f"{Face.of(subscription.player).name}: {message.title}",
        url=f"{message.url}?{ADDRESSEE}={subscription.pk}",
        tag=f"{message.tag}-{subscription.player_id}",
    )
