"""The score pad, for a game with real tiles. docs/pad.md is the tour."""
