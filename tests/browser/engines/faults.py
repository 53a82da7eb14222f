"""Script errors, reported by the page itself, since WebKit's driver cannot tell of them."""

LISTENER = b"""
{
  const report = (fault) => {
    const request = new XMLHttpRequest();
    request.open("POST", "/faults", false); // waits, so that leaving the page cannot lose it
    request.send(String(fault));
  };
  const describe = ({ message, filename, lineno, target }) =>
    message ? `${message} (${filename}:${lineno})` : `cannot load ${target.src || target.href}`;
  addEventListener("error", (event) => report(describe(event)), { capture: true });
  addEventListener("unhandledrejection", ({ reason }) => report(reason));
  addEventListener("securitypolicyviolation", (event) => report(`${event.violatedDirective}`));
  // htmx logs what it catches, and also each request that is cut off, as a look is by the next tap.
  const isCutOff = (line) => /^htmx:(afterRequest|sendAbort),/.test(line);
  console.error = (...parts) => isCutOff(parts[0]) || report(parts.join(" "));
  addEventListener("htmx:sendAbort", ({ detail }) => {
    if (detail.requestConfig.verb === "post") report("a move was cut off");
  });
}
"""


def reporting_to(faults):
    """Middleware that makes the listener the first script of each page."""

    def middleware(site, environ, start_response):
        if environ["PATH_INFO"] == "/faults.js":
            start_response("200 OK", [("Content-Type", "text/javascript")])
            return [LISTENER]
        if environ["PATH_INFO"] == "/faults":
            faults.append(environ["wsgi.input"].read(int(environ["CONTENT_LENGTH"])).decode())
            start_response("204 No Content", [])
            return [b""]
        environ.pop("HTTP_ACCEPT_ENCODING", None)
        started = []
        response = site(environ, lambda *head: started.extend(head))
        body = b"".join(response).replace(b"<head>", b'<head><script src="/faults.js"></script>')
        response.close()
        status, headers = started
        start_response(status, [each for each in headers if each[0] != "Content-Length"])
        return [body]

    return middleware
