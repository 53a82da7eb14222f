"""The table over HTTP: each view parses, calls one function in `games.play`, and renders."""
