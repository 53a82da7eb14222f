"""The `trekant` command runs any management command, and reports a bad setting in one line."""

import os
import sys
from importlib import import_module

from django.core.exceptions import ImproperlyConfigured
from django.core.management import execute_from_command_line

from . import __version__


def main() -> None:
    if sys.argv[1:] in (["--version"], ["version"]):
        print(f"trekant {__version__}")
        return
    try:
        import_module(os.environ.setdefault("DJANGO_SETTINGS_MODULE", "trekant.settings"))
    except ImproperlyConfigured as error:
        sys.exit(f"trekant: {error}")
    try:
        execute_from_command_line()
    except BrokenPipeError:  # The reader has closed the pipe, as `head` does.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())  # Python flushes at exit.
        sys.exit(1)
