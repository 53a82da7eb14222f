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


def operator_is_named(**kwargs: Any) -> list[checks.CheckMessage]:
    """Only `serve` stops for this, so that a site without them can still be backed up."""
    given = {"TREKANT_OPERATOR": settings.OPERATOR, "TREKANT_CONTACT": settings.CONTACT}
    missing = " and ".join(name for name, value in given.items() if not value)
    if not (missing and settings.SECURE_SSL_REDIRECT):
        return []
    return [
        checks.Error(
            f"Set {missing}: a site with an https address must say on Privatliv who is "
            "responsible for it, and how to reach them.",
            id="trekant.E001",
        )
    ]
