"""Every template has these tags and filters without loading them."""

from collections.abc import Sequence

from django import template
from django.forms.utils import flatatt
from django.utils.html import format_html
from django.utils.safestring import SafeString

from games.addresses import address
from games.display import icons, portraits
from games.display.scoreboard import protect_names
from games.pad.steps import Step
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
    markup = '<span class="member">{}<bdi translate="no">{}</bdi></span>'
    return format_html(markup, portrait(face.portrait), face.name)


@register.filter
def whole_names(text: str, people: Sequence[str] = ()) -> SafeString:
    """Mark up the people's names in a sentence, so that each is kept whole."""
    return SafeString(protect_names(text, people))


@register.simple_tag
def portrait_symbols(only: str = "") -> SafeString:
    return SafeString(portraits.symbols(only))


@register.simple_tag(takes_context=True)
def pad_button(context: template.Context, *parts: object, form: str = "write") -> SafeString:
    """Give a score pad's button its action in the `step` that is on show, or hide it."""
    name, step = "".join(map(str, parts)), context.get("step") or Step("")
    action = step.actions.get(name)
    attributes = {"form": form, "name": "do", "id": name, "value": action or ""}
    states = {"hidden": action is None, "disabled": not action, "data-lit": step.suggests == name}
    return flatatt({**attributes, "data-button": True, **states})


# This replaces Django's own tag. It takes no keywords, and fails on a bad route even with `as`.
register.simple_tag(address, name="url")
register.filter("listed", terms.listed)
register.filter("number", terms.number)
register.filter("signed", terms.signed)
register.filter("unsigned", lambda value: terms.number(abs(value)))
register.filter("weekday", terms.weekday)
