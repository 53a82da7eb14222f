"""The visitor's address and scheme are read from the headers of trusted proxies here.

A proxy that is set up wrongly is refused. Otherwise its players would share one address's limits,
so that anyone could lock out any account, or their cookies would lack `Secure`.
"""

import logging
import re
from ipaddress import IPv4Address, IPv6Address, ip_address, ip_network
from typing import Any

from django.conf import settings
from django.http import HttpRequest, HttpResponse

from games.shortcuts import View
from trekant.errors import error_page

from .logs import ThrottledLog

Address = IPv4Address | IPv6Address

_FORWARDING = ("HTTP_X_FORWARDED_FOR", "HTTP_X_FORWARDED_PROTO", "HTTP_X_REAL_IP", "HTTP_FORWARDED")
_SETTING = "TREKANT_TRUSTED_PROXIES"
_WITH_PORT = re.compile(r"\[(.+)\](?::\d+)?|([\d.]+):\d+")  # Azure's proxies add a port.
_LOCAL_NETWORKS = [
    ip_network(each) for each in ("10.0.0.0/8", "172.16.0.0/12", "192.168.0.0/16", "fc00::/7")
]
_NO_ADDRESS = (
    "a trusted proxy sends no X-Forwarded-For with the visitor's address",
    "Proxyen skal sende den besøgendes adresse i headeren X-Forwarded-For.",
)

log = ThrottledLog(logging.getLogger(__name__), seconds=3600)


class Misconfigured(Exception):
    """Its arguments are the cause, for the log, and the remedy in Danish, for the page."""


def behind_proxy(get_response: View) -> View:
    def middleware(request: HttpRequest) -> HttpResponse:
        try:
            if peer := _parsed(request.META["REMOTE_ADDR"]):
                request.META["REMOTE_ADDR"] = str(_client(request, peer))
            _set_scheme(request, peer)
        except Misconfigured as fault:
            cause, remedy = fault.args
            log.warn(f"Requests get 503, since {cause}.")
            message = ("Siden er ikke sat helt op", f"Til dig, der driver siden: {remedy}")
            return error_page(request, 503, message)
        return get_response(request)

    return middleware


def is_from_this_machine(meta: dict[str, Any]) -> bool:
    peer = _parsed(meta["REMOTE_ADDR"])
    return peer is not None and peer.is_loopback and not _looks_forwarded(meta, peer)


def is_on_a_local_network(address: Address) -> bool:
    return any(address in network for network in _LOCAL_NETWORKS)


def _client(request: HttpRequest, peer: Address) -> Address:
    # A tool on the proxy's machine may still read pages directly.
    needs_address = request.method == "POST" or _has_forwarding_header(request.META)
    if _is_trusted(peer):
        return _forwarded_client(request, peer, needs_address)
    if _looks_forwarded(request.META, peer):
        _refuse_unlisted(peer, needs_address)
    return peer


def _refuse_unlisted(proxy: Address, needs_address: bool) -> None:
    """Refuse a local proxy that is not listed. It may pass on any address that a visitor claims."""
    if not (proxy.is_loopback or is_on_a_local_network(proxy)):  # It may be the visitor's own.
        log.warn(f"What looks like a proxy is not in {_SETTING}, so its players share limits.")
    elif needs_address:
        name = f"at {proxy}" if proxy.is_loopback else "on the local network"
        raise Misconfigured(
            f"the proxy {name} is not in {_SETTING}",
            f"Proxyen {proxy} skal stå i {_SETTING} og sende X-Forwarded-For.",
        )


def _forwarded_client(request: HttpRequest, peer: Address, needs_address: bool) -> Address:
    """Find the last hop before our own proxies. The client may have made up the earlier ones."""
    for text in reversed(request.META.get("HTTP_X_FORWARDED_FOR", "").split(",")):
        if hop := _parsed(text):
            peer = hop
        elif needs_address:
            raise Misconfigured(*_NO_ADDRESS)
        if not _is_trusted(peer):
            return peer
    if needs_address and not peer.is_loopback:
        # Every hop is ours: the outermost sends no address, or the visitor is on a trusted network.
        if ip_network(peer) in settings.TRUSTED_PROXIES:
            raise Misconfigured(*_NO_ADDRESS)
        log.warn(f"A visitor's address is in {_SETTING}. If it is a proxy's, players share limits.")
    return peer


def _set_scheme(request: HttpRequest, peer: Address | None) -> None:
    scheme = request.META.get("HTTP_X_FORWARDED_PROTO", "").split(",")[-1].strip()
    if scheme == "https" and not settings.SECURE_SSL_REDIRECT:
        raise Misconfigured(
            "the site is reached by https, but TREKANT_BASE_URL is not set to that address",
            "Sidens https-adresse skal stå i TREKANT_BASE_URL.",
        )
    is_trusted = peer is not None and _is_trusted(peer)
    if is_trusted and scheme in ("http", "https"):
        request.META["wsgi.url_scheme"] = scheme
    elif settings.SECURE_SSL_REDIRECT and not request.is_secure():
        # A redirect to https would come back looking just the same, for ever.
        if is_trusted:
            raise Misconfigured(
                "a trusted proxy sends no X-Forwarded-Proto",
                "Proxyen skal sende headeren X-Forwarded-Proto.",
            )
        raise Misconfigured(
            f"they are not known to be https. The page gives the address to put in {_SETTING}",
            f"Er {peer} din proxy, skal adressen stå i {_SETTING}.",
        )


def _parsed(text: str) -> Address | None:
    text = text.strip()
    if found := _WITH_PORT.fullmatch(text):
        text = found[1] or found[2]
    try:
        address = ip_address(text)
    except ValueError:
        return None
    return getattr(address, "ipv4_mapped", None) or address


def _is_trusted(address: Address) -> bool:
    return any(address in network for network in settings.TRUSTED_PROXIES)


def _has_forwarding_header(meta: dict[str, Any]) -> bool:
    return not meta.keys().isdisjoint(_FORWARDING)


def _looks_forwarded(meta: dict[str, Any], peer: Address) -> bool:
    """Detect a proxy by its headers, or by HTTP/1.0, which nginx speaks and no browser does."""
    speaks_old_http = meta.get("SERVER_PROTOCOL") == "HTTP/1.0"
    return _has_forwarding_header(meta) or (speaks_old_http and peer.is_private)
