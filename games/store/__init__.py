"""The log of events: the only code that writes it, and the quick way to read it."""

from games.store.reading import History, events_after, histories, stored_heads, stored_move
from games.store.writing import Record, append, begin

__all__ = [
    "History",
    "Record",
    "append",
    "begin",
    "events_after",
    "histories",
    "stored_heads",
    "stored_move",
]
