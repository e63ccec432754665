"""Lining text up for a terminal."""

import textwrap
import unicodedata
from collections.abc import Sequence

from fortune_luck._text import safe_line

_GAP = 2
_NARROWEST_LAST_COLUMN = 30


def columns(rows: Sequence[Sequence[object]], wrap: int | None = None) -> str:
    """Lay cells out in columns. The last one is folded, to keep within ``wrap``."""
    cells = [[safe_line(str(cell)) for cell in row] for row in rows]
    widths = [max(map(_width, column)) for column in zip(*cells, strict=True)]
    lines = []
    for *leading, last in cells:
        start = ""
        for cell, width in zip(leading, widths, strict=False):
            start += cell + " " * (width + _GAP - _width(cell))
        indent = _width(start)
        if wrap:
            folded = textwrap.wrap(last, max(wrap - indent, _NARROWEST_LAST_COLUMN))
            last = ("\n" + " " * indent).join(folded)
        lines.append((start + last).rstrip())
    return "\n".join(lines)


def _width(text: str) -> int:
    if text.isascii():
        return len(text)
    return sum(map(_character_width, text))


def _character_width(character: str) -> int:
    is_mark_or_invisible = unicodedata.category(character) in ("Mn", "Me", "Cf")
    if is_mark_or_invisible:
        return 0
    if unicodedata.east_asian_width(character) in ("W", "F"):
        return 2
    return 1
