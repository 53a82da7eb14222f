"""Every template has these tags and filters without loading them."""

from collections.abc import Sequence

from django import template
from django.utils.html import format_html
from django.utils.safestring import SafeString

from games.display import icons, portraits
from games.display.scoreboard import protect_names
from games.people.players import Face
from games.words import terms

register = template.Library()


@register.filter
def portrait(portrait: str) -> SafeString:
    return SafeString(portraits.picture(portrait))


@register.filter
def icon(name: str) -> SafeString:
    return SafeString(icons.picture(name))


@register.filter
def with_name(face: Face) -> SafeString:
    name = format_html('<bdi translate="no">{}</bdi>', face.name)
    return format_html('<span class="member">{}{}</span>', portrait(face.portrait), name)


@register.filter
def whole_names(text: str, people: Sequence[str] = ()) -> SafeString:
    """Mark up the people's names in a sentence, so that each is kept whole."""
    return SafeString(protect_names(text, people))


@register.simple_tag
def portrait_symbols(only: str = "") -> SafeString:
    return SafeString(portraits.symbols(only))


register.filter("listed", terms.listed)
register.filter("number", terms.number)
register.filter("signed", terms.signed)
register.filter("zip", lambda first, second: zip(first, second, strict=True))
