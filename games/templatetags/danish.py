"""Numbers as a Dane writes them."""

from django import template

from games.display import words

register = template.Library()
register.filter("number", words.number)
register.filter("signed", words.signed)
