"""All that is kept about a person: the register of it, and joining or erasing the whole."""

from django.db import transaction
from django.db.models import QuerySet

import daily.belongings
import games.belongings
from games.models import Device, Game, Player
from games.people import devices
from games.people.searches import Searches
from games.tables.store import lock_games_of
from games.words.notices import Notice, Refused

from . import lockouts
from .models import User

# What rests on a seat comes before the seats. A test fails if a model is left out.
REGISTER = (
    daily.belongings.DAYS,
    games.belongings.PERSON,
    games.belongings.FAMILIES,
    games.belongings.PADS,
    games.belongings.STUDY,
    games.belongings.SEATS,
)


def can_join(guest: Player, owner: Player, device: Device) -> bool:
    """Not a guest who is elsewhere too: that device would lose them, or gain the other."""
    if guest == owner or not devices.is_only_way(guest, device):
        return False
    return not Game.objects.ever_of(guest).ever_of(owner).exists()


@transaction.atomic
def join(guest: Player, owner: Player, device: Device) -> list[str]:
    """Give a guest's games to another person on the device. Returns what they should be told."""
    # Not the key: a rematch that holds a game's lock needs it, and we are about to wait for that.
    locked = Player.objects.select_for_update(no_key=True).order_by("pk")
    both = {each.pk: each for each in locked.filter(pk__in=[guest.pk, owner.pk])}
    lock_games_of(both)
    if len(both) < 2 or not can_join(guest := both[guest.pk], owner := both[owner.pk], device):
        raise Refused(Notice.NO_JOIN)
    news = [told for each in REGISTER for told in each.merge(guest, owner) or ()]
    guest.delete()
    return news


def erase(player: Player, searches: Searches, among: QuerySet[Player] | None = None) -> bool:
    """False if they are gone already, have got an account meanwhile, or are no longer `among`."""
    asked = (Player.objects.all() if among is None else among).filter(
        pk=player.pk, user=player.user_id
    )
    if not asked.exists():
        return False
    for each in REGISTER:
        if each.clear_the_way:
            each.clear_the_way(player, searches)
    with transaction.atomic():
        # Locked, since a game that starts meanwhile must wait or go with the rest.
        if not asked.select_for_update(no_key=True).first():
            return False
        for each in REGISTER:
            if each.erase:
                each.erase(player, searches)
        homes = list(player.residences.values_list("device", flat=True))
        asked.delete()
        devices.drop_if_empty(Device.objects.filter(pk__in=homes))
        for user in User.objects.filter(pk=player.user_id or 0):
            lockouts.forget_failures(user)
            user.delete()
    return True
