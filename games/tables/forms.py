"""These forms start a match against computers, or set a table with other people."""

from collections.abc import Sequence
from typing import Any

from django import forms
from django.http import QueryDict

from games.bots import LEVELS
from games.engine.rules import PLAYER_COUNTS
from games.forms import NameField, OwnNameField
from games.models import Game, Player
from games.models.game import USUAL
from games.people.players import Face
from games.variants import VariantForm, last_chosen
from games.words.names import COMPUTERS, clean_name, is_among
from games.words.notices import Notice
from games.words.terms import listed

from .setup import PlannedSeat, TablePlan
from .solo import FIRST_TARGET, is_newcomer

_OPPONENT_COUNTS = range(1, 4)  # computers, for one who plays alone
PERSON, NOBODY = "person", ""
_SEAT_NUMBERS = range(2, max(PLAYER_COUNTS) + 1)  # the seats after the host's, as people count them
COMPUTER_CHOICES = [(name, f"Computer: {level.label}") for name, level in LEVELS.items()]
TOO_MANY = f"Der er højst plads til {max(PLAYER_COUNTS)} ved et bord."


class MatchForm(VariantForm):
    """This form starts a match against computers."""

    opponents = forms.TypedChoiceField(
        choices=[(count, listed(COMPUTERS[:count])) for count in _OPPONENT_COUNTS], coerce=int
    )
    level = forms.ChoiceField(choices=[(name, level.label) for name, level in LEVELS.items()])
    giving_up = forms.IntegerField(required=False)  # the id of the match that the new one ends
    after = forms.IntegerField(required=False)  # the id of the match whose result was on show

    def opponent_names(self) -> Sequence[str]:
        return COMPUTERS[: self.initial["opponents"]]

    def level_label(self) -> str:
        return LEVELS[self.initial["level"]].label


def new_match_form(player: Player, giving_up: Game | None = None) -> MatchForm:
    """Preset the form to the player's last choices, or to a short match for a newcomer."""
    offered = last_chosen(player)
    if offered == USUAL and player.teaches and is_newcomer(player):
        offered = offered._replace(target=FIRST_TARGET)
    giving_up_id = giving_up.pk if giving_up else None
    initial = {"opponents": player.opponents, "level": player.level, "giving_up": giving_up_id}
    return MatchForm(offered=offered, initial=initial)


class TableForm(VariantForm):
    """This form sets a table with others. With `here`, all share this device and need names."""

    name = OwnNameField()
    here = forms.BooleanField(required=False)
    no_tips = forms.BooleanField(required=False)
    open_hands = forms.BooleanField(required=False)

    def __init__(
        self, data: QueryDict | None, housemates: Sequence[Player], **options: Any
    ) -> None:
        """Offer `housemates`, the others on this device, to be ticked or named."""
        super().__init__(data, **options)
        self._housemates = housemates
        self.fields["with"] = forms.TypedMultipleChoiceField(
            choices=[(each.pk, each.pk) for each in housemates],
            coerce=int,
            required=False,
            error_messages={"invalid_choice": Notice.PERSON_GONE},
        )
        kinds = [(PERSON, "En person"), *COMPUTER_CHOICES]
        for number in _SEAT_NUMBERS:
            self.fields[f"name{number}"] = NameField(f"Navn på spiller {number}", required=False)
            self.fields[f"seat{number}"] = forms.ChoiceField(
                label=f"Spiller {number}",
                choices=kinds if number == _SEAT_NUMBERS[0] else [(NOBODY, "Ingen"), *kinds],
                required=False,
            )

    def seat_fields(self) -> list[tuple[forms.BoundField, forms.BoundField]]:
        """List the two fields of each seat after the host's: who sits there, and their name."""
        return [(self[f"seat{number}"], self[f"name{number}"]) for number in _SEAT_NUMBERS]

    def is_unfolded(self) -> bool:
        """Tell whether anything is chosen among the fields that are folded away at first."""
        folded = [f"{kind}{number}" for number in _SEAT_NUMBERS[1:] for kind in ("seat", "name")]
        has_computer = self.data.get(f"seat{_SEAT_NUMBERS[0]}", PERSON) != PERSON
        return has_computer or any(map(self.data.get, [*folded, "no_tips", "open_hands"]))

    def clean(self) -> None:
        cleaned = self.cleaned_data
        here, seats = cleaned["here"], [PlannedSeat(cleaned.get("name", ""))]

        def add_person(field: str, name: str, person: Player | None) -> None:
            if field not in self.errors:
                with self.catching_refusals(field):
                    clean_name(name, [seat.name for seat in seats])
            seats.append(PlannedSeat(name, person=person))

        ticked = [each for each in self._housemates if here and each.pk in cleaned.get("with", ())]
        for person in ticked:
            add_person("with", person.name or Face.of(person).name, person)
        for number in _SEAT_NUMBERS:
            field = f"name{number}"
            kind, name = cleaned.get(f"seat{number}", NOBODY), cleaned.get(field, "")
            is_named = here and (name or field in self.errors)
            if kind == NOBODY and (is_named or (number == _SEAT_NUMBERS[0] and not ticked)):
                kind = PERSON
            if kind == PERSON and here:
                known = (each for each in self._housemates if is_among(name, [each.name]))
                add_person(field, name, next(known, None))
                continue
            self.errors.pop(field, None)  # The page hides the name of a seat that needs none.
            if kind != NOBODY:
                seats.append(PlannedSeat(level="" if kind == PERSON else kind))
        if all(seat.level for seat in seats[1:]):
            self.add_error(None, "Vælg mindst én person at spille med.")
        if len(seats) not in PLAYER_COUNTS:
            self.add_error(None, TOO_MANY)
        open_hands = here and cleaned["open_hands"]
        self.plan = TablePlan(seats, not cleaned["no_tips"], open_hands, self.variant)
