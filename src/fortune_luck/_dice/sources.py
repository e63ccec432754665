"""The kinds of ``rng`` that a host may pass."""

from collections.abc import Callable
from typing import Protocol, TypeAlias

from fortune_luck._dice.pools import Faces, Pool
from fortune_luck._dice.seeded import SeededDice
from fortune_luck._errors import InvalidFacesError, InvalidRequestError
from fortune_luck._validation import read_integer, short_repr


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
        import random

        rng = random.SystemRandom()

    roll = getattr(rng, "roll", None)
    draw_fraction = getattr(rng, "random", None)
    is_instance = not isinstance(rng, type)
    if is_instance and callable(roll):
        return lambda pool: tuple([_read_roll(roll(sides), sides) for sides in pool])
    if is_instance and callable(draw_fraction):
        return lambda pool: tuple([_face_at(draw_fraction(), sides) for sides in pool])
    raise InvalidRequestError(
        "rng must be SeededDice, a random.Random, a NumPy Generator or an object with "
        f"roll(sides), not {short_repr(rng)}. Make one SeededDice(seed), and pass it to every call."
    )


def _read_roll(face: object, sides: int) -> int:
    return read_integer(face, f"The face of a d{sides} from rng.roll", 1, sides, InvalidFacesError)


def _face_at(fraction: object, sides: int) -> int:
    import numbers

    if not isinstance(fraction, numbers.Real) or not 0 <= float(fraction) < 1:
        raise InvalidFacesError(
            f"rng.random must give a number from 0 up to 1, not {short_repr(fraction)}."
        )
    return int(float(fraction) * sides) + 1
