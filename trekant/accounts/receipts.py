"""Knowing a form again when it comes twice, whichever reply's cookies it comes with."""

import secrets
from datetime import timedelta

from django.db import IntegrityError, transaction
from django.http import HttpRequest
from django.utils import timezone
from django.utils.crypto import salted_hmac

from .models import Receipt, User

KEPT_FOR = timedelta(minutes=10)


def fingerprint(request: HttpRequest, purpose: str = "receipt") -> str:
    """Of all that was sent. The CSRF token is new on each page, and known to that page alone."""
    token = request.POST.get("csrfmiddlewaretoken") or request.headers.get("X-CSRFToken")
    token = token or request.META.setdefault("trekant.nonce", secrets.token_hex())
    sent = ascii([token, request.path, sorted(request.POST.lists())])
    return salted_hmac(purpose, sent, algorithm="sha256").hexdigest()


def find(key: str) -> Receipt | None:
    live = Receipt.objects.filter(expires__gt=timezone.now())
    return live.select_related("user").filter(key=key).first() if key.isalnum() else None


def user_of(request: HttpRequest) -> User | None:
    """The account whose password this very form has set."""
    receipt = find(fingerprint(request)) if request.method == "POST" else None
    return receipt.user if receipt else None


def write(request: HttpRequest, user: User) -> None:
    """In the transaction that acts. Raises IntegrityError if the form's double came first."""
    receipt = _create(fingerprint(request), user)
    # An earlier form holds a password that is no longer the account's.
    Receipt.objects.filter(user=user).exclude(pk=receipt.pk).delete()


def write_once(request: HttpRequest, purpose: str = "receipt") -> bool:
    """False if the form's double came first."""
    try:
        with transaction.atomic():
            _create(fingerprint(request, purpose))
    except IntegrityError:
        return False
    return True


def _create(key: str, user: User | None = None) -> Receipt:
    now = timezone.now()
    Receipt.objects.filter(expires__lte=now).delete()
    return Receipt.objects.create(key=key, user=user, expires=now + KEPT_FOR)
