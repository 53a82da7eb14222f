"""Web Push sends a message to a player whose page is closed."""
