"""What can keep the analysis from answering: too much work, or a missing extra."""

import importlib.util

from fortune_luck._errors import MissingExtraError, NoExactAnswerError

# Work is counted and not timed, so that every machine answers the same questions. A unit is about
# a microsecond on the machine of the benchmarks.
WORK_FOR_A_QUESTION = 5_000_000

TOO_MANY_STATES = "the tallies and any omen make too many states"


def no_exact_answer(reason: str) -> NoExactAnswerError:
    return NoExactAnswerError(f"There is no exact answer, as {reason}; simulate can estimate it.")


class Budget:
    def __init__(self, work: float = WORK_FOR_A_QUESTION) -> None:
        self._left = work

    def spend(self, work: float, reason: str = TOO_MANY_STATES) -> None:
        """Call this before the work, wherever its size is known."""
        self._left -= work
        if self._left < 0:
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
