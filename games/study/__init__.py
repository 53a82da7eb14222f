"""This package lets a player learn from reviews, puzzles and their own mistakes."""
