"""Numbers and tiles as the game writes them."""

import re

from django import template
from django.utils.html import escape
from django.utils.safestring import SafeString

from games.words import terms

register = template.Library()
register.filter("number", terms.number)
register.filter("signed", terms.signed)


@register.filter
def whole_names(text: str) -> SafeString:
    """Keep a tile's name, and the likes of "2-tal", from breaking at a hyphen."""
    return SafeString(
        re.sub(r"\d-(?:\d-\d|\w+)", r'<span class="whole">\g<0></span>', escape(text))
    )
