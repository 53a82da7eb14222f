"""The game over HTTP: each view parses a request, calls one function, and renders."""
