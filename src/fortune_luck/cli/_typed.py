"""Numbers, levels, seeds and dice as people type them."""

import re
import unicodedata
from collections.abc import Callable, Iterable

from fortune_luck._dice import Pool, SeededDice, parse_seed
from fortune_luck._errors import InvalidFacesError, InvalidRequestError, warn
from fortune_luck._scale import Level
from fortune_luck._validation import LARGEST_NUMBER, read_integer, short_repr
from fortune_luck.tables import TEN


def between(minimum: int, maximum: int = LARGEST_NUMBER) -> Callable[[str], int]:
    def read(text: str) -> int:
        value: int | str = text
        if re.fullmatch(r"[+-]?[0-9]{1,20}([_,][0-9]{3}){0,5}", text.strip()):
            value = int(re.sub("[_,]", "", text))
        return read_integer(value, "It", minimum, maximum)

    return read


number = between(-LARGEST_NUMBER)


def levels(text: str) -> list[Level]:
    """Read ``2,14``, ``2 14`` or ``very bad, good``."""
    if re.fullmatch(r"[0-9,\s]+", text):
        parts = text.replace(",", " ").split()
    else:
        parts = text.split(",")
    return [Level.parse(part) for part in parts]


def seed(text: str) -> int:
    if re.fullmatch(r"[0-9]+", text):
        return parse_seed(text, InvalidRequestError)
    dice = SeededDice.from_text(text)
    if _looks_like_number(text):
        warn(
            f"The seed {short_repr(text)} is taken as text, and so gives other dice than the "
            "number that it looks like. For the number, type only the digits 0 to 9."
        )
    elif text != text.strip():
        warn(f"The space around the seed {short_repr(text)} is part of it, and changes the dice.")
    return dice.seed


def _looks_like_number(text: str) -> bool:
    normal = unicodedata.normalize("NFKC", text)
    visible = "".join(letter for letter in normal if unicodedata.category(letter) != "Cf")
    return bool(re.fullmatch(r"""["']?[+-]?\d[\d\s,._]*["']?""", visible.strip()))


def faces(typed: Iterable[str], pool: Pool) -> list[int]:
    """Read ``7 8 9``, ``7,8,9`` or, where each face fits one digit, ``789``."""
    found = []
    for word in re.findall(r"[^\s,;/\[\]]+", " ".join(typed)):
        if not re.fullmatch(r"[0-9]{1,100}", word):
            raise InvalidFacesError(
                f"Dice are typed like '7 8 9', 7,8,9 or 789, not {short_repr(word)}."
            )
        if len(pool) > 1 and len(word) > len(pool) and max(pool) == TEN:
            raise InvalidFacesError(
                f"{short_repr(word)} is not {len(pool)} dice; "
                "type a 10 as 0, or put commas between them."
            )
        is_run_together = len(word) == len(pool) and max(pool) <= TEN
        if is_run_together:
            found += [int(digit) for digit in word]
        else:
            found.append(int(word))
    return found


def throws(typed: Iterable[str], pool: Pool) -> list[list[int]]:
    """Read several throws: one after another, or parted by ``;`` or ``/``."""
    found = []
    for part in re.split("[;/]", " ".join(typed)):
        part_faces = faces([part], pool)
        for start in range(0, len(part_faces), len(pool)):
            found.append(part_faces[start : start + len(pool)])
    return found
