"""The ways in which a host game can give the natural grade: a grader, or a roll of its own."""

from collections.abc import Callable, Iterable, Sequence
from typing import TypeAlias

import attrs

from fortune_luck._dice import Faces, Pool, parse_pool
from fortune_luck._errors import InvalidRequestError
from fortune_luck._frozen import Value
from fortune_luck._scale import Die, Grade
from fortune_luck._validation import short_repr


@attrs.frozen(slots=False)
class Reading(Value):
    """What a grader is told about a throw."""

    kept: Die
    """Which die luck kept."""
    face: int
    """What that die shows."""
    value: int
    """The face, with the modifier and any die that the level adds or subtracts."""
    difficulty: int
    """The value that a success needs."""


Grader: TypeAlias = Callable[[Reading], Grade]
"""A host game's own way from a :class:`Reading` to a :class:`Grade`."""


def validate_grade(grade: object, source: str) -> Grade:
    if not isinstance(grade, Grade):
        raise InvalidRequestError(f"{source} must return a Grade, not {short_repr(grade)}.")
    return grade


def _parse_game_pool(pool: str | Iterable[int]) -> Pool:
    return parse_pool(pool, InvalidRequestError)


@attrs.frozen(slots=False)
class GameRoll(Value):
    """Your game's own roll, for luck to act on. At average luck it keeps its odds.

    Where luck would keep the low or the high die, the game's dice are thrown again, and the worse
    or the better throw counts.

    >>> import fortune_luck as fl
    >>> def hit_or_miss(faces):
    ...     return fl.Grade.SUCCESS if faces[0] + 5 >= 17 else fl.Grade.FAILURE
    >>> attack = fl.GameRoll("d20", hit_or_miss)
    >>> dice = fl.ScriptedDice([2, 5, 9, 15, 4])  # the luck dice, and then two d20s
    >>> result = fl.check(fl.Luck(level=4), rng=dice, game_roll=attack)
    >>> result.game_faces, result.grade
    ((4,), Grade.FAILURE)

    :param pool: any dice, as ``"d20"``, ``"d6+2d10"`` or ``[6, 6]``.
    :param grade: a function from the faces of one throw to its :class:`Grade`. It must depend on
        nothing else.
    :raises InvalidRequestError: if the pool is invalid, or ``grade`` is not a function.
    """

    pool: tuple[int, ...] = attrs.field(converter=_parse_game_pool)
    grade: Callable[[tuple[int, ...]], Grade]

    def __attrs_post_init__(self) -> None:
        if not callable(self.grade):
            raise InvalidRequestError(
                "A GameRoll needs a function from a throw's faces to a Grade, "
                f"not {short_repr(self.grade)}."
            )


def grade_game_throw(game_roll: GameRoll, faces: Faces) -> Grade:
    return validate_grade(game_roll.grade(faces), "A GameRoll's function")


def grade_that_counts(kept: Die, grades: Sequence[Grade]) -> Grade:
    if kept is Die.LOW:
        return min(grades)
    return max(grades)
