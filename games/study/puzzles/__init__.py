"""The shipped puzzles: how they are found and solved, and how far a player has come."""
