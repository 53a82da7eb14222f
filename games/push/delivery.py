"""One push message is encrypted, signed and posted to its browser's push service here."""

import logging
import re
import time
from contextlib import suppress
from datetime import timedelta
from hashlib import sha256
from urllib.parse import urlsplit

import requests
from django.core.cache import cache
from django.utils import timezone
from django.utils.crypto import salted_hmac
from py_vapid import Vapid
from pywebpush import WebPushException, webpush
from requests.adapters import HTTPAdapter
from urllib3 import Retry
from urllib3.exceptions import InvalidHeader

from . import subscriptions
from .models import Parcel
from .outbox import Outcome, Status
from .subscriptions import service_of

logger = logging.getLogger(__name__)

TIMEOUT = 5  # A service has this many seconds to connect, and for each read.
TOKEN_SECONDS = 6 * 3600  # Apple asks that a token is not renewed more than once an hour.
LONGEST_REASON = 300  # The log quotes this many characters of a refusal.
_GONE = (404, 410)
_BUSY = (406, 429)  # Microsoft throttles with 406.


class _PushSession(requests.Session):
    def __init__(self) -> None:
        super().__init__()
        self.trust_env = False  # A .netrc file would replace the signature.
        # Try once more at once, since a connection that was kept open may have died unnoticed.
        retry = Retry(total=1, allowed_methods=["POST"], respect_retry_after_header=False)
        for scheme in ("https://", "http://"):
            self.mount(scheme, HTTPAdapter(max_retries=retry))

    def get_redirect_target(self, resp: requests.Response) -> None:
        """Follow no redirect: it could lead away from the known services."""


_session = _PushSession()  # It is shared, since a TLS handshake costs more than a tap.
logging.getLogger("urllib3").setLevel(logging.ERROR)  # It would log the endpoint of each retry.


def deliver(parcel: Parcel) -> Outcome:
    to, life = parcel.subscription, parcel.expires - timezone.now()
    if life <= timedelta() or not service_of(to.endpoint):
        return Outcome(Status.DONE)
    # The service replaces a waiting message of the same topic, and should learn no more from it.
    topic = salted_hmac(f"{to.player_id} {parcel.tag}", to.endpoint, algorithm="sha256")
    headers = {"Topic": topic.hexdigest()[:32], "Urgency": "high"}
    try:
        webpush(
            {"endpoint": to.endpoint, "keys": {"p256dh": to.p256dh, "auth": to.auth}},
            parcel.payload,
            headers=headers | {"Authorization": _token_for(to.endpoint)},
            ttl=int(life.total_seconds()),
            timeout=TIMEOUT,
            requests_session=_session,
        )
    except WebPushException as refusal:
        status = refusal.status_code
        if status in _GONE:
            return Outcome(Status.UNSUBSCRIBED)
        reason = _reason_in(refusal.response, to.endpoint)
        logger.warning("%s refused a push message: %s %s", parcel.service, status, reason)
        if status in _BUSY or (status is not None and status >= 500):
            return Outcome(Status.RETRY, _pause_in(refusal.retry_after or ""))
    except requests.RequestException as error:  # Its text holds the endpoint, so is not logged.
        logger.warning("%s did not take a push message: %s", parcel.service, type(error).__name__)
        return Outcome(Status.RETRY)
    return Outcome(Status.DONE)


def _reason_in(answer: requests.Response | None, endpoint: str) -> str:
    """Return the service's reason as one line, without what could identify the browser."""
    if answer is None:
        return ""
    words = f"{answer.headers.get('X-WNS-Error-Description', '')} {answer.text[:2000]}"
    for secret in re.findall(r"[\w%+-]{16,}", endpoint):
        words = words.replace(secret, "*")
    return " ".join(re.findall(r"[!-~]+", words))[:LONGEST_REASON]


def _pause_in(retry_after: str) -> timedelta | None:
    with suppress(InvalidHeader, OverflowError, ValueError):
        return timedelta(seconds=Retry().parse_retry_after(retry_after))
    return None


def _token_for(endpoint: str) -> str:
    address = urlsplit(endpoint)
    claims = {"aud": f"{address.scheme}://{address.hostname}", "sub": subscriptions.vapid_subject()}
    if address.port not in (None, 443):
        claims["aud"] += f":{address.port}"

    def signed() -> str:
        expiry = {"exp": int(time.time()) + 2 * TOKEN_SECONDS}
        return str(Vapid(subscriptions.private_key()).sign(claims | expiry)["Authorization"])

    key = sha256(f"vapid {subscriptions.public_key()} {claims}".encode()).hexdigest()
    return str(cache.get_or_set(key, signed, TOKEN_SECONDS))
