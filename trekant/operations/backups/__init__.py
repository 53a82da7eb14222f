"""A backup is an SQLite file, whichever database the site runs on, and restores into either."""
