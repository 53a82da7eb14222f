"""The Trekantdomino site."""

__version__ = "2.0.0"
