"""What a simulation plays, and how its runs are shared out in batches and added up."""

import array
import contextlib
import math
import os
import signal
import sys
import threading
from collections import deque
from collections.abc import Callable, Generator, Iterator
from concurrent.futures import BrokenExecutor, Executor, Future
from typing import NamedTuple, TypeVar

import attrs

from fortune_luck._support.errors import InvalidRequestError
from fortune_luck._support.validation import short_repr, validate_integer
from fortune_luck.analysis.limits import progress_bar
from fortune_luck.dice.sources import SeededDice, draw, thrower_for, validate_seed
from fortune_luck.play.checks import run_check
from fortune_luck.play.options import Conditions
from fortune_luck.play.party import Party, copy_of_roster
from fortune_luck.play.results import Check
from fortune_luck.tables.rules import Rules
from fortune_luck.tables.scale import LEVELS, Grade


def seed_of_run(seed: int, run: int) -> int:
    return draw(seed, run + 1)


@attrs.frozen
class Scenario:
    """A lone character is a party of one."""

    party: Party
    conditions: Conditions = attrs.field(hash=False)
    rounds: int
    runs: int
    seed: int

    @property
    def checks_in_a_run(self) -> int:
        return self.rounds * len(self.party)

    def as_job(self, checks_in_a_batch: int) -> "Job":
        return Job(self.runs, self.checks_in_a_run, checks_in_a_batch, unit="checks")

    def play(self, run: int) -> Iterator[tuple[str, Check]]:
        """Give one run's checks in turn, each with the name of its roller."""
        throw = thrower_for(SeededDice(seed_of_run(self.seed, run)))
        roster = copy_of_roster(self.party)
        for _ in range(self.rounds):
            for name in self.party:
                conditions = roster.conditions_for(name, self.conditions)
                result = run_check(roster.lucks[name], conditions, throw)
                roster.lucks[name] = result.luck
                yield name, result


# Each member counts, in one run, into a row of these columns: the levels, the grades, the
# successes, and then the events.
FIRST_GRADE = len(LEVELS)
SUCCESSES = FIRST_GRADE + len(Grade)
FIRST_EVENT = SUCCESSES + 1

GRADE_COLUMNS = {grade: FIRST_GRADE + place for place, grade in enumerate(Grade)}


def event_columns(rules: Rules) -> dict[str, int]:
    return {event: FIRST_EVENT + place for place, event in enumerate(rules.events)}


def column_count(rules: Rules) -> int:
    return FIRST_EVENT + len(rules.events)


class Totals(NamedTuple):
    """Each list holds one member's row after another's."""

    sums: list[int]
    squares: list[int]  # the sums of each run's count squared
    runs_with_any: list[int]

    @classmethod
    def zeros(cls, size: int) -> "Totals":
        return cls([0] * size, [0] * size, [0] * size)

    def add(self, other: "Totals") -> None:
        for ours, theirs in zip(self, other, strict=True):
            for place, amount in enumerate(theirs):
                ours[place] += amount


def typecode_for(runs: int) -> str:
    """Choose the smallest signed integer that can count the runs at one level."""
    for typecode in "bhi":
        if runs < 2 ** (8 * array.array(typecode).itemsize - 1):
            return typecode
    return "q"


T = TypeVar("T")

MOST_WORKERS = 10_000

_WORKERS_OF_AN_EXECUTOR = 128  # if we are not told
_MOST_CHECKS_HELD = 8_000_000  # a batch's result has a row for each check of a run


class Parallelism(NamedTuple):
    workers: int | None
    executor: Executor | None
    progress: bool

    @property
    def threads(self) -> int:
        return self.workers or _count_cores()


def seed_or_a_new_one(seed: int | str | None) -> int:
    if seed is None:
        return int.from_bytes(os.urandom(6))
    return validate_seed(seed)


def validate_parallelism(
    workers: int | None, executor: Executor | None, progress: bool
) -> Parallelism:
    if workers is not None:
        workers = validate_integer(workers, "workers", 1, MOST_WORKERS)
    if executor is not None and not callable(getattr(executor, "submit", None)):
        raise InvalidRequestError(f"executor must be an Executor, not {short_repr(executor)}.")
    return Parallelism(workers, executor, progress)


class Job(NamedTuple):
    """So many runs, to be shared out. Work is counted in the ``unit``, such as checks."""

    runs: int
    work_of_a_run: int
    work_of_a_batch: int  # at most, unless one run is more
    unit: str


def play_in_batches(
    play: Callable[[range], T],
    job: Job,
    parallelism: Parallelism,
    executor: Executor | None,
) -> Generator[T, None, None]:
    """With no executor, the batches are played in this thread."""
    fair_share = math.ceil(job.runs / (2 * parallelism.threads))
    size = max(min(job.work_of_a_batch // job.work_of_a_run, fair_share), 1)
    batches = (range(first, min(first + size, job.runs)) for first in range(0, job.runs, size))
    if executor is None:
        results = ((batch, play(batch)) for batch in batches)
    else:
        results = _play_ahead(play, batches, executor, _most_under_way(job, parallelism))

    total = job.runs * job.work_of_a_run
    with (
        progress_bar(total, job.unit, parallelism.progress) as advance,
        contextlib.closing(results),
    ):
        for batch, result in results:
            yield result
            advance(len(batch) * job.work_of_a_run)


def _most_under_way(job: Job, parallelism: Parallelism) -> int:
    workers = parallelism.threads
    if parallelism.executor is not None and parallelism.workers is None:
        workers = _WORKERS_OF_AN_EXECUTOR
    return min(2 * workers, _MOST_CHECKS_HELD // job.work_of_a_run)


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
    except BrokenExecutor as error:
        error.add_note(
            "A worker has died. The likely cause is a function that it cannot import, such as one "
            "that is defined in a notebook or at a prompt. Move it to the top level of a module, "
            'and in a script, start the pool under if __name__ == "__main__".'
        )
        raise
    finally:
        for _, future in under_way:
            future.cancel()


def _count_cores() -> int:
    if sys.platform == "linux" and hasattr(os, "sched_getaffinity"):  # PyPy has none
        return len(os.sched_getaffinity(0))
    return os.cpu_count() or 1


@contextlib.contextmanager
def deferred_interrupts() -> Iterator[None]:
    """Hold Ctrl-C back until the block ends. Inside the compiler it would be lost, or garbled."""
    is_main_thread = threading.current_thread() is threading.main_thread()
    if not is_main_thread or signal.getsignal(signal.SIGINT) is not signal.default_int_handler:
        yield
        return
    interrupts = []
    signal.signal(signal.SIGINT, lambda number, frame: interrupts.append(number))
    try:
        yield
    finally:
        signal.signal(signal.SIGINT, signal.default_int_handler)
        if interrupts:
            raise KeyboardInterrupt from None
