"""Final standings as CSV."""

import codecs
import csv
import io
from collections.abc import Iterable, Iterator, Sequence

from common.batches import batched
from tournaments.models import Tournament
from tournaments.standings import Field

COLUMNS = (
    "rank", "player", "is_bot", "score", "score_move", "score_ms", "status", "disqualified", "game"
)  # fmt: skip
_FORMULA_STARTS = ("=", "+", "-", "@", "\t", "\r")


def parts(tournament: Tournament) -> Iterator[bytes]:
    # Excel reads UTF-8 only after this mark.
    yield codecs.BOM_UTF8 + _lines([COLUMNS])
    for standings in batched(Field(tournament).everyone()):
        yield _lines([_cell(getattr(each, column)) for column in COLUMNS] for each in standings)


def _cell(value: object) -> object:
    """Text stays text: a spreadsheet would run one that starts like a formula."""
    return f"'{value}" if isinstance(value, str) and value.startswith(_FORMULA_STARTS) else value


def _lines(rows: Iterable[Sequence[object]]) -> bytes:
    text = io.StringIO()
    csv.writer(text).writerows(rows)
    return text.getvalue().encode()
