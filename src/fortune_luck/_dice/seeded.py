"""Seeded dice, which are the same in every release and every port."""

import re
from typing import Any, Self

import attrs

from fortune_luck._dice.pools import MOST_SIDES, Faces, Pool
from fortune_luck._dice.stream import LARGEST_SEED, draw_many
from fortune_luck._documents.shapes import SAVED, Count, Name, read
from fortune_luck._documents.versions import SavedFormat
from fortune_luck._errors import ErrorClass, InvalidRequestError, InvalidSaveError
from fortune_luck._validation import read_integer, short_repr

_FORMAT = SavedFormat("dice", InvalidSaveError)
_DRAWS_AT_A_TIME = 36


class SeededDice:
    """Dice that repeat for a seed: in every release, and in any port of the stream.

    :param seed: an integer from 0 to 2**64 - 1.
    :param draws: how many dice have been rolled already.
    """

    def __init__(self, seed: int, *, draws: int = 0) -> None:
        self._seed = read_seed(seed)
        self._draws = read_integer(draws, "draws", 0)
        self._ahead: tuple[int, ...] = ()  # the next draws, if they are worked out already

    @classmethod
    def from_text(cls, text: str) -> Self:
        """Seed the dice with any text, such as the name of a campaign."""
        import hashlib

        try:
            utf8 = str.encode(text)
        except (TypeError, UnicodeError):
            raise InvalidRequestError(
                f"A text seed must be valid text, not {short_repr(text)}."
            ) from None
        digest = hashlib.sha256(utf8).digest()
        return cls(int.from_bytes(digest[:8], "big"))

    @property
    def seed(self) -> int:
        """The seed, as an integer even if it was made from text."""
        return self._seed

    @property
    def draws(self) -> int:
        """How many dice have been rolled."""
        return self._draws

    def roll(self, sides: int) -> int:
        """Roll one die of up to 2048 sides."""
        sides = read_integer(sides, "sides", 1, MOST_SIDES)
        return self._throw((sides,))[0]

    def _throw(self, pool: Pool) -> Faces:
        count = len(pool)
        ahead = self._ahead
        if len(ahead) < count:
            ahead = draw_many(self._seed, self._draws + 1, max(count, _DRAWS_AT_A_TIME))
        self._ahead = ahead[count:]
        self._draws += count

        faces = []
        for die, sides in enumerate(pool):
            top_53_bits = ahead[die] >> 11
            faces.append(((top_53_bits * sides) >> 53) + 1)
        return tuple(faces)

    def copy(self) -> Self:
        """Make independent dice that go on from the same point."""
        return type(self)(self._seed, draws=self._draws)

    def to_dict(self) -> dict[str, Any]:
        """Save as JSON-ready data. The seed is text, because JavaScript would round it."""
        return _FORMAT.wrap({"seed": str(self._seed), "draws": self._draws})

    @classmethod
    def from_dict(cls, data: object) -> Self:
        """Read what :meth:`to_dict` wrote, in this release or an earlier one."""
        saved = read(_SavedDice, _FORMAT.unwrap(data), InvalidSaveError, SAVED)
        return cls(parse_seed(saved.seed, InvalidSaveError), draws=saved.draws)

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, SeededDice):
            return NotImplemented
        return self._seed == other._seed and self._draws == other._draws

    __hash__ = None  # type: ignore[assignment]

    def __repr__(self) -> str:
        return f"SeededDice({self._seed}, draws={self._draws})"


@attrs.define(eq=False, repr=False)
class _SavedDice:
    seed: Name
    draws: Count


def read_seed(seed: object) -> int:
    if isinstance(seed, str):
        raise InvalidRequestError(
            f"A seed is an integer, not {short_repr(seed)}. SeededDice.from_text(text) makes dice "
            "from text, and their .seed is such an integer."
        )
    return read_integer(seed, "A seed", 0, LARGEST_SEED)


def parse_seed(digits: str, error: ErrorClass) -> int:
    if not re.fullmatch(r"[0-9]{1,200}", digits) or int(digits) > LARGEST_SEED:
        raise error(
            f"A seed must be the digits of a number from 0 to {LARGEST_SEED}, "
            f"not {short_repr(digits)}."
        )
    return int(digits)
