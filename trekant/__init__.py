"""This is the Trekantdomino site: its settings, pages, accounts and operations."""

__version__ = "4.0.0"
