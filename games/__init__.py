"""This app holds the rules, the computer players, the stored games and their pages."""
