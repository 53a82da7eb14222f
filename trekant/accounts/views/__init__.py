"""Parse a request, call one function, render."""
