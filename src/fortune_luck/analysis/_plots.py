"""Pictures of the odds. Matplotlib is imported only when one is drawn."""

import math
from collections.abc import Mapping
from fractions import Fraction
from typing import Any, TypeAlias, TypeVar

from fortune_luck._errors import InvalidRequestError
from fortune_luck._scale import LEVELS, Level
from fortune_luck._text import safe_line, truncate
from fortune_luck._validation import short_repr
from fortune_luck.analysis._limits import require

K = TypeVar("K")

Axes: TypeAlias = Any  # Matplotlib's, which a host's type checker may not have

_EDGE = {"edgecolor": "0.4", "linewidth": 0.5}


def bars(
    ax: Axes | None,
    amounts: Mapping[K, Fraction | float],
    heading: str,
    errors: Mapping[K, float] | None = None,
) -> Axes:
    """Levels stand in a row. Anything else has a long name, and so lies on its side."""
    ax = _axes_or_new(ax)
    are_counts = all(isinstance(amount, int) for amount in amounts.values())
    keys = [key for key in amounts if amounts[key] or heading != "Event"]
    sizes = [float(amounts[key]) for key in keys]
    texts = [f"{size:,.0f}" if are_counts else _percent_digits(size) for size in sizes]
    whiskers = None
    if errors and all(math.isfinite(errors[key]) for key in keys):
        whiskers = [2 * errors[key] for key in keys]

    if heading == "Level":
        drawn = ax.bar(LEVELS, sizes, yerr=whiskers, color=_level_colours(), **_EDGE)
        ax.set(xlabel="level", xticks=LEVELS)
        size_axis = ax.yaxis
    else:
        drawn = ax.barh(range(len(keys)), sizes, xerr=whiskers, color="#7b9ff9", **_EDGE)
        ax.set_yticks(range(len(keys)), [plain_label(key) for key in keys], size=9)
        ax.locator_params(axis="x", nbins=4)
        size_axis = ax.xaxis
    ax.bar_label(drawn, texts, fontsize=8, padding=2)
    ax.margins(**{size_axis.axis_name: 0.1})
    ax.spines[["top", "right"]].set_visible(False)
    if not are_counts:
        _show_as_percent(size_axis)
    return ax


def bars_side_by_side(ax: Axes | None, shares: Mapping[str, Mapping[Level, float]]) -> Axes:
    ax = _axes_or_new(ax)
    width = 0.8 / len(shares)
    drawn = []
    for place, by_level in enumerate(shares.values()):
        offset = (place + 0.5) * width - 0.4
        drawn.append(ax.bar([level + offset for level in LEVELS], list(by_level.values()), width))
    # Without the space, Matplotlib would leave out a name that starts with an underscore.
    ax.legend(drawn, [f" {plain_label(name)}" for name in shares], frameon=False)
    ax.set(title="Share of checks at each level", xlabel="level", xticks=LEVELS)
    ax.spines[["top", "right"]].set_visible(False)
    _show_as_percent(ax.yaxis)
    return ax


def bands(ax: Axes | None, shares: Mapping[int, Mapping[Level, float]]) -> Axes:
    """``shares`` is by the number of checks made."""
    ax = _axes_or_new(ax)
    from matplotlib.ticker import MaxNLocator

    checks = list(shares)
    heights = [[row[level] for row in shares.values()] for level in LEVELS]
    ax.stackplot(checks, heights, colors=_level_colours(), edgecolor="white", linewidth=0.3)
    below = 0.0
    for level, share in shares[checks[-1]].items():
        has_room_for_label = share > 0.045
        if has_room_for_label:
            middle = (checks[-1], below + share / 2)
            ax.annotate(level, middle, (3, 0), textcoords="offset points", va="center", size=8)
        below += share
    ax.set(title="Levels over time", xlabel="checks made", xlim=(0, checks[-1]), ylim=(0, 1))
    ax.xaxis.set_major_locator(MaxNLocator(5, integer=True, steps=[1, 2, 5, 10]))
    _show_as_percent(ax.yaxis)
    return ax


def grid(ax: Axes | None, chances: Mapping[int | None, Mapping[Level, Fraction]]) -> Axes:
    """``chances`` is by difficulty. Without one, there is only a row of bars to draw."""
    title = "Chance that the next check succeeds, %"
    if None in chances:
        ax = bars(ax, chances[None], "Level")
        ax.set(title=title)
        return ax

    ax = _axes_or_new(ax)
    cells = [[float(chance) for chance in row.values()] for row in chances.values()]
    ax.imshow(cells, cmap="Greens", vmin=0, vmax=1, origin="lower", aspect="auto")
    for y, row in enumerate(cells):
        for x, chance in enumerate(row):
            ink = "white" if chance > 0.6 else "black"
            ax.text(x, y, f"{100 * chance:.0f}", ha="center", va="center", size=7, color=ink)
    ax.set(title=title, xlabel="level", ylabel="difficulty")
    ax.set_xticks(range(len(LEVELS)), [str(level) for level in LEVELS])
    ax.set_yticks(range(len(cells)), list(chances))
    return ax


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
