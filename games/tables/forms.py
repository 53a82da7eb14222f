"""These forms start a match against computers, or set a table with other people."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from django import forms
from django.http import QueryDict

from games.bots import LEVELS
from games.engine.rules import PLAYER_COUNTS
from games.forms import NameField, OwnNameField, require_free_name
from games.models import Game, Player
from games.models.game import USUAL, Variant
from games.people.middleware import Request
from games.people.players import Face
from games.variants import LENGTHS, VariantForm, fields_for, last_chosen, variant_from
from games.words.house_rules import length_name
from games.words.names import COMPUTERS, clean_name, is_among
from games.words.notices import Notice

from .setup import PlannedSeat, TablePlan
from .solo import FIRST_TARGET, latest_match

_OPPONENT_COUNTS = range(1, 4)  # computers, for one who plays alone
PERSON, NOBODY = "person", ""
_SEAT_NUMBERS = range(2, max(PLAYER_COUNTS) + 1)  # the seats after the host's, as people count them
_FIRST_OTHER, *_EXTRA_NUMBERS = _SEAT_NUMBERS
_SEAT_KINDS = [
    (NOBODY, "Ingen"),
    (PERSON, "En person"),
    *((name, f"Computer: {level.label}") for name, level in LEVELS.items()),
]
_GUEST = "guest"  # the value that the guest's face gives `here`
_SUGGESTED = ""  # the length that follows from who is ticked
_OVER_DAYS = "round"  # A match to 400 points is some 58 turns each.


class MatchForm(VariantForm):
    """This form starts a match against computers."""

    opponents = forms.TypedChoiceField(
        choices=[(count, count) for count in _OPPONENT_COUNTS], coerce=int
    )
    level = forms.ChoiceField(choices=[(name, level.label) for name, level in LEVELS.items()])
    giving_up = forms.IntegerField(required=False)  # the id of the match that the new one ends
    after = forms.IntegerField(required=False)  # the id of the match whose result was on show
    offered = forms.CharField(required=False)  # the length that the page began with

    def line_ups(self) -> list[Sequence[str]]:
        return [COMPUTERS[:count] for count in _OPPONENT_COUNTS]

    def opponent_names(self) -> Sequence[str]:
        return COMPUTERS[: self.initial["opponents"]]

    def level_label(self) -> str:
        return LEVELS[self.initial["level"]].label


def new_match_form(player: Player, giving_up: Game | None = None) -> MatchForm:
    """Preset the form to the player's last choices, or to a short match for a newcomer."""
    offered = last_chosen(player)
    if offered == USUAL and player.teaches and not latest_match(player):
        offered = offered._replace(target=FIRST_TARGET)
    initial = {
        "opponents": player.opponents,
        "level": player.level,
        "giving_up": giving_up.pk if giving_up else None,
        "offered": fields_for(offered)["length"],
    }
    return MatchForm(offered=offered, initial=initial)


class Companion(NamedTuple):
    """A companion is someone whose face can be ticked."""

    face: Face
    is_kin: bool  # so a seat can be kept for them
    housemate: Player | None  # the person, if they are on this device


class TableForm(VariantForm):
    """This form asks who to play with. They share this device, or else all have their own."""

    here_or_apart = Notice.HERE_OR_APART.value

    name = OwnNameField()
    here = forms.BooleanField(required=False)
    no_tips = forms.BooleanField(required=False)
    open_hands = forms.BooleanField(required=False)
    length = forms.ChoiceField(
        label="Længde",
        choices=[(_SUGGESTED, "Vores forslag"), *((k, length_name(v)) for k, v in LENGTHS.items())],
        required=False,
        error_messages={"invalid_choice": Notice.BAD_VARIANT},
    )

    def __init__(
        self,
        data: QueryDict | None,
        request: Request,
        faces: Mapping[int, Face],
        kin: Sequence[Player],
    ) -> None:
        """Offer each of the `faces` but the player's own. All are `kin`, or on this device."""
        super().__init__(data, last_chosen(request.player), auto_id="table-%s")
        self._player, self._sent = request.player, data or QueryDict()
        self._usual_length, self.initial["length"] = self.initial["length"], _SUGGESTED
        self._housemates = {each.pk: each for each in request.people if each != request.player}
        kin_ids = {each.pk for each in kin if each != request.player}
        self._companions = [
            Companion(face, key in kin_ids, self._housemates.get(key))
            for key, face in faces.items()
            if key in kin_ids or key in self._housemates
        ]
        self.fields["with"] = forms.MultipleChoiceField(
            choices=[(each.face.id, "") for each in self._companions],
            required=False,
            error_messages={"invalid_choice": Notice.COMPANION_GONE},
        )
        for number in _SEAT_NUMBERS:
            place = f"ekstra plads {number - _FIRST_OTHER}"
            label = "Gæstens navn" if number == _FIRST_OTHER else f"Navn på {place}"
            self.fields[f"name{number}"] = name = NameField(label, required=False)
            name.widget.attrs["placeholder"] = " "  # By this, tables.css tells an empty field.
            self.fields[f"seat{number}"] = forms.ChoiceField(
                label=place.capitalize(), choices=_SEAT_KINDS, required=False
            )

    def companions(self) -> list[tuple[Companion, bool]]:
        """List each companion, and whether they are ticked."""
        ticked = self._sent.getlist("with")
        return [(each, str(each.face.id) in ticked) for each in self._companions]

    def _ticked(self) -> list[Companion]:
        return [each for each, is_ticked in self.companions() if is_ticked]

    def has_guest(self) -> bool:
        here = self._sent.getlist("here")
        return _GUEST in here or bool(here and not self._sent.get("with"))

    def has_link(self) -> bool:
        return self._sent.get(f"seat{_FIRST_OTHER}") == PERSON

    def _is_here(self) -> bool:
        """Go by the faces too, since Enter presses the first button even when it is hidden."""
        return "here" in self._sent or any(not each.is_kin for each in self._ticked())

    def _offered_length(self) -> str:
        return self._usual_length if self._is_here() else _OVER_DAYS

    def suggested_lengths(self) -> dict[str, str]:
        lengths = {"apart": _OVER_DAYS, "here": self._usual_length}
        return {way: length_name(LENGTHS[key]) for way, key in lengths.items()}

    @property
    def variant(self) -> Variant:
        fields = self.cleaned_data if self.is_bound else self.initial
        return variant_from({**fields, "length": fields.get("length") or self._offered_length()})

    def extra_seats(self) -> list[tuple[forms.BoundField, forms.BoundField]]:
        """List the two fields of each seat that is folded away: who sits there, and their name."""
        return [(self[f"seat{number}"], self[f"name{number}"]) for number in _EXTRA_NUMBERS]

    def is_unfolded(self) -> bool:
        """Tell whether anything is chosen among the fields that are folded away at first."""
        folded = [field.name for pair in self.extra_seats() for field in pair]
        return any(map(self._sent.get, [*folded, "no_tips", "open_hands"]))

    def clean(self) -> None:
        cleaned, here, ticked = self.cleaned_data, self._is_here(), self._ticked()
        kept_for = [] if here else [each.face.id for each in ticked]
        if kept_for and self._player and not self._player.name:
            require_free_name(self, "name", self._player)
        if here and (self.has_link() or not all(each.housemate for each in ticked)):
            self.add_error("with", Notice.HERE_OR_APART)
            return
        seats = self._seats(here, ticked)
        if all(seat.level for seat in seats[1:]):
            self.add_error("with", "Vælg mindst én person at spille med.")
        elif len(seats) not in PLAYER_COUNTS:
            self.add_error("with", f"Der er højst plads til {max(PLAYER_COUNTS)} ved et bord.")
        self.plan = TablePlan(
            seats,
            allows_tips=not cleaned["no_tips"],
            open_hands=here and cleaned["open_hands"],
            variant=self.variant,
            kept_for=kept_for,
            remembered=self.to_remember(self._offered_length()),
        )

    def _seats(self, here: bool, ticked: Sequence[Companion]) -> list[PlannedSeat]:
        cleaned = self.cleaned_data
        seats = [PlannedSeat(cleaned.get("name", ""))]

        def add_person(field: str, name: str, person: Player | None) -> None:
            if field not in self.errors:
                with self.catching_refusals(field):
                    clean_name(name, [seat.name for seat in seats])
            seats.append(PlannedSeat(name, person=person))

        for each in ticked:
            if here and (person := each.housemate):
                add_person("with", person.name or Face.of(person).name, person)
            else:
                seats.append(PlannedSeat())
        needs_another = self.has_guest() or not self._sent.get("with")
        for number in _SEAT_NUMBERS:
            field = f"name{number}"
            kind, name = cleaned.get(f"seat{number}", NOBODY), cleaned.get(field, "")
            is_named = here and (name or field in self.errors)
            if kind == NOBODY and (is_named or (number == _FIRST_OTHER and needs_another)):
                kind = PERSON
            if kind == PERSON and here:
                known = (each for each in self._housemates.values() if is_among(name, [each.name]))
                add_person(field, name, next(known, None))
                continue
            self.errors.pop(field, None)  # The page hides the name of a seat that needs none.
            if kind != NOBODY:
                seats.append(PlannedSeat(level="" if kind == PERSON else kind))
        return seats
