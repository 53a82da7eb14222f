"""gunicorn's threaded worker, changed so that no thread waits for a client to send.

The event loop gathers each request, and hands it on only when it is whole.
"""

import socket
import time
from collections.abc import Callable
from concurrent.futures import Future
from contextlib import suppress
from io import BytesIO
from selectors import EVENT_READ
from typing import Any

from django.conf import settings
from gunicorn.http import get_parser
from gunicorn.http.errors import InvalidHeader, UnsupportedTransferCoding
from gunicorn.workers.gthread import ThreadWorker

from .arrivals import LONGEST_HEAD, Arrival, Progress
from .logs import log_refusal

TIME_TO_SEND = 15  # seconds, for a whole request
CONTINUE = b"HTTP/1.1 100 Continue\r\n\r\n"


def _receive(client: socket.socket) -> bytes | None:
    """What has arrived, if anything. None once the client has left."""
    try:
        return client.recv(LONGEST_HEAD, socket.MSG_DONTWAIT) or None
    except BlockingIOError:
        return b""
    except OSError:
        return None


def _join_chunks(req: Any, progress: Progress) -> None:
    """Django reads only a body whose length it is told."""
    codings = [value.lower() for name, value in req.headers if name == "TRANSFER-ENCODING"]
    if codings != ["chunked"]:
        raise UnsupportedTransferCoding(", ".join(codings))
    if progress is Progress.MALFORMED:
        raise InvalidHeader("TRANSFER-ENCODING")
    if progress is Progress.TOO_LARGE:
        body, length = b"", settings.DATA_UPLOAD_MAX_MEMORY_SIZE + 1
    else:
        body = req.body.read()
        length = len(body)
    req.body = BytesIO(body)
    req.headers = [each for each in req.headers if each[0] != "TRANSFER-ENCODING"]
    req.headers.append(("CONTENT-LENGTH", str(length)))


class GatheringWorker(ThreadWorker):  # type: ignore[misc]
    def enqueue_req(self, conn: Any) -> None:
        if conn.parser is None:
            conn.parser = get_parser(self.cfg, (), conn.client)  # it reads only what we give it
            conn.data_ready = True
        conn.arrival = Arrival()
        self._gather(conn, is_parked=False)

    def _gather(self, conn: Any, *, is_parked: bool) -> None:
        arrival, has_left = conn.arrival, False
        must_invite = arrival.add(conn.parser.unreader.take_buffered())
        if arrival.progress is Progress.PARTIAL:
            more = _receive(conn.sock)
            must_invite |= arrival.add(more or b"")
            has_left = more is None
        if must_invite:
            with suppress(OSError):  # a client sends its body in the end, invited or not
                conn.sock.send(CONTINUE, socket.MSG_DONTWAIT)

        if arrival.progress is Progress.PARTIAL and not has_left:
            if not is_parked:
                self._park(conn, lambda _: self._gather(conn, is_parked=True))
            return
        if is_parked:
            self._unpark(conn)
        if has_left:
            self._drop(conn)
        else:
            conn.parser.unreader.unread(bytes(arrival.sent))
            arrival.sent.clear()
            super().enqueue_req(conn)

    def handle_request(self, req: Any, conn: Any) -> Any:
        if conn.arrival.progress is not Progress.WHOLE:
            req.force_close()
        if conn.arrival.is_chunked:
            _join_chunks(req, conn.arrival.progress)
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
            self._park(conn, lambda _: self._drain(conn))

    def _drain(self, conn: Any) -> None:
        if _receive(conn.sock) is None:
            self._unpark(conn)
            self._drop(conn)

    def murder_pending(self) -> None:
        while self.pending_conns and (conn := self.pending_conns[0]).timeout <= time.monotonic():
            if conn.arrival.sent:  # or a browser only connected ahead of need
                log_refusal("unfinished", f"not whole after {TIME_TO_SEND} seconds")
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
