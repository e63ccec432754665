"""The fixed words of both systems: levels, grades, the three dice and outcomes."""

import enum
import functools
from collections.abc import Iterable
from typing import Self, TypeVar

import attrs

from fortune_luck._support.documents.shapes import Positive
from fortune_luck._support.errors import ErrorClass, InvalidLuckError, InvalidRequestError
from fortune_luck._support.frozen import Value
from fortune_luck._support.validation import (
    match_spelling,
    unknown_name,
    validate_integer,
    validate_list,
)


class OrderedEnum(enum.Enum):
    """An enum of strings whose members compare in the order they are written."""

    _value_: str

    def __init__(self, value: str) -> None:
        self._rank = len(type(self).__members__)

    # Python answers > and >= with the other operand's < and <=.
    def __lt__(self, other: Self) -> bool:
        if type(other) is not type(self):
            return NotImplemented
        return self._rank < other._rank

    def __le__(self, other: Self) -> bool:
        if type(other) is not type(self):
            return NotImplemented
        return self._rank <= other._rank

    def __str__(self) -> str:
        return self._value_.replace("_", " ")

    def __repr__(self) -> str:
        return f"{type(self).__name__}.{self.name}"


T = TypeVar("T")


class Level(enum.IntEnum):
    """A place on the luck scale, from 1 to 15."""

    CATASTROPHIC = 1
    DISASTROUS = 2
    EXTREME_MISFORTUNE = 3
    EXCEPTIONAL_MISFORTUNE = 4
    VERY_BAD = 5
    BAD = 6
    BELOW_AVERAGE = 7
    AVERAGE = 8
    ABOVE_AVERAGE = 9
    GOOD = 10
    VERY_GOOD = 11
    EXCEPTIONAL_FORTUNE = 12
    EXTREME_FORTUNE = 13
    MIRACULOUS = 14
    CHARMED_LIFE = 15

    @property
    def label(self) -> str:
        """The name as the rules print it, such as ``"Very Bad"``."""
        return self.name.replace("_", " ").title()

    @staticmethod
    def parse(text: str) -> "Level":
        """Read a level as people type it, such as ``"5"``, ``"very bad"`` or ``"Very-Bad"``.

        :param text: a number or a name, in any case.
        :returns: the level.
        :raises InvalidLuckError: if the text names no level.
        """
        by_label = {level.label: level for level in Level}
        by_number = {str(level): level for level in Level}
        if isinstance(text, str):
            typed = match_spelling(text[:50].strip(), by_label)
            if typed in by_label:
                return by_label[typed]
            if typed in by_number:
                return by_number[typed]
        raise InvalidLuckError(unknown_name("level", text, ["1 to 15", *by_label]))


LEVELS = tuple(Level)
_MOST_LEVELS_IN_A_LIST = 1000


def validate_level(value: object, name: str, error: ErrorClass) -> Level:
    number = validate_integer(value, name, 1, len(LEVELS), error)
    return LEVELS[number - 1]


def validate_levels(values: Iterable[int], name: str) -> set[Level]:
    given = validate_list(values, name, _MOST_LEVELS_IN_A_LIST, InvalidRequestError)
    return {validate_level(value, f"A level in {name}", InvalidRequestError) for value in given}


def stop_at_ends(place: int) -> Level:
    number = min(max(place, 1), len(LEVELS))
    return LEVELS[number - 1]


class Grade(OrderedEnum):
    """How a check went. Grades compare, worst to best."""

    CATASTROPHIC_FAILURE = "catastrophic_failure"
    EXCEPTIONAL_FAILURE = "exceptional_failure"
    SPECIAL_FAILURE = "special_failure"
    FAILURE = "failure"
    SUCCESS = "success"
    SPECIAL_SUCCESS = "special_success"
    EXCEPTIONAL_SUCCESS = "exceptional_success"
    MIRACULOUS_SUCCESS = "miraculous_success"

    @functools.cached_property
    def succeeded(self) -> bool:
        """Whether it is a success of any kind."""
        return self > Grade.FAILURE


class Die(enum.StrEnum):
    """One of the three dice that a throw is read by."""

    LOW = "low"
    MIDDLE = "middle"
    HIGH = "high"

    def pick(self, low: T, middle: T, high: T) -> T:
        """Return the one of three values that stands in this die's place.

        :param low: the value for the low die.
        :param middle: the value for the middle die.
        :param high: the value for the high die.
        """
        if self == "middle":  # before Python 3.12, looking up Die.MIDDLE is slow
            return middle
        if self == "low":
            return low
        return high

    def __repr__(self) -> str:
        return f"Die.{self.name}"


class Outcome(OrderedEnum):
    """How a fortune roll went. Outcomes compare, worst to best."""

    FAILURE = "failure"
    WEAK_SUCCESS = "weak_success"
    STRONG_SUCCESS = "strong_success"


def _validate_shift(value: int) -> int:
    return validate_integer(value, "An omen's shift", error=InvalidLuckError)


def _validate_due(value: int) -> int:
    return validate_integer(value, "An omen's due", 1, error=InvalidLuckError)


@attrs.frozen(slots=False)
class Omen(Value):
    """A change of luck that the vane has foretold.

    :param shift: how many levels luck will move; negative is down.
    :param due: in how many checks that happens, from 1.
    :raises InvalidLuckError: if either is not a whole number, or ``due`` is below 1.
    """

    shift: int = attrs.field(converter=_validate_shift)
    due: Positive = attrs.field(converter=_validate_due)
