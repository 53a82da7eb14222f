"""A pad is started here, and `write` is the one way to change it."""

from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from functools import cached_property
from typing import Any, NamedTuple

from django.db import transaction
from django.utils import timezone

from games.display.portraits import PORTRAITS
from games.models import DamagedGame, Player
from games.models.game import Variant, exported_variant, new_token
from games.people import players
from games.people.middleware import Request
from games.words.names import clean_name, is_among, name_key
from games.words.notices import Notice, Refused

from .entries import SEATS, Entry, Journal, parse_action
from .models import Pad, PadSeat
from .totals import Totals
from .words import say

MOST_PADS = 500  # of one person
MOST_TAPS = 5000  # on one pad; a match to 400 takes a few hundred


class PadPlayer(NamedTuple):
    """A pad's player is a name to keep score for, which may be that of a known person."""

    name: str
    portrait: str
    player_id: int | None = None


class LoadedPad:
    """This is a stored pad, with its seats fetched and its journal added up."""

    def __init__(self, pad: Pad) -> None:
        self.pad, self.seats = pad, pad.read_seats()
        self.first_players = sum(not seat.came_late for seat in self.seats)
        try:
            self.journal = Journal(pad.journal)
        except (ValueError, LookupError) as error:
            raise DamagedGame(f"{pad} has an unreadable journal") from error

    @cached_property
    def totals(self) -> Totals:
        return Totals(self.journal.entries, self.first_players, *self.pad.variant)

    @cached_property
    def all_seats(self) -> list[PadSeat]:
        """List the seats, and after them those that latecomers would get, which are not stored."""
        spare = _spare_portraits(seat.portrait for seat in self.seats)
        free = (
            PadSeat(pad=self.pad, number=number, portrait=next(spare), came_late=True)
            for number in SEATS[len(self.seats) :]
        )
        return [*self.seats, *free]

    def apply(self, tap: str, action: str) -> None:
        self.journal.apply(tap, action)
        with suppress(AttributeError):  # The totals may not have been asked for yet.
            del self.totals

    @property
    def names(self) -> list[str]:
        return [seat.shown_name for seat in self.all_seats]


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
    spare = _spare_portraits(each.portrait for each in found if each)
    return [each or PadPlayer(name, next(spare)) for name, each in zip(names, found, strict=True)]


def _spare_portraits(in_use: Iterable[str]) -> Iterator[str]:
    taken = set(in_use)
    return (portrait for portrait in PORTRAITS if portrait not in taken)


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
def write(pad: Pad, tap: str, action: str, person: PadPlayer) -> tuple[LoadedPad, str]:
    """Add a tap to the journal, unless it is there already. Return the pad, and any refusal.

    No tap can be stale, since each names its seat. So two at once simply wait for each other.
    `person` is whom a `name` or a `join` is about.
    """
    if action.startswith(("name", "join")):  # An erasure of either person changes the seats too.
        living = players.lock_many([pad.owner_id, person.player_id or pad.owner_id])
        if person.player_id and person.player_id not in living:
            person = PadPlayer("", "")
    loaded = LoadedPad(Pad.objects.select_for_update().get(pk=pad.pk))
    if tap in loaded.journal.rows:
        return loaded, ""
    try:
        entry = _checked(loaded, action)
        refusal = _seat_person(loaded, entry, person) if entry else ""
    except Refused as error:
        return loaded, str(error)
    loaded.apply(tap, action)
    pad, totals = loaded.pad, loaded.totals
    pad.journal, pad.is_over, pad.written_at = str(loaded.journal), totals.is_over, timezone.now()
    pad.totals = list(map(totals.standing.get, range(len(loaded.seats))))
    pad.save(update_fields=["journal", "totals", "is_over", "written_at"])
    return loaded, refusal


def _checked(loaded: LoadedPad, action: str) -> Entry | None:
    """Return the action's entry, if it has one, or refuse what this pad cannot take."""
    if len(loaded.journal.rows) >= MOST_TAPS:
        raise Refused(say("full"))
    try:
        how, key, entry = parse_action(action)
    except ValueError:
        raise Refused(Notice.MALFORMED) from None
    if how in ("fix", "before") and not ((line := loaded.journal.entry(key)) and line.is_line):
        raise Refused("Den linje er slettet, så rettelsen blev ikke skrevet.")
    if entry and (entry.seat or 0) >= len(loaded.seats) + (entry.kind == "join"):
        raise Refused("Den spiller er ikke på pointblokken, så linjen blev ikke skrevet.")
    return entry


def _seat_person(loaded: LoadedPad, entry: Entry, person: PadPlayer) -> str:
    """Name the seat that is renamed or new.

    A latecomer gets a seat even if their name is refused, since their lines may be on the way.
    """
    if entry.seat is None or entry.kind not in ("name", "join"):
        return ""
    if entry.kind == "join" and entry.seat in loaded.totals.order:
        # They had gone home and are back, or two devices have each added a latecomer.
        name = loaded.names[entry.seat]
        is_same = not person.name or is_among(person.name, [name])
        return "" if is_same else f"{name} kom med på en anden enhed. Se, om stillingen passer."
    seat, refusal = loaded.all_seats[entry.seat], ""
    others = [loaded.seats[each] for each in loaded.totals.order if each != entry.seat]
    try:
        seat.name = clean_name(person.name, [each.shown_name for each in others])
    except Refused as error:
        if entry.kind == "name":
            raise
        seat.name, person, refusal = "", PadPlayer("", ""), str(error)
    seat.player_id = person.player_id
    if person.player_id:
        seat.portrait = person.portrait
    seat.save()
    loaded.seats = loaded.all_seats[: max(len(loaded.seats), entry.seat + 1)]
    return refusal


def set_link(pad: Pad, *, is_open: bool) -> None:
    """Make the link by which others watch, unless there is one, or withdraw it."""
    pads = Pad.objects.filter(pk=pad.pk, token__isnull=is_open)
    pads.update(token=new_token() if is_open else None)


@transaction.atomic
def delete(pad: Pad) -> None:
    """Lock the pad before its seats, as `write` does, or the two could wait for each other."""
    Pad.objects.select_for_update().get(pk=pad.pk).delete()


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
            "came_late": [seat.number for seat in pad.seats.all() if seat.came_late],
            "watch_token": pad.token,
            "journal": pad.journal.splitlines(),
        }
        for pad in player.pads.order_by("pk").prefetch_related("seats")
    ]
