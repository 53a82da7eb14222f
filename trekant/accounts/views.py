"""These views create an account, sign in and out, and export or erase a person's data."""

from typing import Any

from django.contrib.auth.signals import user_logged_in
from django.db import IntegrityError, transaction
from django.http import HttpResponse, HttpResponseBase, StreamingHttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.http import content_disposition_header
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST, require_safe

from games.models import Player
from games.people import devices, limits, players
from games.people.middleware import (
    PLAYER_FIELD,
    Request,
    for_any_person,
    load_people,
    person_here,
    put_on_device,
)
from games.people.players import faces_of, spare_portrait
from games.shortcuts import go_to, next_address, require_GET_or_POST, whole_number
from games.words.notices import Notice, Refused
from trekant.errors import error_page

from . import authentication, forms, personal_data
from .devices import redirect_after_sign_in
from .forms import AccountForm
from .models import User, account_of

_STREAMED_FROM = 200  # games; a smaller file is sent whole, with its length


@require_GET_or_POST
@never_cache
def overview(request: Request) -> HttpResponse:
    if request.method == "POST":
        authentication.stop_showing_code(request, request.POST.get("written_down", ""))
        return redirect("accounts:overview")
    player, device = request.player, request.device
    others = devices.other_residences(player, device).count() if player and device else 0
    context = {"other_devices": others, **account_context(request)}
    return render(request, "accounts/overview.html", context)


def account_context(request: Request) -> dict[str, Any]:
    user = account_of(request.player)
    code = authentication.shown_code(request) if user else None
    return {
        "account_name": user.display_name if user else "",
        "recovery_code": code,
        "code_fingerprint": authentication.fingerprint_of(code),
    }


@require_GET_or_POST
@never_cache
def sign_up(request: Request) -> HttpResponse:
    if account_of(request.player):
        return redirect("accounts:overview")
    return _set_password(request, forms.SignUpForm(request), "accounts/sign_up.html")


@for_any_person
@require_GET_or_POST
@never_cache
def log_in(request: Request) -> HttpResponse:
    form, before = forms.LoginForm(request), request.player
    if form.is_valid():
        with form.catching_refusals():
            _sign_in(request, form.user)
            onward = next_address(request) or reverse("accounts:overview")
            return redirect_after_sign_in(request, before, onward)
    return _form_page(request, "accounts/login.html", form)


@for_any_person
@require_GET_or_POST
@never_cache
def recover(request: Request) -> HttpResponse:
    return _set_password(request, forms.RecoveryForm(request), "accounts/recover.html")


@require_GET_or_POST
@never_cache
def change_password(request: Request) -> HttpResponse:
    if account_of(request.player) is None:
        return redirect("accounts:login")
    return _set_password(request, forms.NewPasswordForm(request), "accounts/password.html")


def _set_password(request: Request, form: AccountForm, template: str) -> HttpResponse:
    if form.is_valid():
        before, done = request.player, "" if form.user.pk else "Din konto er oprettet."
        try:
            with form.catching_refusals():
                _save_password(request, form)
                return redirect_after_sign_in(request, before, reverse("accounts:overview"), done)
        except IntegrityError:  # the name was taken after the form checked it
            form.add_error("username", forms.NAME_TAKEN)
    return _form_page(request, template, form)


def _save_password(request: Request, form: AccountForm) -> None:
    """Store the password with a new recovery code, and sign every other device out."""
    user, seed = form.user, authentication.new_seed()
    user.set_password(form.cleaned_data["new_password"])
    authentication.set_recovery_code(user, authentication.code_from(seed))
    with transaction.atomic():
        if user.pk is None:
            _create_account(request, user, form.cleaned_data["whose"] == forms.FOR_CURRENT_GUEST)
        else:
            devices.remove_from_other_devices(_player_of(user), request.device)
            user.save(update_fields=["password", "recovery_hash"])
        _sign_in(request, user, anew=True)
        authentication.start_showing_code(request, seed)


def _create_account(request: Request, user: User, is_for_current_guest: bool) -> None:
    user.save()
    if not (request.player and is_for_current_guest):
        Player.objects.create(user=user, portrait=spare_portrait(request.people))
        return
    players.lock(request.player)
    if not Player.objects.filter(pk=request.player.pk, user=None).update(user=user):
        raise Refused(Notice.PERSON_GONE)


def _player_of(user: User) -> Player:
    if player := Player.objects.filter(user=user).first():
        return player
    raise Refused(Notice.PERSON_GONE)


@transaction.atomic
def _sign_in(request: Request, user: User, *, anew: bool = False) -> None:
    player = _player_of(user)
    players.lock(player)
    # This is checked under the lock, since a new password must also end a sign-in under way.
    if not User.objects.filter(pk=user.pk, password=user.password).exists():
        raise Refused(Notice.PERSON_GONE)
    put_on_device(request, player, anew=anew)
    user_logged_in.send(User, request=request, user=user)


@for_any_person
@require_POST
@never_cache
def log_out(request: Request) -> HttpResponse:
    """Sign out the person whose page it was, even if another has taken the device since."""
    meant = whole_number(request.POST, PLAYER_FIELD)
    leaving = person_here(request, meant) if meant else request.player
    if request.device and leaving and leaving.user_id:
        devices.remove_person(request.device, leaving)
        load_people(request)
    if request.player is None:
        return go_to(request, reverse("accounts:overview"), done="Du er logget ud.")
    name = faces_of(request.people)[request.player.pk].name
    done = f"Du er logget ud. Nu er det {name}, der spiller her."
    return go_to(request, reverse("accounts:people"), done=done)


@require_safe
@never_cache
def download(request: Request) -> HttpResponseBase:
    if not (player := request.player):
        return _unknown_person_page(request, "hente")
    games, cost = personal_data.export_size(player)
    limits.SEARCHES.charge(request, min(cost, limits.SEARCHES.most))
    response_class = StreamingHttpResponse if games >= _STREAMED_FROM else HttpResponse
    return response_class(
        personal_data.as_json(player),
        content_type="application/json",
        headers={"Content-Disposition": content_disposition_header(True, "trekantdomino.json")},
    )


@require_GET_or_POST
@never_cache
def erase(request: Request) -> HttpResponse:
    if not (player := request.player):
        if request.method == "POST":
            return _unknown_person_page(request, "slette")
        return redirect("accounts:overview")
    form = forms.ConfirmPasswordForm(request) if player.user_id else AccountForm(request)
    others = devices.other_residences(player, request.device).count()
    # A page from before the person moved did not say that the new phone would lose them too.
    is_unwarned = others and not player.user_id and "everywhere" not in request.POST
    if not form.is_valid() or is_unwarned:
        return _form_page(request, "accounts/erase.html", form, other_devices=others)
    if not personal_data.erase(player, request.searches.unpaid()):
        return _unknown_person_page(request, "slette")
    load_people(request)
    onward = reverse("accounts:people" if request.people else "accounts:overview")
    return go_to(request, onward, done="Alle dine data er slettet.")


def _unknown_person_page(request: Request, verb: str) -> HttpResponse:
    advice = (
        f"Vi kan ikke genkende dig i denne browser, så der er ikke noget at {verb} her. "
        "Har du en konto, så log ind, og prøv igen."
    )
    link = ("Log ind", reverse("accounts:login"))
    return error_page(request, 403, ("Hvem er du?", advice), link)


def _form_page(request: Request, template: str, form: AccountForm, **more: object) -> HttpResponse:
    user = account_of(request.player)
    account_name = user.display_name if user and "username" not in form.fields else ""
    return render(request, template, {"form": form, "account_name": account_name, **more})
