"""Ways into an account, and out. It puts its person on a device, beside those who are there."""

from django.contrib.auth.signals import user_logged_in
from django.db import IntegrityError, transaction
from django.http import HttpResponse
from django.shortcuts import redirect
from django.urls import reverse
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST

from games.models import Player
from games.people import devices, players
from games.people.faces import faces_of, spare_portrait
from games.people.visitors import DRAWN_FOR, Request, admit, look_again, person_here
from games.views.http import go_to, next_address, shows_a_form, whole_number
from games.words.notices import Notice, Refused
from trekant.accounts import forms, recovery
from trekant.accounts.models import User
from trekant.accounts.tabs import for_the_device

from .pages import form_page, user_in
from .people import after_arrival


@shows_a_form
@never_cache
def sign_up(request: Request) -> HttpResponse:
    if user_in(request):
        return redirect("accounts:overview")
    return _set_password(request, forms.SignUpForm(request), "accounts/sign_up.html")


@for_the_device
@shows_a_form
@never_cache
def log_in(request: Request) -> HttpResponse:
    form, before = forms.LoginForm(request), request.player
    if form.is_valid():
        try:
            _enter(request, form.user)
            onward = next_address(request) or reverse("accounts:overview")
            return after_arrival(request, before, onward)
        except Refused as refusal:
            form.add_error(None, refusal.notice.value)
    return form_page(request, "accounts/login.html", form)


@for_the_device
@shows_a_form
@never_cache
def recover(request: Request) -> HttpResponse:
    return _set_password(request, forms.RecoveryForm(request), "accounts/recover.html")


@shows_a_form
@never_cache
def change_password(request: Request) -> HttpResponse:
    if user_in(request) is None:
        return redirect("accounts:login")
    return _set_password(request, forms.NewPasswordForm(request), "accounts/password.html")


def _set_password(request: Request, form: forms.AccountForm, template: str) -> HttpResponse:
    """A new password signs every other device out, and comes with a new recovery code."""
    if not form.is_valid():
        return form_page(request, template, form)
    user, seed, before = form.user, recovery.new_seed(), request.player
    is_new = user.pk is None
    user.set_password(form.cleaned_data["new_password"])
    user.set_recovery_code(recovery.code_from(seed))
    try:
        with transaction.atomic():
            if is_new:
                _open_account(request, user, form.cleaned_data["whose"] == forms.THE_GUESTS)
            else:
                devices.take_off_the_others(_player_of(user), request.device)
                user.save(update_fields=["password", "recovery_hash"])
            _enter(request, user, anew=True)
            recovery.start_showing(request, seed)
    except IntegrityError:  # since the form looked
        form.add_error("username", forms.NAME_TAKEN)
    except Refused as refusal:
        form.add_error(None, refusal.notice.value)
    else:
        done = "Din konto er oprettet." if is_new else ""
        return after_arrival(request, before, reverse("accounts:overview"), done)
    return form_page(request, template, form)


def _open_account(request: Request, user: User, is_the_players: bool) -> None:
    user.save()
    if not (request.player and is_the_players):
        Player.objects.create(user=user, portrait=spare_portrait(request.people))
        return
    players.hold(request.player)
    if not Player.objects.filter(pk=request.player.pk, user=None).update(user=user):
        raise Refused(Notice.PERSON_GONE)


def _player_of(user: User) -> Player:
    if player := Player.objects.filter(user=user).first():
        return player
    raise Refused(Notice.PERSON_GONE)


@transaction.atomic
def _enter(request: Request, user: User, *, anew: bool = False) -> None:
    player = _player_of(user)
    players.hold(player)
    # Asked under the lock, since a new password must also end a sign-in that is under way.
    if not User.objects.filter(pk=user.pk, password=user.password).exists():
        raise Refused(Notice.PERSON_GONE)
    admit(request, player, anew=anew)
    user_logged_in.send(User, request=request, user=user)


@for_the_device
@require_POST
@never_cache
def log_out(request: Request) -> HttpResponse:
    """The person whose page it was, also from a tab that is older than a switch."""
    meant = whole_number(request.POST, DRAWN_FOR)
    leaving = person_here(request, meant) if meant else request.player
    if request.device and leaving and leaving.user_id:
        devices.take_off(request.device, leaving)
        look_again(request)
    if request.player is None:
        return go_to(request, reverse("accounts:overview"), done="Du er logget ud.")
    name = faces_of(request.people)[request.player.pk].name
    said = f"Du er logget ud. Nu er det {name}, der spiller her."
    return go_to(request, reverse("accounts:people"), done=said)
