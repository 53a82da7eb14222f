"""The account's own page, and what its forms have in common."""

from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.cache import never_cache

from games.people.visitors import Request
from games.views.http import shows_a_form
from trekant.accounts import merge_news, recovery
from trekant.accounts.forms import AccountForm
from trekant.accounts.models import User


def user_in(request: Request) -> User | None:
    return request.user if isinstance(request.user, User) else None


def form_page(request: Request, template: str, form: AccountForm) -> HttpResponse:
    """The template gets text only, since the form leads to the request and the user."""
    user = user_in(request)
    context = {
        "complaints": list(form.non_field_errors()),
        "fields": [field.as_field_group() for field in form],
        "asks_for_password": "password" in form.fields,
        "account_name": user.display_name if user and "username" not in form.fields else "",
    }
    return render(request, template, context)


@shows_a_form
@never_cache
def overview(request: Request) -> HttpResponse:
    if request.method == "POST":
        recovery.stop_showing(request, request.POST.get("written_down", ""))
        return redirect("accounts:overview")
    user = user_in(request)
    code = recovery.code_on_show(request) if user else None
    context = {
        "account_name": user.display_name if user else "",
        "has_data": bool(user or request.player),
        "recovery_code": code,
        "code_mark": recovery.mark_of(code),
        "news": merge_news.news_for(user) if user else [],
    }
    return render(request, "accounts/overview.html", context)
