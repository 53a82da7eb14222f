"""This package decides who sits at a game and what they may do. store.py saves each change."""
