"""A form that is sent twice is acted on once, and both get the same response and cookies.

The response to a browser's latest form is kept for a while as a receipt. A form is identified by
its fields, among them the CSRF token, which is new on each page. A browser is identified by a
cookie that no page shows. So neither a saved page nor another site can fetch the response, and the
database holds it only encrypted.
"""

import json
import logging
import secrets
import time
from base64 import urlsafe_b64encode
from collections.abc import Callable
from datetime import timedelta
from typing import Any, NamedTuple

from cryptography.fernet import Fernet
from django.conf import settings
from django.db import DatabaseError
from django.db.models import QuerySet
from django.http import HttpRequest, HttpResponse
from django.utils import timezone
from django.utils.crypto import salted_hmac

from games.models import Receipt
from games.models.queries import compare_and_set, write

from .middleware import DEVICE_COOKIE, FORMS_COOKIE, AnyView, set_cookie

_KEPT_FOR = timedelta(minutes=10)
_LONGEST_WAIT = 8  # seconds that a copy waits for the first, whose server may have died
_POLL_EVERY = 0.05  # seconds
# This takes the browser's receipt for a form, unless a copy of that form has it.
_CLAIM = """
    INSERT INTO games_receipt AS old (browser, form, answer, expires) VALUES (%s, %s, '', %s)
    ON CONFLICT (browser)
    DO UPDATE SET form = excluded.form, answer = '', expires = excluded.expires
    WHERE old.form <> excluded.form OR old.expires <= %s
"""

logger = logging.getLogger(__name__)


def without_receipt(
    when: Callable[[HttpRequest], bool] = lambda request: True,
) -> Callable[[AnyView], AnyView]:
    """Exempt a view whose forms are safe to send again, or are meant to be sent again."""

    def mark(view: AnyView) -> AnyView:
        view.needs_no_receipt = when  # type: ignore[attr-defined]
        return view

    return mark


class _SentForm(NamedTuple):
    """A sent form has the hashes that find its receipt, and the cipher that opens it."""

    browser: str
    form: str
    cipher: Fernet

    @classmethod
    def of(cls, request: HttpRequest) -> "_SentForm | None":
        secret = request.COOKIES.get(FORMS_COOKIE)
        if request.method != "POST" or not secret or "csrfmiddlewaretoken" not in request.POST:
            return None
        content = ascii([secret, request.get_full_path(), sorted(request.POST.lists())])
        browser = salted_hmac("receipt browser", ascii(secret), algorithm="sha256")
        form, key = (salted_hmac(f"receipt {use}", content, algorithm="sha256") for use in "fk")
        return cls(browser.hexdigest(), form.hexdigest(), Fernet(urlsafe_b64encode(key.digest())))

    @property
    def receipt(self) -> QuerySet[Receipt]:
        return Receipt.objects.filter(browser=self.browser, form=self.form)

    def earlier_response(self) -> HttpResponse | None:
        """Wait for the response to an earlier copy, or return None if this request is to act."""
        for _ in range(int(_LONGEST_WAIT / _POLL_EVERY)):
            now = timezone.now()
            if write(_CLAIM, self.browser, self.form, now + _KEPT_FOR, now):
                break
            if answer := self.receipt.values_list("answer", flat=True).first():
                return _unpack(self.cipher.decrypt(answer))
            time.sleep(_POLL_EVERY)
        return None

    def keep(self, response: HttpResponse) -> None:
        """Store the response, unless the form failed, since it may then be tried again."""
        if response.status_code >= 400:
            self.receipt.delete()
        else:
            answer = self.cipher.encrypt(_pack(response)).decode()
            compare_and_set(Receipt(browser=self.browser), {"answer": answer}, form=self.form)


class ReceiptMiddleware:
    """This middleware comes before all that set cookies, so that a receipt includes them."""

    def __init__(self, get_response: Callable[[HttpRequest], HttpResponse]) -> None:
        self.get_response = get_response

    def __call__(self, request: HttpRequest) -> HttpResponse:
        response = self.get_response(request)
        if settings.CSRF_COOKIE_NAME in response.cookies:  # the page holds a form
            _set_form_cookies(request, response)
        if sent := getattr(request, "first_sent", None):
            try:
                sent.keep(response)
            except DatabaseError:
                logger.exception("Cannot keep a receipt")  # the response is still good
        return response

    def process_view(self, request: HttpRequest, view: Any, *arguments: Any) -> HttpResponse | None:
        is_exempt = hasattr(view, "needs_no_receipt") and view.needs_no_receipt(request)
        if is_exempt or not (sent := _SentForm.of(request)):
            return None
        response = sent.earlier_response()
        if response is None:
            request.first_sent = sent  # type: ignore[attr-defined]
        return response


def _set_form_cookies(request: HttpRequest, response: HttpResponse) -> None:
    """Let the form cookies end with the browser, but keep a player's CSRF cookie for open pages."""
    secret = request.COOKIES.get(FORMS_COOKIE, "")
    set_cookie(response, FORMS_COOKIE, secret if secret.isalnum() else secrets.token_hex(), None)
    if DEVICE_COOKIE not in request.COOKIES and DEVICE_COOKIE not in response.cookies:
        response.cookies[settings.CSRF_COOKIE_NAME].update({"max-age": "", "expires": ""})


def _pack(response: HttpResponse) -> bytes:
    cookies = [cookie.OutputString() for cookie in response.cookies.values()]
    parts = response.text, response.status_code, dict(response.items()), cookies
    return json.dumps(parts).encode()


def _unpack(packed: bytes) -> HttpResponse:
    text, status, headers, cookies = json.loads(packed)
    response = HttpResponse(text, status=status, headers=headers)
    for cookie in cookies:
        response.cookies.load(cookie)
    return response
