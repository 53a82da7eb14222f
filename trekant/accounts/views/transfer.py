"""A new phone: the old one shows a link and a code, and the new one takes the person on."""

import re

from django.http import HttpResponse
from django.shortcuts import render
from django.urls import is_valid_path, reverse
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST

from games.models import Transfer
from games.people import codes, limits, transfers, visitors
from games.people.faces import Face
from games.people.visitors import Request, person_here
from games.screen.company import Sharable
from games.views.http import go_to, next_address, onward_query, origin_of, shows_a_form
from games.words.notices import Notice, Refused
from trekant.accounts.tabs import for_the_device

from .people import after_arrival

WRONG_CODE = (
    "Koden er skrevet forkert, brugt eller udløbet. Tjek den, eller lav en ny på den gamle telefon."
)
TOO_MANY_CODES = (
    "Der er prøvet for mange koder fra dit netværk. Scan QR-koden i stedet, "
    "eller vent ti minutter, og lav så en ny kode."
)
_PATH_OF_A_LINK = re.compile(r"(?:https?://)?[^\s/]*((?:/[\w-]+)+)", re.ASCII)


@shows_a_form
@never_cache
def offer(request: Request) -> HttpResponse:
    if not (player := request.player):
        return go_to(request, reverse("accounts:code"))
    if request.method == "POST":
        transfers.begin(player)
        return go_to(request, request.path)
    context: dict[str, object] = {"minutes": transfers.LASTS.seconds // 60}
    if transfer := transfers.usable().filter(player=player).first():
        address = origin_of(request) + reverse("accounts:arrive", args=[transfer.token])
        context["link"] = Sharable(address)
        context |= {"code": codes.grouped(transfer.code), "expires": transfer.expires}
    return render(request, "accounts/transfer.html", context)


@for_the_device
@shows_a_form
@never_cache
def type_code(request: Request) -> HttpResponse:
    typed, error, status = request.POST.get("code", ""), "", 200
    if request.method == "POST":
        if path := _own_path_in(typed):
            return go_to(request, path, query=onward_query(request))
        try:
            limits.CODES.charge(request)
        except limits.TooMany:
            error, status = TOO_MANY_CODES, 429
        else:
            if transfer := transfers.with_code(typed):
                address = reverse("accounts:arrive", args=[transfer.token])
                return go_to(request, address, query=onward_query(request))
            error = WRONG_CODE
    return render(request, "accounts/code.html", {"typed": typed, "error": error}, status=status)


def _own_path_in(typed: str) -> str | None:
    """A home-screen app has no address bar, so any of the site's links can be pasted as a code."""
    paths = (f"{each}/" for each in _PATH_OF_A_LINK.findall(typed[:500]))
    return next(filter(is_valid_path, paths), None)


@for_the_device
@shows_a_form
@never_cache
def arrive(request: Request, token: str) -> HttpResponse:
    before, home = request.player, next_address(request) or reverse("accounts:mine")
    transfer = Transfer.objects.select_related("player").filter(token=token).first()
    is_here = bool(transfer and person_here(request, transfer.player_id))
    if transfer and transfer.is_used and is_here:  # by a second tap, or by Back
        return go_to(request, home)
    if not transfer or not transfers.usable().filter(token=token).exists():
        return render(request, "accounts/code.html", {"notice": Notice.OLD_CODE}, status=410)
    context = {"person": Face.of(transfer.player), "is_here": is_here, "notice": ""}
    if request.method == "POST" and not is_here:
        try:
            transfers.complete(request, transfer)
            return after_arrival(request, before, home, "Nu er du også på denne enhed.")
        except Refused as refusal:
            context["notice"] = refusal.notice
    return render(request, "accounts/arrive.html", context)


@require_POST
@never_cache
def sign_the_others_out(request: Request) -> HttpResponse:
    home = reverse("accounts:mine")
    try:
        visitors.sign_the_others_out(request)
    except Refused as refusal:
        return go_to(request, home, refusal.notice)
    return go_to(request, home, done="Du er logget ud på dine andre enheder.")
