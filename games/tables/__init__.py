"""Who sits at a game, and what they may do. Every change is stored through store.py."""
