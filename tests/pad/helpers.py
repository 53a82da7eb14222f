"""These helpers start a score pad and write on it as a browser does."""

from itertools import count
from random import Random

from games.engine import DRAW, PASS, Deal, End, Round
from games.engine.scoring import ends_match
from games.engine.tiles import SPELLING, members, total
from games.pad.entries import TILE_MARKS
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


def tap(visitor, pad, do, **fields):
    """Send a row as the script does. The response has the tap's id as `key`."""
    sent = {"tap": str(next(_taps)), "do": do, **fields}
    response = visitor.post(pad.get_absolute_url(), sent, headers=HTMX)
    response.key = sent["tap"]
    pad.refresh_from_db()
    return response


def write(visitor, pad, *rows):
    for row in rows:
        assert tap(visitor, pad, row).json()["refusal"] == ""


def row_of(event):
    """Return the row that someone at the table would write for a move."""
    if event.move in (DRAW, PASS):
        return f"{event.move} {event.seat}"
    mark = [TILE_MARKS[event.bonus.hexagons]] if event.bonus.is_shape else []
    return " ".join([f"tile {event.seat} {SPELLING[event.move.tile]}", *mark])


def end_row(ended):
    """Return the row for a round's end. Even seats give their tiles, and odd ones a sum."""
    hands = ended.position.hands
    held = [
        f"={total(hand)}" if seat % 2 or not hand else ",".join(SPELLING[t] for t in members(hand))
        for seat, hand in enumerate(hands)
    ]
    return " ".join(["blocked" if ended.end is End.BLOCKED else f"out {hands.index(0)}", *held])


def played_rows(seed, players, rules, target, most_rounds=3):
    """Yield each row of a random match, with the engine's totals and whether it has ended."""
    rng, totals = Random(seed), [0] * players
    for _ in range(most_rounds):
        current = Round(Deal.shuffled(players, rng, rules), carried=totals, rules=rules)
        while not current.end:
            totals = current.totals  # After the last move, these would include the round's end.
            event = current.play(rng.choice(current.legal_moves()))
            totals[event.seat] += event.points
            yield row_of(event), totals, False
        totals = current.totals
        yield end_row(current), totals, ends_match(totals, target)
        if ends_match(totals, target):
            return
