"""One game is shown and played here: its screen, and the views that answer each tap."""
