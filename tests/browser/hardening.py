"""A proxy that adds the headers which hardening guides recommend, on top of the site's own."""

from tests.browser.wrapping import wrapped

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


def hardened(live_server):
    def proxy(site, environ, start_response):
        return site(environ, lambda status, own: start_response(status, [*own, *HEADERS.items()]))

    return wrapped(live_server, proxy)
