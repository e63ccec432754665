"""Figures as the command shows them: tables with bars, JSON, CSV and plot files."""

import csv
import io
import json
import math
import sys
import textwrap
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from fractions import Fraction
from typing import Any, NamedTuple, TypeAlias

from fortune_luck._support.documents.shapes import write_key
from fortune_luck._support.errors import NoExactAnswerError
from fortune_luck._support.files import errors_naming, validate_path, write_atomically
from fortune_luck._support.text import columns, safe_line
from fortune_luck.analysis.plots import Axes, plain_label
from fortune_luck.analysis.reports import key_text, percent
from fortune_luck.cli.streams import print_message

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
        row = ["", key_text(key)]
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


class PlotRow(NamedTuple):
    """Each function draws on the axes that it is given."""

    title: str
    shares: Callable[[Axes], object]
    over_time: Callable[[Axes], object]
    success: Callable[[Axes], object]


def write_plot(path: str, rows: list[PlotRow]) -> None:
    from matplotlib.figure import Figure

    if sys.stderr.isatty():
        print_message("Drawing the plot, which can take some seconds.")
    figure = Figure(figsize=(13, 3.9 * len(rows)), layout="constrained")
    subfigures = figure.subfigures(len(rows), squeeze=False)[:, 0]
    share_axes = []
    for subfigure, row in zip(subfigures, rows, strict=True):
        title = textwrap.fill(plain_label(row.title), 120)
        subfigure.suptitle(title, fontweight="bold", x=0.005, ha="left")
        left, middle, right = subfigure.subplots(1, 3)
        _draw(row.shares, left, "Share of checks at each level")
        _draw(row.over_time, middle, "Levels over time")
        _draw(row.success, right, "Success while held at each level, %")
        share_axes.append(left)
    tallest = max(axes.get_ylim()[1] for axes in share_axes)
    for axes in share_axes:
        axes.set_ylim(0, tallest)

    file = validate_path(path)
    picture = io.BytesIO()
    figure.savefig(picture, format=file.suffix[1:].lower(), dpi=110)
    with errors_naming(file, "write"):
        write_atomically(file, picture.getvalue())


def _draw(plot: Callable[[Axes], object], axes: Axes, title: str) -> None:
    """One plot that cannot be worked out is no reason to lose the others."""
    try:
        plot(axes)
    except NoExactAnswerError as error:
        axes.set_axis_off()
        reason = textwrap.fill(str(error).partition(";")[0] + ".", 40)
        axes.text(0.5, 0.5, reason, ha="center", va="center", transform=axes.transAxes)
    axes.set_title(title)
