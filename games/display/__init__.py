"""The game as a player sees it: SVG, and the buttons laid over it."""
