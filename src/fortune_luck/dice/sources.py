"""Where faces come from: seeded dice, scripted dice, a host's generator, or the system."""

import functools
import os
import re
from collections.abc import Callable, Iterable
from typing import Any, Protocol, Self, TypeAlias

import attrs

from fortune_luck._support.documents.shapes import SAVED, Count, Name, read
from fortune_luck._support.documents.versions import SavedFormat
from fortune_luck._support.errors import (
    ErrorClass,
    InvalidFacesError,
    InvalidRequestError,
    InvalidSaveError,
)
from fortune_luck._support.pickle_hooks import upgraded
from fortune_luck._support.validation import short_repr, validate_integer, validate_list
from fortune_luck.dice.pools import MOST_SIDES, Faces, Pool

GAMMA = 0x9E3779B97F4A7C15
FIRST_MULTIPLIER = 0xBF58476D1CE4E5B9
SECOND_MULTIPLIER = 0x94D049BB133111EB
LARGEST_SEED = 2**64 - 1

_LOW_64_BITS = 2**64 - 1


def draw(seed: int, number: int) -> int:
    """Return draw ``number``, counted from 1, of the SplitMix64 stream that starts at ``seed``."""
    bits = (seed + number * GAMMA) & _LOW_64_BITS
    bits = ((bits ^ (bits >> 30)) * FIRST_MULTIPLIER) & _LOW_64_BITS
    bits = ((bits ^ (bits >> 27)) * SECOND_MULTIPLIER) & _LOW_64_BITS
    return bits ^ (bits >> 31)


# The JavaScript port of release 2.0.0 saved its dice without a version.
_FORMAT = SavedFormat("dice", InvalidSaveError, version_if_missing=1)


class SeededDice:
    """Dice that fall the same way for the same seed, in every release and in every port.

    Make one object and pass it as ``rng`` to every call. Each die moves it on.

    >>> import fortune_luck as fl
    >>> dice = fl.SeededDice(1288)
    >>> dice.roll(10), dice.roll(10)
    (2, 3)
    >>> fl.SeededDice.from_dict(dice.to_dict()).roll(10)
    5

    :param seed: an integer from 0 to 2**64 - 1, or text. Digits, such as ``"42"``, are that
        integer, and any other text goes through :meth:`from_text`.
    :param draws: how many dice have been rolled already.
    :raises InvalidRequestError: if a number is not whole, or is out of its range.
    """

    def __init__(self, seed: int | str, *, draws: int = 0) -> None:
        self._seed = validate_seed(seed)
        self._draws = validate_integer(draws, "draws", 0)

    @classmethod
    def from_text(cls, text: str) -> Self:
        """Return dice that are seeded with text, such as the name of a campaign.

        :param text: any text, which is always hashed, even if it is digits. Case and spaces matter.
        :raises InvalidRequestError: if it is not a string that UTF-8 can encode.
        """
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
        """Roll one die, and return its face.

        :param sides: 1 to 2048.
        :raises InvalidRequestError: for any other number of sides.
        """
        sides = validate_integer(sides, "sides", 1, MOST_SIDES)
        return self._throw((sides,))[0]

    def _throw(self, pool: Pool) -> Faces:
        faces = []
        for sides in pool:
            self._draws += 1
            top_53_bits = draw(self._seed, self._draws) >> 11
            faces.append(((top_53_bits * sides) >> 53) + 1)
        return tuple(faces)

    def copy(self) -> Self:
        """Return independent dice that go on from the same point."""
        return type(self)(self._seed, draws=self._draws)

    def to_dict(self) -> dict[str, Any]:
        """Return the dice as JSON-ready data. The seed is text, or JavaScript would round it."""
        return _FORMAT.wrap({"seed": str(self._seed), "draws": self._draws})

    @classmethod
    def from_dict(cls, data: object) -> Self:
        """Read what :meth:`to_dict` wrote, in this release or an earlier one.

        :param data: the saved data.
        :returns: the dice, ready to go on from where they were saved.
        :raises InvalidSaveError: if the data is damaged, or comes from a newer release.
        """
        saved = read(_SavedDice, _FORMAT.unwrap(data), InvalidSaveError, SAVED)
        return cls(parse_seed(saved.seed, InvalidSaveError), draws=saved.draws)

    def __getstate__(self) -> tuple[dict[str, Any], dict[str, object]]:
        of_subclass = {
            name: value for name, value in vars(self).items() if name not in ("_seed", "_draws")
        }
        return SeededDice.to_dict(self), of_subclass

    def __setstate__(self, state: Any) -> None:
        if not isinstance(state, tuple):
            state = upgraded(self, state)
        document, of_subclass = state
        vars(self).update(vars(SeededDice.from_dict(document)), **of_subclass)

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


def dice_after(seed: int, draws: int) -> SeededDice:
    """Return the dice of a party or a campaign, whose seed and draws are valid already."""
    dice = object.__new__(SeededDice)
    dice._seed = seed
    dice._draws = draws
    return dice


def validate_seed(seed: object) -> int:
    """Accept an integer or text. Digits are their number, since forms and files give it so."""
    if not isinstance(seed, str):
        return validate_integer(seed, "A seed that is not text", 0, LARGEST_SEED)
    if seed.isascii() and seed.isdecimal():
        return parse_seed(seed, InvalidRequestError)
    return SeededDice.from_text(seed).seed


def parse_seed(digits: str, error: ErrorClass) -> int:
    if not re.fullmatch(r"[0-9]{1,200}", digits) or int(digits) > LARGEST_SEED:
        raise error(
            f"A seed must be the digits of a number from 0 to {LARGEST_SEED}, "
            f"not {short_repr(digits)}."
        )
    return int(digits)


_LONGEST_SCRIPT = 1_000_000


class ScriptedDice:
    """Dice that show the faces that you choose, for the tests of your own game.

    A check takes its luck dice first, and then each throw of a :class:`GameRoll`.

    :param faces: the faces in turn, each from 1 up, so a d10's 0 is written 10.
    :raises InvalidFacesError: if a face is not a whole number from 1 to 2048.
    """

    def __init__(self, faces: Iterable[int]) -> None:
        script = validate_list(faces, "A script of faces", _LONGEST_SCRIPT, InvalidFacesError)
        self._script = tuple(
            validate_integer(face, "A scripted face", 1, MOST_SIDES, InvalidFacesError)
            for face in script
        )
        self._draws = 0

    @property
    def remaining(self) -> tuple[int, ...]:
        """The faces that have not been rolled yet."""
        return self._script[self._draws :]

    def roll(self, sides: int) -> int:
        """Return the next face.

        :param sides: the sides of the die that is being rolled.
        :raises InvalidFacesError: if the script has run out, or the die has no such face.
        """
        sides = validate_integer(sides, "sides", 1, MOST_SIDES)
        if self._draws == len(self._script):
            raise InvalidFacesError(
                f"The script has run out: a d{sides} was rolled after all its faces, "
                f"{short_repr(list(self._script))}."
            )
        face = self._script[self._draws]
        if face > sides:
            raise InvalidFacesError(
                f"Face number {self._draws + 1} of the script is {face}, "
                f"which is too high for the d{sides} that was rolled."
            )
        self._draws += 1
        return face

    def __repr__(self) -> str:
        return f"ScriptedDice({list(self.remaining)})"


class _RollsDice(Protocol):
    def roll(self, sides: int, /) -> int: ...


class _DrawsFractions(Protocol):
    def random(self) -> float: ...


Rng: TypeAlias = _RollsDice | _DrawsFractions
"""An object with ``roll(sides)``, a ``random.Random`` or a NumPy ``Generator``."""

Thrower: TypeAlias = Callable[[Pool], Faces]


def thrower_for(rng: Rng | None) -> Thrower:
    """Give every kind of ``rng`` one shape: a function from a pool to its faces."""
    if type(rng) is SeededDice:
        return rng._throw
    if rng is None:
        return _throw_system_dice

    roll = getattr(rng, "roll", None)
    draw_fraction = getattr(rng, "random", None)
    is_instance = not isinstance(rng, type)
    if is_instance and callable(roll):
        _reject_notation_roller(roll)
        return functools.partial(_throw_by_rolling, roll)
    if is_instance and callable(draw_fraction):
        return functools.partial(_throw_by_fractions, draw_fraction)
    raise InvalidRequestError(
        "rng must be SeededDice, a random.Random, a NumPy Generator or an object with "
        f"roll(sides), not {short_repr(rng)}. Make one SeededDice(seed), and pass it to every call."
    )


def _throw_system_dice(pool: Pool) -> Faces:
    # With 64 bits to a die, the remainders are as good as even.
    draws = memoryview(os.urandom(8 * len(pool))).cast("Q")
    faces = []
    for place, sides in enumerate(pool):
        faces.append(draws[place] % sides + 1)
    return tuple(faces)


_ROLLER_ADVICE = (
    "rng.roll must take the number of sides. To use a roller that takes dice notation, call it "
    "from the function of GameRoll.from_function."
)


def _reject_notation_roller(roll: object) -> None:
    package, _, _ = str(getattr(roll, "__module__", "")).partition(".")
    if package == "d20" and hasattr(getattr(roll, "__self__", None), "parse"):
        raise InvalidRequestError(f"The d20 library cannot be the rng. {_ROLLER_ADVICE}")


def _throw_by_rolling(roll: Callable[[int], object], pool: Pool) -> Faces:
    return tuple([_call_roll(roll, sides) for sides in pool])


def _call_roll(roll: Callable[[int], object], sides: int) -> int:
    try:
        face = roll(sides)
    except (TypeError, KeyError, AttributeError) as error:
        error.add_note(_ROLLER_ADVICE)
        raise
    return validate_integer(
        face, f"The face of a d{sides} from rng.roll", 1, sides, InvalidFacesError
    )


def _throw_by_fractions(draw_fraction: Callable[[], object], pool: Pool) -> Faces:
    faces = []
    for sides in pool:
        fraction = draw_fraction()
        if type(fraction) is not float or not 0 <= fraction < 1:
            fraction = _validate_fraction(fraction)
        faces.append(int(fraction * sides) + 1)
    return tuple(faces)


def _validate_fraction(fraction: object) -> float:
    import numbers

    if not isinstance(fraction, numbers.Real) or not 0 <= float(fraction) < 1:
        raise InvalidFacesError(
            f"rng.random must give a number from 0 up to 1, not {short_repr(fraction)}."
        )
    return float(fraction)
