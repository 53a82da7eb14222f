"""Every Danish sentence about a game, for a given viewer."""
