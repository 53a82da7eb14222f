"""A member greets a relative's result with one of the table's phrases. Only those two see it."""

from collections import defaultdict
from datetime import date, datetime
from typing import Any, NamedTuple

from django.db import transaction
from django.db.models import Exists, OuterRef, Q, QuerySet
from django.utils import timezone

from daily import clock
from daily.models import Greeting
from daily.streaks import Streak
from games.models import Player, SharedResult
from games.models.prepared import prepared
from games.people import players
from games.people.players import DAILY_COMPUTER_NAMES, Face
from games.personal_data import PersonalData
from games.words import tablemates
from games.words.notices import Notice, Refused
from games.words.terms import listed_briefly

# The table's other phrases make no sense about a result.
PHRASES = {key: tablemates.PHRASES[key] for key in ("nice", "congrats", "ouch")}


class Received(NamedTuple):
    """These relatives said the same about one day's result."""

    day: date
    text: str
    senders: list[Face]

    @property
    def names(self) -> list[str]:
        return [each.name for each in self.senders]

    @property
    def who(self) -> str:
        return listed_briefly(self.names)


@transaction.atomic
def greet(sender: Player, recipient_id: int, day: date, phrase: str) -> None:
    """Store the greeting in place of the sender's earlier one for that result, or refuse."""
    if phrase not in PHRASES:
        raise Refused(Notice.MALFORMED)
    both = players.lock_many([sender.pk, recipient_id])
    places = players.visible_places(sender).filter(player=recipient_id)
    if len(both) < 2 or not SharedResult.objects.filter(place__in=places, day=day).exists():
        raise Refused(Notice.NO_SUCH_MEMBER)
    news = {"phrase": phrase, "sent_at": timezone.now()}
    Greeting.objects.update_or_create(news, sender=sender, recipient_id=recipient_id, day=day)


def sent(sender: Player, recipient_id: int, day: date) -> str:
    found = Greeting.objects.filter(sender=sender, recipient=recipient_id, day=day).first()
    return found.phrase if found else ""


def received_for(player: Player, day: date) -> list[Received]:
    return _as_received(_about_day(player, day))


def recent(player: Player, streak: Streak) -> list[Received]:
    """List what was sent from the day of the player's last round before today, the latest first.

    A greeting thus stays through the day of their next round, however long they are away.
    """
    since = max(streak.played - {streak.today}, default=clock.first_day())
    return _as_received(_sent_since(player, clock.ends(since - clock.ONE_DAY)))


def _to(player: Player) -> QuerySet[Greeting]:
    """Select the greetings to the player from those who still share a family with them."""
    relatives = players.visible_places(player).values("player")
    found = Greeting.objects.filter(recipient=player, sender__in=relatives)
    return found.order_by("-day", "sent_at", "pk")


@prepared("sender")
def _about_day(player: Player, day: date) -> QuerySet[Greeting]:
    return _to(player).filter(day=day)


@prepared("sender")
def _sent_since(player: Player, since: datetime) -> QuerySet[Greeting]:
    return _to(player).filter(sent_at__gte=since)


def _as_received(rows: list[Greeting]) -> list[Received]:
    faces = players.faces_of((each.sender for each in rows), DAILY_COMPUTER_NAMES)
    senders: dict[tuple[date, str], list[Face]] = defaultdict(list)
    for each in rows:
        senders[each.day, PHRASES[each.phrase]].append(faces[each.sender_id])
    return [Received(*said, who) for said, who in senders.items()]


def _export(player: Player) -> dict[str, Any]:
    """Export both ways. Someone whom the player may no longer see has no name."""
    visible, listed = players.visible_ids(player), []
    for each in _involving(player).select_related("sender", "recipient").order_by("sent_at", "pk"):
        way, other = ("to", each.recipient) if each.sender == player else ("from", each.sender)
        facts = {"day": each.day, "phrase": PHRASES[each.phrase], "sent_at": each.sent_at}
        listed.append({way: other.name if other.pk in visible else None, **facts})
    return {"greetings": listed}


def _involving(player: Player) -> QuerySet[Greeting]:
    return Greeting.objects.filter(Q(sender=player) | Q(recipient=player))


def _merge(guest: Player, owner: Player) -> None:
    """Move the guest's greetings, but none that the owner has too, or that passed between them."""
    for own, other in (("sender", "recipient"), ("recipient", "sender")):
        twin = Greeting.objects.filter(day=OuterRef("day"), **{own: owner, other: OuterRef(other)})
        moved = Greeting.objects.filter(~Exists(twin), **{own: guest}).exclude(**{other: owner})
        moved.update(**{own: owner})


def _erase(player: Player) -> None:
    _involving(player).delete()


PERSONAL_DATA = PersonalData((Greeting,), export=_export, merge=_merge, erase=_erase)
