"""The score pad: starting one, writing on it, and looking back through it."""

import re
import secrets
from collections.abc import Callable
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
from games.models import Pad
from games.pad import store, taps
from games.pad.forms import NAME_FIELDS, NamesForm, filled_in
from games.pad.listing import listed_pad, listed_pads
from games.pad.players import known_people, with_portraits
from games.pad.store import NotWritten, OpenPad
from games.pad.tally import Tally
from games.people import limits
from games.people.receipts import without_receipt
from games.people.visitors import Request, ensure_player
from games.screen.pad import Typed, hands, heading, pad_screen, shown
from games.screen.setup import chooser
from games.screen.table_form import NameField
from games.tables.options import last_chosen, picks_for

from .http import go_to, shows_a_form, waiting_notice, whole_number

_UNKNOWN = "Vi kan ikke finde den pointblok. Åbn den dér, hvor den blev startet."
_TAP = re.compile(r"[a-z0-9]{8,16}")
_UNFINISHED = re.compile(r"[0-5]{1,2}")


@shows_a_form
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
@shows_a_form
@_at_own_pad
def keep_score(request: Request, pad: Pad) -> HttpResponse:
    if request.method != "POST":
        digits = request.GET.get("tal", "")
        digits = digits if _UNFINISHED.fullmatch(digits) else ""
        panel, notice = request.GET.get("vis", ""), waiting_notice(request)
        return _screen(request, OpenPad(pad), panel=panel, digits=digits, notice=notice)

    sent, address = request.POST, pad.get_absolute_url()
    kind, _, digits = sent.get("do", "").partition(":")
    if kind == "tile" and (not digits or _UNFINISHED.fullmatch(digits)):
        return go_to(request, address, query={"tal": digits} if digits else None)
    tap = sent.get("tap") or _new_tap()
    if not _TAP.fullmatch(tap):
        return HttpResponse(status=400)
    try:
        opened, tally = store.write(pad.pk, tap, lambda opened: taps.press(opened, tap, sent))
        if not request.htmx:
            return go_to(request, address)
        response = _screen(request, opened, tally)
    except NotWritten as refusal:
        if isinstance(refusal, taps.BadForm) and kind in ("end", "adjust"):
            typed = Typed(sent.dict(), refusal.form.complaints)
            response = _screen(request, OpenPad(pad), panel=kind, typed=typed)
        else:
            response = _screen(request, OpenPad(pad), notice=str(refusal))
    return trigger_client_event(response, "pad:answered", {"tap": tap})


def _screen(
    request: Request,
    opened: OpenPad,
    tally: Tally | None = None,
    *,
    panel: str = "",
    digits: str = "",
    notice: str = "",
    typed: Typed | None = None,
) -> HttpResponse:
    tally = tally or opened.tally()
    head = heading(opened, tally)
    screen = pad_screen(opened, tally, head, panel, digits)
    typed = typed or Typed({"out": screen.out})
    context = {
        "head": head,
        "screen": screen,
        "typed": typed,
        "hands": hands(head, typed),
        "notice": notice,
        "names": [seat.name or seat.shown_name for seat in opened.seats],
        "picks": picks_for(opened.pad.variant) if screen.outcome else {},
    }
    return render(request, "pad/pad.html#screen" if request.htmx else "pad/pad.html", context)


@shows_a_form
@_at_own_pad
def correct(request: Request, pad: Pad, key: str) -> HttpResponse:
    sent: QueryDict = request.POST
    typed = None
    try:
        if request.method == "POST":
            tap = _new_tap()
            try:
                store.write(pad.pk, tap, lambda opened: taps.correct(opened, tap, key, sent))
                return go_to(request, pad.get_absolute_url())
            except taps.BadForm as refusal:
                typed = Typed(sent.dict(), refusal.form.complaints)
        opened = OpenPad(pad)
        form, fields = filled_in(opened.entry(key))
    except NotWritten as refusal:
        return go_to(request, pad.get_absolute_url(), str(refusal))

    tally = opened.tally()
    head, typed = heading(opened, tally), typed or Typed(fields)
    line = next((line for r in tally.rounds for line in r.lines if line.key == key), None)
    if not line:
        return go_to(request, pad.get_absolute_url())
    context = {
        "head": head,
        "line": shown(line, head),
        "is_opening": line.is_opening,
        "fields": f"pad/fields.html#{form}",
        "typed": typed,
        "hands": hands(head, typed),
    }
    return render(request, "pad/line.html", context)


@require_safe
@_at_own_pad
def ledger(request: Request, pad: Pad) -> HttpResponse:
    opened = OpenPad(pad)
    tally = opened.tally()
    head, rounds = heading(opened, tally), tally.rounds
    number = min(whole_number(request.GET, "runde") or len(rounds), len(rounds))
    context = {
        "head": head,
        "rows": [(each, [r.scores[each.seat] for r in rounds]) for each in head.scorers],
        "numbers": range(1, len(rounds) + 1),
        "number": number,
        "lines": [shown(line, head) for line in rounds[number - 1].lines],
    }
    return render(request, "pad/ledger.html", context)


@shows_a_form
@_at_own_pad
def delete(request: Request, pad: Pad) -> HttpResponse:
    if request.method == "POST":
        pad.delete()
        return go_to(request, reverse("games:pads"), done="Pointblokken er slettet.")
    return render(request, "pad/delete.html", {"pad": listed_pad(pad)})
