"""Laying the trees out as the arrays that the kernel walks, and running it on them."""

import contextlib
import itertools
import threading
from collections.abc import Callable, Iterable, Mapping
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from typing import TypeAlias

import attrs
import numba
import numpy as np
from numpy.typing import NDArray

from fortune_luck.analysis import kernel
from fortune_luck.analysis.batches import (
    GRADE_COLUMNS,
    Parallelism,
    Scenario,
    Totals,
    column_count,
    deferred_interrupts,
    event_columns,
    play_in_batches,
    typecode_for,
)
from fortune_luck.analysis.game_tables import GRADES, game_table_for, grade_that_counts
from fortune_luck.analysis.limits import TOO_MANY_STATES, Budget, no_exact_answer
from fortune_luck.analysis.throws import ThrowCounter, grader_as_table
from fortune_luck.analysis.trees import Ending, GameThrow, Leaf, Node, Throw, Tick, Trees, ending_of
from fortune_luck.dice.pools import Pool
from fortune_luck.play.luck import Luck
from fortune_luck.tables.rows import Pull
from fortune_luck.tables.scale import LEVELS, Die, Level, Omen

_MOST_OMENS = 3000  # an omen counts once for each number of checks that it is due in


def pack(scenario: Scenario) -> kernel.Tables:
    with grader_as_table(scenario.conditions) as conditions:
        return _Packer(attrs.evolve(scenario, conditions=conditions)).tables()


class _Packer:
    def __init__(self, scenario: Scenario) -> None:
        self._party = scenario.party
        self._rounds = scenario.rounds
        self._conditions = scenario.conditions
        self._rules = scenario.conditions.rules
        self._budget = Budget()
        self._game = game_table_for(scenario.conditions.game_roll)
        self._tally_numbers = {tally: number for number, tally in enumerate(self._rules.tallies)}
        self._event_columns = event_columns(self._rules)

        self._nodes = [[0] * kernel.NODE_COLUMNS]  # row 0 stands for no node
        self._node_numbers: dict[Node, int] = {}
        self._links = [0]
        self._natural_tables: dict[tuple[Die, int], int] = {}
        self._roots: list[int] = []
        self._pattern_numbers: list[np.typing.NDArray[np.uint16]] = []
        self._sides: list[int] = []
        self._sources: list[list[int]] = []
        self._reached: list[int] = []
        self._levels = np.zeros((len(LEVELS) + 1, kernel.LEVEL_COLUMNS), np.uint32)
        self._omen_numbers: dict[Omen | None, int] = {}
        self._endings = [[0] * kernel.ENDING_COLUMNS]  # row 0 stands for no change
        self._ending_numbers: dict[Ending, int] = {}

        # A pull set is a number with a bit for each pull. One level stands for each pull.
        self._level_by_pull: dict[Pull, Level] = {}
        for row in self._rules.levels.values():
            if row.companions:
                self._level_by_pull.setdefault(row.companions, row.level)

    def tables(self) -> kernel.Tables:
        ending_numbers = self._tabulate_endings()
        members = self._members()
        lucks = list(self._party.values())
        game_steps = self._game.steps() if self._game else []
        return kernel.Tables(
            nodes=np.array(self._nodes, np.uint32),
            links=np.array(self._links, np.uint32),
            roots=np.array(self._roots, np.uint32),
            pattern_numbers=np.concatenate(self._pattern_numbers),
            sides=np.array(self._sides, np.uint32),
            members=members,
            sources=np.array(self._sources, np.uint32).reshape(-1, len(LEVELS) + 1),
            reached=np.array(self._reached, np.uint32),
            levels=self._levels,
            ending_numbers=ending_numbers,
            endings=np.array(self._endings, np.uint32),
            fires_at=np.array(list(self._rules.tallies.values()), np.int64),
            first_countdowns=np.array([self._countdowns(luck) for luck in lucks], np.int64),
            game_sides=np.array(self._game.pool if self._game else (), np.uint32),
            game_steps=np.fromiter(itertools.chain(*game_steps), np.uint32),
            first_game_steps=np.cumsum([0, *map(len, game_steps)]).astype(np.uint32),
        )

    def _countdowns(self, luck: Luck) -> list[int]:
        return [
            max(fires_at - luck.tallies.get(tally, 0), 1)
            for tally, fires_at in self._rules.tallies.items()
        ]

    # Members

    def _members(self) -> kernel.Table:
        members = np.zeros((len(self._party), kernel.MEMBER_COLUMNS), np.uint32)
        sources = self._link_companions(members)
        most_sources = max(map(len, sources))
        rows_by_dice: dict[tuple[Pool, bool], dict[int, int]] = {}
        for row, luck in zip(members, self._party.values(), strict=True):
            dice = (luck.pool, luck.doubles)
            if dice not in rows_by_dice:
                rows_by_dice[dice] = self._add_dice(luck, most_sources)
            for column, value in rows_by_dice[dice].items():
                row[column] = value
            row[kernel.START_LEVEL] = luck.level
            row[kernel.START_OMEN] = self._omen_numbers[luck.omen]
        return members

    def _link_companions(self, members: kernel.Table) -> list[list[list[int]]]:
        """Note whom each member may reach. Give each one's rows of ``sources``."""
        number_of = {name: number for number, name in enumerate(self._party)}
        sources: list[list[list[int]]] = [[] for _ in number_of]
        for name, number in number_of.items():
            members[number, kernel.FIRST_REACHED] = len(self._reached)
            for place, companion in enumerate(self._party.companions(name)):
                bits = [self._pull_bit(level, place) for level in LEVELS]
                if not any(bits):
                    break
                self._reached.append(number_of[companion])
                sources[number_of[companion]].append([number, *bits])
            members[number, kernel.END_OF_REACHED] = len(self._reached)
        for number, rows in enumerate(sources):
            members[number, kernel.FIRST_SOURCE] = len(self._sources)
            self._sources += rows
            members[number, kernel.END_OF_SOURCES] = len(self._sources)
        return sources

    def _pull_bit(self, level: Level, place: int) -> int:
        row = self._rules.levels[level]
        if row.companions is None or place >= row.reach:
            return 0
        return 1 << list(self._level_by_pull).index(row.companions)

    def _add_dice(self, luck: Luck, most_sources: int) -> dict[int, int]:
        """Add the trees for one pool and choice of doubles. Give a member's columns for them."""
        throws = ThrowCounter(luck.pool, luck.doubles, self._rules, self._budget)
        trees = Trees(throws, self._conditions, self._game, self._budget)
        stride = max(luck.pool) + 1
        columns = {
            kernel.FIRST_DIE: len(self._sides),
            kernel.DICE: len(luck.pool),
            kernel.FIRST_PATTERN: sum(map(len, self._pattern_numbers)),
            kernel.FACE_STRIDE: stride,
            kernel.FIRST_ROOT: len(self._roots),
        }
        self._sides += luck.pool
        pattern_numbers = np.zeros((stride, stride, stride), np.uint16)
        for number, three_dice in enumerate(throws.pattern_throws, start=1):
            pattern_numbers[three_dice] = number
        self._pattern_numbers.append(pattern_numbers.ravel())

        pull_sets = 2 ** len(self._level_by_pull) if most_sources else 1
        for pull_set in range(pull_sets):
            roots = [0] * kernel.LEVEL_SLOTS
            if pull_set.bit_count() <= most_sources:
                influenced_by = self._levels_in(pull_set)
                for level in LEVELS:
                    roots[level] = self._number(trees.root_with(level, influenced_by), throws)
            self._roots += roots
        for level in LEVELS:
            self._find_idle_check(level, trees)
        return columns

    def _levels_in(self, pull_set: int) -> tuple[Level, ...]:
        levels = [
            level for bit, level in enumerate(self._level_by_pull.values()) if pull_set & (1 << bit)
        ]
        return self._conditions.also_influenced_by(levels).influenced_by

    def _find_idle_check(self, level: Level, trees: Trees) -> None:
        """An idle check ticks one tally, throws no dice, and leaves luck at its level."""
        root = trees.root(level)
        if not isinstance(root, Tick):
            return
        if isinstance(root.missed, Leaf) and root.missed.level is level:
            self._levels[level, kernel.IDLE_TALLY] = self._tally_numbers[root.tally]
            self._levels[level, kernel.IDLE_LEAF] = self._node_numbers[root.missed]

    # Step 8

    def _tabulate_endings(self) -> kernel.Table:
        """Run step 8 on every omen that can be pending, and on every pair of levels."""
        for luck in self._party.values():
            self._omen_number(luck.omen)
        tables: list[kernel.Table] = []
        # Each pass takes the omens that one more check can leave.
        for _ in range(self._rounds):
            new_omens = list(self._omen_numbers)[len(tables) :]
            if not new_omens:
                break
            tables += [self._endings_under(omen) for omen in new_omens]
        # No check is made under an omen that only the last check can leave.
        unused = len(self._omen_numbers) - len(tables)
        return np.array(tables + [np.zeros_like(tables[0])] * unused).ravel()

    def _endings_under(self, omen: Omen | None) -> kernel.Table:
        table = np.zeros((kernel.LEVEL_SLOTS, kernel.LEVEL_SLOTS), np.uint32)
        for made_at, level in itertools.product(LEVELS, repeat=2):
            ending = ending_of(self._conditions, made_at, level, omen)
            if ending != Ending(made_at, omen, restarted=()):
                table[made_at, level] = self._ending_number(ending)
        return table

    def _omen_number(self, omen: Omen | None) -> int:
        if len(self._omen_numbers) > _MOST_OMENS:
            raise no_exact_answer(TOO_MANY_STATES)
        return self._omen_numbers.setdefault(omen, len(self._omen_numbers))

    def _ending_number(self, ending: Ending) -> int:
        if ending not in self._ending_numbers:
            first = self._add_links(self._tally_numbers[tally] for tally in ending.restarted)
            row = [0] * kernel.ENDING_COLUMNS
            row[kernel.ENDING_LEVEL] = ending.level
            row[kernel.ENDING_OMEN] = self._omen_number(ending.omen)
            row[kernel.ENDING_FIRST_RESTART] = first
            row[kernel.ENDING_END_OF_RESTARTS] = first + len(ending.restarted)
            self._ending_numbers[ending] = len(self._endings)
            self._endings.append(row)
        return self._ending_numbers[ending]

    # Nodes

    def _number(self, node: Node, throws: ThrowCounter) -> int:
        """Give a node's row, after adding it and all below it if they are new."""
        if node not in self._node_numbers:
            row = [0] * kernel.NODE_COLUMNS
            for column, value in self._columns_of(node, throws).items():
                row[column] = value
            self._node_numbers[node] = len(self._nodes)
            self._nodes.append(row)
        return self._node_numbers[node]

    def _columns_of(self, node: Node, throws: ThrowCounter) -> Mapping[int, int]:
        if isinstance(node, Throw):
            return self._throw_columns(node, throws)
        if isinstance(node, GameThrow):
            return self._game_columns(node, throws)
        if isinstance(node, Tick):
            return {
                kernel.KIND: kernel.TICK,
                kernel.TICK_TALLY: self._tally_numbers[node.tally],
                kernel.TICK_MISSED: self._number(node.missed, throws),
                kernel.TICK_FIRED: self._number(node.fired, throws),
            }
        events = sorted(set(node.events))
        first_event = self._add_links(self._event_columns[event] for event in events)
        return {
            kernel.KIND: kernel.LEAF,
            kernel.LEAF_LEVEL: node.level,
            kernel.LEAF_GRADE: GRADE_COLUMNS[node.grade],
            kernel.LEAF_FIRST_EVENT: first_event,
            kernel.LEAF_END_OF_EVENTS: first_event + len(events),
        }

    def _throw_columns(self, node: Throw, throws: ThrowCounter) -> Mapping[int, int]:
        face_stride = max(throws.pool) + 1
        # Plain cases are numbered by the faces of the seen dice, as the digits of a number.
        strides = dict.fromkeys(Die, 0)
        for place, die in enumerate(sorted(node.seen)):
            strides[die] = face_stride**place

        pattern_numbers = {dice: n for n, dice in enumerate(throws.pattern_throws, start=1)}
        pattern_links = [0] * (2 * (len(pattern_numbers) + 1))
        for case, child in node.pattern_cases.items():
            number = pattern_numbers[case.three_dice]
            pattern_links[2 * number + case.shows_watched_face] = self._number(child, throws)
        plain_links = [0] * (2 * face_stride ** len(node.seen))
        for case, child in node.plain_cases.items():
            number = sum(strides[die] * die.pick(*case.three_dice) for die in node.seen)
            plain_links[2 * number + case.shows_watched_face] = self._number(child, throws)

        return {
            kernel.KIND: kernel.THROW,
            kernel.THROW_WATCHED: min(node.watched_face or 0, face_stride),  # no die shows either
            kernel.THROW_PATTERN_CASES: self._add_links(pattern_links),
            kernel.THROW_PLAIN_CASES: self._add_links(plain_links),
            kernel.THROW_LOW_STRIDE: strides[Die.LOW],
            kernel.THROW_MIDDLE_STRIDE: strides[Die.MIDDLE],
            kernel.THROW_HIGH_STRIDE: strides[Die.HIGH],
        }

    def _game_columns(self, node: GameThrow, throws: ThrowCounter) -> Mapping[int, int]:
        if (node.kept, node.count) not in self._natural_tables:
            naturals = [
                GRADES.index(grade_that_counts(node.kept, grades))
                for grades in itertools.product(GRADES, repeat=node.count)
            ]
            self._natural_tables[node.kept, node.count] = self._add_links(naturals)
        children = [0] * len(GRADES)
        for natural, child in node.by_natural_grade.items():
            children[GRADES.index(natural)] = self._number(child, throws)
        return {
            kernel.KIND: kernel.GAME_THROW,
            kernel.GAME_COUNT: node.count,
            kernel.GAME_NATURALS: self._natural_tables[node.kept, node.count],
            kernel.GAME_CHILDREN: self._add_links(children),
        }

    def _add_links(self, links: Iterable[int]) -> int:
        first = len(self._links)
        self._links += links
        return first


_Kernel: TypeAlias = Callable[..., None]
_Changes: TypeAlias = NDArray[np.int32]

_CHECKS_IN_A_BATCH = 10_000_000  # Ctrl-C may have to wait for one

_compiling = threading.Lock()
_compiled: list[_Kernel] = []


def run_on_kernel(scenario: Scenario, parallelism: Parallelism) -> tuple[Totals, list[bytes]]:
    """Give the totals, and each member's packed spread."""
    columns = column_count(scenario.conditions.rules)
    play = partial(_play_batch, pack(scenario), scenario.seed, scenario.rounds, columns)
    with deferred_interrupts():
        totals, no_changes = play(range(0))  # compiles here, and not in each thread

    changes = np.zeros(no_changes.shape, typecode_for(scenario.runs))
    for member, luck in enumerate(scenario.party.values()):
        changes[member, 0, luck.level - 1] = scenario.runs
    with ThreadPoolExecutor(parallelism.threads) as threads:
        executor = threads if parallelism.executor is None else parallelism.executor
        job = scenario.as_job(_CHECKS_IN_A_BATCH)
        batches = play_in_batches(play, job, parallelism, executor)
        with contextlib.closing(batches):
            for batch_totals, batch_changes in batches:
                totals.add(batch_totals)
                np.add(changes, batch_changes, out=changes, casting="unsafe")
    np.cumsum(changes, axis=1, dtype=changes.dtype, out=changes)
    return totals, [spread.tobytes() for spread in changes]


def _play_batch(
    tables: kernel.Tables, seed: int, rounds: int, columns: int, runs: range
) -> tuple[Totals, _Changes]:
    members = len(tables.members)
    scratch = kernel.Scratch(
        members=_unshared_zeros((members, kernel.STATE_COLUMNS)).view(np.uint64),
        countdowns=_unshared_zeros((members, len(tables.fires_at))),
        counts=_unshared_zeros((members, columns)),
        faces=_unshared_zeros((len(tables.sides),)).view(np.uint64),
        sums=_unshared_zeros((members, columns)),
        squares=_unshared_zeros((members, columns)),
        runs_with_any=_unshared_zeros((members, columns)),
        changes=np.zeros((members, rounds + 1, len(LEVELS)), np.int32),
    )
    before_runs = (tables, scratch, np.uint64(seed))
    with _compiling:
        if not _compiled:
            _compiled.append(_compile((*before_runs, 0, 0, np.uint64(rounds))))
    _compiled[0](*before_runs, runs.start, runs.stop, np.uint64(rounds))
    totals = Totals(
        sums=scratch.sums.ravel().tolist(),
        squares=scratch.squares.ravel().tolist(),
        runs_with_any=scratch.runs_with_any.ravel().tolist(),
    )
    return totals, scratch.changes


def _unshared_zeros(shape: tuple[int, ...]) -> NDArray[np.int64]:
    """Pad a small array, or two threads could slow each other by writing to one cache line."""
    padding = 16
    size = int(np.prod(shape))
    return np.zeros(size + 2 * padding, np.int64)[padding : padding + size].reshape(shape)


def _compile(no_runs: tuple[object, ...]) -> _Kernel:
    """Use Numba's cache, start it afresh if it is damaged, or else do without one."""
    for start_afresh in False, True:
        # A damaged or unwritable cache can raise nearly anything.
        with contextlib.suppress(Exception):
            cached = numba.njit(nogil=True, cache=True)(kernel.play_runs)
            if start_afresh:
                cached.recompile()
            compiled: _Kernel = cached
            compiled(*no_runs)
            return compiled
    uncached: _Kernel = numba.njit(nogil=True)(kernel.play_runs)
    uncached(*no_runs)
    return uncached
