"""The review and the analysis of a game, and the comparison of two."""
