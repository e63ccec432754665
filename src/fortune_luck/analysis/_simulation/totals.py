"""What is added up over a simulation's runs. All are integers, so the order makes no difference."""

import array
from typing import NamedTuple

from fortune_luck._rules import Rules
from fortune_luck._scale import LEVELS, Grade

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
