"""What a simulation counted."""

import array
import math
from collections.abc import Mapping, Sequence
from typing import Any, Generic, TypeVar, overload

import attrs

from fortune_luck._support.frozen import FrozenMap, Value
from fortune_luck._support.pickle_hooks import upgraded
from fortune_luck._support.validation import validate_integer
from fortune_luck.analysis import plots
from fortune_luck.analysis.batches import Scenario
from fortune_luck.analysis.exact_results import N, Odds
from fortune_luck.analysis.plots import Axes, Series
from fortune_luck.analysis.reports import ByLevel, Report, Row, Table, key_cell, side_by_side
from fortune_luck.play.options import Conditions
from fortune_luck.play.results import Check
from fortune_luck.tables.scale import LEVELS, Grade

K = TypeVar("K")

_MOST_POINTS_PLOTTED = 2000


@attrs.frozen(slots=False)
class Statistic(Value, Report, Generic[N]):
    """One figure for each level, grade and event, and one for success of any kind."""

    levels: ByLevel[N]
    grades: Mapping[Grade, N]
    events: Mapping[str, N]
    success: N

    _unit = "value"


@attrs.frozen(slots=False, repr=False)
class Spread(Value, Sequence[ByLevel[int]]):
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


@attrs.frozen(slots=False)
class Simulation(Value, Report):
    """The result of :func:`simulate`, or one member's part of :func:`simulate_party`.

    Its rows have ``kind``, ``key``, ``count``, ``share``, ``standard_error`` and ``ever``. Its bars
    show two standard errors each way, and ``plot(kind="over_time")`` shows the levels as the checks
    go by.
    """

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

    _other_plots = ("over_time",)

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
        """The share of all checks that brought each event."""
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
        """Play one character again, to see their story.

        :param character: which one, counted from 0.
        :returns: their checks, in order.
        :raises InvalidRequestError: if there is no such character.
        """
        run = validate_integer(character, "character", 0, self.characters - 1)
        return [result for name, result in self._scenario.play(run) if name == self._name]

    def __getstate__(self) -> Any:
        # The scenario's classes are private, so only their fields are pickled.
        scenario = attrs.asdict(self._scenario, recurse=False)
        scenario["terms"] = attrs.asdict(scenario.pop("conditions"), recurse=False)
        return {**super().__getstate__(), "_scenario": scenario}

    def __setstate__(self, state: Any) -> None:
        if not isinstance(state.get("_scenario"), dict):
            state = upgraded(self, state)
        fields = dict(state["_scenario"])
        fields["conditions"] = Conditions(**fields.pop("terms"))
        super().__setstate__({**state, "_scenario": Scenario(**fields)})

    def _table(self, kind: str) -> Table:
        ever = Statistic(
            levels=ByLevel(self._per_character(self.ever.levels)),
            grades=self._per_character(self.ever.grades),
            events=self._per_character(self.ever.events),
            success=self.ever.success / self.characters,
        )
        errors = self.standard_error
        table = side_by_side({"Share": self, "Standard error": errors, "Ever": ever}, kind)
        # Characters who all agree give no measure of how often another would not.
        column = table.columns["Standard error"]
        shown = {key: column[key] or math.inf for key in table.keys()}  # noqa: SIM118
        return Table(table.heading, {**table.columns, "Standard error": shown})

    def _rows(self, kind: str) -> list[Row]:
        errors = getattr(self.standard_error, kind)
        return [
            {
                "kind": kind,
                "key": key_cell(key),
                "count": getattr(self.counts, kind)[key],
                "share": share,
                "standard_error": errors[key],
                "ever": getattr(self.ever, kind)[key],
            }
            for key, share in getattr(self, kind).items()
        ]

    def _series(self, kind: str, label: str | None) -> list[Series]:
        return [Series(label, getattr(self, kind), getattr(self.standard_error, kind))]

    def _draw(self, ax: Axes | None, kind: str, label: str | None) -> Axes:
        if kind == "over_time":
            return plots.bands(ax, self._shares_over_time(), label)
        return super()._draw(ax, kind, label)

    def _per_character(self, counts: Mapping[K, int]) -> Mapping[K, float]:
        return {key: count / self.characters for key, count in counts.items()}

    def _shares(self, counts: Mapping[K, int]) -> Mapping[K, float]:
        total = self.characters * self.checks
        return FrozenMap({key: count / total for key, count in counts.items()})

    def _shares_over_time(self) -> dict[int, ByLevel[float]]:
        stride = math.ceil(self.checks / _MOST_POINTS_PLOTTED)
        shown = [*range(0, self.checks, stride), self.checks]
        return {made: ByLevel(self._per_character(self.spread[made])) for made in shown}

    def _errors(self, sums: Mapping[K, int], squares: Mapping[K, int]) -> Mapping[K, float]:
        return FrozenMap({key: self._error(sums[key], squares[key]) for key in sums})

    def _error(self, total: int, squares: int) -> float:
        count = self.characters
        if count == 1:
            return math.inf
        variance = (count * squares - total**2) / (count * (count - 1))
        return math.sqrt(variance / count) / self.checks


class PartySimulation(Report, FrozenMap[str, Simulation]):
    """The result of :func:`simulate_party`: a read-only dict of each member's simulation.

    Its rows are theirs, with the member's ``name``. Its tables and plots set them side by side.
    """

    __slots__ = ()

    def replay(self, run: int) -> list[tuple[str, Check]]:
        """Play one run again, to see its story.

        :param run: which one, counted from 0.
        :returns: its checks in order, each with its roller's name.
        :raises InvalidRequestError: if there is no such run.
        """
        scenario = next(iter(self.values()))._scenario
        return list(scenario.play(validate_integer(run, "run", 0, scenario.runs - 1)))

    def _table(self, kind: str) -> Table:
        return side_by_side(self, kind)

    def _rows(self, kind: str) -> list[Row]:
        return [{"name": name, **row} for name, run in self.items() for row in run.to_rows(kind)]

    def _series(self, kind: str, label: str | None) -> list[Series]:
        prefix = "" if label is None else f"{label}: "
        return [Series(prefix + name, getattr(run, kind)) for name, run in self.items()]
