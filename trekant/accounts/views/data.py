"""Fetching or erasing one's data. Neither is reported unless it was done."""

from django.http import HttpResponse, HttpResponseBase, StreamingHttpResponse
from django.shortcuts import redirect
from django.urls import reverse
from django.utils.http import content_disposition_header
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from games.people import devices, limits
from games.people.visitors import Request, look_again
from games.views.http import go_to, shows_a_form
from trekant.accounts import export, forms, history
from trekant.operations.errors import error_page

from .pages import form_page

STREAMED_FROM = 200  # games; a smaller file is sent whole, with its length


def _unknown(request: Request, wish: str) -> HttpResponse:
    advice = (
        f"Vi kan ikke genkende dig i denne browser, så der er ikke noget at {wish} her. "
        "Har du en konto, så log ind, og prøv igen."
    )
    way_out = ("Log ind", reverse("accounts:login"))
    return error_page(request, 403, ("Hvem er du?", advice), way_out)


@require_safe
@never_cache
def download(request: Request) -> HttpResponseBase:
    if not (player := request.player):
        return _unknown(request, "hente")
    size = export.size_of(player)
    limits.SEARCHES.charge(request, min(size.cost, limits.SEARCHES.most))
    kind = StreamingHttpResponse if size.games >= STREAMED_FROM else HttpResponse
    return kind(
        export.as_json(player),
        content_type="application/json",
        headers={"Content-Disposition": content_disposition_header(True, "trekantdomino.json")},
    )


@shows_a_form
@never_cache
def erase(request: Request) -> HttpResponse:
    if not (player := request.player):
        is_asked = request.method == "POST"
        return _unknown(request, "slette") if is_asked else redirect("accounts:overview")
    form = forms.ConfirmPasswordForm(request) if player.user_id else forms.AccountForm(request)
    others = devices.others_of(player, request.device).count()
    # A page from before the person moved did not say that the new phone would lose them too.
    is_unwarned = others and not player.user_id and "everywhere" not in request.POST
    if not form.is_valid() or is_unwarned:
        return form_page(request, "accounts/erase.html", form, other_devices=others)
    if not history.erase(player, request.searches.unpaid()):
        return _unknown(request, "slette")
    look_again(request)
    onward = reverse("accounts:people" if request.people else "accounts:overview")
    return go_to(request, onward, done="Alle dine data er slettet.")
