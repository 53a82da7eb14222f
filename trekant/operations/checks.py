"""System checks for settings that are each valid, but not together."""

from typing import Any

from django.conf import settings
from django.core import checks


def proxy_is_named(**kwargs: Any) -> list[checks.CheckMessage]:
    if not settings.SECURE_SSL_REDIRECT or settings.TRUSTED_PROXIES:
        return []
    return [
        checks.Warning(
            "TREKANT_BASE_URL is https, but no proxy is trusted to forward the scheme.",
            hint="Set TREKANT_TRUSTED_PROXIES to the TLS proxy's address, such as 127.0.0.1.",
            id="trekant.W001",
        )
    ]


def address_is_set(**kwargs: Any) -> list[checks.CheckMessage]:
    if settings.SECURE_SSL_REDIRECT:
        return []
    return [
        checks.Warning(
            "The site has no public https address.",
            hint="Set TREKANT_BASE_URL=https://..., which also settles Django's security warnings.",
            id="trekant.W002",
        )
    ]
