"""This package knows who sends a request: their device, their families and their limits."""
