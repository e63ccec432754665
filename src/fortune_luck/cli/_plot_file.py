"""The picture that ``--plot`` writes: a row of three plots for each game."""

import io
import sys
import textwrap
from collections.abc import Callable
from typing import NamedTuple

from matplotlib.figure import Figure

from fortune_luck._errors import NoExactAnswerError
from fortune_luck._files import errors_naming, read_path, write_atomically
from fortune_luck.analysis._plots import Axes, plain_label
from fortune_luck.cli._streams import tell


class PlotRow(NamedTuple):
    """Each function draws on the axes that it is given."""

    title: str
    shares: Callable[[Axes], object]
    over_time: Callable[[Axes], object]
    success: Callable[[Axes], object]


def write_plot(path: str, rows: list[PlotRow]) -> None:
    if sys.stderr.isatty():
        tell("Drawing the plot, which can take some seconds.")
    figure = Figure(figsize=(13, 3.9 * len(rows)), layout="constrained")
    subfigures = figure.subfigures(len(rows), squeeze=False)[:, 0]
    share_axes = []
    for subfigure, row in zip(subfigures, rows, strict=True):
        title = textwrap.fill(plain_label(row.title), 120)
        subfigure.suptitle(title, fontweight="bold", x=0.005, ha="left")
        left, middle, right = subfigure.subplots(1, 3)
        _draw(row.shares, left, "Share of checks at each level, %")
        _draw(row.over_time, middle, "Levels over time")
        _draw(row.success, right, "Chance that the next check succeeds, %")
        share_axes.append(left)
    tallest = max(axes.get_ylim()[1] for axes in share_axes)
    for axes in share_axes:
        axes.set_ylim(0, tallest)

    file = read_path(path)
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
