"""The answers to the exact questions."""

from collections.abc import Iterable, Mapping
from fractions import Fraction
from typing import Generic, TypeVar

import attrs

from fortune_luck._support.frozen import FrozenMap, Value
from fortune_luck.analysis import plots
from fortune_luck.analysis.plots import Axes
from fortune_luck.analysis.reports import ByLevel, Figures, Report, Row, Table
from fortune_luck.analysis.trees import Leaf
from fortune_luck.tables.rules import Rules
from fortune_luck.tables.scale import LEVELS, Grade, Level, Outcome

N = TypeVar("N", Fraction, float, int)


@attrs.frozen(slots=False)
class Odds(Value, Report, Generic[N]):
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
        for event in set(leaf.events):  # two clauses may give the same one
            events[event] += chance
    return Odds(ByLevel(levels), FrozenMap(grades), FrozenMap(events))


@attrs.frozen(slots=False)
class Forecast(Value, Report):
    """Where luck stands after some checks."""

    levels: ByLevel[float]
    """The chance of each level."""

    _kinds = ("levels",)
    _column = "Chance"
    _unit = "chance"
    _title = "Where luck will stand"


@attrs.frozen(slots=False)
class Timeline(Value, Report):
    """Where luck stands as the checks go by.

    Its rows have ``checks``, ``level`` and ``chance``. It plots the levels as stacked bands.
    """

    levels: Mapping[int, ByLevel[float]] = attrs.field(repr=False)
    """``levels[n]`` has the chance of each level after n checks."""

    _kinds = ("levels",)

    def _table(self, kind: str) -> Table:
        shown = [max(self.levels) * fifths // 5 for fifths in range(6)]
        return Table("Checks made", {str(checks): self.levels[checks] for checks in shown})

    def _rows(self, kind: str) -> list[Row]:
        return [
            {"checks": checks, "level": level.value, "chance": chance}
            for checks, chances in self.levels.items()
            for level, chance in chances.items()
        ]

    def _draw(self, ax: Axes | None, kind: str, label: str | None) -> Axes:
        return plots.bands(ax, self.levels, label)


@attrs.frozen(slots=False)
class SuccessTable(Value, Report):
    """The chance of success at each level.

    Its rows have ``difficulty``, ``level`` and ``success``. It plots a grid of the first two.
    """

    by_difficulty: Mapping[int | None, ByLevel[Fraction]]
    """Under a :class:`~fortune_luck.GameRoll` there is no difficulty, so the one key is None."""
    steady: bool = attrs.field(default=False, repr=False)
    """Whether each chance is an average over many checks, and not that of the next one."""

    _kinds = ("levels",)

    def _table(self, kind: str) -> Table:
        if None in self.by_difficulty:
            return Table("Level", {"Success": self.by_difficulty[None]})
        return Table("Difficulty", {str(each): row for each, row in self.by_difficulty.items()})

    def _rows(self, kind: str) -> list[Row]:
        return [
            {"difficulty": difficulty, "level": level.value, "success": float(chance)}
            for difficulty, chances in self.by_difficulty.items()
            for level, chance in chances.items()
        ]

    def _draw(self, ax: Axes | None, kind: str, label: str | None) -> Axes:
        title = "Chance that the next check succeeds, %"
        if self.steady:
            title = "Success while held at each level, %"
        return plots.grid(ax, self.by_difficulty, title, label)


class FortuneOdds(Report, dict[Outcome, Fraction]):
    """A dict of the chance of each outcome."""

    _kinds = ("outcomes",)
    _column = "Chance"
    _unit = "chance"
    _title = "A fortune roll"

    def __hash__(self) -> int:  # type: ignore[override]
        return hash(frozenset(self.items()))

    def _figures(self, kind: str) -> Figures:
        return self
