"""Putting WSGI middleware in front of the live server for a while."""

from contextlib import contextmanager


@contextmanager
def wrapped(live_server, middleware):
    """`middleware` is called with the site, and then WSGI's two arguments."""
    server = live_server.thread.httpd
    site = server.get_app()
    server.set_app(lambda environ, start_response: middleware(site, environ, start_response))
    try:
        yield
    finally:
        server.set_app(site)
