"""This module lists what the app keeps about a person, to export, merge and erase it."""

from collections.abc import Callable, Iterable, Mapping
from typing import Any, NamedTuple

from django.db.models import Model

from games.models import Player
from games.models.game import exported_variant
from games.models.people import SWITCHES
from games.pad import store as pads
from games.pad.models import Pad, PadSeat
from games.people import devices, families, places
from games.push import subscriptions
from games.push.models import Parcel, Subscription
from games.study import puzzles, retries
from games.study.models import Correction, PuzzleResult, ShownSolution
from games.tables import seats, setup, store
from games.tables.solo import current_match

from . import models

_GUESTS_MATCH = "Fortsæt kampen fører til den kamp, du spillede her. Den anden står i Statistik."
_OWNERS_MATCH = "Fortsæt kampen fører til din anden kamp. Den, du spillede her, står i Statistik."
_CHOICES = ("portrait", "opponents", "level", "target", "house_rules", "taught", *SWITCHES)


class PersonalData(NamedTuple):
    """This describes one kind of data about a person, and how to handle it."""

    models: tuple[type[Model], ...]  # all that lead to a player, also by way of another
    export: Callable[[Player], Mapping[str, Any]]  # keys for the top of the file
    # This merges the first player into the second, with both locked, and returns notices for them.
    # The first is deleted afterwards.
    merge: Callable[[Player, Player], Iterable[str] | None]
    # With the player, their games and their families locked, this removes what others can see.
    erase: Callable[[Player], None] | None = None
    # This adds keys to the export's games, by the id of the player's seat. None is the default.
    export_by_seat: Callable[[Player], Mapping[int | None, Mapping[str, Any]]] | None = None


def _export_person(player: Player) -> dict[str, Any]:
    fields = ("opponents", "level", "last_played", "name", "portrait", "was_warned", "taught")
    settings = {field: getattr(player, field) for field in (*fields, *SWITCHES)}
    return {
        "settings": settings | exported_variant(player.target, player.house_rules),
        "devices": devices.exported(player),
        "push_subscriptions": subscriptions.exported(player),
    }


def _merge_person(guest: Player, owner: Player) -> None:
    """Merge the settings. Devices need no merging: the guest's only device has the owner too."""
    subscriptions.merge(guest, owner)
    if not (owner.name or owner.seats.exists()):  # A new account has made no choices of its own.
        store.update(owner, **{field: getattr(guest, field) for field in _CHOICES})


def _export_study(player: Player) -> dict[str, Any]:
    return {
        "puzzles": puzzles.exported(player),
        "solutions_shown": list(player.shown_solutions.order_by("pk").values("address", "day")),
        "corrected_mistakes": retries.exported(player),
    }


def _mark_practice(player: Player) -> dict[int | None, dict[str, Any]]:
    seats = player.seats.filter(game__in=models.Game.objects.of(player).practice())
    return {None: {}, **{pk: {"kind": "practice"} for pk in seats.values_list("pk", flat=True)}}


def _export_departures(player: Player) -> dict[str, Any]:
    return {
        "matches_left": list(player.departures.order_by("pk").values("left_at", "was_replaced"))
    }


def _merge_seats(guest: Player, owner: Player) -> list[str]:
    guest_match, owner_match = current_match(guest), current_match(owner)
    if owner.name:
        seats.rename_seats(guest, owner.name)
    else:
        store.update(owner, name=guest.name)
    if tables := models.Game.objects.of(guest).together().under_way().count():
        setup.require_room(owner, tables)
    store.move_seats(guest, owner)
    guest.departures.update(player=owner)
    if not (guest_match and owner_match):
        return []
    return [_GUESTS_MATCH if current_match(owner) == guest_match else _OWNERS_MATCH]


def _erase_pad_names(player: Player) -> None:
    player.pad_seats.update(name="")  # This includes other people's pads.


PERSON = PersonalData(
    (models.Device, models.Residence, models.Transfer, Subscription, Parcel),
    export=_export_person,
    merge=_merge_person,
    erase=lambda player: devices.remove_from_other_devices(player, None),
)
FAMILIES = PersonalData(
    (
        *(models.Family, models.Membership, models.FormerHolder, models.Claim),
        *(models.Reservation, models.SharedResult, models.WeekResult),
    ),
    export=families.exported,
    merge=places.merge,
    erase=families.erase,
)
PADS = PersonalData(
    (Pad, PadSeat),
    export=lambda player: {"pads": pads.exported(player)},
    merge=pads.merge,
    erase=_erase_pad_names,
)
STUDY = PersonalData(
    (PuzzleResult, ShownSolution, Correction),
    export=_export_study,
    merge=puzzles.merge,
    export_by_seat=_mark_practice,
)
SEATS = PersonalData(
    (models.Seat, models.SeatRound, models.Departure),
    export=_export_departures,  # The seats themselves are exported as `games`.
    merge=_merge_seats,
    erase=seats.erase,
)
