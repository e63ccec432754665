"""The results of the analysis, and how they show as text, rows and plots."""

import array
import html
import math
from collections.abc import Iterable, Mapping, Sequence
from fractions import Fraction
from typing import TYPE_CHECKING, Any, Generic, Literal, TypeAlias, TypeVar, overload

import attrs

from fortune_luck._support.errors import InvalidRequestError
from fortune_luck._support.frozen import FrozenMap, Value
from fortune_luck._support.text import columns, safe_line
from fortune_luck._support.validation import unknown_name, validate_integer
from fortune_luck.analysis import plots
from fortune_luck.analysis.batches import Scenario
from fortune_luck.analysis.plots import Axes, Series
from fortune_luck.analysis.trees import Leaf
from fortune_luck.play.resolver import Terms
from fortune_luck.play.results import Check
from fortune_luck.tables.rules import Rules
from fortune_luck.tables.scale import LEVELS, Grade, Level, Outcome
from fortune_luck.wording.translations import IN_ENGLISH

Cell: TypeAlias = str | int | float | None
Row: TypeAlias = dict[str, Cell]
TextTable: TypeAlias = list[list[str]]  # the first row is the heading


class Tabular:
    """A result that prints as tables, and shows as tables in a notebook."""

    __slots__ = ()

    def _tables(self) -> list[TextTable]:
        raise NotImplementedError

    def __str__(self) -> str:
        return "\n\n".join(map(columns, self._tables()))

    def _repr_html_(self) -> str:
        tables = "".join(map(_html_table, self._tables()))
        return f'<div style="display:flex;flex-wrap:wrap;gap:2em;align-items:start">{tables}</div>'


def _html_table(table: TextTable) -> str:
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
        return "unknown"
    if 0 < share < 0.00005:
        return "<0.01%"
    return f"{float(share):.2%}"


def amount_text(amount: Fraction | float) -> str:
    """An integer is a count, and anything else a share."""
    if isinstance(amount, int):
        return f"{amount:,}"
    return percent(amount)


def amount_cell(amount: Fraction | float) -> int | float:
    if isinstance(amount, Fraction):
        return float(amount)
    return amount


def key_cell(key: object) -> str | int:
    """Give a level, a grade, an outcome or an event's id as it stands in JSON."""
    plain = getattr(key, "value", key)
    if isinstance(plain, int):
        return plain
    return str(plain)


N = TypeVar("N", Fraction, float, int)
V = TypeVar("V")

KINDS = ("levels", "grades", "events")
HEADINGS = {"levels": "Level", "grades": "Grade", "events": "Event"}


_Kind: TypeAlias = Literal["levels", "grades", "events"]


def _kinds(kind: str | None) -> Sequence[str]:
    if kind is None:
        return KINDS
    if kind not in KINDS:
        raise InvalidRequestError(unknown_name("kind of table", kind, KINDS))
    return [kind]


def _bars_of_kind(
    ax: Axes | None, series: list[Series], kind: str, unit: str = "share of checks"
) -> Axes:
    title = f"{unit.capitalize()}, by {HEADINGS[kind].lower()}"
    return plots.bars(ax, series, HEADINGS[kind], title, unit)


class ByLevel(FrozenMap[Level, V]):
    """A read-only mapping from each :class:`~fortune_luck.Level`, which also takes its number."""

    __slots__ = ()

    if TYPE_CHECKING:

        def __getitem__(self, level: int, /) -> V: ...


class ByKind(Tabular, Generic[N]):
    """The tables, rows and plots of a result that has a figure for each level, grade and event."""

    __slots__ = ()
    _unit = "share of checks"

    if TYPE_CHECKING:

        @property
        def success(self) -> N: ...

    def to_rows(self, kind: _Kind | None = None) -> list[Row]:
        """Return a dict for each row, with the keys ``kind``, ``key`` and ``value``.

        :param kind: just the ``"levels"``, ``"grades"`` or ``"events"``, so that each column has
            one type. The default is all three.
        :raises InvalidRequestError: for any other kind.
        """
        return [
            {"kind": each, "key": key_cell(key), "value": amount_cell(amount)}
            for each in _kinds(kind)
            for key, amount in getattr(self, each).items()
        ]

    def plot(
        self,
        ax: Axes | None = None,
        *,
        kind: _Kind = "levels",
        label: str | None = None,
    ) -> Axes:
        """Draw the figures as bars.

        :param ax: the Matplotlib axes to draw on. By default a new figure is made.
        :param kind: ``"levels"``, ``"grades"`` or ``"events"``.
        :param label: a name for this result. Bars that share their axes stand side by side, and
            a legend names them. Any other plot has the label in its title.
        :returns: the axes.
        :raises MissingExtraError: if Matplotlib is not installed.
        """
        if kind not in KINDS:
            raise InvalidRequestError(unknown_name("kind of plot", kind, KINDS))
        series = Series(label, getattr(self, kind))
        unit = "count" if isinstance(self.success, int) else self._unit
        return _bars_of_kind(ax, [series], kind, unit)

    def _tables(self) -> list[TextTable]:
        tables = []
        for kind in KINDS:
            table = [[HEADINGS[kind], ""]]
            for key, amount in getattr(self, kind).items():
                if amount or kind != "events":
                    table.append([key_text(key), amount_text(amount)])
            if kind == "grades":
                table.append(["any success", amount_text(self.success)])
            tables.append(table)
        return tables


@attrs.frozen(slots=False)
class Odds(Value, ByKind[N]):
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
class Forecast(Value, Tabular):
    """Where luck stands after some checks."""

    levels: ByLevel[float]
    """The chance of each level."""

    def to_rows(self) -> list[Row]:
        """Return a dict for each row: ``kind``, ``key`` and ``value``."""
        return [
            {"kind": "levels", "key": level.value, "value": chance}
            for level, chance in self.levels.items()
        ]

    def plot(self, ax: Axes | None = None, *, label: str | None = None) -> Axes:
        """Draw a bar for each level.

        :param ax: the Matplotlib axes to draw on. By default a new figure is made.
        :param label: a name for this result. Bars that share their axes stand side by side, and
            a legend names them. Any other plot has the label in its title.
        :returns: the axes.
        :raises MissingExtraError: if Matplotlib is not installed.
        """
        return plots.bars(
            ax, [Series(label, self.levels)], "Level", "Where luck will stand", "chance"
        )

    def _tables(self) -> list[TextTable]:
        rows = [[key_text(level), percent(chance)] for level, chance in self.levels.items()]
        return [[["Level", "Chance"], *rows]]


@attrs.frozen(slots=False)
class Timeline(Value, Tabular):
    """Where luck stands as the checks go by."""

    levels: Mapping[int, ByLevel[float]] = attrs.field(repr=False)
    """``levels[n]`` has the chance of each level after n checks."""

    def to_rows(self) -> list[Row]:
        """Return a dict for each row: ``checks``, ``level`` and ``chance``."""
        return [
            {"checks": checks, "level": level.value, "chance": chance}
            for checks, chances in self.levels.items()
            for level, chance in chances.items()
        ]

    def plot(self, ax: Axes | None = None, *, label: str | None = None) -> Axes:
        """Draw the levels as stacked bands.

        :param ax: the Matplotlib axes to draw on. By default a new figure is made.
        :param label: a name for this result. Bars that share their axes stand side by side, and
            a legend names them. Any other plot has the label in its title.
        :returns: the axes.
        :raises MissingExtraError: if Matplotlib is not installed.
        """
        return plots.bands(ax, self.levels, label)

    def _tables(self) -> list[TextTable]:
        last = max(self.levels)
        shown = sorted({last * fifths // 5 for fifths in range(6)})
        table = [["Checks made", *map(str, shown)]]
        for level in LEVELS:
            table.append([key_text(level), *(percent(self.levels[n][level]) for n in shown)])
        return [table]


@attrs.frozen(slots=False)
class SuccessTable(Value, Tabular):
    """The chance of success at each level."""

    by_difficulty: Mapping[int | None, ByLevel[Fraction]]
    """Under a :class:`~fortune_luck.GameRoll` there is no difficulty, so the one key is None."""
    steady: bool = attrs.field(default=False, repr=False)
    """Whether each chance is an average over many checks, and not that of the next one."""

    def to_rows(self) -> list[Row]:
        """Return a dict for each row: ``difficulty``, ``level`` and ``success``."""
        return [
            {"difficulty": difficulty, "level": level.value, "success": float(chance)}
            for difficulty, chances in self.by_difficulty.items()
            for level, chance in chances.items()
        ]

    def plot(self, ax: Axes | None = None, *, label: str | None = None) -> Axes:
        """Draw a grid of levels and difficulties.

        :param ax: the Matplotlib axes to draw on. By default a new figure is made.
        :param label: a name for this result. Bars that share their axes stand side by side, and
            a legend names them. Any other plot has the label in its title.
        :returns: the axes.
        :raises MissingExtraError: if Matplotlib is not installed.
        """
        title = "Chance that the next check succeeds, %"
        if self.steady:
            title = "Success while held at each level, %"
        return plots.grid(ax, self.by_difficulty, title, label)

    def _tables(self) -> list[TextTable]:
        heading = ["Difficulty", *map(str, self.by_difficulty)]
        if None in self.by_difficulty:
            heading = ["Level", "Success"]
        table = [heading]
        for level in LEVELS:
            chances = [percent(row[level]) for row in self.by_difficulty.values()]
            table.append([key_text(level), *chances])
        return [table]


class FortuneOdds(Tabular, dict[Outcome, Fraction]):
    """A dict of the chance of each outcome. Do not change one that is in a set, or is a key."""

    def __hash__(self) -> int:  # type: ignore[override]
        return hash(frozenset(self.items()))

    def to_rows(self) -> list[Row]:
        """Return a dict for each row: ``kind``, ``key`` and ``value``."""
        return [
            {"kind": "outcomes", "key": outcome.value, "value": float(chance)}
            for outcome, chance in self.items()
        ]

    def plot(self, ax: Axes | None = None, *, label: str | None = None) -> Axes:
        """Draw a bar for each outcome.

        :param ax: the Matplotlib axes to draw on. By default a new figure is made.
        :param label: a name for this result. Bars that share their axes stand side by side, and
            a legend names them. Any other plot has the label in its title.
        :returns: the axes.
        :raises MissingExtraError: if Matplotlib is not installed.
        """
        return plots.bars(ax, [Series(label, self)], "Outcome", "A fortune roll", "chance")

    def _tables(self) -> list[TextTable]:
        rows = [[key_text(outcome), percent(chance)] for outcome, chance in self.items()]
        return [[["Outcome", "Chance"], *rows]]


K = TypeVar("K")

_MOST_POINTS_PLOTTED = 2000


@attrs.frozen(slots=False)
class Statistic(Value, ByKind[N]):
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
class Simulation(Value, Tabular):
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

    def to_rows(self, kind: _Kind | None = None) -> list[Row]:
        """Return a dict for each row, as ``pandas.DataFrame`` takes them.

        The keys are ``kind``, ``key``, ``count``, ``share``, ``standard_error`` and ``ever``.

        :param kind: just the ``"levels"``, ``"grades"`` or ``"events"``, so that each column has
            one type. The default is all three.
        :raises InvalidRequestError: for any other kind.
        """
        errors = self.standard_error
        rows: list[Row] = []
        for each in _kinds(kind):
            for key, share in getattr(self, each).items():
                rows.append(
                    {
                        "kind": each,
                        "key": key_cell(key),
                        "count": getattr(self.counts, each)[key],
                        "share": share,
                        "standard_error": getattr(errors, each)[key],
                        "ever": getattr(self.ever, each)[key],
                    }
                )
        return rows

    def plot(
        self,
        ax: Axes | None = None,
        *,
        kind: Literal["levels", "grades", "events", "over_time"] = "levels",
        label: str | None = None,
    ) -> Axes:
        """Draw the shares, with two standard errors each way.

        :param ax: the Matplotlib axes to draw on. By default a new figure is made.
        :param kind: ``"levels"``, ``"grades"``, ``"events"``, or ``"over_time"`` for the levels as
            the checks go by.
        :param label: a name for this result. Bars that share their axes stand side by side, and
            a legend names them. Any other plot has the label in its title.
        :returns: the axes.
        :raises MissingExtraError: if Matplotlib is not installed.
        """
        if kind == "over_time":
            return plots.bands(ax, self._shares_over_time(), label)
        if kind not in KINDS:
            raise InvalidRequestError(unknown_name("kind of plot", kind, [*KINDS, "over_time"]))
        series = Series(label, getattr(self, kind), getattr(self.standard_error, kind))
        return _bars_of_kind(ax, [series], kind)

    def __getstate__(self) -> Any:
        # The scenario's classes are private, so only their fields are pickled.
        scenario = attrs.asdict(self._scenario, recurse=False)
        scenario["terms"] = attrs.asdict(self._scenario.terms, recurse=False)
        return {**super().__getstate__(), "_scenario": scenario}

    def __setstate__(self, state: Any) -> None:
        if "_scenario" not in state:
            state = _state_from_release_1_0(state)
        scenario = state["_scenario"]
        if isinstance(scenario, dict):  # release 1.1.0 pickled the object
            scenario = Scenario(**{**scenario, "terms": Terms(**scenario["terms"])})
        super().__setstate__({**state, "_scenario": scenario})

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
        return [key_text(key), percent(share), percent(error), percent(ever / self.characters)]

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


def _state_from_release_1_0(old: dict[str, Any]) -> dict[str, Any]:
    """That release did not count ``ever`` or the errors, so its run is played again."""
    from fortune_luck.analysis.simulation import simulate

    keywords = ("difficulty", "modifier", "influenced_by", "grader", "rules")
    terms = {name: getattr(old["_terms"], name) for name in keywords}
    size = {name: old[name] for name in ("characters", "checks", "seed")}
    again = simulate(old["_luck"], **size, **terms)
    return {**again.__getstate__(), "counts": old["counts"]}


class PartySimulation(Tabular, FrozenMap[str, Simulation]):
    """The result of :func:`simulate_party`: a read-only dict of each member's simulation."""

    __slots__ = ()

    def replay(self, run: int) -> list[tuple[str, Check]]:
        """Play one run again, to see its story.

        :param run: which one, counted from 0.
        :returns: its checks in order, each with its roller's name.
        :raises InvalidRequestError: if there is no such run.
        """
        scenario = next(iter(self.values()))._scenario
        return list(scenario.play(validate_integer(run, "run", 0, scenario.runs - 1)))

    def to_rows(self, kind: _Kind | None = None) -> list[Row]:
        """Return each member's rows, with their ``name``.

        :param kind: just the ``"levels"``, ``"grades"`` or ``"events"``, so that each column has
            one type. The default is all three.
        :raises InvalidRequestError: for any other kind.
        """
        return [{"name": name, **row} for name, run in self.items() for row in run.to_rows(kind)]

    def plot(self, ax: Axes | None = None, *, label: str | None = None) -> Axes:
        """Draw each member's share of checks at each level, side by side.

        :param ax: the Matplotlib axes to draw on. By default a new figure is made.
        :param label: a name for this result. Bars that share their axes stand side by side, and
            a legend names them. Any other plot has the label in its title.
        :returns: the axes.
        :raises MissingExtraError: if Matplotlib is not installed.
        """
        prefix = "" if label is None else f"{label}: "
        series = [Series(prefix + name, run.levels) for name, run in self.items()]
        return _bars_of_kind(ax, series, "levels")

    def _tables(self) -> list[TextTable]:
        tables = []
        for kind in KINDS:
            table = [[HEADINGS[kind], *self]]
            shares = [getattr(run, kind) for run in self.values()]
            for key in shares[0]:
                if kind != "events" or any(each[key] for each in shares):
                    table.append([key_text(key), *(percent(each[key]) for each in shares)])
            if kind == "grades":
                table.append(["any success", *(percent(run.success) for run in self.values())])
            tables.append(table)
        return tables
