"""These forms start a match against computers, or set a table with other people."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple

from django import forms
from django.http import QueryDict

from games.bots import LEVELS
from games.engine.rules import PLAYER_COUNTS
from games.models import Game, Player
from games.models.game import USUAL, Variant
from games.people.players import Face
from games.variants import OPPONENT_COUNTS, Chooser, VariantForm, chooser, last_chosen
from games.words.names import COMPUTERS, BadName, clean_name, is_among
from games.words.notices import Notice
from games.words.terms import listed

from .setup import PlannedSeat, TablePlan
from .solo import FIRST_TARGET, is_newcomer

PERSON, NOBODY = "person", ""
PLACES = range(2, max(PLAYER_COUNTS) + 1)  # the seats after the host's, as people count them
TOO_MANY = f"Der er højst plads til {max(PLAYER_COUNTS)} ved et bord."


@dataclass(frozen=True)
class Setup:
    """Preset to the player's last choice."""

    opponents: int
    level: str
    chooser: Chooser
    giving_up: int | None  # the id of the match that a new one would end

    @property
    def oppositions(self) -> list[tuple[int, str]]:
        return [(count, listed(COMPUTERS[:count])) for count in OPPONENT_COUNTS]

    @property
    def levels(self) -> list[tuple[str, str]]:
        return [(name, level.label) for name, level in LEVELS.items()]


def setup_for(player: Player, giving_up: Game | None = None) -> Setup:
    usual = last_chosen(player)
    is_first = usual == USUAL and player.teaches and is_newcomer(player)
    variants = chooser(usual._replace(target=FIRST_TARGET) if is_first else usual)
    return Setup(player.opponents, player.level, variants, giving_up.pk if giving_up else None)


class SetupForm(VariantForm):
    opponents = forms.TypedChoiceField(
        choices=[(count, count) for count in OPPONENT_COUNTS], coerce=int
    )
    level = forms.ChoiceField(choices=[(name, level.label) for name, level in LEVELS.items()])
    giving_up = forms.IntegerField(required=False)
    after = forms.IntegerField(required=False)


class TableForm(VariantForm):
    """A table with others. `here` puts everyone on this device, so that each needs a name now."""

    name = forms.Field(required=False)  # for its errors; `own_name` has the text
    here = forms.BooleanField(required=False)
    no_tips = forms.BooleanField(required=False)
    open_hands = forms.BooleanField(required=False)

    def __init__(self, data: QueryDict, own_name: str, housemates: Sequence[Player]) -> None:
        """`housemates` are the others on this device. They can be ticked, or named."""
        super().__init__(data)
        self.own_name, self.housemates = own_name, housemates
        self.fields["with"] = forms.TypedMultipleChoiceField(
            choices=[(each.pk, each.pk) for each in housemates],
            coerce=int,
            required=False,
            error_messages={"invalid_choice": Notice.PERSON_GONE},
        )
        for place in PLACES:
            self.fields[f"name{place}"] = forms.Field(required=False)
            self.fields[f"seat{place}"] = forms.ChoiceField(
                choices=[(each, each) for each in (PERSON, *LEVELS)], required=False
            )

    def clean(self) -> dict[str, Any]:
        cleaned = self.cleaned_data
        here, names = cleaned["here"], list[str]()

        def named(field: str, typed: str, person: Player | None = None) -> PlannedSeat:
            try:
                names.append(clean_name(typed, names))
            except BadName as fault:
                self.add_error(field, str(fault))
                return PlannedSeat()
            return PlannedSeat(names[-1], person=person)

        def tablemate(field: str) -> PlannedSeat:
            typed = cleaned[field] or ""
            known = (each for each in self.housemates if is_among(typed.strip(), [each.name]))
            return named(field, typed, next(known, None))

        ticked = [each for each in self.housemates if here and each.pk in cleaned.get("with", ())]
        places = [named("name", self.own_name)]
        places += [named("with", each.name or Face.of(each).name, each) for each in ticked]
        for place in PLACES:
            kind, is_named = cleaned.get(f"seat{place}", NOBODY), here and cleaned[f"name{place}"]
            if kind == NOBODY and (is_named or (place == PLACES[0] and not ticked)):
                kind = PERSON
            if kind == PERSON:
                places.append(tablemate(f"name{place}") if here else PlannedSeat())
            elif kind != NOBODY:
                places.append(PlannedSeat(level=kind))
        if all(place.level for place in places[1:]):
            self.add_error(None, "Vælg mindst én person at spille med.")
        if len(places) not in PLAYER_COUNTS:
            self.add_error(None, TOO_MANY)
        open_hands = here and cleaned["open_hands"]
        self.plan = TablePlan(places, not cleaned["no_tips"], open_hands, self.variant)
        return cleaned


class NameField(NamedTuple):
    """A name's field, as typed."""

    field: str
    value: str
    error: str


class Chair(NamedTuple):
    number: int
    kind: str
    options: list[tuple[str, str]]
    entry: NameField


@dataclass(frozen=True)
class Draft:
    """One of the page's two forms, with all that was typed in it."""

    own: NameField
    chairs: list[Chair]
    no_tips: bool
    open_hands: bool
    chooser: Chooser
    complaint: str

    @property
    def is_unfolded(self) -> bool:
        second, *more = self.chairs
        changed = second.kind != PERSON or any(each.kind or each.entry.value for each in more)
        return changed or self.no_tips or self.open_hands


def draft_of(
    typed: Mapping[str, object], errors: Mapping[str, str], variant: Variant, complaint: str = ""
) -> Draft:
    def entry(field: str) -> NameField:
        return NameField(field, str(typed.get(field, "")), errors.get(field, ""))

    kinds = [(PERSON, "En person"), *((k, f"Computer: {v.label}") for k, v in LEVELS.items())]
    chairs = [
        Chair(
            place,
            str(typed.get(f"seat{place}", PERSON if place == PLACES[0] else NOBODY)),
            [(NOBODY, "Ingen")] * (place != PLACES[0]) + kinds,
            entry(f"name{place}"),
        )
        for place in PLACES
    ]
    ticks = "no_tips" in typed, "open_hands" in typed
    return Draft(entry("name"), chairs, *ticks, chooser(variant), complaint)
