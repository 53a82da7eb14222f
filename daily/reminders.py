"""A reminder of the day's round is offered once, set to an hour, and sent as a push message."""

from collections.abc import Iterable
from datetime import date, datetime, time, timedelta
from typing import Any, Self

from django import forms
from django.db import transaction
from django.db.models import QuerySet
from django.urls import reverse
from django.utils import timezone

from games.forms import Form
from games.models import Player
from games.models.prepared import first, prepared
from games.people import families, players
from games.people.searches import Searches
from games.personal_data import PersonalData
from games.push.models import KEPT_FOR, Topic
from games.push.outbox import Message, notify, recall
from games.tables import store
from games.words.terms import listed_briefly

from . import attempts, clock
from .families.season import Season, day_ranking
from .models import Attempt, Reminder

HOURS = range(6, 22)  # Even the last hour's messages expire before midnight.
MOST_UNANSWERED = 7
SPREAD = timedelta(minutes=15)  # An hour's reminders are sent over this long.
_STRIDE = 67  # It shares no factor with the spread's seconds, so ids fill them evenly.
_AT_ONCE = 50
_TAG = "daily"


class ReminderForm(Form):
    hour = forms.TypedChoiceField(choices=[(each, f"kl. {each}") for each in HOURS], coerce=int)

    @classmethod
    def of(cls, player: Player | None) -> Self:
        return cls.at(Reminder.objects.filter(player=player).values_list("hour", flat=True).first())

    @classmethod
    def at(cls, chosen: int | None) -> Self:
        """Show the chosen hour, or else suggest the one that the player is here at."""
        now = timezone.localtime().hour
        return cls(initial={"hour": chosen or min(max(now, HOURS[0]), HOURS[-1])})


@prepared()
def _reminder_of(player_id: int) -> QuerySet[Reminder]:
    return Reminder.objects.filter(player=player_id)


def offer_to(player: Player) -> ReminderForm | None:
    """Return the form on the one day that the reminder is offered, until the player answers."""
    own = first(_reminder_of(player.pk))
    return ReminderForm.at(own.hour) if own and own.offered_on == clock.today() else None


@transaction.atomic
def set_hour(player: Player, hour: int) -> None:
    players.lock(player)
    reminder, _ = Reminder.objects.get_or_create(player=player)
    store.update(reminder, hour=hour, offered_on=None)
    _start_over(reminder)


def decline(player: Player) -> None:
    Reminder.objects.filter(player=player).update(offered_on=None)


def note_played(attempt: Attempt) -> None:
    """Take a finished round as an answer, and make the offer after a player's second day."""
    is_todays = attempt.day == clock.today()
    if reminder := first(_reminder_of(attempt.player_id)):
        _start_over(reminder)
        if is_todays:
            recall(attempt.player_id, _TAG)
    elif is_todays and not attempt.practice:
        earlier = Attempt.objects.filter(player=attempt.player_id, day__lt=attempt.day)
        if earlier.filter(keeps_streak=True, late=False).exists():
            offer = Reminder(player_id=attempt.player_id, offered_on=attempt.day)
            Reminder.objects.bulk_create([offer], ignore_conflicts=True)


def _start_over(reminder: Reminder) -> None:
    store.update(reminder, unanswered=0, due=_next_time(reminder))


def _next_time(reminder: Reminder) -> datetime | None:
    """Return the player's own moment in their hour: today's if it is to come, or tomorrow's."""
    hour, today = reminder.hour, clock.today()
    if hour is None:
        return None

    def moment_on(day: date) -> datetime:
        delay = timedelta(seconds=reminder.player_id * _STRIDE) % SPREAD
        return datetime.combine(day, time(hour), clock.DENMARK) + delay

    is_to_come = moment_on(today) > timezone.now() and reminder.sent_on != today
    return moment_on(today if is_to_come else today + clock.ONE_DAY)


def _due() -> QuerySet[Reminder]:
    return Reminder.objects.filter(due__lte=timezone.now()).order_by("due")


def first_due() -> Iterable[tuple[datetime | None, int]]:
    """Name the reminder that has waited longest. As a chore's piece, it stands for a batch."""
    return _due().values_list("due", "pk")[:1]


def send_due(longest_waiting: object, searches: Searches) -> None:
    for reminder in _due().select_related("player")[:_AT_ONCE]:
        _send(reminder)


def _send(reminder: Reminder) -> None:
    """Move the reminder on to its next time, and send it unless another server got there first."""
    assert reminder.due
    player, today = reminder.player, clock.today()
    as_read = Reminder.objects.filter(pk=reminder.pk, due=reminder.due)
    if not player.subscriptions.filter(reminders=True).exists():
        as_read.update(due=None)
        return
    attempt = attempts.first_attempt(player, today)
    is_stale = timezone.now() - reminder.due > KEPT_FOR[Topic.REMINDERS]  # The site was down.
    is_needless = (attempt and attempt.is_finished) or reminder.sent_on == today
    if is_stale or is_needless or not clock.exists(today):
        as_read.update(due=_next_time(reminder))
        return
    unanswered = reminder.unanswered + 1
    is_last = unanswered >= MOST_UNANSWERED
    due = None if is_last else _next_time(reminder)
    if as_read.update(due=due, sent_on=today, unanswered=unanswered):
        title = "Dagens runde venter på dig" if attempt else "Dagens runde er klar"
        end = "Nu minder vi dig ikke om den, før du spiller igen." if is_last else "Kan du slå Ida?"
        body = " ".join([*_family_news(player, today), end])
        notify(player.pk, Message(title, body, reverse("daily:today"), _TAG), Topic.REMINDERS)


def _family_news(player: Player, today: date) -> list[str]:
    news = []
    if today.weekday() == 0:
        for family in families.families_of(player)[:1]:
            glance = Season(family).glance(player)
            if glance.is_own_win:
                news.append("Tillykke, du vandt ugen!")
            elif glance.winners:
                news.append(f"{listed_briefly([each.name for each in glance.winners])} vandt ugen.")
    ranking = day_ranking(player, players.load_visible_places(player), today)
    if names := [each.face.name for each in ranking if each.face.id != player.pk]:
        news.append(f"{listed_briefly(names)} har spillet.")
    return news


def _export(player: Player) -> dict[str, Any]:
    fields = ("hour", "offered_on", "sent_on", "unanswered")
    return {"reminder": Reminder.objects.filter(player=player).values(*fields).first()}


def _merge(guest: Player, owner: Player) -> None:
    """Keep the owner's hour if they chose one, and the latest day that either was reminded."""
    both = list(Reminder.objects.filter(player__in=[guest, owner]))
    if kept := max(both, key=lambda each: (bool(each.hour), each.pk == owner.pk), default=None):
        kept.sent_on = max((each.sent_on for each in both if each.sent_on), default=None)
        kept.player = owner
        kept.save()


def _erase(player: Player) -> None:
    Reminder.objects.filter(player=player).delete()


PERSONAL_DATA = PersonalData((Reminder,), export=_export, merge=_merge, erase=_erase)
