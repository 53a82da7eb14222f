"""Learning from play: reviews, and stepping through a round."""
