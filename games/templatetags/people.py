"""Loaded in every template."""

from django import template
from django.template.defaulttags import CsrfTokenNode
from django.utils.html import format_html
from django.utils.safestring import SafeString

from games.display import portraits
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


@register.simple_tag
def portrait_symbols(only: str = "") -> SafeString:
    return SafeString(portraits.symbols(only))
