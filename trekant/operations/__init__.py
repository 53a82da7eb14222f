"""This package runs the site: its server, databases, backups, log, metrics and report."""
