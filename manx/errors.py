"""What the engine refuses. Each message tells a player the cause."""


class InvalidInput(ValueError):
    """Text that is no card, move or seed."""


class IllegalMove(ValueError):
    """A well-formed move that the rules do not allow here."""
