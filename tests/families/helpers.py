"""Families for tests, and their members' daily results."""

from datetime import date

from django.utils import timezone

from daily.families import standings
from daily.models import Attempt
from games.models import Family, Game, Seat
from tests.saved import Visitor


def link_to(family):
    family.refresh_from_db()
    return f"/familien/{family.token}/"


def joining(family, name):
    member = Visitor()
    member.player = member.post(link_to(family), {"name": name}).wsgi_request.player
    return member


def family_of(founders_name, *names):
    founder = Visitor()
    form = {"action": "found", "family": "Hansen", "name": founders_name}
    founder.player = founder.post("/familien/", form).wsgi_request.player
    family = Family.objects.get(members__player=founder.player)
    return family, founder, *(joining(family, name) for name in names)


def act(member, family, action, /, **form):
    return member.post(f"/familien/?familie={family.pk}", {"action": action, **form})


def remove(founder, family, member):
    return act(founder, family, "remove", member=member.player.pk, sure="")


def result(member, day, margin, aided=False, **marks):
    """Stored as it stands, with no round behind it."""
    game = Game.objects.create(mode="set", target=None, status="finished", ended_at=timezone.now())
    seat = Seat.objects.create(
        game=game, index=0, player=member.player, score=margin, margin=margin, aided=aided
    )
    day = date.fromisoformat(day)
    marks.setdefault("keeps_streak", not marks.get("late"))
    attempt = Attempt.objects.create(seat=seat, player=member.player, day=day, **marks)
    if not attempt.practice:
        standings.share(attempt, member.player.memberships.all())
