"""Showing users' text safely: escaping it, shortening it and lining it up."""

import re
import unicodedata
from collections.abc import Sequence

# Control characters, line separators, the marks that reverse all text after them, and surrogates.
_UNSAFE = r"[\x00-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069\ud800-\udfff]"


def plain_text(text: str) -> str:
    """Give the text as a file would give it back.

    That is an exact ``str`` even for a member of an enum, with any surrogate pair joined.
    """
    if type(text) is not str:
        text = str.__str__(text)
    if text.isascii():
        return text
    return text.encode("utf-16", "surrogatepass").decode("utf-16", "surrogatepass")


def safe_line(text: str) -> str:
    """Escape whatever could drive a terminal or forge a line, and nothing else."""
    return re.sub(_UNSAFE, _escape, text)


def safe_lines(text: str) -> str:
    """Escape a text that may have line breaks and tabs of its own, such as an event's."""
    text = text.replace("\r\n", "\n").strip("\n")
    return re.sub(rf"(?![\n\t]){_UNSAFE}", _escape, text)


def _escape(match: re.Match[str]) -> str:
    return match[0].encode("unicode_escape").decode()


def truncate(text: str, width: int) -> str:
    if len(text) <= width:
        return text
    return text[: width - 3] + "..."


_GAP = 2
_NARROWEST_LAST_COLUMN = 30


def columns(rows: Sequence[Sequence[object]], wrap: int | None = None) -> str:
    """Lay cells out in columns. The last one is folded, to keep within ``wrap``."""
    import textwrap  # slow to import, and the core never lays out a table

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
