"""The results of simulations."""

import array
import math
from collections.abc import Mapping, Sequence
from typing import Literal, TypeVar, overload

import attrs

from fortune_luck._errors import InvalidRequestError
from fortune_luck._frozen_map import FrozenMap
from fortune_luck._results import Check
from fortune_luck._scale import LEVELS, Grade
from fortune_luck._validation import read_integer, unknown_name
from fortune_luck.analysis._results import plots
from fortune_luck.analysis._results.odds import HEADINGS, KINDS, ByKind, ByLevel, N, Odds
from fortune_luck.analysis._results.plots import Axes
from fortune_luck.analysis._results.tables import Row, Tabular, TextTable, key_cell, label, percent
from fortune_luck.analysis._scenario import Scenario

K = TypeVar("K")

_MOST_POINTS_PLOTTED = 2000


@attrs.frozen
class Statistic(ByKind[N]):
    """One figure for each level, grade and event, and one for success of any kind."""

    levels: ByLevel[N]
    grades: Mapping[Grade, N]
    events: Mapping[str, N]
    success: N


@attrs.frozen(repr=False)
class Spread(Sequence[ByLevel[int]]):
    """A sequence that counts the characters at each level, after each number of checks."""

    # A million dicts would take most of a gigabyte.
    _packed: bytes
    _typecode: str

    def __len__(self) -> int:
        return len(self._packed) // self._row_bytes()

    @overload
    def __getitem__(self, index: int) -> ByLevel[int]: ...
    @overload
    def __getitem__(self, index: slice) -> Sequence[ByLevel[int]]: ...
    def __getitem__(self, index: int | slice) -> ByLevel[int] | Sequence[ByLevel[int]]:
        rows = range(len(self))
        if isinstance(index, slice):
            return [self[row] for row in rows[index]]
        start = rows[index] * self._row_bytes()
        counts = array.array(self._typecode, self._packed[start : start + self._row_bytes()])
        return ByLevel(zip(LEVELS, counts, strict=True))

    def __repr__(self) -> str:
        return f"<the spread of levels after 0 to {len(self) - 1} checks>"

    def _row_bytes(self) -> int:
        return array.array(self._typecode).itemsize * len(LEVELS)


@attrs.frozen
class Simulation(Tabular):
    """The result of :func:`simulate`, or one member's part of :func:`simulate_party`."""

    characters: int
    """How many were played; for a member of a party, how many runs."""
    checks: int
    """How many checks each character made."""
    seed: int
    counts: Odds[int] = attrs.field(repr=False)
    """How many checks were made at each level, had each grade, and brought each event."""
    spread: Sequence[ByLevel[int]] = attrs.field(repr=False)
    """``spread[n]`` counts the characters at each level after n checks, from 0 to ``checks``."""
    ever: Statistic[int] = attrs.field(repr=False)
    """How many characters made a check at each level, had each grade or met each event, at
    least once."""
    _squares: Statistic[int] = attrs.field(repr=False)  # of each character's counts, added up
    _scenario: Scenario = attrs.field(repr=False)
    _name: str = attrs.field(repr=False)

    @property
    def levels(self) -> ByLevel[float]:
        """The share of all checks that were made at each level."""
        return ByLevel(self._shares(self.counts.levels))

    @property
    def grades(self) -> Mapping[Grade, float]:
        """The share of all checks that had each grade."""
        return self._shares(self.counts.grades)

    @property
    def events(self) -> Mapping[str, float]:
        """How often each event came, per check."""
        return self._shares(self.counts.events)

    @property
    def success(self) -> float:
        """The share of all checks that succeeded."""
        return self.counts.success / (self.characters * self.checks)

    @property
    def standard_error(self) -> Statistic[float]:
        """The standard error of each share. With one character there is none to take: ``inf``.

        It is taken across characters, since one character's checks are far from independent.
        """
        return Statistic(
            levels=ByLevel(self._errors(self.counts.levels, self._squares.levels)),
            grades=self._errors(self.counts.grades, self._squares.grades),
            events=self._errors(self.counts.events, self._squares.events),
            success=self._error(self.counts.success, self._squares.success),
        )

    def replay(self, character: int) -> list[Check]:
        """Play one character's checks again, to see their story. The first character is 0."""
        run = read_integer(character, "character", 0, self.characters - 1)
        return [result for name, result in self._scenario.play(run) if name == self._name]

    def to_rows(self) -> list[Row]:
        """List ``kind``, ``key``, ``count``, ``share``, ``standard_error`` and ``ever``."""
        errors = self.standard_error
        rows: list[Row] = []
        for kind in KINDS:
            for key, share in getattr(self, kind).items():
                rows.append(
                    {
                        "kind": kind,
                        "key": key_cell(key),
                        "count": getattr(self.counts, kind)[key],
                        "share": share,
                        "standard_error": getattr(errors, kind)[key],
                        "ever": getattr(self.ever, kind)[key],
                    }
                )
        return rows

    def plot(
        self,
        ax: Axes | None = None,
        *,
        kind: Literal["levels", "grades", "events", "over_time"] = "levels",
    ) -> Axes:
        """Draw the shares, with two standard errors each way, or the levels ``over_time``."""
        if kind == "over_time":
            return plots.bands(ax, self._shares_over_time())
        if kind not in KINDS:
            raise InvalidRequestError(unknown_name("kind of plot", kind, [*KINDS, "over_time"]))
        errors = getattr(self.standard_error, kind)
        return plots.bars(ax, getattr(self, kind), HEADINGS[kind], errors)

    def _tables(self) -> list[TextTable]:
        errors = self.standard_error
        tables = []
        for kind in KINDS:
            table = [[HEADINGS[kind], "Share", "Standard error", "Ever"]]
            for key, share in getattr(self, kind).items():
                if share or kind != "events":
                    ever = getattr(self.ever, kind)[key]
                    table.append(self._text_row(key, share, getattr(errors, kind)[key], ever))
            if kind == "grades":
                table.append(
                    self._text_row("any success", self.success, errors.success, self.ever.success)
                )
            tables.append(table)
        return tables

    def _text_row(self, key: object, share: float, error: float, ever: int) -> list[str]:
        return [label(key), percent(share), percent(error), percent(ever / self.characters)]

    def _shares(self, counts: Mapping[K, int]) -> Mapping[K, float]:
        total = self.characters * self.checks
        return FrozenMap({key: count / total for key, count in counts.items()})

    def _shares_over_time(self) -> dict[int, ByLevel[float]]:
        stride = math.ceil(self.checks / _MOST_POINTS_PLOTTED)
        shares = {}
        for made in [*range(0, self.checks, stride), self.checks]:
            counts = self.spread[made]
            shares[made] = ByLevel({level: counts[level] / self.characters for level in LEVELS})
        return shares

    def _errors(self, sums: Mapping[K, int], squares: Mapping[K, int]) -> Mapping[K, float]:
        return FrozenMap({key: self._error(sums[key], squares[key]) for key in sums})

    def _error(self, total: int, squares: int) -> float:
        count = self.characters
        if count == 1:
            return math.inf
        variance = (count * squares - total**2) / (count * (count - 1))
        return math.sqrt(variance / count) / self.checks


class PartySimulation(Tabular, FrozenMap[str, Simulation]):
    """The result of :func:`simulate_party`: a read-only dict of each member's simulation."""

    __slots__ = ()

    def replay(self, run: int) -> list[tuple[str, Check]]:
        """Play one run again, and list its checks with their rollers. The first run is 0."""
        scenario = next(iter(self.values()))._scenario
        return list(scenario.play(read_integer(run, "run", 0, scenario.runs - 1)))

    def to_rows(self) -> list[Row]:
        """List each member's rows, with their ``name``."""
        return [{"name": name, **row} for name, run in self.items() for row in run.to_rows()]

    def plot(self, ax: Axes | None = None) -> Axes:
        """Draw each member's share of checks at each level, side by side."""
        return plots.bars_side_by_side(ax, {name: run.levels for name, run in self.items()})

    def _tables(self) -> list[TextTable]:
        tables = []
        for kind in KINDS:
            table = [[HEADINGS[kind], *self]]
            shares = [getattr(run, kind) for run in self.values()]
            for key in shares[0]:
                if kind != "events" or any(each[key] for each in shares):
                    table.append([label(key), *(percent(each[key]) for each in shares)])
            if kind == "grades":
                table.append(["any success", *(percent(run.success) for run in self.values())])
            tables.append(table)
        return tables
