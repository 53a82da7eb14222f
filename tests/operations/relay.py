"""A TCP relay to the tests' PostgreSQL, which can be absent or frozen without harming it."""

import select
import socket
import threading
from contextlib import AbstractContextManager, suppress
from urllib.parse import urlsplit

import pytest


class Relay(AbstractContextManager):
    """Refuses connections until it is opened. Frozen, it accepts them and passes nothing on."""

    def __init__(self, url):
        parts = urlsplit(url)
        if not parts.hostname:
            pytest.skip("needs a DATABASE_URL with a host")
        self.target = (parts.hostname, parts.port or 5432)
        self.listener = socket.socket()
        self.listener.bind(("127.0.0.1", 0))
        user, at, _ = parts.netloc.rpartition("@")
        port = self.listener.getsockname()[1]
        self.url = parts._replace(netloc=f"{user}{at}127.0.0.1:{port}").geturl()
        self.flowing = threading.Event()
        self.flowing.set()

    def open(self):
        self.listener.listen()
        threading.Thread(target=self._accept, daemon=True).start()

    def _accept(self):
        with suppress(OSError):
            while True:
                client, _ = self.listener.accept()
                threading.Thread(target=self._carry, args=[client], daemon=True).start()

    def _carry(self, client):
        with suppress(OSError), client, socket.create_connection(self.target) as server:
            while True:
                [source, *_], _, _ = select.select([client, server], [], [])
                self.flowing.wait()
                if not (data := source.recv(65536)):
                    return
                (server if source is client else client).sendall(data)

    def __exit__(self, *exception):
        self.flowing.set()
        with suppress(OSError):
            self.listener.shutdown(socket.SHUT_RDWR)
        self.listener.close()
