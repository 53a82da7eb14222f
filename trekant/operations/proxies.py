"""Believing a forwarded scheme and client address, from the named proxies alone."""

import logging
from ipaddress import IPv4Address, IPv6Address, ip_address

from django.conf import settings
from django.http import HttpRequest, HttpResponse

from .errors import error_page
from .health import View

logger = logging.getLogger(__name__)


def behind_proxy(get_response: View) -> View:
    def middleware(request: HttpRequest) -> HttpResponse:
        peer = _parsed(request.META["REMOTE_ADDR"])
        scheme = None
        if peer and _is_trusted(peer):
            request.META["REMOTE_ADDR"] = str(_client(request, peer))
            scheme = request.META.get("HTTP_X_FORWARDED_PROTO", "").split(",")[-1].strip()
        elif peer:
            request.META["REMOTE_ADDR"] = str(peer)

        if scheme in ("http", "https"):
            request.META["wsgi.url_scheme"] = scheme
        elif settings.SECURE_SSL_REDIRECT and not request.is_secure():
            # A redirect to https would come back looking just the same, for ever.
            return _misconfigured(request, str(peer), trusted=scheme is not None)
        return get_response(request)

    return middleware


def _parsed(text: str) -> IPv4Address | IPv6Address | None:
    try:
        address = ip_address(text.strip())
    except ValueError:
        return None
    return getattr(address, "ipv4_mapped", None) or address


def _is_trusted(address: IPv4Address | IPv6Address) -> bool:
    return any(address in network for network in settings.TRUSTED_PROXIES)


def _client(request: HttpRequest, peer: IPv4Address | IPv6Address) -> IPv4Address | IPv6Address:
    """The last hop before our own proxies. Whatever stands before it, the client wrote itself."""
    for hop in map(_parsed, reversed(request.META.get("HTTP_X_FORWARDED_FOR", "").split(","))):
        if hop is None or not _is_trusted(peer):
            break
        peer = hop
    return peer


def _misconfigured(request: HttpRequest, peer: str, *, trusted: bool) -> HttpResponse:
    if trusted:
        logger.error("The proxy at %s must send the header X-Forwarded-Proto.", peer)
        fix = "Proxyen skal sende headeren X-Forwarded-Proto."
    else:
        logger.error(
            "A request from %s is not known to be https. See TREKANT_TRUSTED_PROXIES.", peer
        )
        fix = f"Er {peer} din proxy, skal adressen stå i TREKANT_TRUSTED_PROXIES."
    return error_page(
        request, 503, ("Siden er ikke sat helt op", f"Til dig, der driver siden: {fix}")
    )
