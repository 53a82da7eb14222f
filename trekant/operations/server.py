"""The site is served here by gunicorn's threaded worker, which also does the background work."""

import fcntl
import gc
import logging
import os
import resource
import signal
import socket
import struct
import sys
import time
from collections.abc import Callable, Iterable
from contextlib import closing, suppress
from io import BytesIO
from types import FrameType
from typing import Any
from wsgiref.types import StartResponse, WSGIApplication, WSGIEnvironment

from django.conf import settings
from django.db import DatabaseError, connection
from gunicorn.app.base import BaseApplication
from gunicorn.glogging import Logger
from gunicorn.http.errors import ParseException
from gunicorn.workers.gthread import ThreadWorker

from games import chores
from games.people.searches import Searches
from games.push.outbox import sender

from .databases import sqlite_file
from .logs import log_refusal
from .queueing import Queue, in_turns
from .searcher import LOWEST_PRIORITY, Searcher

# A new connection that sends nothing holds a thread for 5 seconds, unless the kernel holds it back.
# Only Linux can do that, so other systems get spare threads.
THREADS = 8 if hasattr(socket, "TCP_DEFER_ACCEPT") else 32
CONNECTIONS = 40  # Two servers and their chores then fit in PostgreSQL's default of 100.
MOST_CLIENTS = 1000  # One worker keeps this many connections open.
OWN_FILES = 16 * THREADS  # A worker also opens databases, static files and pipes.
SILENT_SECONDS = 15  # A client that stops in the middle of a request is dropped after this long.
STOP_SECONDS = 9  # gunicorn then kills a worker that has not stopped. Docker waits for ten.
DRAIN_SECONDS = 4  # A stopping worker waits this long for its clients, and then cleans up.
CHORE_SECONDS = 10  # The server looks for due chores this often.
RETRY_SECONDS = 3600  # A chore that failed is tried again within this time.

logger = logging.getLogger(__name__)


def listen(host: str, port: int) -> socket.socket:
    """Open the socket for gunicorn, with options that free threads from clients who go quiet."""
    family = socket.AF_INET6 if ":" in host else socket.AF_INET
    both = family == socket.AF_INET6 and socket.has_dualstack_ipv6()
    listener = socket.create_server((host, port), family=family, backlog=2048, dualstack_ipv6=both)
    listener.setsockopt(socket.SOL_SOCKET, socket.SO_RCVTIMEO, struct.pack("ll", SILENT_SECONDS, 0))
    if hasattr(socket, "TCP_DEFER_ACCEPT"):  # Browsers connect before they have anything to send.
        listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_DEFER_ACCEPT, 600)
    if hasattr(socket, "TCP_USER_TIMEOUT"):  # A client that stops reading is dropped in a minute.
        listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_USER_TIMEOUT, 60_000)
    return listener


def threads_on_postgres(workers: int) -> int:
    """Share the connections out: each thread keeps one, and each worker one for push messages."""
    return max(2, min(THREADS, CONNECTIONS // workers - 1))


def room_for_clients() -> int:
    """Raise the limit on open files if it is low, and return the number of clients that then fit.

    gunicorn's worker dies when it runs out of files. Past this number, clients wait in the backlog.
    """
    soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
    allowed = MOST_CLIENTS + OWN_FILES
    if hard != resource.RLIM_INFINITY:
        allowed = min(allowed, hard)
    if soft != resource.RLIM_INFINITY and soft < allowed:
        resource.setrlimit(resource.RLIMIT_NOFILE, (allowed, hard))
    return max(allowed - OWN_FILES, allowed // 4)


def with_whole_body(application: WSGIApplication) -> WSGIApplication:
    """Read a request's body before the application runs, and tell the application its length.

    Django would take a chunked body for empty, and a body that was cut short for whole.
    """

    def read_body(environ: WSGIEnvironment, start_response: StartResponse) -> Iterable[bytes]:
        announced = int(environ.get("CONTENT_LENGTH", 0))
        limit = settings.DATA_UPLOAD_MAX_MEMORY_SIZE
        if environ.get("wsgi.input_terminated") and announced <= limit:
            body = environ["wsgi.input"].read(limit + 1)  # One byte too many gets a 413.
            if len(body) < announced:
                log_refusal("unfinished", "the client left in the middle of its request")
                start_response("400 Bad Request", [("Content-Length", "0")])
                return []
            environ.update({"wsgi.input": BytesIO(body), "CONTENT_LENGTH": str(len(body))})
        return application(environ, start_response)

    return read_body


class ChoreRunner:
    """Every worker has a runner, but only the one that holds a lock file does the chores.

    Searches run in a process of the lowest priority. Writes do not, since a starved process that
    held the database's write lock would stall every move.
    """

    def __init__(self) -> None:
        self.loop = chores.BackgroundLoop("chores", self._step, CHORE_SECONDS)
        self._searcher = Searcher(LOWEST_PRIORITY)
        self._lock_file: int | None = None
        self._tried: chores.Tried = set()
        self._retry_at = 0.0

    def stop(self) -> None:
        self._searcher.stop()
        self.loop.wait_until_idle(3)  # A chore that is cut short gets time to clean up.

    def _step(self) -> float | None:
        if self._lock_file is None:  # It is opened after the fork, or all workers would share it.
            path = settings.DATA_DIR / "chores.lock"
            self._lock_file = os.open(path, os.O_WRONLY | os.O_CREAT, 0o600)
        try:
            fcntl.flock(self._lock_file, fcntl.LOCK_EX | fcntl.LOCK_NB)
        except BlockingIOError:
            return CHORE_SECONDS
        if time.monotonic() >= self._retry_at:
            self._tried, self._retry_at = set(), time.monotonic() + RETRY_SECONDS
        with closing(self._searcher) as searcher:
            while not searcher.is_stopped:
                if not chores.do_one_of_each(Searches(runner=searcher.run), self._tried):
                    return CHORE_SECONDS
        return None


class AnonymousLogger(Logger):  # type: ignore[misc]
    """This replaces gunicorn's messages about a request, which name its client or its path."""

    def warning(self, msg: str, *args: Any, **kwargs: Any) -> None:
        if isinstance(sys.exception(), ParseException):
            log_refusal("malformed", "not valid HTTP, or its headers are too long")
        else:
            super().warning(msg, *args, **kwargs)

    def exception(self, msg: str, *args: Any, **kwargs: Any) -> None:
        if isinstance(sys.exception(), BlockingIOError):  # The socket's SO_RCVTIMEO has run out.
            log_refusal("unfinished", f"the client was silent for {SILENT_SECONDS} seconds")
        else:
            logger.exception("A request or a worker failed")


class Worker(ThreadWorker):  # type: ignore[misc]
    _notified_at = 0.0

    def notify(self) -> None:
        """Give a sign of life once a second. gunicorn would touch a file twice for each request."""
        if time.monotonic() >= self._notified_at + 1:
            self._notified_at = time.monotonic()
            super().notify()

    def run(self) -> None:
        # The master and the worker read one setting, so a worker would wait until it was killed.
        self.cfg.set("graceful_timeout", DRAIN_SECONDS)
        super().run()

    def handle_quit(self, sig: int, frame: FrameType | None) -> None:
        """Stop at Ctrl+C as at SIGTERM, but only when gunicorn passes it on as SIGQUIT.

        gunicorn's own handler takes the thread pool's lock, and hangs if the signal interrupted
        code that holds it. A worker that also obeyed the terminal could be hit while it exits.
        """
        if sig == signal.SIGQUIT:
            self.handle_exit(sig, frame)


def _empty_the_wal() -> None:
    """Open and close SQLite last of all, which leaves a stopped site's data in one file."""
    if (file := sqlite_file()) and file.exists():
        with suppress(DatabaseError), closing(connection):
            connection.ensure_connection()


class Server(BaseApplication):  # type: ignore[misc]
    def __init__(
        self,
        application: WSGIApplication,
        listener: socket.socket,
        workers: int,
        when_ready: Callable[[], None] = lambda: None,
        threads: int = THREADS,
    ) -> None:
        searcher, chore_runner = Searcher(), ChoreRunner()
        self.application = with_whole_body(in_turns(application, searcher, Queue(threads)))

        def start_background_work(worker: object) -> None:
            if not settings.SKIP_CHORES:
                chore_runner.loop.wake()
            sender.loop.wake()  # Messages may have been waiting at a restart.

        def stop_background_work(arbiter: object, worker: Any) -> None:
            if worker.pid != os.getpid():  # The master calls this too, for a worker that has died.
                return
            searcher.stop()
            chore_runner.stop()

        self.options = {
            "bind": f"fd://{listener.detach()}",
            "workers": workers,
            "worker_class": Worker,
            "logger_class": AnonymousLogger,
            "threads": threads,
            "worker_connections": room_for_clients(),
            "worker_tmp_dir": str(settings.DATA_DIR),  # /tmp may be read-only.
            "keepalive": 30,
            "graceful_timeout": STOP_SECONDS,
            "loglevel": "warning",
            "control_socket_disable": True,
            "forwarded_allow_ips": "",  # By default, gunicorn believes any local process.
            "when_ready": lambda arbiter: when_ready(),
            "post_worker_init": start_background_work,
            "worker_exit": stop_background_work,
            "on_exit": lambda arbiter: _empty_the_wal(),
        }
        super().__init__()

    def load_config(self) -> None:
        for name, value in self.options.items():
            self.cfg.set(name, value)

    def run(self) -> None:
        # Freezing keeps the garbage collector away from what is loaded now. Walking it would stall
        # a request, and copy memory that the workers share.
        gc.collect()
        gc.freeze()
        # A full collection walks every cached replay. This makes them rarer, and yet frequent
        # enough to free a long export's rows as it goes.
        gc.set_threshold(5000)
        super().run()

    def load(self) -> WSGIApplication:
        return self.application
