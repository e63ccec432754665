"""Repeatable choices, and the names and seeds that ports tend to get wrong."""

from collections.abc import Iterable
from typing import TypeVar

from fortune_luck._support.documents import Document
from fortune_luck.dice.pools import MOST_SIDES
from fortune_luck.dice.sources import SeededDice

T = TypeVar("T")

# Some sort or hash in a way of their own, some are a language's own keys, and some look alike.
NAMES = (
    *("10", "9", "2", "0", "007", "-1", "1.5"),
    *("__proto__", "constructor", "toString", "length", "null", "false"),
    *("Mara", "mara", " Mara ", "Mara Jr", "Tobin", "a,b", "a_b_c", "{name}", "$&", '"\\'),
    *("Zo\u00eb", "Zoe\u0308", "\u904b", "\uff21", "\ufeff", "\U0001f3b2", "\U0001f3b2" * 200),
)
# What is shown must escape the first of these, and must leave their neighbours as they are.
_ODD_CHARACTERS = (
    "\x00\x07\x1b\x1f\x7f\x85\x9f\t\n\r\u2028\u2029\u202a\u202e\u2066\u2069"
    " ~\xa0\xff\u2027\u202f\u2065\u206a\u200d\U0001f3b2\\<&"
)
_SEEDS = (0, 0, 0, 1, 42, 2**31, 2**32, 2**53 - 1, 2**53 + 1, 2**63, 2**64 - 1)
_SEED_TEXTS = (
    *("", " ", "goblins", "Goblins", " 42", "42 ", "42\n", "-1", "+1", "4.0", "1e3", "0x10"),
    *("1_000", "a1", "1a", "%41", "\uff14\uff12", "\u0664", "Zoe\u0308", "\U0001f3b2", "\x00"),
)


class RandomChoices(SeededDice):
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

    def shuffled(self, items: Iterable[T]) -> list[T]:
        return sorted(items, key=lambda _: self.roll(MOST_SIDES))

    def some_of(self, document: Document) -> Document:
        """Keep about half of the keys."""
        return {key: value for key, value in document.items() if self.one_in(2)}

    def digits(self, count: int) -> str:
        return "".join(str(self.between(0, 9)) for _ in range(count))

    def odd_text(self) -> str:
        """Give a short text that is hard to show."""
        pieces = [*_ODD_CHARACTERS, "\r\n", "\n\n", "\n", "$&", "$1"]
        start = self.pick(["", "", "\n", "\n\n", " "])
        end = self.pick(["", "", "\n", "\n\n", " "])
        return f"{start}a{self.pick(pieces)}b{self.pick(pieces)}c{end}"

    def seed_digits(self) -> str:
        if self.one_in(2):
            return str(self.pick(_SEEDS))
        return str(int(self.digits(self.roll(19))))

    def seed_text(self) -> str:
        """Give any text. Some are digits, and some end at the edge of a block of SHA-256."""
        if self.one_in(4):
            return self.pick(["", "", "00"]) + self.seed_digits()
        if self.one_in(4):
            return self.pick("x\u00e9\u904b") * self.pick([28, 55, 56, 63, 64, 65, 119, 120, 300])
        return self.pick(_SEED_TEXTS)
