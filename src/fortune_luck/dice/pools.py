"""Pools of dice, and the faces that they can show."""

import itertools
import re
from collections.abc import Container, Iterable
from typing import Annotated, TypeAlias

from fortune_luck._support.documents.shapes import Between
from fortune_luck._support.errors import ErrorClass, InvalidFacesError
from fortune_luck._support.text import truncate
from fortune_luck._support.validation import (
    is_list_like,
    short_repr,
    validate_integer,
    validate_list,
)

MOST_DICE = 100
MOST_SIDES = 2048  # 53 bits of a seeded draw times this still fit in 64

Sides = Annotated[int, Between(2, MOST_SIDES)]
DiceCount = Annotated[int, Between(1, MOST_DICE)]
Pool: TypeAlias = tuple[int, ...]  # the sides of each die
Faces: TypeAlias = tuple[int, ...]  # what each die shows

D66_ADVICE = (
    "players read d66 as two d6, for tens and ones. For that, write d6*10+d6 in a roll's text, or "
    "give a pool as 2d6. One die of 66 sides can be given only in Python, as the pool [66]"
)

_LIKE_DICE = r"\s*(?:([1-9][0-9]{0,2})\s*)?[dD]\s*([0-9]{1,4})\s*"  # such as "2d8"


def parse_pool(pool: str | Iterable[int], error: ErrorClass, *, fewest_sides: int = 2) -> Pool:
    """Read ``"d20 + 2d8"`` or ``[20, 8, 8]``. Which pools are allowed is up to the rules."""
    if isinstance(pool, str):
        pool = _parse_pool_text(pool, error)
    if not is_list_like(pool):
        raise _bad_pool_error(pool, error)
    dice = validate_list(pool, "A pool", MOST_DICE, error)
    if not dice:
        raise error("A pool needs at least one die.")
    return tuple(
        [
            validate_integer(sides, "A die's sides", fewest_sides, MOST_SIDES, error)
            for sides in dice
        ]
    )


def looks_like_pool(text: str) -> bool:
    return len(text) <= 1000 and bool(re.fullmatch(rf"{_LIKE_DICE}(?:\+{_LIKE_DICE})*", text))


def _parse_pool_text(text: str, error: ErrorClass) -> list[int]:
    if not looks_like_pool(text):
        raise _bad_pool_error(text, error)
    dice = []
    for count, sides in re.findall(_LIKE_DICE, text):
        dice += [int(sides)] * int(count or 1)
    if len(dice) > MOST_DICE:
        raise _bad_pool_error(text, error)
    if 66 in dice:
        raise error(f"The pool {short_repr(text)} has two meanings: {D66_ADVICE}.")
    return dice


def _bad_pool_error(value: object, error: ErrorClass) -> Exception:
    return error(
        f"A pool is written like 3d10 or d20+2d8, with at most {MOST_DICE} dice and no bonus, "
        f"not {short_repr(value)}."
    )


def pool_text(pool: Pool) -> str:
    parts = []
    for sides, like_dice in itertools.groupby(pool):
        count = len(list(like_dice))
        if count == 1:
            parts.append(f"d{sides}")
        else:
            parts.append(f"{count}d{sides}")
    return "+".join(parts)


def short_pool_text(pool: Pool) -> str:
    return truncate(pool_text(pool), 40)


def validate_faces(faces: Iterable[int], pool: Pool, dice_with_zero: Container[int] = ()) -> Faces:
    """Validate the faces of real dice. On the ``dice_with_zero``, 0 is the top face."""
    given = validate_face_count(faces, len(pool), short_pool_text(pool))
    checked = []
    for face, sides in zip(given, pool, strict=True):
        lowest = 0 if sides in dice_with_zero else 1
        face = validate_integer(face, f"The face of a d{sides}", lowest, sides, InvalidFacesError)
        if face == 0:
            face = sides
        checked.append(face)
    return tuple(checked)


def validate_face_count(faces: Iterable[int], count: int, dice: str) -> Faces:
    given = validate_list(faces, "The faces", MOST_DICE, InvalidFacesError)
    if len(given) == count:
        return given
    if count == 0:
        needed = "This check is narrated, so its faces must be an empty list"
    else:
        needed = (
            f"A throw of {truncate(dice, 40)} needs {count} {'face' if count == 1 else 'faces'}"
        )
    raise InvalidFacesError(f"{needed}, not {short_repr(list(given))}.")


def bad_throws_error(name: str, value: object) -> InvalidFacesError:
    return InvalidFacesError(
        f"{name} must be a list that holds a list of faces for each throw, not {short_repr(value)}."
    )
