"""These helpers start a score pad and write on it as a browser does."""

from itertools import count

from games.engine import DRAW, PASS, End
from games.engine.tiles import SPELLING, members, total
from games.pad.entries import HEXAGONS
from games.pad.models import Pad
from tests.forms import USUAL_MATCH
from tests.saved import HTMX

NAMES = ["Mormor", "Emma", "Søren", "Åse", "Frederik", "Bo"]
_taps = count(10**9)


def name_fields(names):
    return {f"name{number}": name for number, name in enumerate(names, 1)}


def start_pad(visitor, names=NAMES[:2], **variant):
    response = visitor.post("/pointblok/", {**USUAL_MATCH, **name_fields(names), **variant})
    return Pad.objects.get(pk=response.url.split("/")[2])


def tap(visitor, pad, do, seat="", **fields):
    """Send a tap as the script does. The response has the tap's id as `key`."""
    sent = {"tap": str(next(_taps)), "do": do, "seat": seat, **fields}
    response = visitor.post(pad.get_absolute_url(), sent, headers=HTMX)
    response.key = sent["tap"]
    pad.refresh_from_db()
    return response


def mark_of(event):
    """Return the mark that someone at the table would add to a tile, if any."""
    if event.bonus.hexagons:
        return HEXAGONS[event.bonus.hexagons - 1]
    return "bridge" if event.bonus.bridge else None


def action_of(event):
    if event.move in (DRAW, PASS):
        return str(event.move)
    return "tile:{}{}{}".format(*event.move.numbers)


def end_fields(ended):
    """Fill in the form for an ended round. Even seats give their tiles, and odd ones a sum."""
    hands = ended.position.hands
    fields = {"out": "blocked" if ended.end is End.BLOCKED else str(hands.index(0))}
    for seat, hand in enumerate(hands):
        if hand and seat % 2:
            fields[f"sum{seat}"] = str(total(hand))
        elif hand:
            fields[f"tiles{seat}"] = "".join(SPELLING[tile] for tile in members(hand))
    return fields
