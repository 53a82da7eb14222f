import os
import socket
import tempfile
from importlib import import_module
from typing import Any

from django.conf import settings
from django.core.management import BaseCommand, CommandError, CommandParser, call_command
from django.core.wsgi import get_wsgi_application
from django.db import connections

from trekant import environment
from trekant.operations.server import Server, listen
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
        listener = _listen(bind)
        address = f"http://{bind.rpartition(':')[0]}:{listener.getsockname()[1]}/"
        with database_errors():
            _prepare()
        import_module("games.push.delivery")  # before the fork, so that the workers share it

        def announce() -> None:
            self.stdout.write(f"Trekantdomino is running at {address} (stop with Ctrl+C)")
            self.stdout.flush()

        Server(get_wsgi_application(), listener, workers, announce).run()


def _listen(bind: str) -> socket.socket:
    host, _, port = bind.rpartition(":")
    if not host or not port.isdecimal() or int(port) > 65535:
        raise CommandError(f"--bind must be HOST:PORT, like 127.0.0.1:8000, not {bind!r}.")
    try:
        return listen(host.strip("[]"), int(port))
    except OSError as error:
        cause = str(error.strerror).partition(" (")[0]
        raise CommandError(f"Cannot listen on {bind} ({cause}). Try another --bind.") from None


def _prepare() -> None:
    try:
        tempfile.TemporaryFile(dir=settings.DATA_DIR).close()
        migrate()
        call_command("collectstatic", verbosity=0, interactive=False, ignore=UNUSED_STATIC)
    except OSError as error:
        raise CommandError(environment.unusable(settings.DATA_DIR, error)) from None
    connections.close_all()  # a connection must not be shared with the forked workers
