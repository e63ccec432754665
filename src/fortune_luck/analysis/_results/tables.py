"""How a result shows itself: as rows, as text and in a notebook."""

import html
import math
from fractions import Fraction
from typing import TypeAlias

from fortune_luck._scale import Level
from fortune_luck._text import columns, safe_line
from fortune_luck._wording.translations import IN_ENGLISH

Cell: TypeAlias = str | int | float | None
Row: TypeAlias = dict[str, Cell]
TextTable: TypeAlias = list[list[str]]  # the first row is the heading


class Tabular:
    """A result that prints as tables, and shows as tables in a notebook."""

    __slots__ = ()

    def _tables(self) -> list[TextTable]:
        raise NotImplementedError

    def __str__(self) -> str:
        return "\n\n".join(map(columns, self._tables()))

    def _repr_html_(self) -> str:
        tables = "".join(map(_html_table, self._tables()))
        return f'<div style="display:flex;flex-wrap:wrap;gap:2em;align-items:start">{tables}</div>'


def _html_table(table: TextTable) -> str:
    heading = _html_row(table[0], "th")
    body = "".join(_html_row(row, "td") for row in table[1:])
    return f"<table><thead>{heading}</thead><tbody>{body}</tbody></table>"


def _html_row(row: list[str], tag: str) -> str:
    # A notebook would read the text between two dollar signs as mathematics.
    texts = [html.escape(safe_line(cell)).replace("$", "<span>$</span>") for cell in row]
    return "<tr>" + "".join(f"<{tag}>{text}</{tag}>" for text in texts) + "</tr>"


def label(key: object) -> str:
    if isinstance(key, Level):
        return IN_ENGLISH.level(key)
    return str(key)


def percent(share: Fraction | float) -> str:
    if math.isinf(share):
        return "unknown"
    if 0 < share < 0.00005:
        return "<0.01%"
    return f"{float(share):.2%}"


def amount_text(amount: Fraction | float) -> str:
    """An integer is a count, and anything else a share."""
    if isinstance(amount, int):
        return f"{amount:,}"
    return percent(amount)


def amount_cell(amount: Fraction | float) -> int | float:
    if isinstance(amount, Fraction):
        return float(amount)
    return amount


def key_cell(key: object) -> str | int:
    """Give a level, a grade, an outcome or an event's id as it stands in JSON."""
    plain = getattr(key, "value", key)
    if isinstance(plain, int):
        return plain
    return str(plain)
