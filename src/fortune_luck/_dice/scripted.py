"""Dice for a host's own tests."""

from collections.abc import Iterable

from fortune_luck._dice.pools import MOST_SIDES
from fortune_luck._errors import InvalidFacesError
from fortune_luck._validation import read_integer, read_list, short_repr

_LONGEST_SCRIPT = 1_000_000


class ScriptedDice:
    """Dice that show these faces in turn, and then raise :class:`InvalidFacesError`.

    A check takes its luck dice first, and then each throw of a :class:`GameRoll`.

    :param faces: each from 1 up, so a d10's 0 is written 10.
    """

    def __init__(self, faces: Iterable[int]) -> None:
        script = read_list(faces, "A script of faces", _LONGEST_SCRIPT, InvalidFacesError)
        self._script = tuple(
            read_integer(face, "A scripted face", 1, MOST_SIDES, InvalidFacesError)
            for face in script
        )
        self._draws = 0

    @property
    def remaining(self) -> tuple[int, ...]:
        """The faces that have not been rolled yet."""
        return self._script[self._draws :]

    def roll(self, sides: int) -> int:
        """Give the next face, which must fit a die of so many sides."""
        sides = read_integer(sides, "sides", 1, MOST_SIDES)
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
