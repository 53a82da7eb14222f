from typing import Any

from django.contrib import auth
from django.contrib.auth.decorators import login_required
from django.db import IntegrityError, transaction
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods, require_POST, require_safe

from games.push import subscriptions
from games.tables import limits
from games.tables.players import GUEST_COOKIE, find_player
from trekant.operations.errors import error_page

from . import forms, history, merge_news
from .models import User

PASSWORD_BACKEND = "django.contrib.auth.backends.ModelBackend"

shows_a_form = require_http_methods(["GET", "HEAD", "POST"])


def _user(request: HttpRequest) -> User | None:
    return request.user if isinstance(request.user, User) else None


def _form_page(request: HttpRequest, template: str, form: forms.AccountForm) -> HttpResponse:
    """The template gets text only, since the form leads to the request and the user."""
    context = {
        "complaints": list(form.non_field_errors()),
        "fields": [field.as_field_group() for field in form],
        "has_account": request.user.is_authenticated,
    }
    return render(request, template, context)


@require_safe
@never_cache
def overview(request: HttpRequest) -> HttpResponse:
    user = _user(request)
    context = {
        "account_name": user.display_name if user else "",
        "has_data": bool(user or find_player(request)),
        "recovery_code": request.session.pop("recovery_code", None),
        "news": merge_news.news_for(user) if user else [],
        "erased": "slettet" in request.GET,
    }
    return render(request, "accounts/overview.html", context)


@shows_a_form
@never_cache
def sign_up(request: HttpRequest) -> HttpResponse:
    if _user(request):
        return redirect("accounts:overview")
    form = forms.SignUpForm(request)
    if form.is_valid():
        try:
            return _enter_with_new_password(request, form)
        except IntegrityError:  # taken since the form looked
            form.add_error("username", forms.NAME_TAKEN)
    return _form_page(request, "accounts/sign_up.html", form)


@shows_a_form
@never_cache
def log_in(request: HttpRequest) -> HttpResponse:
    if _user(request):
        return redirect("accounts:overview")
    form = forms.LoginForm(request)
    if form.is_valid():
        return _enter(request, form.user)
    return _form_page(request, "accounts/login.html", form)


@shows_a_form
@never_cache
def recover(request: HttpRequest) -> HttpResponse:
    form = forms.RecoveryForm(request)
    if form.is_valid():
        return _enter_with_new_password(request, form)
    return _form_page(request, "accounts/recover.html", form)


@shows_a_form
@never_cache
@login_required(redirect_field_name=None)
def change_password(request: HttpRequest) -> HttpResponse:
    form = forms.NewPasswordForm(request)
    if form.is_valid():
        return _enter_with_new_password(request, form)
    return _form_page(request, "accounts/password.html", form)


def _enter_with_new_password(request: HttpRequest, form: forms.AccountForm) -> HttpResponse:
    """A new password signs every other device out, and comes with a new recovery code."""
    user = form.user
    user.set_password(form.cleaned_data["new_password"])
    code = user.issue_recovery_code()
    with transaction.atomic():
        user.save()
        subscriptions.forget_other_browsers(request, user.pk)
    response = _enter(request, user)
    request.session["recovery_code"] = code
    return response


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


@require_safe
@never_cache
def download(request: HttpRequest) -> HttpResponse:
    player = find_player(request)
    if player:
        limits.SEARCHES.charge(request, limits.WHOLE_ROUND)  # it replays every round
    return JsonResponse(
        history.export(player, _user(request)),
        json_dumps_params={"ensure_ascii": False},
        headers={"Content-Disposition": 'attachment; filename="trekantdomino.json"'},
    )


@shows_a_form
@never_cache
def erase(request: HttpRequest) -> HttpResponse:
    user = _user(request)
    form = forms.ConfirmPasswordForm(request) if user else forms.AccountForm(request)
    if not form.is_valid():
        return _form_page(request, "accounts/erase.html", form)
    history.erase(find_player(request), form.user if user else None)
    auth.logout(request)
    response = redirect(reverse("accounts:overview", query={"slettet": 1}))
    subscriptions.forget_browser(request, response)
    response.delete_cookie(GUEST_COOKIE, samesite="Lax")
    return response


def locked_out(request: HttpRequest, *details: Any) -> HttpResponse:
    advice = "Vent et kvarter, og prøv så igen. Du kan sagtens spille imens."
    return error_page(request, 429, ("For mange forsøg", advice))
