"""Finding the next tap in a page's markup, by the controls' labels."""

import re
from random import Random
from typing import NamedTuple

_BUTTON = re.compile(r"<button ([^>]*)>([^<]*)")
_SENDS = re.compile(r'name="(\w+)" value="([^"]*)"')
_TABLE = re.compile(r'id="act" method="post" action="([^"]+)"')
_FITS = re.compile(r'aria-label="Brik [^"]*passer"')
_WITHOUT_A_TILE = ("draw", "draw_on", "pass", "next", "rematch")


class Tap(NamedTuple):
    kind: str  # choose, place, draw, pass, next, rematch, wait or start
    field: str = ""
    value: str = ""


def field_value(page: str, name: str) -> str:
    return page.partition(f'name="{name}" value="')[2].partition('"')[0]


def table_in(page: str) -> str:
    """Return the address of the game that a whole page shows, if any."""
    found = _TABLE.search(page)
    return found[1] if found else ""


def sent_by(tap: Tap, page: str) -> dict[str, str]:
    shown = {name: field_value(page, name) for name in ("version", "seen", "lesson")}
    return {name: value for name, value in shown.items() if value} | {tap.field: tap.value}


def ready_slots(page: str, tile: str) -> list[Tap]:
    """List a tile's slots, if the page holds all that a tap on the tile would answer."""
    template = page.partition(f'<template data-tile="{tile}" data-prompt=')[2]
    return [Tap("place", *each) for each in _SENDS.findall(template.partition("</template>")[0])]


def next_tap(page: str, chance: Random | None = None) -> Tap:
    """Take the last tile that fits and its first slot, or any of them by `chance`."""
    if "Se efter igen" in page:
        return Tap("wait")
    slots, tiles, chosen, otherwise = [], [], "", Tap("start")
    for attributes, text in _BUTTON.findall(page):
        if " disabled" in attributes or not (sends := _SENDS.search(attributes)):
            continue
        name, value = sends.groups()
        if text.startswith("Læg her"):
            return Tap("place", name, value)
        if 'aria-label="Plads' in attributes:
            slots.append(Tap("place" if name == "action" else "choose", name, value))
        elif _FITS.search(attributes):
            tiles.append(Tap("choose", name, value))
            chosen = value if 'aria-pressed="true"' in attributes else chosen
        elif value in _WITHOUT_A_TILE and otherwise.kind == "start":
            otherwise = Tap(value.removesuffix("_on"), name, value)
    # A page may hold other tiles' slots too, hidden.
    taps = [each for each in slots if sorted(each.value[:3]) == sorted(chosen[:3])]
    taps = taps or tiles[::-1] or [otherwise]
    return chance.choice(taps) if chance else taps[0]
