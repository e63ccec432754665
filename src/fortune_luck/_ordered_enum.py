"""The base of grades and outcomes."""

import enum
from typing import Self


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
