"""Where messages may go. An endpoint is a visitor's word, so it could name any machine."""

import re

from django.conf import settings

# A leading dot stands for any host below that name.
_SERVICES = {
    "fcm.googleapis.com": "Google",
    "jmt17.google.com": "Google",  # Chromium, outside its stable channel
    ".push.services.mozilla.com": "Mozilla",
    ".push.apple.com": "Apple",
    ".notify.windows.com": "Microsoft",
}
# Stricter than a URL parser, so that no parser can find another host in what passes.
_PATH = r"/[A-Za-z0-9._~%!$&'()*+,;=:@/?-]*"
_ENDPOINT = re.compile(rf"https://((?:[a-z0-9-]+\.)+[a-z]+)(?::443)?{_PATH}")


def service_of(endpoint: str) -> str | None:
    """The name of the push service that an endpoint is at, if it is one that we send to."""
    further: str = settings.PUSH_ORIGIN
    if further and re.fullmatch(re.escape(further) + _PATH, endpoint):
        return further
    if match := _ENDPOINT.fullmatch(endpoint):
        for host, name in _SERVICES.items():
            if match[1] == host or (host.startswith(".") and match[1].endswith(host)):
                return name
    return None
