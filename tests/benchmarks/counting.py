"""The site's settings, with each answer's statements and commits counted in a header.

A streamed body's are missed, so `hoarder` times a long export. A command writes its own count
as the last line of its standard error.
"""

import atexit
import sys
import threading

from django.db.backends.signals import connection_created
from django.dispatch import receiver

from trekant.settings import *  # noqa: F403
from trekant.settings import MIDDLEWARE as _OWN

MIDDLEWARE = [f"{__name__}.middleware", *_OWN]


class _Count(threading.local):
    statements = commits = 0
    has_written = False  # in the open transaction

    def __call__(self, execute, sql, params, many, context):
        self.statements += 1
        if sql.lstrip().startswith(("INSERT", "UPDATE", "DELETE")):
            self.has_written = True
            context["connection"].on_commit(self._note_commit)
        return execute(sql, params, many, context)

    def _note_commit(self):
        self.commits += self.has_written
        self.has_written = False

    def take(self):
        counted, self.statements, self.commits = f"{self.statements} {self.commits}", 0, 0
        return counted


_count = _Count()


@receiver(connection_created)
def _watch(connection, **signal):
    if _count not in connection.execute_wrappers:
        connection.execute_wrappers.insert(0, _count)


def middleware(get_response):
    def counted(request):
        _count.take()
        response = get_response(request)
        response["X-Count"] = _count.take()
        return response

    return counted


if "serve" not in sys.argv:
    atexit.register(lambda: print(_count.take(), file=sys.stderr))
