"""What the engine refuses. Each message tells a player the cause."""

from manx.cards import Words, in_text


class InvalidInput(ValueError):
    """Text that is no card, move or seed."""


class IllegalMove(ValueError):
    """A well-formed move that the rules do not allow here."""

    args: Words

    def __str__(self) -> str:
        return in_text(self.args)
