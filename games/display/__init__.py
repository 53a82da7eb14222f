"""This package draws the game for a player, as SVG with buttons laid over it."""
