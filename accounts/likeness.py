"""When two texts look alike, by the table of Unicode Technical Standard 39."""

import unicodedata
from functools import lru_cache

from confusable_homoglyphs.confusables import confusables_data

_DIRECTION_MARK = "\N{LEFT-TO-RIGHT MARK}"  # The table has it around right-to-left characters.


def likeness(text: str) -> str:
    """Equal for `Paul`, `PauI` and `paul`. Capitals are read before they are folded."""
    return _skeleton(_skeleton(unicodedata.normalize("NFKC", text)).casefold()).casefold()


def _skeleton(text: str) -> str:
    shown = (
        each for each in unicodedata.normalize("NFD", text) if unicodedata.category(each) != "Cf"
    )
    return unicodedata.normalize("NFD", "".join(map(_prototype, shown)))


@lru_cache(4096)
def _prototype(character: str) -> str:
    """The table links each class both ways: its prototype to every member, and each to that."""
    for entry in character, f"{_DIRECTION_MARK}{character}{_DIRECTION_MARK}":
        if links := confusables_data.get(entry):
            either = entry, links[0]["c"]
            hub: str = max(either, key=lambda each: (len(confusables_data[each]), len(each), each))
            return hub.strip(_DIRECTION_MARK)
    return character
