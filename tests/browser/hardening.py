"""A proxy that adds the headers which hardening guides recommend, on top of the site's own."""

from contextlib import contextmanager

HEADERS = {
    "Content-Security-Policy": "default-src 'self'; object-src 'none'; base-uri 'none'; "
    "form-action 'self'; frame-ancestors 'none'",
    "Referrer-Policy": "no-referrer",
    "X-Frame-Options": "SAMEORIGIN",
    "X-Content-Type-Options": "nosniff",
    "Permissions-Policy": "autoplay=(), camera=(), clipboard-write=(), fullscreen=(), web-share=()",
    "Cross-Origin-Opener-Policy": "same-origin",
    "Cross-Origin-Embedder-Policy": "require-corp",
    "Cross-Origin-Resource-Policy": "same-origin",
}


@contextmanager
def hardened(live_server):
    server = live_server.thread.httpd
    site = server.get_app()

    def application(environ, start_response):
        return site(environ, lambda status, own: start_response(status, [*own, *HEADERS.items()]))

    server.set_app(application)
    try:
        yield
    finally:
        server.set_app(site)
