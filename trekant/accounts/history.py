"""All that is kept about a person: the register of it, and joining or erasing the whole."""

from collections.abc import Iterable

from django.db import transaction
from django.db.models import QuerySet

import daily.belongings
import games.belongings
from games.models import Device, Game, Player
from games.people import devices, families, players
from games.people.searches import Searches
from games.tables import seats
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
    both = players.lock([guest.pk, owner.pk])
    lock_games_of(both)
    if len(both) < 2 or not can_join(guest := both[guest.pk], owner := both[owner.pk], device):
        raise Refused(Notice.NO_JOIN)
    families.lock_all_of([guest, owner])
    news = [told for each in REGISTER for told in each.merge(guest, owner) or ()]
    guest.delete()
    return news


def erase(player: Player, searches: Searches, among: QuerySet[Player] | None = None) -> bool:
    """False if they are gone already, have got an account meanwhile, or are no longer `among`."""
    if not begin_erasure(player, Player.objects.all() if among is None else among):
        return False
    finish_erasure(player.pk, searches)
    return True


@transaction.atomic
def begin_erasure(player: Player, among: QuerySet[Player]) -> bool:
    """In one short step, cut every way to the person and remove all that others see of them."""
    if not (players.lock([player.pk]) and among.filter(pk=player.pk, user=player.user_id).exists()):
        return False
    lock_games_of([player.pk])
    families.lock_all_of([player])
    for each in REGISTER:
        if each.erase:
            each.erase(player)
    Player.objects.filter(pk=player.pk).update(is_erased=True, name="", user=None)
    for user in User.objects.filter(pk__in=[player.user_id]):
        lockouts.forget_failures(user)
        user.delete()
    return True


def unfinished_erasures() -> Iterable[int]:
    """A chore finishes those whose request was killed."""
    return Player.objects.filter(is_erased=True).values_list("pk", flat=True)


def finish_erasure(player_id: int, searches: Searches) -> None:
    seats.delete_with_games(Player(pk=player_id), searches)
