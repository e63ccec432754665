"""How every result of the analysis shows itself: as tables, as rows and as a plot."""

import html
import math
from collections.abc import Mapping, Sequence
from fractions import Fraction
from typing import TYPE_CHECKING, Any, ClassVar, NamedTuple, TypeAlias, TypeVar

from fortune_luck._support.errors import InvalidRequestError
from fortune_luck._support.frozen import FrozenMap
from fortune_luck._support.text import columns, safe_line
from fortune_luck._support.validation import unknown_name
from fortune_luck.analysis import plots
from fortune_luck.analysis.plots import Axes, Series
from fortune_luck.tables.scale import Level
from fortune_luck.wording.translations import IN_ENGLISH

Row: TypeAlias = dict[str, str | int | float | None]
# By level, grade, event or outcome. An integer is a count, and anything else is a share.
Figures: TypeAlias = Mapping[Any, Fraction | float]

HEADINGS = {"levels": "Level", "grades": "Grade", "events": "Event", "outcomes": "Outcome"}
TOO_FEW = "too few to tell"  # in place of a standard error
_ANY_SUCCESS = "any success"
_ROOM_FOR_BARS = 44

V = TypeVar("V")


class ByLevel(FrozenMap[Level, V]):
    """A read-only mapping from each :class:`~fortune_luck.Level`, which also takes its number."""

    __slots__ = ()

    if TYPE_CHECKING:

        def __getitem__(self, level: int, /) -> V: ...


class Table(NamedTuple):
    heading: str
    columns: Mapping[str, Figures]

    def cells(self) -> list[list[str]]:
        """Return the heading, and then a row for each key."""
        rows = [[self.heading, *self.columns]]
        for key in self.keys():
            amounts = [figures.get(key, 0.0) for figures in self.columns.values()]
            rows.append([key_text(key), *map(amount_text, amounts)])
        return rows

    def keys(self) -> list[object]:
        return plots.keys_to_show(self.columns.values(), self.heading)


class Report:
    """A result that prints as tables, and shows as tables in a notebook."""

    __slots__ = ()

    _kinds: ClassVar[Sequence[str]] = ("levels", "grades", "events")
    _other_plots: ClassVar[Sequence[str]] = ()
    _column: ClassVar[str] = ""
    _unit: ClassVar[str] = "share of checks"
    _title: ClassVar[str | None] = None

    def to_rows(self, kind: str | None = None) -> list[Row]:
        """Return a dict for each row, as ``pandas.DataFrame`` takes them.

        Unless the class names others, the keys are ``kind``, ``key`` and ``value``.

        :param kind: just the ``"levels"``, ``"grades"`` or ``"events"``, so that each column has
            one type. The default is all that the result has.
        :raises InvalidRequestError: if it has no such kind.
        """
        if kind is not None and kind not in self._kinds:
            raise InvalidRequestError(unknown_name("kind of table", kind, self._kinds))
        kinds = self._kinds if kind is None else [kind]
        return [row for each in kinds for row in self._rows(each)]

    def plot(
        self, ax: Axes | None = None, *, kind: str | None = None, label: str | None = None
    ) -> Axes:
        """Draw the figures. Unless the class says otherwise, they are bars.

        :param ax: the Matplotlib axes to draw on. By default a new figure is made.
        :param kind: ``"levels"`` (the default), ``"grades"`` or ``"events"``, of those that the
            result has.
        :param label: a name for this result. Bars that share their axes stand side by side, and
            a legend names them. Any other plot has the label in its title.
        :returns: the axes.
        :raises InvalidRequestError: if it has no such kind, or would hide a plot on the same axes.
        :raises MissingExtraError: if Matplotlib is not installed.
        """
        kinds = [*self._kinds, *self._other_plots]
        if kind is not None and kind not in kinds:
            raise InvalidRequestError(unknown_name("kind of plot", kind, kinds))
        return self._draw(ax, kind or kinds[0], label)

    def __str__(self) -> str:
        return "\n\n".join(columns(self._table(kind).cells()) for kind in self._kinds)

    def _repr_html_(self) -> str:
        return html_tables([self._table(kind).cells() for kind in self._kinds])

    # A result overrides whichever of these do not suit it.

    def _figures(self, kind: str) -> Figures:
        figures: Figures = getattr(self, kind)
        return figures

    def _table(self, kind: str) -> Table:
        return side_by_side({self._column: self}, kind)

    def _rows(self, kind: str) -> list[Row]:
        rows: list[Row] = []
        for key, amount in self._figures(kind).items():
            value = amount if isinstance(amount, int) else float(amount)
            rows.append({"kind": kind, "key": key_cell(key), "value": value})
        return rows

    def _series(self, kind: str, label: str | None) -> list[Series]:
        return [Series(label, self._figures(kind))]

    def _draw(self, ax: Axes | None, kind: str, label: str | None) -> Axes:
        series = self._series(kind, label)
        unit = "count" if plots.are_counts(series) else self._unit
        title = self._title or f"{unit.capitalize()}, by {HEADINGS[kind].lower()}"
        return plots.bars(ax, series, HEADINGS[kind], title, unit)


def side_by_side(results: Mapping[str, Report], kind: str) -> Table:
    """Make a table with a column for each result, under its name."""
    by_name = {name: dict(result._figures(kind)) for name, result in results.items()}
    if kind == "grades":
        for name, result in results.items():
            by_name[name][_ANY_SUCCESS] = result.success  # type: ignore[attr-defined]
    return Table(HEADINGS[kind], by_name)


def text_with_bars(results: Mapping[str, Report], kind: str, block: str) -> str:
    """Give one result's own table, or several side by side, with bars made of ``block``."""
    table = side_by_side(results, kind)
    if len(results) == 1:
        (result,) = results.values()
        table = result._table(kind)
    with_bars = list(table.columns.values())[: len(results)]
    largest = max(max(figures.values(), default=0) for figures in with_bars)
    rows = table.cells()
    for key, row in zip(table.keys(), rows[1:], strict=True):
        for place, figures in enumerate(with_bars, start=1):
            length = round(figures.get(key, 0) / largest * _ROOM_FOR_BARS / len(table.columns))
            row[place] = f"{row[place]:>7} {block * length}"
    return columns(rows)


def html_tables(tables: list[list[list[str]]]) -> str:
    inside = "".join(map(_html_table, tables))
    return f'<div style="display:flex;flex-wrap:wrap;gap:2em;align-items:start">{inside}</div>'


def _html_table(table: list[list[str]]) -> str:
    heading = _html_row(table[0], "th")
    body = "".join(_html_row(row, "td") for row in table[1:])
    return f"<table><thead>{heading}</thead><tbody>{body}</tbody></table>"


def _html_row(row: list[str], tag: str) -> str:
    # A notebook would read the text between two dollar signs as mathematics.
    texts = [html.escape(safe_line(cell)).replace("$", "<span>$</span>") for cell in row]
    return "<tr>" + "".join(f"<{tag}>{text}</{tag}>" for text in texts) + "</tr>"


def key_text(key: object) -> str:
    if isinstance(key, Level):
        return IN_ENGLISH.level(key)
    return str(key)


def percent(share: Fraction | float) -> str:
    if math.isinf(share):
        return TOO_FEW
    if 0 < share < 0.00005:
        return "<0.01%"
    return f"{float(share):.2%}"


def amount_text(amount: Fraction | float) -> str:
    """An integer is a count, and anything else a share."""
    if isinstance(amount, int):
        return f"{amount:,}"
    return percent(amount)


def key_cell(key: object) -> str | int:
    """Give a level, a grade, an outcome or an event's id as it stands in JSON."""
    plain = getattr(key, "value", key)
    if isinstance(plain, int):
        return plain
    return str(plain)
