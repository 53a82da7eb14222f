"""These views start a score pad, write on it, and look back through it."""

import re
import secrets
from collections.abc import Callable, Mapping
from functools import wraps
from typing import Any

from django.http import HttpResponse, QueryDict
from django.shortcuts import render
from django.urls import reverse
from django.utils.safestring import mark_safe
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe
from django_htmx.http import trigger_client_event

from games.display.portraits import picture
from games.people import limits
from games.people.middleware import Request, ensure_player
from games.people.receipts import without_receipt
from games.shortcuts import go_to, require_GET_or_POST, waiting_notice, whole_number
from games.tables.forms import NameField
from games.variants import chooser, fields_for, last_chosen

from . import store
from .entries import PASS_MARKS, TILE_MARKS, GivenTurn, Laid, Mark, Passed
from .forms import FORMS, NAME_FIELDS, EntryForm, MoveForm, NamesForm, filled_in
from .models import Pad
from .screen import Typed, hands, listed_pad, listed_pads, pad_info, pad_screen, shown_line
from .store import LoadedPad, NotWritten, known_people, with_portraits
from .totals import Totals

_UNKNOWN = "Vi kan ikke finde den pointblok. Åbn den dér, hvor den blev startet."
_TAP = re.compile(r"[a-z0-9]{8,16}")
_UNFINISHED = re.compile(r"[0-5]{1,2}")
MALFORMED = "Det tryk forstod vi ikke. Intet er ændret."


@require_GET_or_POST
@never_cache
def start(request: Request) -> HttpResponse:
    known, errors, complaint = known_people(request), dict[str, str](), ""
    pads = listed_pads(request.player)
    variant = last_chosen(request.player)
    if request.method == "POST":
        form = NamesForm(request.POST)
        try:
            if form.is_valid():
                limits.NEW_GAMES.charge(request)
                people = with_portraits(form.names, known)
                pad = store.start(ensure_player(request), people, form.variant)
                return go_to(request, pad.get_absolute_url())
        except NotWritten as refusal:
            complaint = str(refusal)
        errors = {field: str(texts[0]) for field, texts in form.errors.items()}
        complaint = next((errors[f] for f in errors if f not in NAME_FIELDS), complaint)
        variant = form.variant
    context = {
        "names": [NameField(f, request.POST.get(f, ""), errors.get(f, "")) for f in NAME_FIELDS],
        "faces": [(each.name, mark_safe(picture(each.portrait))) for each in known],
        "chooser": chooser(variant),
        "complaint": complaint,
        "pads": pads,
        "most_pads": store.MOST_PADS,
        "most_taps": store.MOST_TAPS,
    }
    return render(request, "pad/start.html", context)


def _at_own_pad(view: Callable[..., HttpResponse]) -> Callable[..., HttpResponse]:
    """Another's pad is answered like one that does not exist."""

    @never_cache
    @wraps(view)
    def guarded(request: Request, pad_id: int, **arguments: Any) -> HttpResponse:
        try:
            pad = Pad.objects.defer("journal").get(pk=pad_id, owner=request.player)
            return view(request, pad, **arguments)
        except Pad.DoesNotExist:
            if request.htmx:
                return HttpResponse(status=404)  # the page keeps what it has not saved
            return go_to(request, reverse("games:pads"), _UNKNOWN)

    return guarded


def _new_tap() -> str:
    return secrets.token_hex(5)


@without_receipt(when=lambda request: "tap" in request.POST)
@require_GET_or_POST
@_at_own_pad
def keep_score(request: Request, pad: Pad) -> HttpResponse:
    if request.method != "POST":
        digits = request.GET.get("tal", "")
        digits = digits if _UNFINISHED.fullmatch(digits) else ""
        panel, notice = request.GET.get("vis", ""), waiting_notice(request)
        return _screen(request, LoadedPad(pad), panel=panel, digits=digits, notice=notice)

    sent, address = request.POST, pad.get_absolute_url()
    kind, _, digits = sent.get("do", "").partition(":")
    if kind == "tile" and (not digits or _UNFINISHED.fullmatch(digits)):
        return go_to(request, address, query={"tal": digits} if digits else None)
    tap = sent.get("tap") or _new_tap()
    if not _TAP.fullmatch(tap):
        return HttpResponse(status=400)
    try:
        opened, tally = store.write(pad.pk, tap, lambda opened: _write_tap(opened, tap, sent))
        if not request.htmx:
            return go_to(request, address)
        response = _screen(request, opened, tally)
    except NotWritten as refusal:
        if isinstance(refusal, BadForm) and kind in ("end", "adjust"):
            typed = Typed(sent.dict(), refusal.form.complaints)
            response = _screen(request, LoadedPad(pad), panel=kind, typed=typed)
        else:
            response = _screen(request, LoadedPad(pad), notice=str(refusal))
    return trigger_client_event(response, "pad:answered", {"tap": tap})


def _screen(
    request: Request,
    opened: LoadedPad,
    tally: Totals | None = None,
    *,
    panel: str = "",
    digits: str = "",
    notice: str = "",
    typed: Typed | None = None,
) -> HttpResponse:
    tally = tally or opened.tally()
    head = pad_info(opened, tally)
    screen = pad_screen(opened, tally, head, panel, digits)
    typed = typed or Typed({"out": screen.out})
    context = {
        "head": head,
        "screen": screen,
        "typed": typed,
        "hands": hands(head, typed),
        "notice": notice,
        "names": [seat.name or seat.shown_name for seat in opened.seats],
        "picks": fields_for(opened.pad.variant) if screen.outcome else {},
    }
    return render(request, "pad/pad.html#screen" if request.htmx else "pad/pad.html", context)


@require_GET_or_POST
@_at_own_pad
def correct(request: Request, pad: Pad, key: str) -> HttpResponse:
    sent: QueryDict = request.POST
    typed = None
    try:
        if request.method == "POST":
            tap = _new_tap()
            try:
                store.write(pad.pk, tap, lambda opened: _write_correction(opened, tap, key, sent))
                return go_to(request, pad.get_absolute_url())
            except BadForm as refusal:
                typed = Typed(sent.dict(), refusal.form.complaints)
        opened = LoadedPad(pad)
        form, fields = filled_in(opened.entry(key))
    except NotWritten as refusal:
        return go_to(request, pad.get_absolute_url(), str(refusal))

    tally = opened.tally()
    head, typed = pad_info(opened, tally), typed or Typed(fields)
    line = next((line for r in tally.rounds for line in r.lines if line.key == key), None)
    if not line:
        return go_to(request, pad.get_absolute_url())
    context = {
        "head": head,
        "line": shown_line(line, head),
        "is_opening": line.is_opening,
        "fields": f"pad/fields.html#{form}",
        "typed": typed,
        "hands": hands(head, typed),
    }
    return render(request, "pad/line.html", context)


@require_safe
@_at_own_pad
def ledger(request: Request, pad: Pad) -> HttpResponse:
    opened = LoadedPad(pad)
    tally = opened.tally()
    head, rounds = pad_info(opened, tally), tally.rounds
    number = min(whole_number(request.GET, "runde") or len(rounds), len(rounds))
    context = {
        "head": head,
        "rows": [(each, [r.scores[each.seat] for r in rounds]) for each in head.scorers],
        "numbers": range(1, len(rounds) + 1),
        "number": number,
        "lines": [shown_line(line, head) for line in rounds[number - 1].lines],
    }
    return render(request, "pad/ledger.html", context)


@require_GET_or_POST
@_at_own_pad
def delete(request: Request, pad: Pad) -> HttpResponse:
    if request.method == "POST":
        pad.delete()
        return go_to(request, reverse("games:pads"), done="Pointblokken er slettet.")
    return render(request, "pad/delete.html", {"pad": listed_pad(pad)})


class BadForm(NotWritten):
    """A form to show again, with all that was typed in it."""

    def __init__(self, form: EntryForm) -> None:
        super().__init__(" ".join(dict.fromkeys(form.complaints.values())))
        self.form = form


def _write_tap(opened: LoadedPad, tap: str, sent: Mapping[str, Any]) -> None:
    journal, players = opened.journal, len(opened.seats)
    match sent.get("do", "").split(":"):
        case ["undo"]:
            journal.undo(tap)
        case ["turn", seat] if seat in map(str, range(players)):
            journal.add(tap, GivenTurn(int(seat)))
        case ["mark", key, mark]:
            journal.fix(tap, key, _marked(opened, key, mark))
        case ["tile" | "draw" | "pass" as kind, *digits]:
            # After an undo that has had no answer yet, the page cannot say whose turn it is.
            seat = sent.get("seat") or str(opened.tally().current.turn or 0)
            move = MoveForm(players, {"kind": kind, "seat": seat, "tile": "".join(digits)})
            journal.add(tap, _valid(move).entry)
        case ["adjust" | "end" as name]:
            journal.add(tap, _valid(FORMS[name](players, sent)).entry)
        case _:
            raise NotWritten(MALFORMED)


def _write_correction(opened: LoadedPad, tap: str, key: str, sent: Mapping[str, Any]) -> None:
    name, _ = filled_in(opened.entry(key))
    if sent.get("do") == "remove":
        opened.journal.fix(tap, key, None)
    else:
        opened.journal.fix(tap, key, _valid(FORMS[name](len(opened.seats), sent)).entry)


def _valid(form: EntryForm) -> EntryForm:
    if not form.is_valid():
        raise BadForm(form)
    return form


def _marked(opened: LoadedPad, key: str, mark: str) -> Laid | Passed:
    entry = opened.entry(key)
    if isinstance(entry, Laid) and mark in (Mark.NONE, *TILE_MARKS):
        return entry._replace(mark=Mark(mark))
    if isinstance(entry, Passed) and mark in (Mark.NONE, *PASS_MARKS):
        return entry._replace(mark=Mark(mark))
    raise NotWritten(MALFORMED)
