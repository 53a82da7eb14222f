"""The score pad adds up a game that is played with real tiles. docs/pad.md describes it."""
