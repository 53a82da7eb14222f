"""The game as a player meets it: SVG, the buttons laid over it, and Danish words."""
