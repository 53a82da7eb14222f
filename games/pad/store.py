"""A pad is started here, and `write` is the one way to change it."""

from collections.abc import Callable, Sequence
from typing import Any, NamedTuple

from django.db import transaction
from django.utils import timezone

from games.display.portraits import PORTRAITS
from games.models import DamagedGame, Player
from games.models.game import Variant, exported_variant
from games.people import players
from games.people.middleware import Request
from games.words.names import name_key
from games.words.notices import Notice, Refused

from .entries import Entry, Journal
from .models import Pad, PadSeat
from .totals import Totals

MOST_PADS = 500  # of one person
MOST_TAPS = 5000  # on one pad; a match to 400 takes about 250


class PadPlayer(NamedTuple):
    """A pad's player is a name to keep score for, which may be that of a known person."""

    name: str
    portrait: str
    player_id: int | None = None


class LoadedPad:
    """This is a stored pad, with its seats fetched and its journal replayed."""

    def __init__(self, pad: Pad) -> None:
        self.pad, self.seats = pad, pad.read_seats()
        try:
            self.journal = Journal(pad.journal)
        except (ValueError, LookupError, TypeError) as error:
            raise DamagedGame(f"{pad} has an unreadable journal") from error

    def totals(self) -> Totals:
        try:
            return Totals(self.journal.entries, len(self.seats), *self.pad.variant)
        except (ValueError, LookupError) as error:
            raise DamagedGame(f"{self.pad} has an entry for other seats") from error

    def entry(self, key: str) -> Entry:
        if entry := self.journal.entry(key):
            return entry
        raise Refused("Den linje er slettet. Intet er ændret.")


def known_people(request: Request) -> list[PadPlayer]:
    """List the people on this device and in the player's families, each name once."""
    relatives = [
        place.holder for place in players.visible_places(request.player).order_by("player")
    ]
    by_name: dict[str, PadPlayer] = {}
    for each in (*request.people, *relatives):
        by_name.setdefault(name_key(each.name), PadPlayer(each.name, each.portrait, each.pk))
    return [each for each in by_name.values() if each.name]


def with_portraits(names: Sequence[str], known: Sequence[PadPlayer]) -> list[PadPlayer]:
    """Give each name its known person's portrait, or else one that nobody on the pad has."""
    by_name = {name_key(each.name): each for each in known}
    found = [by_name.get(name_key(name)) for name in names]
    taken = {each.portrait for each in found if each}
    spare = (portrait for portrait in PORTRAITS if portrait not in taken)
    return [each or PadPlayer(name, next(spare)) for name, each in zip(names, found, strict=True)]


@transaction.atomic
def start(owner: Player, people: Sequence[PadPlayer], variant: Variant) -> Pad:
    """Create a pad. Refuse if the owner has too many, or if someone on it has just been erased."""
    known = {owner.pk, *(each.player_id for each in people if each.player_id)}
    if players.lock_many(known).keys() != known:
        raise Refused(Notice.PERSON_GONE)
    if owner.pads.count() >= MOST_PADS:
        raise Refused(f"Du kan have {MOST_PADS} pointblokke. Slet en af de gamle først.")
    pad = Pad.objects.create(owner=owner, totals=[0] * len(people), **variant.columns())
    PadSeat.objects.bulk_create(
        PadSeat(pad=pad, number=number, **each._asdict()) for number, each in enumerate(people)
    )
    return pad


@transaction.atomic
def write(pad_id: int, tap: str, change: Callable[[LoadedPad], None]) -> tuple[LoadedPad, Totals]:
    """Lock the pad and let `change` add the tap to its journal, unless it is there already.

    No tap can be stale, since each names its seat. So two at once simply wait for each other.
    """
    loaded = LoadedPad(Pad.objects.select_for_update().get(pk=pad_id))
    journal = loaded.journal
    if tap in journal.rows:
        return loaded, loaded.totals()
    if len(journal.rows) >= MOST_TAPS:
        raise Refused("Pointblokken er fuld, så det blev ikke skrevet. Start en ny.")
    change(loaded)
    totals = loaded.totals()
    Pad.objects.filter(pk=pad_id).update(
        journal=str(journal),
        totals=totals.by_seat,
        is_over=totals.is_over,
        written_at=timezone.now(),
    )
    return loaded, totals


def merge(guest: Player, owner: Player) -> None:
    moved = guest.pads.update(owner=owner)
    guest.pad_seats.update(player=owner)
    if moved and owner.pads.count() > MOST_PADS:
        raise Refused(Notice.TOO_MANY_PADS)


def exported(player: Player) -> list[dict[str, Any]]:
    return [
        {
            "names": [seat.name for seat in pad.seats.all()],
            **exported_variant(pad.target, pad.house_rules),
            **{key: getattr(pad, key) for key in ("started_at", "written_at", "totals", "is_over")},
            "journal": pad.journal.splitlines(),
        }
        for pad in player.pads.order_by("pk").prefetch_related("seats")
    ]
