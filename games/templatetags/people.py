"""Loaded in every template."""

from django import template
from django.template.defaulttags import CsrfTokenNode
from django.utils.html import format_html
from django.utils.safestring import SafeString

from games.display import portraits
from games.people.faces import Face
from games.people.visitors import DRAWN_FOR

register = template.Library()


@register.simple_tag(takes_context=True)
def csrf_token(context: template.RequestContext) -> SafeString:
    """Django's tag, which every form has, and beside it the person whom the form is drawn for."""
    player = getattr(context.request, "player", None)
    field = '{}<input type="hidden" name="{}" value="{}">'
    return format_html(
        field, CsrfTokenNode().render(context), DRAWN_FOR, player.pk if player else ""
    )


@register.filter
def likeness(portrait: str) -> SafeString:
    return SafeString(portraits.picture(portrait))


@register.filter
def with_name(face: Face, address: str = "") -> SafeString:
    """A portrait and a name. Given a day's `address`, the name leads to a comparison there."""
    name = format_html('<bdi translate="no">{}</bdi>', face.name)
    if address:
        name = format_html('<a href="{}?mod={}#duel">{}</a>', address, face.id, name)
    return format_html('<span class="member">{}{}</span>', likeness(face.portrait), name)


@register.simple_tag
def portrait_symbols(only: str = "") -> SafeString:
    return SafeString(portraits.symbols(only))
