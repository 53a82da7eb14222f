"""These views start a score pad, write on it, and look back through it."""

import re
import secrets
from collections.abc import Callable, Mapping
from functools import wraps
from typing import Any

from django.http import HttpResponse
from django.shortcuts import render
from django.urls import reverse
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe
from django_htmx.http import trigger_client_event

from games.forms import posted
from games.people import limits
from games.people.middleware import Request, ensure_player
from games.people.receipts import without_receipt
from games.shortcuts import go_to, require_GET_or_POST, waiting_notice, whole_number
from games.variants import fields_for, last_chosen
from games.words.notices import Notice, Refused

from . import store
from .entries import PASS_MARKS, TILE_MARKS, Entry, GivenTurn, Laid, Mark, Passed
from .forms import FORMS, AdjustmentForm, EndForm, EntryForm, MoveForm, NamesForm, form_values
from .models import Pad
from .screen import listed_pad, listed_pads, pad_info, pad_screen, shown_line
from .store import LoadedPad
from .totals import Totals

_DESCRIPTION = (
    "Spiller I med brikkerne fra æsken? Pointblokken regner for to til seks spillere, "
    "også broer, sekskanter og låst spil. Gratis og uden konto."
)
_UNKNOWN = "Vi kan ikke finde den pointblok. Åbn den dér, hvor den blev startet."
_TAP_ID = re.compile(r"[a-z0-9]{8,16}")
_UNFINISHED_TILE = re.compile(r"[0-5]{1,2}")


@require_GET_or_POST
@never_cache
def start(request: Request) -> HttpResponse:
    known = store.known_people(request)
    form = NamesForm(posted(request), last_chosen(request.player), has_suggestions=bool(known))
    if form.is_valid():
        limits.NEW_GAMES.charge(request)
        with form.catching_refusals():
            people = store.with_portraits(form.names, known)
            pad = store.start(ensure_player(request), people, form.variant)
            return go_to(request, pad.get_absolute_url())
    context = {
        "form": form,
        "known": known,
        "description": _DESCRIPTION,
        "pads": listed_pads(request.player),
    }
    return render(request, "pad/start.html", context)


def _with_own_pad(view: Callable[..., HttpResponse]) -> Callable[..., HttpResponse]:
    """Give the view the player's own pad. Another's is treated like one that does not exist."""

    @never_cache
    @wraps(view)
    def guarded(request: Request, pad_id: int, **arguments: Any) -> HttpResponse:
        try:
            pad = Pad.objects.defer("journal").get(pk=pad_id, owner=request.player)
            return view(request, pad, **arguments)
        except Pad.DoesNotExist:
            if request.htmx:
                return HttpResponse(status=404)  # so that the page keeps its unsaved taps
            return go_to(request, reverse("games:pads"), _UNKNOWN)

    return guarded


def _new_tap_id() -> str:
    return secrets.token_hex(5)


@without_receipt(when=lambda request: "tap" in request.POST)
@require_GET_or_POST
@_with_own_pad
def keep_score(request: Request, pad: Pad) -> HttpResponse:
    """Show the pad, or write one tap on it. Without scripts, each digit is a request."""
    if request.method != "POST":
        digits = request.GET.get("tal", "")
        digits = digits if _UNFINISHED_TILE.fullmatch(digits) else ""
        panel, notice = request.GET.get("vis", ""), waiting_notice(request)
        return _render_screen(request, LoadedPad(pad), panel=panel, digits=digits, notice=notice)

    sent, address = request.POST, pad.get_absolute_url()
    kind, _, digits = sent.get("do", "").partition(":")
    if kind == "tile" and (not digits or _UNFINISHED_TILE.fullmatch(digits)):
        return go_to(request, address, query={"tal": digits} if digits else None)
    tap = sent.get("tap") or _new_tap_id()
    if not _TAP_ID.fullmatch(tap):
        return HttpResponse(status=400)
    return trigger_client_event(_answer_tap(request, pad, tap, kind), "pad:answered", {"tap": tap})


def _answer_tap(request: Request, pad: Pad, tap: str, kind: str) -> HttpResponse:
    form = FORMS[kind](len(pad.totals), request.POST) if kind in ("end", "adjust") else None
    if form and not form.is_valid():
        return _render_screen(request, LoadedPad(pad), panel=kind, refused={kind: form})

    def change(loaded: LoadedPad) -> None:
        if form:
            loaded.journal.add(tap, form.entry)
        else:
            _write_tap(loaded, tap, request.POST)

    try:
        written = store.write(pad.pk, tap, change)
    except Refused as refusal:  # shown in place, since the script waits for this tap's answer
        return _render_screen(request, LoadedPad(pad), notice=str(refusal))
    if request.htmx:
        return _render_screen(request, *written)
    return go_to(request, pad.get_absolute_url())


def _write_tap(loaded: LoadedPad, tap: str, sent: Mapping[str, Any]) -> None:
    """Write what one of the pad's buttons stands for. A button names its action in `do`."""
    journal, players = loaded.journal, len(loaded.seats)
    match sent.get("do", "").split(":"):
        case ["undo"]:
            journal.undo(tap)
        case ["turn", seat] if seat in map(str, range(players)):
            journal.add(tap, GivenTurn(int(seat)))
        case ["mark", key, mark]:
            journal.fix(tap, key, _with_mark(loaded.entry(key), mark))
        case ["tile" | "draw" | "pass" as kind, *digits]:
            # After an undo that has had no answer yet, the page cannot say whose turn it is.
            seat = sent.get("seat") or str(loaded.totals().current.turn or 0)
            move = MoveForm(players, {"kind": kind, "seat": seat, "tile": "".join(digits)})
            if not move.is_valid():
                raise Refused(" ".join(str(errors[0]) for errors in move.errors.values()))
            journal.add(tap, move.entry)
        case _:
            raise Refused(Notice.MALFORMED)


def _with_mark(entry: Entry, mark: str) -> Laid | Passed:
    if isinstance(entry, Laid) and mark in (Mark.NONE, *TILE_MARKS):
        return entry._replace(mark=Mark(mark))
    if isinstance(entry, Passed) and mark in (Mark.NONE, *PASS_MARKS):
        return entry._replace(mark=Mark(mark))
    raise Refused(Notice.MALFORMED)


def _render_screen(
    request: Request,
    loaded: LoadedPad,
    totals: Totals | None = None,
    *,
    panel: str = "",
    digits: str = "",
    notice: str = "",
    refused: Mapping[str, EntryForm] = {},
) -> HttpResponse:
    totals, players = totals or loaded.totals(), len(loaded.seats)
    info = pad_info(loaded, totals)
    screen = pad_screen(loaded, totals, info, panel, digits)
    blank = {
        "end": EndForm(players, None, initial={"out": screen["out"]}),
        "adjust": AdjustmentForm(players, None),
    }
    context = {
        "pad": info,
        "screen": screen,
        "forms": {**blank, **refused},
        "notice": notice,
        "names": [seat.name or seat.shown_name for seat in loaded.seats],
        "variant_fields": fields_for(loaded.pad.variant) if totals.is_over else {},
    }
    return render(request, "pad/pad.html#screen" if request.htmx else "pad/pad.html", context)


@require_GET_or_POST
@_with_own_pad
def correct(request: Request, pad: Pad, key: str) -> HttpResponse:
    """Correct or remove one of the pad's lines."""
    request.refusal_url = address = pad.get_absolute_url()
    loaded, is_removed = LoadedPad(pad), request.POST.get("do") == "remove"
    name, fields = form_values(loaded.entry(key))
    form = FORMS[name](len(loaded.seats), posted(request), initial=fields)
    if is_removed or form.is_valid():
        tap = _new_tap_id()

        def change(latest: LoadedPad) -> None:
            latest.entry(key)  # it may have been removed meanwhile
            latest.journal.fix(tap, key, None if is_removed else form.entry)

        store.write(pad.pk, tap, change)
        return go_to(request, address)
    totals = loaded.totals()
    line = next((line for r in totals.rounds for line in r.lines if line.key == key), None)
    if not line:
        return go_to(request, address)
    info = pad_info(loaded, totals)
    context = {
        "pad": info,
        "line": shown_line(line, info),
        "is_opening": line.is_opening,
        "form": form,
        "fields": f"pad/fields.html#{name}",
    }
    return render(request, "pad/line.html", context)


@require_safe
@_with_own_pad
def ledger(request: Request, pad: Pad) -> HttpResponse:
    """Show every round's scores, and all the lines of one round."""
    loaded = LoadedPad(pad)
    totals = loaded.totals()
    info, rounds = pad_info(loaded, totals), totals.rounds
    number = min(whole_number(request.GET, "runde") or len(rounds), len(rounds))
    context = {
        "pad": info,
        "rows": [(each, [r.scores[each.seat] for r in rounds]) for each in info.players],
        "numbers": range(1, len(rounds) + 1),
        "number": number,
        "lines": [shown_line(line, info) for line in rounds[number - 1].lines],
    }
    return render(request, "pad/ledger.html", context)


@require_GET_or_POST
@_with_own_pad
def delete(request: Request, pad: Pad) -> HttpResponse:
    if request.method == "POST":
        pad.delete()
        return go_to(request, reverse("games:pads"), done="Pointblokken er slettet.")
    return render(request, "pad/delete.html", {"pad": listed_pad(pad)})
