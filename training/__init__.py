"""This package makes games/bots/weights. It is not installed, since only it needs numpy."""
