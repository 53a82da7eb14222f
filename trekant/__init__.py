"""The Trekantdomino site."""

__version__ = "4.0.0"
