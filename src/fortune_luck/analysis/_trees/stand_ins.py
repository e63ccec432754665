"""What the resolver is given in place of things that a case leaves open.

None of them has a value to get wrong. Each raises if it is looked at, and the tree then either
splits the case or gives up. So a new clause cannot make the odds wrong in silence.
"""

from typing import NoReturn

from fortune_luck._scale import Die
from fortune_luck.analysis._budget import no_exact_answer


class UnseenDieError(Exception):
    def __init__(self, die: Die) -> None:
        self.die = die


class UnwatchedFaceError(Exception):
    def __init__(self, face: int) -> None:
        self.face = face


class UnseenDie:
    """One of the low, middle and high dice."""

    def __init__(self, die: Die) -> None:
        self._die = die

    def _look(self, *others: object) -> NoReturn:
        raise UnseenDieError(self._die)

    __eq__ = __ne__ = __lt__ = __le__ = __gt__ = __ge__ = __hash__ = __bool__ = _look
    __add__ = __radd__ = __sub__ = __rsub__ = __mul__ = __rmul__ = __neg__ = __abs__ = _look
    __floordiv__ = __mod__ = __index__ = __repr__ = __format__ = _look


class UnseenFaces:
    """All the dice thrown, of which a case knows only whether one face is among them."""

    def __init__(self, watched_face: int | None, is_shown: bool) -> None:
        self._watched_face = watched_face
        self._is_shown = is_shown

    def __contains__(self, face: int) -> bool:
        if self._watched_face is None:
            raise UnwatchedFaceError(face)
        if face != self._watched_face:
            self._give_up()
        return self._is_shown

    def _give_up(self, *others: object) -> NoReturn:
        raise no_exact_answer("a clause looks at the dice in a way that the analysis cannot count")

    __iter__ = __len__ = __getitem__ = __eq__ = __hash__ = __repr__ = _give_up


class UnseenCompanions:
    """``influenced_by``, outside step 3. Trees share all else, whoever the companions are."""

    def _give_up(self, *others: object) -> NoReturn:
        raise no_exact_answer("a clause outside step 3 looks at companions")

    __iter__ = __len__ = __getitem__ = __contains__ = __eq__ = __hash__ = _give_up
