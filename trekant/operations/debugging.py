"""Debug pages show settings, cookies and hidden tiles, so they stay on the developer's machine."""

from collections.abc import Iterable
from wsgiref.types import StartResponse, WSGIApplication, WSGIEnvironment

from .proxies import is_from_this_machine

_REFUSAL = "Siden er lukket, mens TREKANT_DEBUG er slået til.\n"


def for_this_machine(application: WSGIApplication) -> WSGIApplication:
    """Around Django and not a middleware, since any middleware's error gives a debug page."""

    def guarded(environ: WSGIEnvironment, start_response: StartResponse) -> Iterable[bytes]:
        if is_from_this_machine(environ):
            return application(environ, start_response)
        start_response("503 Service Unavailable", [("Content-Type", "text/plain; charset=utf-8")])
        return [_REFUSAL.encode()]

    return guarded
