"""Sharing the runs out in batches, with only a few under way, so that memory stays level."""

import contextlib
import math
import os
import sys
from collections import deque
from collections.abc import Callable, Generator, Iterator
from concurrent.futures import Executor, Future
from typing import NamedTuple, TypeVar

from fortune_luck.analysis._extras import is_installed
from fortune_luck.analysis._scenario import Scenario

T = TypeVar("T")

_WORKERS_OF_AN_EXECUTOR = 128  # if we are not told
_MOST_CHECKS_HELD = 8_000_000  # a batch's result has a row for each check of a run


class Sharing(NamedTuple):
    workers: int | None
    executor: Executor | None
    progress: bool

    @property
    def threads(self) -> int:
        return self.workers or _count_cores()


def play_in_batches(
    play: Callable[[range], T],
    scenario: Scenario,
    checks_in_a_batch: int,
    sharing: Sharing,
    executor: Executor | None,
) -> Generator[T, None, None]:
    """With no executor, the batches are played in this thread."""
    fair_share = math.ceil(scenario.runs / (2 * sharing.threads))
    size = max(min(checks_in_a_batch // scenario.checks_in_a_run, fair_share), 1)
    batches = (
        range(first, min(first + size, scenario.runs)) for first in range(0, scenario.runs, size)
    )
    if executor is None:
        results = ((batch, play(batch)) for batch in batches)
    else:
        results = _play_ahead(play, batches, executor, _most_under_way(scenario, sharing))

    total = scenario.runs * scenario.checks_in_a_run
    with _progress_bar(total, sharing.progress) as advance, contextlib.closing(results):
        for batch, result in results:
            yield result
            advance(len(batch) * scenario.checks_in_a_run)


def _most_under_way(scenario: Scenario, sharing: Sharing) -> int:
    workers = sharing.threads
    if sharing.executor and not sharing.workers:
        workers = _WORKERS_OF_AN_EXECUTOR
    return min(2 * workers, _MOST_CHECKS_HELD // scenario.checks_in_a_run)


def _play_ahead(
    play: Callable[[range], T], batches: Iterator[range], executor: Executor, most_under_way: int
) -> Generator[tuple[range, T], None, None]:
    under_way: deque[tuple[range, Future[T]]] = deque()
    try:
        for batch in batches:
            under_way.append((batch, executor.submit(play, batch)))
            if len(under_way) == most_under_way:
                oldest, future = under_way.popleft()
                yield oldest, future.result()
        while under_way:
            oldest, future = under_way.popleft()
            yield oldest, future.result()
    finally:
        for _, future in under_way:
            future.cancel()


def _count_cores() -> int:
    if sys.platform == "linux":
        return len(os.sched_getaffinity(0))
    return os.cpu_count() or 1


@contextlib.contextmanager
def _progress_bar(total: int, is_wanted: bool) -> Iterator[Callable[[int], object]]:
    if not is_wanted or not _stderr_is_a_terminal() or not is_installed("tqdm"):
        yield lambda checks: None
        return
    from tqdm import tqdm

    with tqdm(total=total, unit=" checks", unit_scale=True, delay=1, leave=False) as bar:
        yield bar.update


def _stderr_is_a_terminal() -> bool:
    try:
        return bool(sys.stderr.isatty())
    except (AttributeError, ValueError):  # a windowed program has none, or has closed it
        return False
