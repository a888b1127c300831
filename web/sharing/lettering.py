"""Text in pictures, in the one font that ships with Manx, so that every machine draws alike."""

import unicodedata
from functools import cache
from pathlib import Path

from fontTools.ttLib import TTFont
from PIL import ImageFont

_FONT = Path(__file__).with_name("font") / "DejaVuSerifCondensed-Bold.ttf"
# Glyphs are only set side by side, from the left: marks and joiners would land astray.
_NEEDS_SHAPING = ("M", "C")
_RIGHT_TO_LEFT = ("R", "AL", "AN")


@cache
def font(size: int) -> ImageFont.FreeTypeFont:
    return ImageFont.truetype(_FONT, size, layout_engine=ImageFont.Layout.BASIC)


@cache
def _alphabet() -> frozenset[str]:
    with TTFont(_FONT) as file:
        characters = list(map(chr, file.getBestCmap()))
    return frozenset(
        each
        for each in characters
        if not unicodedata.category(each).startswith(_NEEDS_SHAPING)
        and unicodedata.bidirectional(each) not in _RIGHT_TO_LEFT
    )


def legible(text: str, otherwise: str) -> str:
    """Half a name would be a wrong name, so one character that cannot be drawn leaves it out."""
    return text if _alphabet().issuperset(text) else otherwise


def clipped(text: str, size: int, width: float) -> str:
    while font(size).getlength(text) > width:
        text = text.removesuffix("…")[:-1].rstrip() + "…"
    return text


def wrapped(text: str, size: int, width: float, *, most_lines: int) -> list[str]:
    first, *words = text.split()
    lines = [first]
    for word in words:
        longer = f"{lines[-1]} {word}"
        if len(lines) == most_lines or font(size).getlength(longer) <= width:
            lines[-1] = longer
        else:
            lines.append(word)
    return [clipped(line, size, width) for line in lines]
