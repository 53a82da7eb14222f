"""The site reads UTF-8 only.

Django would decode a request, its address included, with any of Python's codecs that it names, such
as `hex`. It does so before any middleware runs.
"""

from collections.abc import Iterable
from wsgiref.types import StartResponse, WSGIApplication, WSGIEnvironment

from django.utils.http import parse_header_parameters

from .logs import log_refusal

ANSWER = "Vi kan kun læse tekst i UTF-8. Intet er ændret.\n".encode()


def utf8_only(application: WSGIApplication) -> WSGIApplication:
    def checked(environ: WSGIEnvironment, start_response: StartResponse) -> Iterable[bytes]:
        if not _is_utf8(environ.get("CONTENT_TYPE", "")):
            if environ["REQUEST_METHOD"] not in ("GET", "HEAD"):
                log_refusal("malformed", "the body is not in UTF-8")
                headers = [("Content-Type", "text/plain; charset=utf-8")]
                start_response("415 Unsupported Media Type", headers)
                return [ANSWER]
            del environ["CONTENT_TYPE"]  # it describes no body
        return application(environ, start_response)

    return checked


def _is_utf8(content_type: str) -> bool:
    try:
        _, parameters = parse_header_parameters(content_type)
    except (ValueError, TypeError):  # the standard library's, at numbered parameters
        return False
    return parameters.get("charset", "utf-8").lower() == "utf-8"
