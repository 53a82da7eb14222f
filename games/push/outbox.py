"""Messages on their way. Each service has a lane, so that a stalled one holds up no other."""

import logging
import os
import threading
from collections.abc import Iterable
from functools import partial

from django.db.models import Count

from games.models import Subscription
from games.people.faces import Face

from .lane import Lane
from .message import Message
from .services import service_of
from .subscriptions import ADDRESSEE

logger = logging.getLogger(__name__)

THREADS_A_SERVICE = 4

# By process too: a fork has none of its parent's threads.
_lanes: dict[tuple[int, str], Lane] = {}
_opening = threading.Lock()


def notify(player_ids: Iterable[int], message: Message) -> None:
    """Send to each browser that these players have subscribed. Never waits, and never raises."""
    try:
        if recipients := list(player_ids):
            _lane("addressing", 1).offer(partial(_address, recipients, message))
    except Exception:  # such as a system that is out of threads
        logger.exception("A push message could not be queued")


def wait_until_sent() -> None:
    """Return when this process has tried to send all that it was given."""
    _lane("addressing", 1).jobs.join()
    for (process, _), lane in list(_lanes.items()):
        if process == os.getpid():
            lane.jobs.join()
    _lane("addressing", 1).jobs.join()


def _lane(name: str, threads: int) -> Lane:
    key = os.getpid(), name
    with _opening:
        if key not in _lanes:
            _lanes[key] = Lane(name, threads)
        return _lanes[key]


def _address(player_ids: list[int], message: Message) -> None:
    wanted = Subscription.objects.filter(player__in=player_ids).select_related("player")
    for subscription in wanted.annotate(people=Count("device__residences")):
        if service := service_of(subscription.endpoint):
            own = _by_name(message, subscription) if subscription.people > 1 else message
            _lane(service, THREADS_A_SERVICE).offer(partial(_send, subscription, own, service))


def _by_name(message: Message, subscription: Subscription) -> Message:
    """On a shared device it says whom it is for, opens as them, and replaces only their own."""
    return message._replace(
        title=f"{Face.of(subscription.player).name}: {message.title}",
        url=f"{message.url}?{ADDRESSEE}={subscription.pk}",
        tag=f"{message.tag}-{subscription.player_id}",
    )


def _send(subscription: Subscription, message: Message, service: str) -> None:
    from .delivery import deliver

    if not deliver(subscription, message, service):
        # Only that lane uses the database, so that push takes one connection a process.
        _lane("addressing", 1).offer(partial(_forget, subscription))


def _forget(subscription: Subscription) -> None:
    Subscription.objects.filter(endpoint=subscription.endpoint).delete()
