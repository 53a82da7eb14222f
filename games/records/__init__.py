"""Reading record files, for the commands. The format itself is games.engine.records."""
