"""Fetching or erasing one's data. Neither is reported unless it was done."""

from django.contrib import auth
from django.db import transaction
from django.http import HttpRequest, HttpResponse, HttpResponseBase, StreamingHttpResponse
from django.shortcuts import redirect
from django.urls import reverse
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from games.push import subscriptions
from games.tables import limits
from games.tables.players import GUEST_COOKIE, find_player
from games.views.http import shows_a_form
from trekant.accounts import export, forms, history, receipts
from trekant.accounts.spelling import login_name
from trekant.operations.errors import error_page

from .pages import form_page, user_in

STREAMED_FROM = 200  # games; a smaller file is sent whole, with its length


def _unknown(request: HttpRequest, undone: str) -> HttpResponse:
    advice = (
        f"Vi kan ikke genkende dig i denne browser, så {undone}. Måske er du blevet logget ud. "
        "Har du en konto, så log ind, og prøv igen."
    )
    way_out = ("Log ind", reverse("accounts:login"))
    return error_page(request, 403, ("Hvem er du?", advice), way_out)


@require_safe
@never_cache
def download(request: HttpRequest) -> HttpResponseBase:
    player, user = find_player(request), user_in(request)
    if not user and (not player or "konto" in request.GET):
        return _unknown(request, "der er ikke noget at hente")
    size = export.size_of(player)
    limits.SEARCHES.charge(request, min(size.cost, limits.SEARCHES.most))
    kind = StreamingHttpResponse if size.games >= STREAMED_FROM else HttpResponse
    return kind(
        export.as_json(player, user),
        content_type="application/json",
        headers={"Content-Disposition": 'attachment; filename="trekantdomino.json"'},
    )


@shows_a_form
@never_cache
def erase(request: HttpRequest) -> HttpResponse:
    player, user = find_player(request), user_in(request)
    meant = login_name(request.POST.get("username", ""))  # the account that the page was about
    if not (user or player) or meant not in ("", user and user.username):
        return _erased(request) or _unknown(request, "intet er slettet")
    form = forms.ConfirmPasswordForm(request) if user else forms.AccountForm(request)
    if not form.is_valid():
        is_gone = find_player(request) is None and _erased(request)
        return is_gone or form_page(request, "accounts/erase.html", form)

    history.clear_the_way(player)
    with transaction.atomic():
        if history.erase(player, user):
            receipts.write_once(request)
    return _erased(request) or _unknown(request, "intet er slettet")


def _erased(request: HttpRequest) -> HttpResponse | None:
    """If this form, or its double, has done it."""
    key = receipts.fingerprint(request)
    if not receipts.find(key):
        return None
    auth.logout(request)
    response = redirect(reverse("accounts:overview", query={"slettet": key}))
    subscriptions.forget_browser(request, response)
    response.delete_cookie(GUEST_COOKIE, samesite="Lax")
    return response
