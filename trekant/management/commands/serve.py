import os
import shutil
import socket
import tempfile
from importlib import import_module
from pathlib import Path
from typing import Any

from django.conf import settings
from django.core.management import BaseCommand, CommandError, CommandParser, call_command
from django.db import connection, connections

from trekant import environment
from trekant.operations import installation
from trekant.operations.server import MOST_THREADS, Server, listen, threads_on_postgres
from trekant.operations.upkeep import database_errors, migrate

# django-htmx also bundles htmx 4 and extensions, which take seconds to compress.
UNUSED_STATIC = ["ext", "htmax-*", "htmx-4*", "htmx-2.js"]


class Command(BaseCommand):
    help = "Bring the database and the static files up to date, then serve the site."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("--bind", default="127.0.0.1:8000", metavar="HOST:PORT")
        parser.add_argument(
            "--workers",
            type=int,
            default=min(max(os.cpu_count() or 2, 2), 8),
            help="server processes (default: one a core, from 2 to 8)",
        )

    def handle(self, *args: Any, bind: str, workers: int, **options: Any) -> None:
        if workers < 1:
            raise CommandError("--workers must be at least 1.")
        on_postgres = connection.vendor == "postgresql"
        if on_postgres:
            _listen(bind).close()  # meanwhile a proxy is refused at once, not kept waiting
            _wait_for_postgres()
        listener = _listen(bind)
        port = listener.getsockname()[1]
        address = f"http://{bind.rpartition(':')[0]}:{port}/"
        with database_errors():
            _prepare(port)
        import_module("games.push.delivery")  # before the fork, so that the workers share it

        def announce() -> None:
            self.stdout.write(f"Trekantdomino is running at {address} (stop with Ctrl+C)")
            self.stdout.flush()

        threads = threads_on_postgres(workers) if on_postgres else MOST_THREADS
        Server(
            import_module("trekant.wsgi").application, listener, workers, announce, threads
        ).run()


def _wait_for_postgres() -> None:
    from trekant.operations.postgres.waiting import wait_for_postgres  # psycopg is optional

    try:
        with database_errors():
            wait_for_postgres()
    except KeyboardInterrupt:
        raise CommandError("Stopped while waiting for the database.") from None


def _listen(bind: str) -> socket.socket:
    host, _, port = bind.rpartition(":")
    if not host or not port.isdecimal() or int(port) > 65535:
        raise CommandError(f"--bind must be HOST:PORT, like 127.0.0.1:8000, not {bind!r}.")
    try:
        return listen(host.strip("[]"), int(port))
    except OSError as error:
        cause = str(error.strerror).partition(" (")[0]
        raise CommandError(f"Cannot listen on {bind} ({cause}). Try another --bind.") from None


def _prepare(port: int) -> None:
    try:
        tempfile.TemporaryFile(dir=settings.DATA_DIR).close()
        if settings.METRICS_TOKEN:
            _share_metrics(settings.DATA_DIR / "metrics" / str(port))
        migrate()
        installation.join()
        call_command("collectstatic", verbosity=0, interactive=False, ignore=UNUSED_STATIC)
    except OSError as error:
        raise CommandError(environment.unusable(settings.DATA_DIR, error)) from None
    connections.close_all()  # a connection must not be shared with the forked workers


def _share_metrics(directory: Path) -> None:
    """Where the workers keep their counts. prometheus_client looks for it when it is imported."""
    shutil.rmtree(directory, ignore_errors=True)
    directory.mkdir(mode=0o700, parents=True)
    os.environ["PROMETHEUS_MULTIPROC_DIR"] = str(directory)
