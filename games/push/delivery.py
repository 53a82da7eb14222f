"""Sending one message to one browser. Slow to import, so only those who send import it."""

import json
import logging
from datetime import timedelta

import requests
from django.utils.crypto import salted_hmac
from py_vapid import Vapid
from pywebpush import WebPushException, webpush
from requests.adapters import HTTPAdapter
from urllib3 import Retry

from games.models import Subscription

from . import vapid
from .message import Message

logger = logging.getLogger(__name__)

TIMEOUT = 5  # seconds, to connect and for each read
KEPT_FOR = timedelta(days=1)  # by the service, while the device is off
_GONE = (404, 410)


class _PushSession(requests.Session):
    def __init__(self) -> None:
        super().__init__()
        self.trust_env = False  # a .netrc would replace the signature
        # One more try, since a connection that was kept open may have died unnoticed.
        retry = Retry(total=1, allowed_methods=["POST"], respect_retry_after_header=False)
        for scheme in ("https://", "http://"):
            self.mount(scheme, HTTPAdapter(max_retries=retry))

    def get_redirect_target(self, resp: requests.Response) -> None:
        """Follow no redirect: it could lead away from the known services."""


_session = _PushSession()  # shared, as a TLS handshake costs more than a tap
logging.getLogger("urllib3").setLevel(logging.ERROR)  # it would log the endpoint of each retry


def deliver(subscription: Subscription, message: Message, service: str) -> bool:
    """False if the subscription is gone for good."""
    keys = {"p256dh": subscription.p256dh, "auth": subscription.auth}
    # The service replaces a waiting message of the same topic, and should learn no more from it.
    topic = salted_hmac(message.tag, subscription.endpoint, algorithm="sha256").hexdigest()[:32]
    try:
        webpush(
            {"endpoint": subscription.endpoint, "keys": keys},
            json.dumps(message._asdict(), ensure_ascii=False),
            vapid_private_key=Vapid(vapid.private_key()),
            vapid_claims={"sub": vapid.subject()},  # a new dict, since pywebpush writes into it
            headers={"Topic": topic, "Urgency": "high"},
            ttl=int(KEPT_FOR.total_seconds()),
            timeout=TIMEOUT,
            requests_session=_session,
        )
    except WebPushException as refusal:
        if refusal.status_code in _GONE:
            return False
        logger.warning("%s refused a push message: %s", service, refusal.status_code)
    except requests.RequestException as error:  # whose text holds the endpoint
        logger.warning("%s did not take a push message: %s", service, type(error).__name__)
    return True
