"""Compiling the kernel, and running it on threads or on an executor."""

import contextlib
import threading
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from typing import TypeAlias

import numba
import numpy as np
from numpy.typing import NDArray

from fortune_luck._scale import LEVELS
from fortune_luck.analysis._scenario import Scenario
from fortune_luck.analysis._simulation import kernel
from fortune_luck.analysis._simulation.interrupts import deferred_interrupts
from fortune_luck.analysis._simulation.packing import pack
from fortune_luck.analysis._simulation.sharing import Sharing, play_in_batches
from fortune_luck.analysis._simulation.totals import Totals, column_count, typecode_for

_Kernel: TypeAlias = Callable[..., None]
_Changes: TypeAlias = NDArray[np.int32]

_CHECKS_IN_A_BATCH = 10_000_000  # Ctrl-C may have to wait for one

_compiling = threading.Lock()
_compiled: list[_Kernel] = []


def run_on_kernel(scenario: Scenario, sharing: Sharing) -> tuple[Totals, list[bytes]]:
    """Give the totals, and each member's packed spread."""
    columns = column_count(scenario.terms.rules)
    play = partial(_play_batch, pack(scenario), scenario.seed, scenario.rounds, columns)
    with deferred_interrupts():
        totals, no_changes = play(range(0))  # compiles here, and not in each thread

    changes = np.zeros(no_changes.shape, typecode_for(scenario.runs))
    for member, luck in enumerate(scenario.party.values()):
        changes[member, 0, luck.level - 1] = scenario.runs
    with ThreadPoolExecutor(sharing.threads) as threads:
        executor = sharing.executor or threads
        batches = play_in_batches(play, scenario, _CHECKS_IN_A_BATCH, sharing, executor)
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
