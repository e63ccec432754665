"""Seeded choices, for making random cases."""

from collections.abc import Iterable
from typing import TypeVar

from fortune_luck._dice import MOST_SIDES, SeededDice

T = TypeVar("T")


class Picker(SeededDice):
    def pick(self, items: Iterable[T]) -> T:
        choices = list(items)[:MOST_SIDES]
        return choices[self.roll(len(choices)) - 1]

    def between(self, lowest: int, highest: int) -> int:
        return lowest + self.roll(highest - lowest + 1) - 1

    def one_in(self, times: int) -> bool:
        return self.roll(times) == 1

    def maybe(self, value: T) -> T | None:
        if self.one_in(2):
            return value
        return None
