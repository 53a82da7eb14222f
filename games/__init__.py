"""The game: rules, computer players, drawing, stored matches and the table's views."""
