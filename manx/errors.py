"""What the engine refuses. Each message tells a player the cause."""

from manx.cards import NAMES, Card


class InvalidInput(ValueError):
    """Text that is no card, move or seed."""


class IllegalMove(ValueError):
    """A well-formed move that the rules do not allow here."""

    args: tuple[str | Card, ...]
    """The message in pieces, so that a table can draw the cards in it."""

    def __str__(self) -> str:
        return "".join(part if isinstance(part, str) else NAMES[part] for part in self.args)
