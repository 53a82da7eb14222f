"""Makes the files in games/bots/weights. Not installed: it needs numpy, and the site does not."""
