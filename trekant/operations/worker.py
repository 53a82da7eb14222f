"""gunicorn's threaded worker, changed so that no thread waits for a client to send.

The event loop gathers each request, and hands it on only when it is whole.
"""

import re
import socket
import time
from collections.abc import Callable
from concurrent.futures import Future
from selectors import EVENT_READ
from typing import Any

from django.conf import settings
from gunicorn.http import get_parser
from gunicorn.workers.gthread import ThreadWorker

from . import refusals

TIME_TO_SEND = 15  # seconds, for a whole request
LONGEST_HEAD = 64 * 1024

_LENGTH = re.compile(rb"\r\ncontent-length:[ \t]*0*([0-9]{1,10})", re.IGNORECASE)


def _is_whole(sent: bytes) -> bool | None:
    """None if the rest is not worth waiting for, as the site would never read it."""
    head, ends, body = sent.partition(b"\r\n\r\n")
    if not ends:
        return None if len(head) > LONGEST_HEAD else False
    if b"\r\ntransfer-encoding:" in head.lower():
        return None
    length = int(found[1]) if (found := _LENGTH.search(head)) else 0
    if len(body) >= length:
        return True
    return None if length > settings.DATA_UPLOAD_MAX_MEMORY_SIZE else False


def _receive(client: socket.socket) -> bytes | None:
    """What has arrived, if anything. None once the client has left."""
    try:
        return client.recv(LONGEST_HEAD, socket.MSG_DONTWAIT) or None
    except BlockingIOError:
        return b""
    except OSError:
        return None


class GatheringWorker(ThreadWorker):  # type: ignore[misc]
    def enqueue_req(self, conn: Any) -> None:
        if conn.parser is None:
            conn.parser = get_parser(self.cfg, (), conn.client)  # it reads only what we give it
            conn.data_ready = True
        self._gather(conn, is_parked=False)

    def _gather(self, conn: Any, *, is_parked: bool) -> None:
        sent, has_left = conn.parser.unreader.take_buffered(), False
        if not sent or _is_whole(sent) is False:
            more = _receive(conn.sock)
            sent, has_left = sent + (more or b""), more is None
        conn.parser.unreader.unread(sent)
        conn.is_whole = _is_whole(sent)

        if conn.is_whole is False and not has_left:
            if not is_parked:
                self._park(conn, lambda _: self._gather(conn, is_parked=True))
            return
        if is_parked:
            self._unpark(conn)
        if has_left:
            self._drop(conn)
        else:
            super().enqueue_req(conn)

    def handle_request(self, req: Any, conn: Any) -> Any:
        if not conn.is_whole:
            req.force_close()
        return super().handle_request(req, conn)

    def finish_request(self, conn: Any, fs: Future[Any]) -> None:
        if fs.cancelled() or fs.exception() or fs.result():
            super().finish_request(conn, fs)
            return
        # Closing with bytes unread could destroy the answer, so the client closes first.
        # gunicorn would stop the whole loop to wait for that.
        try:
            conn.sock.shutdown(socket.SHUT_WR)
        except OSError:
            self._drop(conn)
        else:
            conn.parser.unreader.take_buffered()
            self._park(conn, lambda _: self._drain(conn))

    def _drain(self, conn: Any) -> None:
        if _receive(conn.sock) is None:
            self._unpark(conn)
            self._drop(conn)

    def murder_pending(self) -> None:
        while self.pending_conns and (conn := self.pending_conns[0]).timeout <= time.monotonic():
            if conn.parser.unreader.take_buffered():  # or a browser only connected ahead of need
                refusals.note("unfinished", f"not whole after {TIME_TO_SEND} seconds")
            self._unpark(conn)
            self._drop(conn)

    def _park(self, conn: Any, when_readable: Callable[[socket.socket], None]) -> None:
        conn.timeout = time.monotonic() + TIME_TO_SEND
        self.pending_conns.append(conn)
        self.poller.register(conn.sock, EVENT_READ, when_readable)

    def _unpark(self, conn: Any) -> None:
        self.poller.unregister(conn.sock)
        self.pending_conns.remove(conn)

    def _drop(self, conn: Any) -> None:
        self.nr_conns -= 1
        conn.close()
