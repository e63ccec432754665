"""Limits on the analysis's work, the bar that shows a long job, and missing extras."""

import contextlib
import importlib.util
import sys
from collections.abc import Callable, Collection, Iterable, Iterator
from typing import TypeVar

from fortune_luck._support.errors import MissingExtraError, NoExactAnswerError

# Work is counted and not timed, so that every machine answers the same questions. A unit is about
# a microsecond on the machine of the benchmarks.
WORK_FOR_A_QUESTION = 75_000_000

TOO_MANY_STATES = "the tallies and any omen make too many states"


def no_exact_answer(reason: str) -> NoExactAnswerError:
    return NoExactAnswerError(f"There is no exact answer, as {reason}; simulate can estimate it.")


class Budget:
    def __init__(self, work: float = WORK_FOR_A_QUESTION) -> None:
        self._left = work

    def spend(self, work: float, reason: str = TOO_MANY_STATES) -> None:
        """Call this before the work, wherever its size is known."""
        self.require(work, reason)
        self._left -= work

    def require(self, work: float, reason: str = TOO_MANY_STATES) -> None:
        """Give up now, if this much work lies ahead and could not be paid for."""
        if work > self._left:
            raise no_exact_answer(reason)


T = TypeVar("T")

_CALLS_TO_CATCH_CHANCE = 100_000


def reject_random_function(
    function: Callable[[T], object], cases: Iterable[T], answers: Collection[object], reason: str
) -> None:
    """Ask a game's function about each case again, so often that chance in it is sure to show."""
    repeats = max(_CALLS_TO_CATCH_CHANCE // max(len(answers), 1), 1)
    for case, answer in zip(cases, answers, strict=True):
        for _ in range(repeats):
            if function(case) is not answer:
                raise no_exact_answer(reason)


def is_installed(module: str) -> bool:
    """Look without importing, which for Numba takes most of a second."""
    try:
        return importlib.util.find_spec(module) is not None
    except ImportError:
        return False


def install_command(extra: str) -> str:
    return f'pip install "fortune_luck[{extra}]"'


def require(module: str, extra: str, purpose: str) -> None:
    if not is_installed(module):
        raise MissingExtraError(f"{purpose} needs {module}; run: {install_command(extra)}")


@contextlib.contextmanager
def progress_bar(
    total: int, unit: str, is_wanted: bool = True
) -> Iterator[Callable[[int], object]]:
    if not is_wanted or not _stderr_is_a_terminal() or not is_installed("tqdm"):
        yield lambda amount: None
        return
    from tqdm import tqdm

    with tqdm(total=total, unit=f" {unit}", unit_scale=True, delay=1, leave=False) as bar:
        yield bar.update


def _stderr_is_a_terminal() -> bool:
    try:
        return bool(sys.stderr.isatty())
    except (AttributeError, ValueError):  # a windowed program has none, or has closed it
        return False
