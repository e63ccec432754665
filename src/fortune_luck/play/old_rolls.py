"""What release 1.2.0 pickled for the ``grade`` or ``score`` of a roll from text."""

from typing import Any

from fortune_luck.dice.notation import parse_notation
from fortune_luck.dice.terms import FUDGE_FACES
from fortune_luck.play.game_roll import TextFunctions


class DiceTerm:
    """Unpickles as the term's text."""

    def __new__(
        cls, sign: int, dice: int, faces: range, keep: int, lowest: bool, counts_from: int | None
    ) -> Any:
        sides = "F" if faces == FUDGE_FACES else len(faces)
        text = f"{sign * dice:+}d{sides}"
        if counts_from is not None:
            return f"{text}cs>={counts_from}"
        if keep < dice:
            return f"{text}kl{keep}" if lowest else f"{text}kh{keep}"
        return text


class Notation:
    """Unpickles as the functions of the same roll."""

    def __new__(cls, terms: tuple[str, ...], constant: int, is_under: bool, target: int) -> Any:
        total = "".join(terms).removeprefix("+")
        comparison = "<=" if is_under else ">="
        return TextFunctions(parse_notation(f"{total}{constant:+} {comparison} {target}"))
