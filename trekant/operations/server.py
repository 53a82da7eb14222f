"""Running a WSGI application under gunicorn."""

import fcntl
import gc
import logging
import os
import resource
import signal
import socket
import threading
import time
from collections.abc import Callable, Iterable
from contextlib import closing, suppress
from typing import Any
from wsgiref.types import StartResponse, WSGIApplication, WSGIEnvironment

from django.conf import settings
from django.db import DatabaseError, connection
from gunicorn.app.base import BaseApplication

from games import chores
from games.people.searches import SEARCH_RUNNER, Searches
from games.push.outbox import sender

from .databases import sqlite_file
from .searcher import LOWEST_PRIORITY, ProcessDied, Searcher
from .worker import GatheringWorker

MOST_THREADS, FEWEST_THREADS = 8, 2
CONNECTIONS = 40  # and a few for chores, so that two leave room under PostgreSQL's default of 100
MOST_CLIENTS = 1000  # connected to one worker
OWN_FILES = 128  # that a worker may need besides: databases, static files, pipes and push services
STALLED_READER = 60  # seconds
LONGEST_WAIT = 0.05  # seconds
CHORE_SECONDS = 10  # The server looks for due chores this often.
RETRY_SECONDS = 3600  # A chore that failed is tried again within this time.

logger = logging.getLogger(__name__)


def listen(host: str, port: int) -> socket.socket:
    """Bind before gunicorn does: it would retry a busy port for seconds, noisily."""
    family = socket.AF_INET6 if ":" in host else socket.AF_INET
    both = family == socket.AF_INET6 and socket.has_dualstack_ipv6()
    listener = socket.create_server((host, port), family=family, backlog=2048, dualstack_ipv6=both)
    if hasattr(socket, "TCP_USER_TIMEOUT"):  # a client that stops reading would keep its thread
        listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_USER_TIMEOUT, STALLED_READER * 1000)
    return listener


def threads_on_postgres(workers: int) -> int:
    """Each thread keeps a connection, and a worker needs one more for its push messages."""
    return max(FEWEST_THREADS, min(MOST_THREADS, CONNECTIONS // workers - 1))


def room_for_clients() -> int:
    """Raise the limit on open files if it is low, and give the number of clients that then fit.

    gunicorn's worker dies when it runs out of files. Past this number, clients wait in the backlog.
    """
    soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
    allowed = MOST_CLIENTS + OWN_FILES
    if hard != resource.RLIM_INFINITY:
        allowed = min(allowed, hard)
    if soft != resource.RLIM_INFINITY and soft < allowed:
        resource.setrlimit(resource.RLIMIT_NOFILE, (allowed, hard))
    return max(allowed - OWN_FILES, allowed // 4)


def in_turns(application: WSGIApplication, searcher: Searcher) -> WSGIApplication:
    """Let a worker's requests run one after another, unless one of them is slow.

    Threads that share the GIL all finish late, and spend time handing it round. A request waits
    only briefly, so a stalled one cannot hold the others up, and one that searches steps aside.
    """
    turn = threading.Lock()

    def take_turn(environ: WSGIEnvironment, start_response: StartResponse) -> Iterable[bytes]:
        has_turn = turn.acquire(timeout=LONGEST_WAIT)

        def search_aside(function: Callable[..., Any], *arguments: object) -> Any:
            nonlocal has_turn
            if has_turn:
                has_turn = False
                turn.release()
            try:
                return searcher.run(function, *arguments)
            except ProcessDied as cause:
                logger.error("The search process died (%s), so this search runs here", cause)
                return function(*arguments)

        environ[SEARCH_RUNNER] = search_aside
        try:
            return application(environ, start_response)
        finally:
            if has_turn:
                turn.release()

    return take_turn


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


def _hear_no_second_stop() -> None:
    """Ctrl+C reaches a worker from the terminal and from gunicorn, and would cut its exit short."""
    for each in (signal.SIGINT, signal.SIGQUIT):
        signal.signal(each, lambda *_: None)  # Python complains if one that has come is ignored


def _empty_the_wal() -> None:
    """The last connection to close does that, so a stopped site's database is whole in one file."""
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
        threads: int = MOST_THREADS,
    ) -> None:
        searcher, chore_runner = Searcher(), ChoreRunner()
        self.application = in_turns(application, searcher)

        def start_background_work(worker: object) -> None:
            if not settings.SKIP_CHORES:
                chore_runner.loop.wake()
            sender.loop.wake()  # Messages may have been waiting at a restart.

        def stop_background_work(arbiter: object, worker: Any) -> None:
            if worker.pid != os.getpid():  # gunicorn calls this too for a worker that is gone
                return
            searcher.stop()
            chore_runner.stop()

        self.options = {
            "bind": f"fd://{listener.detach()}",
            "workers": workers,
            "worker_class": GatheringWorker,
            "threads": threads,
            "worker_connections": room_for_clients(),
            "worker_tmp_dir": str(settings.DATA_DIR),  # no other directory need be writable
            "keepalive": 30,
            "graceful_timeout": 5,
            "loglevel": "warning",
            "control_socket_disable": True,
            "forwarded_allow_ips": "",  # gunicorn would believe any local process
            "when_ready": lambda arbiter: when_ready(),
            "post_worker_init": start_background_work,
            "worker_int": lambda worker: _hear_no_second_stop(),
            "worker_exit": stop_background_work,
            "on_exit": lambda arbiter: _empty_the_wal(),
        }
        super().__init__()

    def load_config(self) -> None:
        for name, value in self.options.items():
            self.cfg.set(name, value)

    def run(self) -> None:
        # What is loaded now lives for ever. Unfrozen, each full collection would walk it all,
        # stalling a tap and unsharing the workers' memory.
        gc.collect()
        gc.freeze()
        super().run()

    def load(self) -> WSGIApplication:
        return self.application
