"""A pad is turned into plain values here: for its page, for those who watch, and for lists.

static/pad/screen.js paints the same values into the page, from `page_data`.
"""

import json
from collections.abc import Sequence
from datetime import datetime
from itertools import pairwise
from typing import Any, NamedTuple

from django.urls import reverse
from django.utils.safestring import SafeString

from games.display import svg
from games.display.portraits import picture
from games.models import Player
from games.models.game import USUAL, Variant
from games.variants import in_force
from games.words.house_rules import rules_name
from games.words.names import LONGEST
from games.words.terms import number, signed

from .entries import PASS_MARKS, TILE_MARKS
from .models import Pad
from .steps import ROOM_FOR_A_MATCH, Step, step_for
from .store import MOST_TAPS, LoadedPad
from .totals import Line, Totals, price_list, ranked, winner_of
from .words import PHRASES, breakdown, confirmation, description, outcome, ranking, say

# These values are on every pad's page, also the blank one.
BLANK_SCREEN = {
    "phrases": json.dumps(PHRASES, ensure_ascii=False),
    "lengths": ("200", "300", "400", "500", "round"),
    "screen": {"names": []},  # A filter fails on an argument that is missing.
    "longest_name": LONGEST,
    "blank_tile": SafeString(svg.unfinished_tile(())),
    # Each mark's button has a text to show, and a name for screen readers.
    "marks": [
        ("bridge", "Bro", "Bro"),
        ("hexagon", "Sekskant", "Sekskant"),
        ("hexagons2", "2", "2 sekskanter"),
        ("hexagons3", "3", "3 sekskanter"),
        ("stocked", "Brikker i puljen", "Brikker i puljen"),
        ("empty", "Puljen var tom", "Puljen var tom"),
    ],
}


class ListedPad(NamedTuple):
    """A list of pads shows this much of each."""

    id: int
    owner_id: int
    url: str
    state: str
    standing: str  # such as "Mormor 212, Emma 187", the highest first
    portraits: list[str]  # of the first three in that order
    written_at: datetime
    is_over: bool


def listed_pads(*owners: Player | None) -> list[ListedPad]:
    """List these people's pads, the one that was last written on first."""
    pads = Pad.objects.filter(owner__in=[each for each in owners if each]).defer("journal")
    pads = pads.order_by("-written_at", "-pk").prefetch_related("seats")
    # The seats come in a second query, and by then a pad may have been deleted.
    return [listed_pad(pad) for pad in pads if pad.seats.all()]


def listed_pad(pad: Pad) -> ListedPad:
    seats = pad.read_seats()
    names = [seat.shown_name for seat in seats]
    standing = {seat: total for seat, total in enumerate(pad.totals) if total is not None}
    winner = winner_of(standing)
    result = say("drawn") if winner is None else f"{names[winner]} vandt"
    portraits = [seats[seat].portrait for seat, _ in ranked(standing)[:3]]
    texts = result if pad.is_over else "I gang", ranking(standing, names)
    url = pad.get_absolute_url()
    return ListedPad(pad.pk, pad.owner_id, url, *texts, portraits, pad.written_at, pad.is_over)


def page_data(loaded: LoadedPad) -> dict[str, Any]:
    """Return all that the page needs to keep score by itself. The browser keeps a copy of it."""
    pad, (target, rules) = loaded.pad, loaded.pad.variant
    return {
        "address": pad.get_absolute_url(),
        "started": pad.started,
        "journal": pad.journal,
        "players": loaded.first_players,
        "names": loaded.names,
        "portraits": [picture(seat.portrait) for seat in loaded.all_seats],
        "target": target,
        "prices": price_list(rules)._asdict(),
        "rules": {"name": rules_name(rules), "address": _rules_address(loaded)},
        "rows": {"most": MOST_TAPS, "match": ROOM_FOR_A_MATCH},
    }


def _rules_address(loaded: LoadedPad) -> str:
    """Leave the length out, since it may change while the browser has only this page of rules."""
    house_rules = in_force(Variant(USUAL.target, loaded.pad.variant.rules))
    return reverse("pages:rules") + (house_rules.query if house_rules else "")


def pad_screen(loaded: LoadedPad, draft: str, round_number: int | None) -> dict[str, Any]:
    """Return the values for templates/pad/pad.html."""
    totals, names, step = loaded.totals, loaded.names, step_for(loaded, draft)
    lines = [line for each in totals.rounds for line in each.lines]
    change = loaded.journal.last_change
    in_hand = step.key or (change.key if change else "")
    line = next((each for each in lines if each.key == in_hand), lines[-1] if lines else None)
    # A correction of the newest line needs no confirmation, since it shows in that line.
    is_plain = change and change.how == "fix" and lines and lines[-1].key == change.key
    if change and step.is_resting and not is_plain:
        step.hint = confirmation(change, names)
    if step.is_resting or step.key:
        # Above the keys there is always a row of marks, so that no key moves.
        blank = dict.fromkeys(TILE_MARKS, "") if step.tiles else {}
        step.actions |= (_mark_actions(line, totals) if line else {}) or blank
    if step.panel == "who":
        step.actions |= {f"choice{seat}": action for seat, action in step.choices.items()}
    named = loaded.all_seats[step.seat] if step.panel == "name" and step.seat is not None else None
    prices, shown = totals.current.prices, _round_on_show(totals, round_number)
    return {
        **match_screen(loaded),
        "step": step,
        "scorers": _scorers(loaded, step.choices),
        "choices": [_face(loaded, seat) for seat in step.choices if step.panel == "who"],
        "seated": [_face(loaded, seat) for seat in totals.order],
        "name": named.name if named else "",
        "card": _card(loaded, line, step),
        "typed": say("typed", step.figure or " ".join("".join(step.tiles)) or say("nothing")),
        "tiles": list(map(_tile, step.tiles)),
        "draw_cost": number(prices.draw),
        "pass_cost": number(prices.passes[totals.current.pool]),
        "length": str(totals.target or "round"),
        "rules_address": _rules_address(loaded),
        "round_on_show": say("round", shown),
        "lines": [_shown_line(loaded, each) for each in reversed(totals.rounds[shown - 1].lines)],
        "rounds": [
            (index, [number(each.scores[seat]) for seat in totals.standing])
            for index, each in enumerate(totals.rounds, 1)
        ],
        "columns": [_face(loaded, seat) for seat in totals.standing],
    }


def _round_on_show(totals: Totals, wanted: int | None) -> int:
    count = len(totals.rounds)
    return min(wanted, count) if wanted else max(count - (not totals.current.lines), 1)


def _face(loaded: LoadedPad, seat: int) -> dict[str, Any]:
    portrait = SafeString(picture(loaded.all_seats[seat].portrait))
    return {"seat": seat, "name": loaded.all_seats[seat].shown_name, "portrait": portrait}


def _scorers(loaded: LoadedPad, choices: dict[int, str]) -> list[dict[str, Any]]:
    """List those who are at the table or have had a part in the match, in their order."""
    totals, standing = loaded.totals, loaded.totals.standing
    playing = totals.present if totals.current.has_ended else totals.current.playing
    return [
        {
            **_face(loaded, seat),
            "total": standing.get(seat, 0),
            "action": choices.get(seat, ""),
            "note": say("gone" if seat in totals.gone else "" if seat in playing else "waiting"),
        }
        for seat in totals.order
        if seat in standing or seat not in totals.gone
    ]


def _tile(digits: str) -> SafeString:
    return SafeString(svg.unfinished_tile(tuple(map(int, digits))))


def _shown_line(loaded: LoadedPad, line: Line) -> dict[str, Any]:
    seat, names = line.entry.seat, loaded.names
    return {
        "key": line.key,
        "portrait": "" if seat is None else _face(loaded, seat)["portrait"],
        "description": description(line.entry, names),
        "breakdown": breakdown(line, names),
        "points": signed(line.points),
    }


def _mark_of(line: Line) -> str:
    return line.why or ("stocked" if line.entry.kind == "pass" else "")


def _mark_actions(line: Line, totals: Totals) -> dict[str, str]:
    """Return the buttons that mark a tile's bonus, or say if the pool was empty at a pass."""
    (kind, seat, details), prices = line.entry, totals.current.prices
    start = " ".join([f"fix {line.key} {kind} {seat}", *details[: kind == "tile"]])
    if kind == "pass" and len(set(prices.passes.values())) > 1:
        return {mark: f"{start} {mark}" for mark in PASS_MARKS}
    if kind != "tile" or line.why in ("first", "opening"):
        return {}
    return {mark: start if mark == line.why else f"{start} {mark}" for mark in TILE_MARKS}


def _card(loaded: LoadedPad, line: Line | None, step: Step) -> dict[str, Any]:
    """Return the line that stands above the keys: the newest, or the one that was just changed."""
    if not line:
        greeting = say("welcome_back" if loaded.totals.earlier else "welcome", _tally(loaded))
        texts = {"description": greeting, "breakdown": _terms(loaded.totals)}
        return {**texts, "tile": _tile(""), "is_shown": step.is_resting}
    digits = line.entry.details[0] if line.entry.kind == "tile" else ""
    is_wanted = step.is_resting and (step.panel != "over" or bool(step.hint))
    return {
        **_shown_line(loaded, line),
        "is_shown": is_wanted or bool(step.key),
        "tile": _tile(digits),
        "has_tile": bool(digits),
        "mark": _mark_of(line),
    }


def _terms(totals: Totals) -> str:
    return say(
        "to_target" if totals.target else "one_round", rules_name(totals.rules), totals.target
    )


def _tally(loaded: LoadedPad) -> str:
    """Count the wins, once there has been more than one match."""
    totals, won = loaded.totals, loaded.totals.wins
    wins = {seat: won[seat] for seat in totals.order if won[seat]}
    return say("wins", ranking(wins, loaded.names)) if totals.earlier and wins else ""


def match_screen(loaded: LoadedPad) -> dict[str, Any]:
    """Return how the match stands, for its end and for those who watch."""
    totals, names, standing = loaded.totals, loaded.names, loaded.totals.standing
    goal = max(1, *standing.values())
    winner = winner_of(standing) if totals.is_over else None
    is_one_round = totals.target is None and len(totals.played) < 2
    result = outcome(standing, names, is_one_round=is_one_round) if totals.is_over else ""
    tally = _tally(loaded)
    return {
        "names": names,
        "terms": _terms(totals),
        "outcome": result,
        "winner": None if winner is None else _face(loaded, winner),
        "ranking": [
            {**_face(loaded, seat), "total": total, "goal": goal}
            for seat, total in ranked(standing)
        ],
        "tally": tally,
        "earlier": [say("match", n, ranking(s, names)) for n, s in enumerate(totals.earlier, 1)],
        "chart": _chart(totals) if totals.is_over else None,
        "shared": [say("shared", result), ranking(standing, names), *filter(None, [tally])],
    }


def watched_screen(loaded: LoadedPad) -> dict[str, Any]:
    totals = loaded.totals
    turn, played = totals.current.turn, totals.played
    return {
        **match_screen(loaded),
        "heading": say("round", len(totals.rounds)),
        "turn": None if totals.is_over else turn,
        "scorers": _scorers(loaded, {}),
        "line": _shown_line(loaded, played[-1].lines[-1]) if played else None,
    }


def _chart(totals: Totals) -> dict[str, Any]:
    """Return each seat's total after every line, as curves in the points' own units."""
    running, ends = dict.fromkeys(totals.standing, 0), []
    moments = [running]
    for each in totals.played:
        for line in each.lines:
            running = {s: total + line.points * (s in line.seats) for s, total in running.items()}
            moments.append(running)
        ends.append(len(moments) - 1)
    values = [total for moment in moments for total in moment.values()]
    top, bottom = -max(1, *values), -min(values)
    return {
        "box": f"0 {top} {max(len(moments) - 1, 1)} {bottom - top}",
        "grid": "".join(f"M{x} {top}V{bottom}" for x in ends[:-1]),
        "curves": [
            (seat, " ".join(f"{x},{-moment[seat]}" for x, moment in enumerate(moments)))
            for seat in totals.standing
        ],
        "caption": _lead_changes(list(map(winner_of, moments))),
    }


def _lead_changes(leaders: Sequence[int | None]) -> str:
    count = sum(a != b for a, b in pairwise(seat for seat in leaders if seat is not None))
    return say({0: "led_throughout", 1: "lead_changed_once"}.get(count, "lead_changed"), count)
