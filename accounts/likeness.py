"""When two texts look alike, by the table of Unicode Technical Standard 39."""

import unicodedata

from confusable_homoglyphs.utils import load

_DIRECTION_MARK = "\N{LEFT-TO-RIGHT MARK}"  # The table has it around right-to-left characters.


def likeness(text: str) -> str:
    """Equal for `Paul`, `PauI` and `paul`. Capitals are read before they are folded."""
    return _skeleton(_skeleton(unicodedata.normalize("NFKC", text)).casefold()).casefold()


def _skeleton(text: str) -> str:
    shown = (
        each for each in unicodedata.normalize("NFD", text) if unicodedata.category(each) != "Cf"
    )
    return unicodedata.normalize("NFD", "".join(_PROTOTYPES.get(each, each) for each in shown))


def _read_prototypes() -> dict[str, str]:
    """The table links each class both ways: its prototype to every member, and each to that.

    Not through the library's `confusables`, which would keep 7 MB in every process.
    """
    table, prototypes = load("confusables.json"), {}
    for entry, links in table.items():
        character = entry.strip(_DIRECTION_MARK)
        if entry == character or character not in table:
            hub = max(entry, links[0]["c"], key=lambda each: (len(table[each]), len(each), each))
            prototypes[character] = hub.strip(_DIRECTION_MARK)
    return prototypes


_PROTOTYPES = _read_prototypes()
