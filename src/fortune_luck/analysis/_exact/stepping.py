"""The chain in floating point, with NumPy, one check at a time."""

import math
from collections import defaultdict
from collections.abc import Collection
from typing import NamedTuple, TypeAlias

import numpy as np
from numpy.typing import NDArray

from fortune_luck._luck import Luck
from fortune_luck._resolver import tallies_that_restart
from fortune_luck._scale import LEVELS, Level
from fortune_luck.analysis._budget import TOO_MANY_STATES, no_exact_answer
from fortune_luck.analysis._exact.chain import Chain, first_count, levels_in_reach, steering_tallies
from fortune_luck.analysis._trees.growing import Trees
from fortune_luck.analysis._trees.nodes import Ticks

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

        can_restart = len(tallies_that_restart(self._rules)) > 0
        edges: dict[tuple[Ticks, bool], list[Edge]] = defaultdict(list)
        for state in moves:
            for move in moves[state]:
                restarts = can_restart and move.to.level is not state.level
                edge = Edge(number_of[state], number_of[move.to], float(move.chance))
                edges[move.noted_ticks, restarts].append(edge)
        self._groups = [self._group(*key, group) for key, group in edges.items()]
        self.work_of_a_step = sum(map(self._work_of, self._groups)) + self.cells / 1000

    def _group(self, ticks: Ticks, restarts: bool, edges: list[Edge]) -> _MoveGroup:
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
            if restarts and tally in tallies_that_restart(self._rules):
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
