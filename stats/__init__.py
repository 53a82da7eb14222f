"""This app shows what a player has won, and the statistics behind it."""
