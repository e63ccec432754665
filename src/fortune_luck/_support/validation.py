"""Validating what callers pass, and the wording that error messages share."""

import itertools
import operator
import os
import reprlib
from collections import UserString
from collections.abc import Callable, Collection, Iterable, Mapping, Sequence
from typing import SupportsIndex, TypeAlias, TypeGuard, TypeVar

from fortune_luck._support.errors import ErrorClass, InvalidRequestError
from fortune_luck._support.text import plain_text, safe_line, truncate

FilePath: TypeAlias = str | os.PathLike[str]


class _ShortRepr(reprlib.Repr):
    def __init__(self) -> None:
        super().__init__()
        self.maxlevel = 2
        self.maxlist = 8
        self.maxtuple = 8
        self.maxstring = 50

    def repr_int(self, x: int, level: int) -> str:
        # repr() itself raises on an integer of thousands of digits.
        if x.bit_length() >= 100:
            return "a huge number"
        return repr(x)


def short_repr(value: object) -> str:
    return truncate(safe_line(_ShortRepr().repr(value)), 70)


def one_of(choices: Iterable[object]) -> str:
    """List the choices as in "1, 3, 5 or 7"."""
    words = [str(choice) for choice in choices]
    if not words:
        return "none"
    listing = words[-1]
    if len(words) > 1:
        listing = f"{', '.join(words[:-1])} or {words[-1]}"
    return truncate(safe_line(listing), 230)


def closest_match(word: object, choices: Iterable[object]) -> str | None:
    """Find the choice that a misspelt word most likely meant."""
    import difflib

    # A number is not misspelt: 16 looks like 6, but is nowhere near it.
    if not isinstance(word, str) or word.isdecimal():
        return None
    by_folded_case = {str(choice).casefold(): str(choice) for choice in choices}
    matches = difflib.get_close_matches(word[:200].casefold(), by_folded_case, n=1)
    if not matches:
        return None
    return by_folded_case[matches[0]]


def unknown_name(kind: str, name: object, choices: Iterable[object]) -> str:
    """Return the message for an unknown name, with the closest choice or else all of them."""
    choices = list(choices)
    refusal = f"Unknown {kind} {short_repr(name)}"
    suggestion = closest_match(name, choices)
    if suggestion is not None:
        return f"{refusal}; did you mean {short_repr(suggestion)}?"
    if not choices:
        return f"{refusal}; there are none yet."
    return f"{refusal}; it must be {one_of(choices)}."


def range_words(low: int | None, high: int | None) -> str:
    if low is None and high is None:
        return "any"
    if low is None:
        return f"{high} or less"
    if high is None:
        return f"{low} or more"
    if low == high:
        return str(low)
    return f"{low} to {high}"


T = TypeVar("T")

# Sums of a few such numbers stay below 2**53, where JavaScript starts to round.
LARGEST_NUMBER = 10**15

_TEXT_TYPES = (str, bytes, bytearray, memoryview, UserString)


def validate_integer(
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
    allowed = _allowed_integers(number, minimum, maximum)
    raise error(f"{name} must be {allowed}, not {short_repr(value)}.")


def _allowed_integers(number: int | None, minimum: int, maximum: int) -> str:
    """Describe the range, but mention the library's own limit only to someone who passed it."""
    if maximum != LARGEST_NUMBER:
        return f"a whole number from {minimum} to {maximum}"
    if number is not None and number > maximum:
        return "at most 10^15"
    if minimum != -LARGEST_NUMBER:
        return f"a whole number of {minimum} or more"
    if number is not None:
        return "at least -10^15"
    return "a whole number"


def _as_integer(value: object) -> int | None:
    if isinstance(value, bool):
        return None
    index: SupportsIndex = value  # type: ignore[assignment]
    try:
        return operator.index(index)
    except TypeError:
        return None


def int_if_whole(value: object) -> object:
    # JSON has one kind of number, and some languages write 6 as 6.0.
    if isinstance(value, float) and value.is_integer():
        return int(value)
    return value


def validate_flag(value: object, name: str, error: ErrorClass = InvalidRequestError) -> bool:
    if not isinstance(value, bool):
        raise error(f"{name} must be True or False, not {short_repr(value)}.")
    return value


def validate_text(value: object, name: str, longest: int) -> str:
    """Accept text that is neither blank nor too long."""
    if not isinstance(value, str) or len(value) > longest or not value.strip():
        raise InvalidRequestError(
            f"{name} must be text of 1 to {longest:,} characters, not {short_repr(value)}."
        )
    return plain_text(value)


def is_sequence(value: object) -> TypeGuard[Sequence[object]]:
    """Return whether this is a list, a tuple, or a host's own kind of list, and is not text."""
    if isinstance(value, (list, tuple)):
        return True
    return isinstance(value, Sequence) and not isinstance(value, _TEXT_TYPES)


def is_list_like(value: object) -> bool:
    if isinstance(value, (str, bytes, Mapping)):
        return False
    try:
        iter(value)  # type: ignore[call-overload]
    except TypeError:
        return False
    return True


def validate_list(value: Iterable[T], name: str, longest: int, error: ErrorClass) -> tuple[T, ...]:
    """Accept a list or the like, without running through an endless one."""
    if is_list_like(value):
        items = tuple(itertools.islice(value, longest + 1))
        if len(items) <= longest:
            return items
    raise error(f"{name} must be a list of at most {longest} items, not {short_repr(value)}.")


def match_spelling(name: T, known: Collection[str]) -> T | str:
    """Find a name among the known ones, whatever its case and spacing, or return it as it is."""
    if not isinstance(name, str) or name in known:
        return name
    wanted = _simplify(name)
    for candidate in known:
        if isinstance(candidate, str) and _simplify(candidate) == wanted:
            return candidate
    return name


def _simplify(name: str) -> str:
    return name.casefold().replace(" ", "").replace("-", "").replace("_", "")
