"""The questions answered in floating point: some checks ahead, and the wait for a level."""

import math
from collections import defaultdict, deque
from collections.abc import Collection, Iterator
from typing import NamedTuple, TypeAlias

import numpy as np
from numpy.typing import NDArray

from fortune_luck.analysis.chain import (
    START,
    Chain,
    Elimination,
    first_count,
    levels_in_reach,
    steering_tallies,
)
from fortune_luck.analysis.limits import TOO_MANY_STATES, Budget, no_exact_answer, progress_bar
from fortune_luck.analysis.trees import Ticks, Trees
from fortune_luck.play.luck import Luck
from fortune_luck.tables.scale import LEVELS, Level

Floats: TypeAlias = NDArray[np.float64]
Integers: TypeAlias = NDArray[np.intp]

_MOST_STATES = 3000
_MOST_CELLS = 5_000_000

# Along a tally's axis: the counts that a move comes from, and those that it goes to.
_UNTICKED = (slice(None), slice(None))
_MISSED = (slice(None, -1), slice(1, None))
_FIRED = (slice(-1, None), slice(None, 1))


class Edge(NamedTuple):
    source: int
    target: int
    chance: float


class Edges(NamedTuple):
    sources: Integers
    targets: Integers
    chances: Floats


class _MoveGroup(NamedTuple):
    """Moves that treat the tallies' axes alike."""

    matrix: Floats  # by target state, then source state
    sources: tuple[Integers | slice, ...]
    targets: tuple[Integers | slice, ...]
    restarted_axes: tuple[int, ...]


class Stepper:
    """Holds chances in an array of cells: an axis for the states, and one for each steering tally.

    A tally that only escapes tick is 0 nearly everywhere, so it is kept in the state instead.
    """

    def __init__(self, trees: Trees, luck: Luck, stop_at: Collection[Level] = ()) -> None:
        self._rules = trees.rules
        steering = steering_tallies(trees, levels_in_reach(trees, luck, stop_at))
        of_escapes = {row.escape.every for row in self._rules.levels.values() if row.escape}
        self._axes = sorted(tally for tally in steering if tally not in of_escapes)
        chain = Chain(trees, luck, tracked=steering - set(self._axes), noted=self._axes)
        moves = chain.explore(_MOST_STATES, stop_at)

        self._states = list(moves)
        self._shape = (len(moves), *(self._rules.tallies[tally] for tally in self._axes))
        self.cells = math.prod(self._shape)
        if self.cells > _MOST_CELLS:
            raise no_exact_answer(TOO_MANY_STATES)
        number_of = {state: number for number, state in enumerate(moves)}
        first_counts = [first_count(luck, tally, trees) for tally in self._axes]
        self.start = np.zeros(self._shape)
        self.start[number_of[chain.start], *first_counts] = 1

        edges: dict[tuple[Ticks, tuple[str, ...]], list[Edge]] = defaultdict(list)
        for state in moves:
            for move in moves[state]:
                edge = Edge(number_of[state], number_of[move.to], float(move.chance))
                edges[move.noted_ticks, move.restarted].append(edge)
        self._groups = [self._group(*key, group) for key, group in edges.items()]
        self.work_of_a_step = sum(map(self._work_of, self._groups)) + self.cells / 1000

    def _group(self, ticks: Ticks, restarted: tuple[str, ...], edges: list[Edge]) -> _MoveGroup:
        source_states, columns = np.unique([edge.source for edge in edges], return_inverse=True)
        target_states, rows = np.unique([edge.target for edge in edges], return_inverse=True)
        matrix = np.zeros((len(target_states), len(source_states)))
        np.add.at(matrix, (rows, columns), [edge.chance for edge in edges])

        sources: list[Integers | slice] = [source_states]
        targets: list[Integers | slice] = [target_states]
        restarted_axes = []
        fired = dict(ticks)
        for axis, tally in enumerate(self._axes, start=1):
            if tally not in fired:
                source, target = _UNTICKED
            elif fired[tally]:
                source, target = _FIRED
            else:
                source, target = _MISSED
            if tally in restarted:
                target = slice(None, 1)
                restarted_axes.append(axis)
            sources.append(source)
            targets.append(target)
        return _MoveGroup(matrix, tuple(sources), tuple(targets), tuple(restarted_axes))

    def _work_of(self, group: _MoveGroup) -> float:
        cells_in_a_state: int = self.start[0, *group.sources[1:]].size
        rows: int = group.matrix.shape[0]
        columns: int = group.matrix.shape[1]
        copying = cells_in_a_state * (rows + columns) / 400
        multiplying = rows * columns * (cells_in_a_state + 5) / 10_000
        return 10 + copying + multiplying

    def step(self, chances: Floats) -> Floats:
        """Make one check."""
        after = np.zeros_like(chances)
        for group in self._groups:
            moving = chances[group.sources]
            if group.restarted_axes:
                moving = moving.sum(axis=group.restarted_axes, keepdims=True)
            moved = group.matrix @ moving.reshape(len(moving), -1)
            after[group.targets] += moved.reshape(len(moved), *moving.shape[1:])
        return after

    def count_edges(self) -> int:
        return sum(
            int(np.count_nonzero(group.matrix)) * self.start[0, *group.sources[1:]].size
            for group in self._groups
        )

    def edges(self) -> Edges:
        """Spell out the whole chain, cell by cell."""
        cells = np.arange(self.cells).reshape(self._shape)
        sources = []
        targets = []
        chances = []
        for group in self._groups:
            rows, columns = np.nonzero(group.matrix)
            along_first_axis = (-1,) + (1,) * len(self._axes)
            group_sources, group_targets, group_chances = np.broadcast_arrays(
                cells[group.sources][columns],
                cells[group.targets][rows],
                group.matrix[rows, columns].reshape(along_first_axis),
            )
            sources.append(group_sources.ravel())
            targets.append(group_targets.ravel())
            chances.append(group_chances.ravel())
        return Edges(np.concatenate(sources), np.concatenate(targets), np.concatenate(chances))

    def levels(self, chances: Floats) -> dict[Level, float]:
        by_state = chances.reshape(len(self._states), -1).sum(axis=1)
        by_state /= by_state.sum()
        by_level = dict.fromkeys(LEVELS, 0.0)
        for state, chance in zip(self._states, by_state.tolist(), strict=True):
            by_level[state.level] += chance
        return by_level


_MOST_CELL_STEPS = 2 * 10**9  # cells times checks, which take about a minute
_MOST_CELLS_TO_SQUARE = 5000  # each such matrix takes 200 MB
_MOST_EDGES = 50_000_000
_MOST_MOVES = 3_000_000  # each is an entry in a dict
_SQUARES_TO_SETTLE = 16  # in most games
_TOO_FAR_AHEAD = "that is too many checks ahead for so many states"


def _stepper(trees: Trees, luck: Luck, checks: int) -> Stepper:
    # An omen that cannot come true in time would only add states.
    if luck.omen and luck.omen.due > checks:
        luck = luck.with_changes(omen=None)
    return Stepper(trees, luck)


def levels_after_each(trees: Trees, luck: Luck, checks: int) -> list[dict[Level, float]]:
    stepper = _stepper(trees, luck, checks)
    return [stepper.levels(chances) for chances in _by_stepping(stepper, checks)]


def levels_after(trees: Trees, luck: Luck, checks: int) -> dict[Level, float]:
    stepper = _stepper(trees, luck, checks)
    work_of_a_square = stepper.cells**3 / 25_000 + stepper.cells**2 / 100
    work_of_squaring = min(checks.bit_length(), _SQUARES_TO_SETTLE) * work_of_a_square
    is_squaring_quicker = work_of_squaring < checks * stepper.work_of_a_step
    must_square = checks * stepper.cells > _MOST_CELL_STEPS
    if stepper.cells <= _MOST_CELLS_TO_SQUARE and (is_squaring_quicker or must_square):
        return stepper.levels(_by_squaring(stepper, checks))
    (last,) = deque(_by_stepping(stepper, checks), maxlen=1)
    return stepper.levels(last)


def _by_stepping(stepper: Stepper, checks: int) -> Iterator[Floats]:
    """Yield the chances at the start, and after each check."""
    if checks * stepper.cells > _MOST_CELL_STEPS:
        raise no_exact_answer(_TOO_FAR_AHEAD)
    chances = stepper.start
    yield chances
    with progress_bar(checks, "checks") as advance:
        for _ in range(checks):
            chances = stepper.step(chances)
            yield chances
            advance(1)


def _by_squaring(stepper: Stepper, checks: int) -> Floats:
    edges = stepper.edges()
    matrix = np.zeros((stepper.cells, stepper.cells))
    np.add.at(matrix, (edges.targets, edges.sources), edges.chances)
    chances = stepper.start.ravel()
    with progress_bar(checks.bit_length(), "doublings") as advance:
        while checks > 0:
            if checks % 2 == 1:
                chances = matrix @ chances
            checks //= 2
            squared = matrix @ matrix
            squared /= squared.sum(axis=0)  # or rounding would double along with the power
            has_settled = np.allclose(squared, matrix, rtol=1e-12, atol=1e-30)
            if checks > 0 and has_settled:
                return squared @ chances
            matrix = squared
            advance(1)
    return chances


def mean_checks_until(trees: Trees, luck: Luck, targets: Collection[Level]) -> float:
    stepper = Stepper(trees, luck, stop_at=targets)
    if stepper.count_edges() > _MOST_EDGES:
        raise no_exact_answer(TOO_MANY_STATES)
    first_cell = int(stepper.start.argmax())
    moves = _moves_from(first_cell, stepper.edges(), stepper.cells, trees.budget)
    arrivals = {cell for cell, onward in moves.items() if not onward}

    moves[START] = {first_cell: 1.0}
    elimination = Elimination(moves, trees.budget)
    may_never_arrive = not arrivals.issuperset(elimination.ends)
    if may_never_arrive:
        return math.inf
    visits = elimination.visits(START, 1.0)
    return math.fsum(visits.values()) - visits[START]


def _moves_from(
    first: int, edges: Edges, cells: int, budget: Budget
) -> dict[int, dict[int, float]]:
    """Keep only the cells that can be reached, which are often few."""
    is_reached = np.zeros(cells, dtype=bool)
    is_reached[first] = True
    while True:
        budget.spend(len(edges.sources) / 100)
        is_used = is_reached[edges.sources]
        if is_reached[edges.targets[is_used]].all():
            break
        is_reached[edges.targets[is_used]] = True

    if is_used.sum() > _MOST_MOVES:
        raise no_exact_answer(TOO_MANY_STATES)
    budget.spend(3 * int(is_used.sum()))
    moves: dict[int, dict[int, float]] = {cell: {} for cell in np.flatnonzero(is_reached).tolist()}
    for source, target, chance in zip(*(column[is_used].tolist() for column in edges), strict=True):
        moves[source][target] = moves[source].get(target, 0) + chance
    return moves
