"""All that is kept about a person is exported, merged with another's, or erased from here."""

import json
from collections.abc import Iterable, Iterator
from functools import partial
from typing import Any

from django.core.serializers.json import DjangoJSONEncoder
from django.db import transaction
from django.db.models import Count, QuerySet

import games.personal_data
from daily import attempts, reminders
from daily.families import greetings
from games.models import Device, Game, Player
from games.people import devices, families, players
from games.people.searches import Searches
from games.record_files import EXPORT_FORMAT
from games.tables import seats
from games.tables.export import export_seat, exportable
from games.tables.store import lock_games_of
from games.words.notices import Notice, Refused

from . import authentication
from .models import User, account_of

# A part whose rows refer to seats comes before the seats. A test fails if a model is missing.
PARTS = (
    attempts.PERSONAL_DATA,
    greetings.PERSONAL_DATA,
    reminders.PERSONAL_DATA,
    games.personal_data.PERSON,
    games.personal_data.FAMILIES,
    games.personal_data.PADS,
    games.personal_data.STUDY,
    games.personal_data.SEATS,
)
_ROUNDS_PER_SEARCH = 20  # replaying these takes about as long as one search
_dumps = partial(json.dumps, cls=DjangoJSONEncoder, ensure_ascii=False)


def can_merge(guest: Player, owner: Player, device: Device) -> bool:
    """Return whether the two can be merged: they never shared a game, and the guest is only here.

    Another device of the guest's would otherwise lose them, or gain the owner.
    """
    if guest == owner or not devices.is_only_device(guest, device):
        return False
    return not Game.objects.ever_of(guest).ever_of(owner).exists()


@transaction.atomic
def merge(guest: Player, owner: Player, device: Device) -> list[str]:
    """Give a guest's games to another person on the device, and return the notices to show."""
    both = players.lock_many([guest.pk, owner.pk])
    lock_games_of(both)
    if len(both) < 2 or not can_merge(guest := both[guest.pk], owner := both[owner.pk], device):
        raise Refused(Notice.NO_JOIN)
    families.lock_all_of([guest, owner])
    notices = [notice for each in PARTS for notice in each.merge(guest, owner) or ()]
    guest.delete()
    return notices


def erase(player: Player, searches: Searches, among: QuerySet[Player] | None = None) -> bool:
    """Erase a person. Return False if they are gone, got an account meanwhile or left `among`."""
    if not begin_erasure(player, Player.objects.all() if among is None else among):
        return False
    finish_erasure(player.pk, searches)
    return True


@transaction.atomic
def begin_erasure(player: Player, among: QuerySet[Player]) -> bool:
    """In one short step, sign the person out everywhere, and remove all that others see of them."""
    if not (
        players.lock_many([player.pk]) and among.filter(pk=player.pk, user=player.user_id).exists()
    ):
        return False
    lock_games_of([player.pk])
    families.lock_all_of([player])
    for each in PARTS:
        if each.erase:
            each.erase(player)
    Player.objects.filter(pk=player.pk).update(is_erased=True, name="", user=None)
    for user in User.objects.filter(pk__in=[player.user_id]):
        authentication.forget_failures(user)
        user.delete()
    return True


def unfinished_erasures() -> Iterable[int]:
    """List the people whose erasure was cut short, for a chore to finish."""
    return Player.objects.filter(is_erased=True).values_list("pk", flat=True)


def finish_erasure(player_id: int, searches: Searches) -> None:
    seats.delete_with_games(Player(pk=player_id), searches)


def export_size(player: Player) -> tuple[int, int]:
    """Return how many games an export holds, and how many searches its replaying is worth."""
    size = player.seats.aggregate(games=Count("game", distinct=True), rounds=Count("game__rounds"))
    return size["games"], 1 + (size["games"] + size["rounds"]) // _ROUNDS_PER_SEARCH


def as_json(player: Player) -> Iterator[str]:
    facts = {"format": EXPORT_FORMAT, "account": _account(player)}
    for each in PARTS:
        facts.update(each.export(player))
    yield _dumps(facts).removesuffix("}") + ', "games": ['
    added = [each.export_by_seat(player) for each in PARTS if each.export_by_seat]
    for index, batch in enumerate(exportable(player)):
        games = [export_seat(seat) for seat in batch]
        for seat, game in zip(batch, games, strict=True):
            for by_seat in added:
                game.update(by_seat.get(seat.pk, by_seat[None]))
        yield (", " if index else "") + ", ".join(map(_dumps, games))
    yield "]}"


def _account(player: Player) -> dict[str, Any] | None:
    if not (user := account_of(player)):
        return None
    return {"name": user.display_name, "created_at": user.created_at, "last_login": user.last_login}
