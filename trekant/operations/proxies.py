"""Believing a forwarded scheme and client address, from the named proxies alone."""

import logging
from ipaddress import IPv4Address, IPv6Address, ip_address
from typing import Any

from django.conf import settings
from django.http import HttpRequest, HttpResponse

from games.views.http import View

from .errors import error_page
from .seldom import Seldom

_FORWARDING = ("HTTP_X_FORWARDED_FOR", "HTTP_X_FORWARDED_PROTO", "HTTP_X_REAL_IP", "HTTP_FORWARDED")
_SETTING = "TREKANT_TRUSTED_PROXIES"
_SHARED = "so all its players share one rate limit and one lockout"

log = Seldom(logging.getLogger(__name__), seconds=3600)


def behind_proxy(get_response: View) -> View:
    def middleware(request: HttpRequest) -> HttpResponse:
        peer = _parsed(request.META["REMOTE_ADDR"])
        scheme = None
        if peer and _is_trusted(peer):
            request.META["REMOTE_ADDR"] = str(_client(request, peer))
            scheme = request.META.get("HTTP_X_FORWARDED_PROTO", "").split(",")[-1].strip()
            if "HTTP_X_FORWARDED_FOR" not in request.META:
                log.warn(f"A trusted proxy sends no X-Forwarded-For, {_SHARED}.")
        elif peer:
            request.META["REMOTE_ADDR"] = str(peer)
            if _looks_forwarded(request.META, peer):
                if not peer.is_loopback:  # perhaps the visitor's own proxy, so it is served
                    log.warn(f"What looks like a proxy is not in {_SETTING}, {_SHARED}.")
                elif request.method == "POST" or _has_forwarding_header(request.META):
                    return _unlisted(request, peer)

        if scheme in ("http", "https"):
            request.META["wsgi.url_scheme"] = scheme
        elif settings.SECURE_SSL_REDIRECT and not request.is_secure():
            # A redirect to https would come back looking just the same, for ever.
            return _misconfigured(request, str(peer), trusted=scheme is not None)
        if not settings.BASE_URL and request.META.get("HTTP_X_FORWARDED_PROTO") == "https":
            log.warn("The site is reached by https, but TREKANT_BASE_URL is not set.")
        return get_response(request)

    return middleware


def is_from_this_machine(meta: dict[str, Any]) -> bool:
    peer = _parsed(meta["REMOTE_ADDR"])
    return peer is not None and peer.is_loopback and not _looks_forwarded(meta, peer)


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


def _has_forwarding_header(meta: dict[str, Any]) -> bool:
    return not meta.keys().isdisjoint(_FORWARDING)


def _looks_forwarded(meta: dict[str, Any], peer: IPv4Address | IPv6Address) -> bool:
    """An nginx that is told to add no header still speaks HTTP/1.0, which no browser does."""
    speaks_old_http = meta.get("SERVER_PROTOCOL") == "HTTP/1.0"
    return _has_forwarding_header(meta) or (speaks_old_http and peer.is_private)


def _unlisted(request: HttpRequest, proxy: IPv4Address | IPv6Address) -> HttpResponse:
    """Served, its players would share one address's lockout and limits.

    Nor is it believed unasked: a tunnel passes on whatever address a visitor claims.
    """
    log.warn(f"Requests get 503, since the proxy at {proxy} is not in {_SETTING}.")
    return _not_set_up(request, f"Proxyen {proxy} skal stå i {_SETTING} og sende X-Forwarded-For.")


def _misconfigured(request: HttpRequest, peer: str, *, trusted: bool) -> HttpResponse:
    if trusted:
        log.warn("Requests get 503, since a trusted proxy sends no X-Forwarded-Proto.")
        fix = "Proxyen skal sende headeren X-Forwarded-Proto."
    else:
        log.warn(
            "Requests get 503, since they are not known to be https. "
            "The page gives the address to put in TREKANT_TRUSTED_PROXIES."
        )
        fix = f"Er {peer} din proxy, skal adressen stå i TREKANT_TRUSTED_PROXIES."
    return _not_set_up(request, fix)


def _not_set_up(request: HttpRequest, fix: str) -> HttpResponse:
    return error_page(
        request, 503, ("Siden er ikke sat helt op", f"Til dig, der driver siden: {fix}")
    )
