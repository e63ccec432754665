"""Pictures of the odds. Matplotlib is imported only when one is drawn."""

import io
import math
import textwrap
from collections.abc import Callable, Iterable, Mapping
from fractions import Fraction
from typing import Any, NamedTuple, TypeAlias

from fortune_luck._support.errors import InvalidRequestError, NoExactAnswerError
from fortune_luck._support.text import safe_line, truncate
from fortune_luck._support.validation import short_repr
from fortune_luck.analysis.limits import require
from fortune_luck.tables.scale import LEVELS, Level

Axes: TypeAlias = Any  # Matplotlib's, which a host's type checker may not have

_EDGE = {"edgecolor": "0.4", "linewidth": 0.5}
_BAR_COLOUR = "#7b9ff9"


class Series(NamedTuple):
    """One result's bars."""

    label: str | None
    amounts: Mapping[Any, Fraction | float]
    errors: Mapping[Any, float] | None = None


class _Drawing(NamedTuple):
    heading: str
    series: list[Series]
    artists: list[Any]


# The bars on each set of axes, so that they can be drawn again beside those of the next result.
_DRAWING = "_fortune_luck_drawing"


def bars(ax: Axes | None, new_series: list[Series], heading: str, title: str, unit: str) -> Axes:
    """Levels stand in a row. Anything else has a long name, and so lies on its side."""
    ax = _axes_or_new(ax)
    _reject_filled_axes(ax)
    all_series = [*_take_off_earlier_bars(ax, heading), *new_series]
    keys = keys_to_show([series.amounts for series in all_series], heading)
    are_levels = heading == "Level"
    shows_counts = are_counts(all_series)
    places = [int(key) for key in keys] if are_levels else list(range(len(keys)))
    thickness = 0.8 / len(all_series)
    has_legend = len(all_series) > 1 or all_series[0].label is not None

    artists = []
    for number, series in enumerate(all_series):
        offset = (number + 0.5) * thickness - 0.4
        sizes = [float(series.amounts.get(key, 0)) for key in keys]
        style: dict[str, object] = {**_EDGE}
        style["yerr" if are_levels else "xerr"] = _whiskers(series, keys)
        if has_legend:
            style["color"] = f"C{number}"
            # Without the space, Matplotlib would leave out a name that starts with an underscore.
            style["label"] = f" {plain_label(number + 1 if series.label is None else series.label)}"
        else:
            style["color"] = _level_colours() if are_levels else _BAR_COLOUR
        draw = ax.bar if are_levels else ax.barh
        drawn = draw([place + offset for place in places], sizes, thickness, **style)
        artists += [drawn, drawn.errorbar] if drawn.errorbar else [drawn]
        if len(all_series) == 1:  # side by side, the figures would run together
            texts = [f"{size:,.0f}" if shows_counts else _percent_digits(size) for size in sizes]
            artists += ax.bar_label(drawn, texts, fontsize=8, padding=2)
    setattr(ax, _DRAWING, _Drawing(heading, all_series, artists))

    if are_levels:
        ax.set(title=title, xlabel="level", ylabel=unit, xticks=LEVELS)
    else:
        ax.set(title=title, xlabel=unit, ylabel=heading.lower())
        ax.set_yticks(places, [plain_label(key) for key in keys], size=9)
        ax.locator_params(axis="x", nbins=4)
    size_axis = ax.yaxis if are_levels else ax.xaxis
    ax.margins(**{size_axis.axis_name: 0.1})
    ax.spines[["top", "right"]].set_visible(False)
    if not shows_counts:
        _show_as_percent(size_axis)
    if has_legend:
        ax.legend(frameon=False)
    return ax


def are_counts(all_series: list[Series]) -> bool:
    amounts = [amount for series in all_series for amount in series.amounts.values()]
    return all(isinstance(amount, int) for amount in amounts)


def keys_to_show(columns: Iterable[Mapping[Any, Fraction | float]], heading: str) -> list[Any]:
    """List each key once, in order, but leave out the events that never come."""
    keys = []
    for amounts in columns:
        for key, amount in amounts.items():
            if amount or heading != "Event":
                keys.append(key)
    return list(dict.fromkeys(keys))


def _take_off_earlier_bars(ax: Axes, heading: str) -> list[Series]:
    earlier: _Drawing | None = getattr(ax, _DRAWING, None)
    if earlier is None or earlier.artists[0] not in ax.containers:  # the axes may have been cleared
        return []
    if earlier.heading != heading:
        raise InvalidRequestError(
            f"These axes show {earlier.heading.lower()}s already; give this plot axes of its own."
        )
    for artist in earlier.artists:
        artist.remove()
    return earlier.series


def _whiskers(series: Series, keys: list[object]) -> list[float] | None:
    if series.errors is None or not all(map(math.isfinite, series.errors.values())):
        return None
    return [2 * series.errors.get(key, 0) for key in keys]


def _reject_filled_axes(ax: Axes) -> None:
    if any(artist.get_gid() == _DRAWING for artist in [*ax.collections, *ax.images]):
        raise InvalidRequestError("A plot fills these axes already; give this one axes of its own.")


def _whole_axes(ax: Axes | None, title: str, label: str | None) -> Axes:
    """Prepare for a plot that fills its axes, and so cannot share them."""
    ax = _axes_or_new(ax)
    _reject_filled_axes(ax)
    if ax.containers:
        raise InvalidRequestError("These axes show a plot already; give this plot axes of its own.")
    ax.set(title=title if label is None else f"{title}: {plain_label(label)}")
    return ax


def bands(ax: Axes | None, shares: Mapping[int, Mapping[Level, float]], label: str | None) -> Axes:
    """``shares`` is by the number of checks made."""
    ax = _whole_axes(ax, "Levels over time", label)
    from matplotlib.ticker import MaxNLocator

    checks = list(shares)
    heights = [[row[level] for row in shares.values()] for level in LEVELS]
    ax.stackplot(
        checks, heights, colors=_level_colours(), edgecolor="white", linewidth=0.3, gid=_DRAWING
    )
    below = 0.0
    for level, share in shares[checks[-1]].items():
        has_room_for_label = share > 0.045
        if has_room_for_label:
            middle = (checks[-1], below + share / 2)
            ax.annotate(level, middle, (3, 0), textcoords="offset points", va="center", size=8)
        below += share
    ax.set(xlabel="checks made", ylabel="share at each level", xlim=(0, checks[-1]), ylim=(0, 1))
    ax.xaxis.set_major_locator(MaxNLocator(5, integer=True, steps=[1, 2, 5, 10]))
    _show_as_percent(ax.yaxis)
    return ax


def grid(
    ax: Axes | None,
    chances: Mapping[int | None, Mapping[Level, Fraction]],
    title: str,
    label: str | None,
) -> Axes:
    """``chances`` is by difficulty. Without one, there is only a row of bars to draw."""
    if None in chances:
        return bars(ax, [Series(label, chances[None])], "Level", title, "chance of success")

    ax = _whole_axes(ax, title, label)
    cells = [[float(chance) for chance in row.values()] for row in chances.values()]
    ax.imshow(cells, cmap="Greens", vmin=0, vmax=1, origin="lower", aspect="auto", gid=_DRAWING)
    for y, row in enumerate(cells):
        for x, chance in enumerate(row):
            ink = "white" if chance > 0.6 else "black"
            ax.text(x, y, f"{100 * chance:.0f}", ha="center", va="center", size=7, color=ink)
    ax.set(xlabel="level", ylabel="difficulty")
    ax.set_xticks(range(len(LEVELS)), [str(level) for level in LEVELS])
    ax.set_yticks(range(len(cells)), list(chances))
    return ax


def new_panels(count: int, rows_in_each: int) -> list[Axes]:
    require("matplotlib", "plot", "A plot")
    from matplotlib import pyplot

    height = count * (1.1 + 0.3 * rows_in_each)
    _, panels = pyplot.subplots(count, figsize=(6.4, height), layout="constrained", squeeze=False)
    return list(panels[:, 0])


def differences(
    ax: Axes, points: Mapping[Any, tuple[float, float]], measure: str, label: str | None
) -> None:
    """``points`` has each variant's difference from the first, and its standard error."""
    ax = _whole_axes(ax, plain_label(measure), label)
    sizes = [size for size, _ in points.values()]
    whiskers = [2 * error if math.isfinite(error) else 0 for _, error in points.values()]
    ax.axvline(0, color="0.6", linewidth=0.8)
    ax.errorbar(sizes, range(len(points)), xerr=whiskers, fmt="o", capsize=4)
    ax.set_yticks(range(len(points)), [plain_label(variant) for variant in points])
    baseline = plain_label(next(iter(points)))
    ax.set(xlabel=f"difference from {baseline}, with two standard errors", ylabel="variant")
    ax.set_ylim(len(points) - 0.5, -0.5)
    ax.locator_params(axis="x", nbins=6)
    ax.spines[["top", "right"]].set_visible(False)


def plain_label(name: object) -> str:
    """Matplotlib would read the text between two dollar signs as mathematics."""
    return truncate(safe_line(str(name)), 160).replace("$", r"\$")


def _axes_or_new(ax: Axes | None) -> Axes:
    require("matplotlib", "plot", "A plot")
    if ax is None:
        from matplotlib import pyplot

        _, ax = pyplot.subplots(layout="constrained")
    if not hasattr(ax, "stackplot"):
        raise InvalidRequestError(f"ax must be Matplotlib's Axes, not {short_repr(ax)}.")
    return ax


def _level_colours() -> object:
    """From misfortune's red to fortune's blue, which the colour-blind can tell apart too."""
    from matplotlib import colormaps

    return colormaps["coolwarm_r"]([(level - 1) / (len(LEVELS) - 1) for level in LEVELS])


def _percent_digits(share: float) -> str:
    if share >= 0.095:
        return f"{100 * share:.0f}"
    if share >= 0.00095 or share == 0:
        return f"{100 * share:.1f}"
    return f"{100 * share:.1g}"


def _show_as_percent(axis: Axes) -> None:
    axis.set_major_formatter(lambda share, _position: f"{100 * share:g}%")


class OverviewRow(NamedTuple):
    """Each function draws on the axes that it is given."""

    title: str
    shares: Callable[[Axes], object]
    over_time: Callable[[Axes], object]
    success: Callable[[Axes], object]


def overview(rows: list[OverviewRow], file_format: str) -> bytes:
    """Draw three plots in each row, and return the picture's file."""
    from matplotlib.figure import Figure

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

    picture = io.BytesIO()
    figure.savefig(picture, format=file_format, dpi=110)
    return picture.getvalue()


def _draw(plot: Callable[[Axes], object], axes: Axes, title: str) -> None:
    """One plot that cannot be worked out is no reason to lose the others."""
    try:
        plot(axes)
    except NoExactAnswerError as error:
        axes.set_axis_off()
        reason = textwrap.fill(str(error).partition(";")[0] + ".", 40)
        axes.text(0.5, 0.5, reason, ha="center", va="center", transform=axes.transAxes)
    axes.set_title(title)
