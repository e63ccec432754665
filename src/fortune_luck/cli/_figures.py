"""Figures as tables with bars, as JSON and as CSV."""

import csv
import json
import math
import sys
from collections.abc import Iterable, Iterator, Mapping, Sequence
from fractions import Fraction
from typing import Any, TypeAlias

from fortune_luck._documents.shapes import write_key
from fortune_luck._text import columns, safe_line
from fortune_luck.analysis._reports import label, percent

# By level, grade, outcome or event.
Shares: TypeAlias = Mapping[Any, Fraction | float]

_ROOM_FOR_BARS = 44


def print_bars(title: str, kind: str, by_column: Mapping[str, Shares]) -> None:
    """Print a row for each level, grade or the like, with a share and a bar in each column."""
    if kind == "grades":
        chances = [percent(_success(grades)) for grades in by_column.values()]
        title += f" ({' against '.join(chances)} succeed)"
    shown = {
        key: None
        for shares in by_column.values()
        for key, share in shares.items()
        if share > 0 or kind != "events"
    }
    largest = max((max(shares.values(), default=0) for shares in by_column.values()), default=0)
    can_draw_blocks = "utf" in (sys.stdout.encoding or "").lower()
    block = "█" if can_draw_blocks else "#"

    rows = []
    if len(by_column) > 1 and shown:
        rows.append(["", "", *by_column])
    for key in shown:
        row = ["", label(key)]
        for shares in by_column.values():
            share = shares.get(key, 0)
            length = round(share / largest * _ROOM_FOR_BARS / len(by_column))
            row.append(f"{percent(share):>7} {block * length}")
        rows.append(row)
    print(title)
    print(columns(rows or [["", "none"]]))
    print()


def _success(grades: Shares) -> float:
    return float(sum(share for grade, share in grades.items() if grade.succeeded))


def print_json(document: object) -> None:
    """An iterator is written as a list, item by item, so that a long one is never held whole."""
    sys.stdout.writelines(_json_pieces(document))
    print()


def _json_pieces(value: object) -> Iterator[str]:
    if isinstance(value, Mapping):
        yield "{"
        separator = ""
        for key, item in value.items():
            yield f"{separator}{json.dumps(write_key(key))}: "
            yield from _json_pieces(item)
            separator = ", "
        yield "}"
    elif isinstance(value, Iterator):
        yield "["
        separator = ""
        for item in value:
            yield separator + json.dumps(item)
            separator = ", "
        yield "]"
    elif value == math.inf:
        yield "null"
    else:
        yield json.dumps(value, default=float)


def print_csv(heading: Sequence[str], rows: Iterable[Mapping[str, object]]) -> None:
    writer = csv.writer(sys.stdout, lineterminator="\n")
    writer.writerow(heading)
    writer.writerows([_cell(row[column]) for column in heading] for row in rows)


def _cell(value: object) -> object:
    if not isinstance(value, str):
        return value
    # Users name characters and events, and a spreadsheet would run one that looks like a formula.
    if value.lstrip().startswith(("=", "+", "-", "@")):
        return "'" + safe_line(value)
    return safe_line(value)
