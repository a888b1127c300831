"""How good a position is, and how well a game was played. None of it is handed the stock."""
