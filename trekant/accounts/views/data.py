"""Fetching or erasing one's data. Neither is reported unless it was done."""

from django.contrib import auth
from django.http import HttpResponse, HttpResponseBase, StreamingHttpResponse
from django.urls import reverse
from django.utils.http import content_disposition_header
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from games.people import limits
from games.people.visitors import GUEST_COOKIE, Request
from games.push import subscriptions
from games.views.http import go_to, shows_a_form
from trekant.accounts import export, forms, history
from trekant.accounts.spelling import login_name
from trekant.operations.errors import error_page

from .pages import form_page, user_in

STREAMED_FROM = 200  # games; a smaller file is sent whole, with its length


def _unknown(request: Request, undone: str) -> HttpResponse:
    advice = (
        f"Vi kan ikke genkende dig i denne browser, så {undone}. Måske er du blevet logget ud. "
        "Har du en konto, så log ind, og prøv igen."
    )
    way_out = ("Log ind", reverse("accounts:login"))
    return error_page(request, 403, ("Hvem er du?", advice), way_out)


@require_safe
@never_cache
def download(request: Request) -> HttpResponseBase:
    player, user = request.player, user_in(request)
    if not user and (not player or "konto" in request.GET):
        return _unknown(request, "der er ikke noget at hente")
    size = export.size_of(player)
    limits.SEARCHES.charge(request, min(size.cost, limits.SEARCHES.most))
    kind = StreamingHttpResponse if size.games >= STREAMED_FROM else HttpResponse
    return kind(
        export.as_json(player, user),
        content_type="application/json",
        headers={"Content-Disposition": content_disposition_header(True, "trekantdomino.json")},
    )


@shows_a_form
@never_cache
def erase(request: Request) -> HttpResponse:
    player, user = request.player, user_in(request)
    meant = login_name(request.POST.get("username", ""))  # the account that the page was about
    if not (user or player) or meant not in ("", user and user.username):
        return _unknown(request, "intet er slettet")
    form = forms.ConfirmPasswordForm(request) if user else forms.AccountForm(request)
    if not form.is_valid():
        return form_page(request, "accounts/erase.html", form)

    searches = request.searches.unpaid()
    history.clear_the_way(player, searches)
    if not history.erase(player, user, searches):
        return _unknown(request, "intet er slettet")
    auth.logout(request)
    request.player = None
    response = go_to(request, reverse("accounts:overview"), done="Alle dine data er slettet.")
    subscriptions.forget_browser(request, response)
    response.delete_cookie(GUEST_COOKIE, samesite="Lax")
    return response
