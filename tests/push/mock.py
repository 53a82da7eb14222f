"""A push service on loopback, and the browsers behind it.

It reads messages as RFC 8291 and RFC 8292 say, without the libraries that wrote them.

    with PushService() as service:   # set TREKANT_PUSH_ORIGIN to service.origin
        browser = service.subscribe(client)
        ...
        assert browser.next_push().message["title"] == "Det er din tur"

In one process, the fixture `push_service` does the first line.
"""

import json
import queue
import re
import secrets
import threading
import time
from contextlib import suppress
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from typing import NamedTuple

from cryptography.hazmat.primitives.asymmetric import ec
from cryptography.hazmat.primitives.asymmetric.utils import encode_dss_signature
from cryptography.hazmat.primitives.ciphers.aead import AESGCM
from cryptography.hazmat.primitives.hashes import SHA256
from cryptography.hazmat.primitives.kdf.hkdf import HKDF
from cryptography.hazmat.primitives.serialization import Encoding, PublicFormat
from django.utils.http import urlsafe_base64_decode as decode
from django.utils.http import urlsafe_base64_encode as encode

from games.push.outbox import sender

DAY = 24 * 3600


def wait_until_sent(by=sender):
    assert by.loop.wait_until_idle(30, also=lambda: not by.in_flight.total())


class Push(NamedTuple):
    message: dict
    headers: dict  # with names in lower case
    claims: dict
    signed_by: str  # the public key, as a browser is given it


def _point(raw):
    return ec.EllipticCurvePublicKey.from_encoded_point(ec.SECP256R1(), raw)


def _verified(authorization, audience):
    token, key = re.fullmatch(r"vapid t=([^,]+), ?k=(.+)", authorization).groups()
    signed, _, signature = token.rpartition(".")
    r, s = (int.from_bytes(half) for half in (decode(signature)[:32], decode(signature)[32:]))
    _point(decode(key)).verify(encode_dss_signature(r, s), signed.encode(), ec.ECDSA(SHA256()))
    header, claims = (json.loads(decode(part)) for part in signed.split("."))
    assert header["alg"] == "ES256"
    assert claims["aud"] == audience
    assert 0 < claims["exp"] - time.time() <= DAY
    assert re.match("mailto:|https://", claims["sub"])
    assert "localhost" not in claims["sub"]
    return claims, key


class Browser:
    def __init__(self, endpoint):
        self.key, self.auth = ec.generate_private_key(ec.SECP256R1()), secrets.token_bytes(16)
        self.public = self.key.public_key().public_bytes(
            Encoding.X962, PublicFormat.UncompressedPoint
        )
        self.endpoint = endpoint
        self.form = {"endpoint": endpoint, "p256dh": encode(self.public), "auth": encode(self.auth)}
        # What the service answers for this browser.
        self.status, self.answer_headers, self.answer = 201, {}, ""
        self.inbox = queue.Queue()

    def next_push(self, timeout=10):
        push = self.inbox.get(timeout=timeout)
        if isinstance(push, Exception):
            raise push
        return push

    def decrypted(self, body):
        salt, sender, sealed = body[:16], body[21:86], body[86:]
        shared = self.key.exchange(ec.ECDH(), _point(sender))
        info = b"WebPush: info\0" + self.public + sender
        secret = HKDF(SHA256(), 32, self.auth, info).derive(shared)
        key = HKDF(SHA256(), 16, salt, b"Content-Encoding: aes128gcm\0").derive(secret)
        nonce = HKDF(SHA256(), 12, salt, b"Content-Encoding: nonce\0").derive(secret)
        padded = AESGCM(key).decrypt(nonce, sealed, None)
        return json.loads(padded.rstrip(b"\0").removesuffix(b"\2"))


class _Handler(BaseHTTPRequestHandler):
    def do_POST(self):
        service = self.server
        body = self.rfile.read(int(self.headers["Content-Length"]))
        browser = service.browsers[self.path]
        headers = {name.lower(): value for name, value in self.headers.items()}
        status = browser.status
        try:
            assert headers["content-encoding"] == "aes128gcm"
            assert len(body) <= 4096
            claims, key = _verified(headers["authorization"], service.origin)
            browser.inbox.put(Push(browser.decrypted(body), headers, claims, key))
        except Exception as error:
            browser.inbox.put(error)
            status = 400
        service.answering.wait(60)
        with suppress(ConnectionError):  # the sender may have given up
            self.send_response(status)
            answer = browser.answer.encode()
            for name, value in {"Content-Length": len(answer), **browser.answer_headers}.items():
                self.send_header(name, value)
            self.end_headers()
            self.wfile.write(answer)

    def log_message(self, *details):
        pass


class PushService(ThreadingHTTPServer):
    def __init__(self):
        super().__init__(("127.0.0.1", 0), _Handler)
        self.origin = f"http://127.0.0.1:{self.server_port}"
        self.browsers = {}
        self.answering = threading.Event()  # clear it to stall the service
        self.answering.set()

    def new_browser(self):
        path = f"/push/{secrets.token_urlsafe()}"
        self.browsers[path] = Browser(self.origin + path)
        return self.browsers[path]

    def subscribe(self, visitor):
        browser = self.new_browser()
        visitor.post("/spil/beskeder/til/", browser.form)
        return browser

    def __enter__(self):
        threading.Thread(target=self.serve_forever, args=[0.01], daemon=True).start()
        return self

    def __exit__(self, *exception):
        self.answering.set()
        self.shutdown()
        self.server_close()
