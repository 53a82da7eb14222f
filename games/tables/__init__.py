"""Who sits at a game, what they may do, and the one writer."""
