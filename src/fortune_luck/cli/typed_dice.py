"""Real dice, as people type them."""

import re
from collections.abc import Iterable

from fortune_luck._support.errors import InvalidFacesError
from fortune_luck._support.validation import short_repr
from fortune_luck.dice.pools import Faces, Pool
from fortune_luck.play.game_rolls import GameRoll, validate_game_throw
from fortune_luck.tables.rows import TEN

FACES = re.compile(r"[0-9][0-9,;/\s]*")

_PERCENTILE_POOL = (100,)
_FACE = r"[^\s,;/\[\]]+"


def parse_faces(typed: Iterable[str], pool: Pool) -> list[int]:
    """Read luck or fortune dice: ``7 8 9``, ``7,8,9`` or, if each face is one digit, ``789``."""
    found = []
    for word in re.findall(_FACE, " ".join(typed)):
        if not re.fullmatch(r"[0-9]{1,100}", word):
            raise InvalidFacesError(
                f"Dice are typed like '7 8 9', 7,8,9 or 789, not {short_repr(word)}."
            )
        if len(pool) > 1 and len(word) > len(pool) and max(pool) == TEN:
            raise InvalidFacesError(
                f"{short_repr(word)} is not {len(pool)} dice; "
                "type a 10 as 0, or put commas between them."
            )
        is_one_face = word == str(TEN) and TEN in pool
        is_run_together = len(word) == len(pool) and max(pool) <= TEN and not is_one_face
        if is_run_together:
            found += [int(digit) for digit in word]
        else:
            found.append(int(word))
    return found


def parse_throws(typed: Iterable[str], pool: Pool) -> list[list[int]]:
    """Read several throws: one after another, or separated by ``;`` or ``/``."""
    found = []
    for part in re.split("[;/]", " ".join(typed)):
        found += _split_into_throws(parse_faces([part], pool), pool)
    return found


def parse_game_throws(typed: Iterable[str], game_roll: GameRoll) -> list[Faces]:
    """Read ``12 19``, or with several dice to a throw ``3,4 6,1``. Each number is one die."""
    text = " ".join(typed).replace("\u2212", "-")
    throws = []
    for part in re.split("[;/]", text):
        words = re.findall(_FACE, part)
        if not all(re.fullmatch(r"[+-]?[0-9]{1,20}", word) for word in words):
            raise InvalidFacesError(
                f"A game's dice are typed like 12 19, 3,4 or 1,0,-1,1, not {short_repr(text)}."
            )
        numbers = [int(word) for word in words]
        if game_roll.pool == _PERCENTILE_POOL:
            _reject_percentile_pairs(numbers)
        throws += _split_into_throws(numbers, game_roll.pool)
    try:
        return [validate_game_throw(game_roll, faces) for faces in throws]
    except InvalidFacesError as error:
        raise InvalidFacesError(f"{error} Type each die by itself, as in 3,4.") from None


def _split_into_throws(faces: list[int], pool: Pool) -> list[list[int]]:
    return [faces[start : start + len(pool)] for start in range(0, len(faces), len(pool))]


def _reject_percentile_pairs(numbers: list[int]) -> None:
    """A d% is often thrown as two d10, of which the first may show 00 to 90."""
    tens = numbers[0::2]
    units = numbers[1::2]
    if not units or len(tens) != len(units):
        return
    could_be_tens = all(0 <= face <= TEN or face in range(0, 100, TEN) for face in tens)
    could_be_units = all(0 <= face <= TEN for face in units)
    if not could_be_tens or not could_be_units:
        return
    first_tens = tens[0] if tens[0] > TEN else tens[0] % TEN * TEN
    as_one = first_tens + units[0] % TEN or 100
    raise InvalidFacesError(
        f"{tens[0]} and {units[0]} could be one throw on two d10, or two throws. Type percentile "
        f"dice as one number: --throws {as_one}. "
        f"For two throws, type: --throws {tens[0]}/{units[0]}"
    )
