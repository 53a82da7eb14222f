"""Ways into an account, and out. Each form ends the same way if it is sent twice."""

from collections.abc import Callable
from functools import wraps

from django.contrib import auth
from django.db import IntegrityError, transaction
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.views.decorators.cache import never_cache
from django.views.decorators.csrf import csrf_exempt, csrf_protect
from django.views.decorators.http import require_POST

from games.push import subscriptions
from games.tables.players import GUEST_COOKIE, find_player
from games.views.http import View, shows_a_form
from trekant.accounts import forms, history, receipts, recovery
from trekant.accounts.models import User

from .pages import form_page, user_in

PASSWORD_BACKEND = "django.contrib.auth.backends.ModelBackend"


def unless(is_done: Callable[[HttpRequest], bool]) -> Callable[[View], View]:
    """Signing in renews the CSRF cookie, so a double that comes after the reply would fail the
    check. It is answered before that check, with a redirect that changes nothing.
    """

    def decorate(view: View) -> View:
        protected = csrf_protect(view)

        @csrf_exempt
        @wraps(view)
        def once(request: HttpRequest) -> HttpResponse:
            return redirect("accounts:overview") if is_done(request) else protected(request)

        return once

    return decorate


def _is_signed_in(request: HttpRequest) -> bool:
    return request.user.is_authenticated


def _has_its_reply(request: HttpRequest) -> bool:
    return request.user == receipts.user_of(request)


@shows_a_form
@never_cache
@unless(_is_signed_in)
def sign_up(request: HttpRequest) -> HttpResponse:
    return _set_password(request, forms.SignUpForm(request), "accounts/sign_up.html")


@shows_a_form
@never_cache
@unless(_is_signed_in)
def log_in(request: HttpRequest) -> HttpResponse:
    form = forms.LoginForm(request)
    if form.is_valid():
        return _enter(request, form.user)
    return form_page(request, "accounts/login.html", form)


@shows_a_form
@never_cache
@unless(_has_its_reply)
def recover(request: HttpRequest) -> HttpResponse:
    return _set_password(request, forms.RecoveryForm(request), "accounts/recover.html")


@shows_a_form
@never_cache
@unless(_has_its_reply)
def change_password(request: HttpRequest) -> HttpResponse:
    if user_in(request) is None and receipts.user_of(request) is None:
        return redirect("accounts:login")
    return _set_password(request, forms.NewPasswordForm(request), "accounts/password.html")


def _set_password(request: HttpRequest, form: forms.AccountForm, template: str) -> HttpResponse:
    """A new password signs every other device out, and comes with a new recovery code."""
    if receipts.user_of(request) is None and form.is_valid():
        _store_password(request, form)
    # Also if the form failed: its double may just have taken the name or spent the code.
    user = receipts.user_of(request)
    if user is None:
        return form_page(request, template, form)
    request.axes_locked_out = False  # type: ignore[attr-defined]
    response = _enter(request, user)
    recovery.start_showing(request)
    return response


def _store_password(request: HttpRequest, form: forms.AccountForm) -> None:
    user = form.user
    is_new = user.pk is None
    user.set_password(form.cleaned_data["new_password"])
    user.set_recovery_code(recovery.code_for(request))
    try:
        with transaction.atomic():
            user.save(update_fields=None if is_new else ["password", "recovery_hash"])
            receipts.write(request, user)
            subscriptions.forget_other_browsers(request, user.pk)
    except IntegrityError:  # the name was taken since the form looked, or the double came first
        if is_new:
            form.add_error("username", forms.NAME_TAKEN)


def _enter(request: HttpRequest, user: User) -> HttpResponse:
    player = find_player(request)
    if player and player.user_id is None:
        history.adopt(player, user)
    auth.login(request, user, PASSWORD_BACKEND)
    response = redirect("accounts:overview")
    if player and player.user_id not in (None, user.pk):  # this signs another account out
        subscriptions.forget_browser(request, response)
    response.delete_cookie(GUEST_COOKIE, samesite="Lax")
    return response


@require_POST
@never_cache
def log_out(request: HttpRequest) -> HttpResponse:
    auth.logout(request)
    response = redirect("accounts:overview")
    subscriptions.forget_browser(request, response)
    return response
