"""The pieces that error messages share. Each is short, whatever it is given."""

import reprlib
from collections.abc import Iterable

from fortune_luck._text import safe_line, truncate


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
    """Word the refusal of a name, with the closest choice or else all of them."""
    choices = list(choices)
    refusal = f"Unknown {kind} {short_repr(name)}"
    meant = closest_match(name, choices)
    if meant is not None:
        return f"{refusal}; did you mean {short_repr(meant)}?"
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
