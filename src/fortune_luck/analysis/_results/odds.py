"""The answers to the exact questions."""

from collections.abc import Iterable, Mapping
from fractions import Fraction
from typing import TYPE_CHECKING, Generic, Literal, TypeVar

import attrs

from fortune_luck._errors import InvalidRequestError
from fortune_luck._frozen_map import FrozenMap
from fortune_luck._rules import Rules
from fortune_luck._scale import LEVELS, Grade, Level
from fortune_luck._validation import unknown_name
from fortune_luck.analysis._results import plots
from fortune_luck.analysis._results.plots import Axes
from fortune_luck.analysis._results.tables import (
    Row,
    Tabular,
    TextTable,
    amount_cell,
    amount_text,
    key_cell,
    label,
    percent,
)
from fortune_luck.analysis._trees.nodes import Leaf
from fortune_luck.tables import Outcome

N = TypeVar("N", Fraction, float, int)
V = TypeVar("V")

KINDS = ("levels", "grades", "events")
HEADINGS = {"levels": "Level", "grades": "Grade", "events": "Event"}


class ByLevel(FrozenMap[Level, V]):
    """A read-only mapping from each :class:`~fortune_luck.Level`, which also takes its number."""

    __slots__ = ()

    if TYPE_CHECKING:

        def __getitem__(self, level: int, /) -> V: ...


class ByKind(Tabular, Generic[N]):
    """The tables, rows and plots of a result that has a figure for each level, grade and event."""

    __slots__ = ()

    if TYPE_CHECKING:

        @property
        def success(self) -> N: ...

    def to_rows(self) -> list[Row]:
        """List ``kind``, ``key`` and ``value``, ready for ``pandas.DataFrame``."""
        return [
            {"kind": kind, "key": key_cell(key), "value": amount_cell(amount)}
            for kind in KINDS
            for key, amount in getattr(self, kind).items()
        ]

    def plot(
        self, ax: Axes | None = None, *, kind: Literal["levels", "grades", "events"] = "levels"
    ) -> Axes:
        """Draw bars, on new Matplotlib axes unless given some, and return the axes."""
        if kind not in KINDS:
            raise InvalidRequestError(unknown_name("kind of plot", kind, KINDS))
        return plots.bars(ax, getattr(self, kind), HEADINGS[kind])

    def _tables(self) -> list[TextTable]:
        tables = []
        for kind in KINDS:
            table = [[HEADINGS[kind], ""]]
            for key, amount in getattr(self, kind).items():
                if amount or kind != "events":
                    table.append([label(key), amount_text(amount)])
            if kind == "grades":
                table.append(["any success", amount_text(self.success)])
            tables.append(table)
        return tables


@attrs.frozen
class Odds(ByKind[N]):
    """How often each level, grade and event comes. What never comes is there too, as 0."""

    levels: ByLevel[N]
    grades: Mapping[Grade, N]
    events: Mapping[str, N]

    @property
    def success(self) -> N:
        """The grades that are a success, added up."""
        successes = [amount for grade, amount in self.grades.items() if grade.succeeded]
        return sum(successes[1:], start=successes[0])


def add_up(endings: Iterable[tuple[Level, Leaf, Fraction]], rules: Rules) -> Odds[Fraction]:
    levels = dict.fromkeys(LEVELS, Fraction())
    grades = dict.fromkeys(Grade, Fraction())
    events = dict.fromkeys(rules.events, Fraction())
    for level, leaf, chance in endings:
        levels[level] += chance
        grades[leaf.grade] += chance
        for event in leaf.events:
            events[event] += chance
    return Odds(ByLevel(levels), FrozenMap(grades), FrozenMap(events))


@attrs.frozen
class Forecast(Tabular):
    """Where luck stands after some checks."""

    levels: ByLevel[float]
    """The chance of each level."""

    def to_rows(self) -> list[Row]:
        """List ``kind``, ``key`` and ``value``, as :class:`Odds` does."""
        return [
            {"kind": "levels", "key": level.value, "value": chance}
            for level, chance in self.levels.items()
        ]

    def plot(self, ax: Axes | None = None) -> Axes:
        """Draw a bar for each level."""
        return plots.bars(ax, self.levels, "Level")

    def _tables(self) -> list[TextTable]:
        rows = [[label(level), percent(chance)] for level, chance in self.levels.items()]
        return [[["Level", "Chance"], *rows]]


@attrs.frozen
class Timeline(Tabular):
    """Where luck stands as the checks go by."""

    levels: Mapping[int, ByLevel[float]] = attrs.field(repr=False)
    """``levels[n]`` has the chance of each level after n checks."""

    def to_rows(self) -> list[Row]:
        """List ``checks``, ``level`` and ``chance``."""
        return [
            {"checks": checks, "level": level.value, "chance": chance}
            for checks, chances in self.levels.items()
            for level, chance in chances.items()
        ]

    def plot(self, ax: Axes | None = None) -> Axes:
        """Draw the levels as stacked bands."""
        return plots.bands(ax, self.levels)

    def _tables(self) -> list[TextTable]:
        last = max(self.levels)
        shown = sorted({last * fifths // 5 for fifths in range(6)})
        table = [["Checks made", *map(str, shown)]]
        for level in LEVELS:
            table.append([label(level), *(percent(self.levels[n][level]) for n in shown)])
        return [table]


@attrs.frozen
class SuccessTable(Tabular):
    """The chance that the next check succeeds, at each level."""

    by_difficulty: Mapping[int | None, ByLevel[Fraction]]
    """Under a :class:`~fortune_luck.GameRoll` there is no difficulty, so the one key is None."""

    def to_rows(self) -> list[Row]:
        """List ``difficulty``, ``level`` and ``success``."""
        return [
            {"difficulty": difficulty, "level": level.value, "success": float(chance)}
            for difficulty, chances in self.by_difficulty.items()
            for level, chance in chances.items()
        ]

    def plot(self, ax: Axes | None = None) -> Axes:
        """Draw a grid of levels and difficulties."""
        return plots.grid(ax, self.by_difficulty)

    def _tables(self) -> list[TextTable]:
        heading = ["Difficulty", *map(str, self.by_difficulty)]
        if None in self.by_difficulty:
            heading = ["Level", "Success"]
        table = [heading]
        for level in LEVELS:
            chances = [percent(row[level]) for row in self.by_difficulty.values()]
            table.append([label(level), *chances])
        return [table]


class FortuneOdds(Tabular, dict[Outcome, Fraction]):
    """A dict of the chance of each outcome."""

    def to_rows(self) -> list[Row]:
        """List ``kind``, ``key`` and ``value``, as :class:`Odds` does."""
        return [
            {"kind": "outcomes", "key": outcome.value, "value": float(chance)}
            for outcome, chance in self.items()
        ]

    def plot(self, ax: Axes | None = None) -> Axes:
        """Draw a bar for each outcome."""
        return plots.bars(ax, self, "Outcome")

    def _tables(self) -> list[TextTable]:
        rows = [[label(outcome), percent(chance)] for outcome, chance in self.items()]
        return [[["Outcome", "Chance"], *rows]]
