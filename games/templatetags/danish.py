"""Numbers and tiles as the game writes them."""

from collections.abc import Sequence

from django import template
from django.utils.safestring import SafeString

from games.display.scoreboard import marked
from games.words import terms

register = template.Library()
register.filter("number", terms.number)
register.filter("signed", terms.signed)


@register.filter
def whole_names(text: str, people: Sequence[str] = ()) -> SafeString:
    return SafeString(marked(text, people))
