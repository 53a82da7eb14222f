"""Django's SQLite backend, with private files and safe checkpoints."""
