"""Messages are stored until a service takes them, so a busy service or a restart loses none."""

import json
import logging

from django.db import transaction
from django.db.models import Count
from django.utils import timezone

from games.models import Parcel, Subscription
from games.people.faces import Face

from .courier import courier
from .message import Message
from .services import service_of
from .subscriptions import ADDRESSEE

logger = logging.getLogger(__name__)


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
