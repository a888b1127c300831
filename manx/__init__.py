"""The game of Manx: pure, immutable, and on the standard library alone."""
