"""How the site identifies itself to push services (RFC 8292)."""

import re
from urllib.parse import urlsplit

from cryptography.hazmat.primitives.asymmetric import ec
from cryptography.hazmat.primitives.serialization import Encoding, PublicFormat
from django.conf import settings
from django.utils.crypto import salted_hmac
from django.utils.http import urlsafe_base64_encode

_NO_ADDRESS = "mailto:trekantdomino@example.com"


def private_key() -> ec.EllipticCurvePrivateKey:
    """Derived from the secret key: made once with it, and the same on servers that share it."""
    digest = salted_hmac("games.push.vapid", "private key", algorithm="sha256").digest()
    # 255 bits always lie below the curve's order.
    return ec.derive_private_key((int.from_bytes(digest) >> 1) + 1, ec.SECP256R1())


def public_key() -> str:
    """As a browser's `applicationServerKey`."""
    key = private_key().public_key()
    return urlsafe_base64_encode(key.public_bytes(Encoding.X962, PublicFormat.UncompressedPoint))


def subject() -> str:
    """Whom a service may contact. Apple refuses a name that is not public, such as localhost."""
    host = urlsplit(settings.BASE_URL).hostname or ""
    is_public = re.fullmatch(r".+\.(?!(localhost|local|lan|internal|test)$)[a-z][a-z0-9-]+", host)
    return f"https://{host}" if is_public else _NO_ADDRESS
