"""The analysis of a game, and the comparison of two."""
