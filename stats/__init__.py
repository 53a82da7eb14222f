"""This app shows a player's statistics across matches and daily rounds."""
