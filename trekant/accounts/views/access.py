"""Ways into an account, and out."""

from django.contrib import auth
from django.db import IntegrityError, transaction
from django.http import HttpResponse
from django.shortcuts import redirect
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST

from games.people.visitors import GUEST_COOKIE, Request
from games.push import subscriptions
from games.views.http import shows_a_form
from trekant.accounts import forms, history, recovery
from trekant.accounts.models import User

from .pages import form_page, user_in

PASSWORD_BACKEND = "django.contrib.auth.backends.ModelBackend"


@shows_a_form
@never_cache
def sign_up(request: Request) -> HttpResponse:
    if request.user.is_authenticated:
        return redirect("accounts:overview")
    return _set_password(request, forms.SignUpForm(request), "accounts/sign_up.html")


@shows_a_form
@never_cache
def log_in(request: Request) -> HttpResponse:
    if request.user.is_authenticated:
        return redirect("accounts:overview")
    form = forms.LoginForm(request)
    if form.is_valid():
        return _enter(request, form.user)
    return form_page(request, "accounts/login.html", form)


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
    user, seed = form.user, recovery.new_seed()
    user.set_password(form.cleaned_data["new_password"])
    user.set_recovery_code(recovery.code_from(seed))
    try:
        with transaction.atomic():
            user.save(update_fields=["password", "recovery_hash"] if user.pk else None)
            subscriptions.forget_other_browsers(request, user.pk)
    except IntegrityError:  # since the form looked
        form.add_error("username", forms.NAME_TAKEN)
        return form_page(request, template, form)
    response = _enter(request, user)
    recovery.start_showing(request, seed)
    return response


def _enter(request: Request, user: User) -> HttpResponse:
    player = request.player
    if player and player.user_id is None:
        history.adopt(player, user)
    auth.login(request, user, PASSWORD_BACKEND)
    response = redirect("accounts:overview")
    if player and player.user_id not in (None, user.pk):  # this signs another account out
        subscriptions.forget_browser(request, response)
    request.player = None
    response.delete_cookie(GUEST_COOKIE, samesite="Lax")
    return response


@require_POST
@never_cache
def log_out(request: Request) -> HttpResponse:
    auth.logout(request)
    response = redirect("accounts:overview")
    subscriptions.forget_browser(request, response)
    return response
