"""Reading the numbers, lists and text that callers pass."""

import itertools
import operator
from collections.abc import Callable, Iterable, Mapping
from typing import SupportsIndex, TypeVar

from fortune_luck._errors import ErrorClass, InvalidRequestError
from fortune_luck._messages import short_repr
from fortune_luck._text import plain_text

T = TypeVar("T")

# Sums of a few such numbers stay below 2**53, where JavaScript starts to round.
LARGEST_NUMBER = 10**15


def read_integer(
    value: object,
    name: str,
    minimum: int = -LARGEST_NUMBER,
    maximum: int = LARGEST_NUMBER,
    error: Callable[[str], Exception] = InvalidRequestError,
) -> int:
    """Accept an integer in range, NumPy's too, but no bool, float or text."""
    number = _as_integer(value)
    if number is not None and minimum <= number <= maximum:
        return number
    raise error(
        f"{name} must be a whole number from {_limit_text(minimum)} to {_limit_text(maximum)}, "
        f"not {short_repr(value)}."
    )


def _as_integer(value: object) -> int | None:
    if isinstance(value, bool):
        return None
    index: SupportsIndex = value  # type: ignore[assignment]
    try:
        return operator.index(index)
    except TypeError:
        return None


def _limit_text(limit: int) -> str:
    return str(limit).replace(str(LARGEST_NUMBER), "10^15")


def read_flag(value: object, name: str, error: ErrorClass = InvalidRequestError) -> bool:
    if not isinstance(value, bool):
        raise error(f"{name} must be True or False, not {short_repr(value)}.")
    return value


def read_text(value: object, name: str, longest: int) -> str:
    """Accept text that is neither blank nor too long."""
    if not isinstance(value, str) or len(value) > longest or not value.strip():
        raise InvalidRequestError(
            f"{name} must be text of 1 to {longest:,} characters, not {short_repr(value)}."
        )
    return plain_text(value)


def is_list_like(value: object) -> bool:
    if isinstance(value, str | bytes | Mapping):
        return False
    try:
        iter(value)  # type: ignore[call-overload]
    except TypeError:
        return False
    return True


def read_list(value: Iterable[T], name: str, longest: int, error: ErrorClass) -> tuple[T, ...]:
    """Accept a list or the like, without running through an endless one."""
    if is_list_like(value):
        items = tuple(itertools.islice(value, longest + 1))
        if len(items) <= longest:
            return items
    raise error(f"{name} must be a list of at most {longest} items, not {short_repr(value)}.")
