"""A pattern's id spells the dice that make it."""

import re

from fortune_luck._dice import Faces
from fortune_luck._errors import InvalidRulesError
from fortune_luck._validation import short_repr

TEN = 10  # the face that dice, and the ids of sequences, print as 0

_FACE = "[1-9][0-9]{0,3}"
PATTERN_ID = (
    f"triple:{_FACE}|double:{_FACE}-(low|high)|sequence:([0-9]{{3}}|{_FACE}-{_FACE}-{_FACE})"
)


def parse_pattern_id(pattern_id: str) -> tuple[str, Faces]:
    """Give the kind of pattern and, for a sequence, its three dice as they are read."""
    if not re.fullmatch(PATTERN_ID, pattern_id):
        raise _misnamed(pattern_id)
    if pattern_id == "double:1-high":
        raise InvalidRulesError("A pair of 1s cannot lie high; the pattern is double:1-low.")
    kind, _, name = pattern_id.partition(":")
    if kind != "sequence":
        return kind, ()

    parts = name.split("-") if "-" in name else list(name)
    low, middle, high = map(int, parts)
    if high == 0:
        high = TEN
    has_two_tens = low == 0 and high == TEN
    if has_two_tens or not low < middle < high:
        raise _misnamed(pattern_id)
    return kind, (low, middle, high)


def as_thrown(sequence: Faces) -> Faces:
    """Give the sorted faces that make a sequence: 0, 1, 2 is thrown as 1, 2, 10."""
    return tuple(sorted(face or TEN for face in sequence))


def _misnamed(pattern_id: str) -> InvalidRulesError:
    return InvalidRulesError(
        "A pattern is named like triple:6, double:2-low or, by three rising faces, sequence:680, "
        f"sequence:013 or sequence:9-11-13, not {short_repr(pattern_id)}."
    )
