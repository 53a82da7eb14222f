from django import forms

from .bots import LEVELS
from .engine.scoring import HAND_SIZE


class SetupForm(forms.Form):
    opponents = forms.TypedChoiceField(
        choices=[(players - 1, players - 1) for players in HAND_SIZE], coerce=int
    )
    level = forms.ChoiceField(choices=[(name, level.label) for name, level in LEVELS.items()])
    giving_up = forms.IntegerField(required=False)
