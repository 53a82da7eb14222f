"""This package writes the Danish sentences that tell a given viewer about a game."""
