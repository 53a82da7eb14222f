"""Numbers and tiles as the game writes them."""

from django import template

from games.display import words

register = template.Library()
register.filter("number", words.number)
register.filter("signed", words.signed)
register.filter("tile_name", words.tile_name)
