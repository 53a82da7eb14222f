"""A player's figures across matches and daily rounds."""
