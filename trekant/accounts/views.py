"""These views open an account, sign in and out, and export or erase a person's data."""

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
from games.people.middleware import DRAWN_FOR, Request, load_people, person_here, put_on_device
from games.people.players import faces_of, spare_portrait
from games.shortcuts import go_to, next_address, require_GET_or_POST, whole_number
from games.words.notices import Notice, Refused
from trekant.errors import error_page

from . import authentication, forms, personal_data
from .devices import after_arrival
from .forms import AccountForm
from .middleware import for_the_device
from .models import User

STREAMED_FROM = 200  # games; a smaller file is sent whole, with its length


@require_GET_or_POST
@never_cache
def sign_up(request: Request) -> HttpResponse:
    if _user_of(request):
        return redirect("accounts:overview")
    return _set_password(request, forms.SignUpForm(request), "accounts/sign_up.html")


@for_the_device
@require_GET_or_POST
@never_cache
def log_in(request: Request) -> HttpResponse:
    form, before = forms.LoginForm(request), request.player
    if form.is_valid():
        with form.catching_refusals():
            _enter(request, form.user)
            onward = next_address(request) or reverse("accounts:overview")
            return after_arrival(request, before, onward)
    return _form_page(request, "accounts/login.html", form)


@for_the_device
@require_GET_or_POST
@never_cache
def recover(request: Request) -> HttpResponse:
    return _set_password(request, forms.RecoveryForm(request), "accounts/recover.html")


@require_GET_or_POST
@never_cache
def change_password(request: Request) -> HttpResponse:
    if _user_of(request) is None:
        return redirect("accounts:login")
    return _set_password(request, forms.NewPasswordForm(request), "accounts/password.html")


def _set_password(request: Request, form: forms.AccountForm, template: str) -> HttpResponse:
    """A new password signs every other device out, and comes with a new recovery code."""
    if not form.is_valid():
        return _form_page(request, template, form)
    user, seed, before = form.user, authentication.new_seed(), request.player
    is_new = user.pk is None
    user.set_password(form.cleaned_data["new_password"])
    authentication.set_recovery_code(user, authentication.code_from(seed))
    try:
        with transaction.atomic():
            if is_new:
                _open_account(request, user, form.cleaned_data["whose"] == forms.THE_GUESTS)
            else:
                devices.remove_from_other_devices(_player_of(user), request.device)
                user.save(update_fields=["password", "recovery_hash"])
            _enter(request, user, anew=True)
            authentication.start_showing_code(request, seed)
    except IntegrityError:  # since the form looked
        form.add_error("username", forms.NAME_TAKEN)
    except Refused as refusal:
        form.add_error(None, str(refusal))
    else:
        done = "Din konto er oprettet." if is_new else ""
        return after_arrival(request, before, reverse("accounts:overview"), done)
    return _form_page(request, template, form)


def _open_account(request: Request, user: User, is_the_players: bool) -> None:
    user.save()
    if not (request.player and is_the_players):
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
def _enter(request: Request, user: User, *, anew: bool = False) -> None:
    player = _player_of(user)
    players.lock(player)
    # Asked under the lock, since a new password must also end a sign-in that is under way.
    if not User.objects.filter(pk=user.pk, password=user.password).exists():
        raise Refused(Notice.PERSON_GONE)
    put_on_device(request, player, anew=anew)
    user_logged_in.send(User, request=request, user=user)


@for_the_device
@require_POST
@never_cache
def log_out(request: Request) -> HttpResponse:
    """The person whose page it was, also from a tab that is older than a switch."""
    meant = whole_number(request.POST, DRAWN_FOR)
    leaving = person_here(request, meant) if meant else request.player
    if request.device and leaving and leaving.user_id:
        devices.remove_person(request.device, leaving)
        load_people(request)
    if request.player is None:
        return go_to(request, reverse("accounts:overview"), done="Du er logget ud.")
    name = faces_of(request.people)[request.player.pk].name
    said = f"Du er logget ud. Nu er det {name}, der spiller her."
    return go_to(request, reverse("accounts:people"), done=said)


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
    size = personal_data.size_of(player)
    limits.SEARCHES.charge(request, min(size.cost, limits.SEARCHES.most))
    kind = StreamingHttpResponse if size.games >= STREAMED_FROM else HttpResponse
    return kind(
        personal_data.as_json(player),
        content_type="application/json",
        headers={"Content-Disposition": content_disposition_header(True, "trekantdomino.json")},
    )


@require_GET_or_POST
@never_cache
def erase(request: Request) -> HttpResponse:
    if not (player := request.player):
        is_asked = request.method == "POST"
        return _unknown(request, "slette") if is_asked else redirect("accounts:overview")
    form = forms.ConfirmPasswordForm(request) if player.user_id else forms.AccountForm(request)
    others = devices.other_residences(player, request.device).count()
    # A page from before the person moved did not say that the new phone would lose them too.
    is_unwarned = others and not player.user_id and "everywhere" not in request.POST
    if not form.is_valid() or is_unwarned:
        return _form_page(request, "accounts/erase.html", form, other_devices=others)
    if not personal_data.erase(player, request.searches.unpaid()):
        return _unknown(request, "slette")
    load_people(request)
    onward = reverse("accounts:people" if request.people else "accounts:overview")
    return go_to(request, onward, done="Alle dine data er slettet.")


def _user_of(request: Request) -> User | None:
    return request.player.user if request.player else None


def _form_page(request: Request, template: str, form: AccountForm, **more: object) -> HttpResponse:
    user = _user_of(request)
    account_name = user.display_name if user and "username" not in form.fields else ""
    return render(request, template, {"form": form, "account_name": account_name, **more})


def account_context(request: Request) -> dict[str, Any]:
    user = _user_of(request)
    code = authentication.code_on_show(request) if user else None
    return {
        "account_name": user.display_name if user else "",
        "recovery_code": code,
        "code_mark": authentication.mark_of(code),
    }


@require_GET_or_POST
@never_cache
def overview(request: Request) -> HttpResponse:
    if request.method == "POST":
        authentication.stop_showing_code(request, request.POST.get("written_down", ""))
        return redirect("accounts:overview")
    return render(request, "accounts/overview.html", account_context(request))
