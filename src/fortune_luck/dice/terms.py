"""The kinds of dice term in a roll, such as ``2d6``, ``4d6kh3`` and ``12d6cs>=5``.

A new kind needs only ``worth``. Its odds are then found by trying every throw, and it may override
the other methods to make that quicker.
"""

import itertools
import math
from collections import Counter
from collections.abc import Callable, Sequence
from typing import TypeAlias

import attrs

from fortune_luck.dice.pools import Faces, Pool
from fortune_luck.dice.sources import Thrower

FUDGE_FACES = range(-1, 2)

# Is told how much work lies ahead, and raises an error if that is too much.
Spend: TypeAlias = Callable[[float], None]


def draw_throws(
    pool: Pool, fudge_dice: Sequence[int], count: int, throw: Thrower
) -> tuple[Faces, ...]:
    """Throw a pool so many times. A Fudge die, at any of these places, is drawn as a d3."""
    throws: tuple[Faces, ...] = ()
    while len(throws) < count:
        faces = throw(pool)
        if fudge_dice:
            faces = _with_fudge_faces(faces, fudge_dice)
        throws += (faces,)
    return throws


def _with_fudge_faces(drawn: Faces, fudge_dice: Sequence[int]) -> Faces:
    faces = list(drawn)
    for place in fudge_dice:
        faces[place] = FUDGE_FACES[drawn[place] - 1]
    return tuple(faces)


@attrs.frozen
class Term:
    """Some like dice."""

    dice: int
    faces: range
    # What their worth is multiplied by. After a minus sign it is negative.
    times: int = attrs.field(default=1, kw_only=True)
    text: str = attrs.field(default="", kw_only=True, eq=False)  # as written, without its sign

    def worth(self, faces: Sequence[int]) -> int:
        """Return what a throw of these dice is worth, before ``times``."""
        raise NotImplementedError

    def worths(self) -> range:
        """Return the whole numbers from the least worth to the most, before ``times``."""
        least = self.worth([self.faces[0]] * self.dice)
        most = self.worth([self.faces[-1]] * self.dice)
        return range(least, most + 1)

    def distribution(self, spend: Spend) -> Counter[int]:
        """Count the throws that have each worth."""
        spend(len(self.faces) ** self.dice)
        return Counter(map(self.worth, itertools.product(self.faces, repeat=self.dice)))

    def parts(self) -> list["Term"]:
        """Return the smallest terms whose worths add up to this one's."""
        return [self]

    def faces_that_matter(self, faces: Faces) -> Faces:
        """Of the first few faces of a throw, return those that can still affect its worth."""
        return faces


class Sum(Term):
    def worth(self, faces: Sequence[int]) -> int:
        return sum(faces)

    def parts(self) -> list[Term]:
        return [attrs.evolve(self, dice=1)] * self.dice


@attrs.frozen
class Count(Term):
    at_least: int

    def worth(self, faces: Sequence[int]) -> int:
        return len([face for face in faces if face >= self.at_least])

    def parts(self) -> list[Term]:
        return [attrs.evolve(self, dice=1)] * self.dice


@attrs.frozen
class Keep(Term):
    keep: int
    keeps_lowest: bool

    def worth(self, faces: Sequence[int]) -> int:
        return sum(self.faces_that_matter(tuple(faces)))

    def faces_that_matter(self, faces: Faces) -> Faces:
        kept_first = sorted(faces, reverse=not self.keeps_lowest)
        return tuple(kept_first[: self.keep])

    def parts(self) -> list[Term]:
        if self.keep == self.dice:
            return Sum(self.dice, self.faces, times=self.times).parts()
        return [self]

    def distribution(self, spend: Spend) -> Counter[int]:
        """Go through the faces from the first that is kept, choosing how many dice show each."""
        faces = self.faces if self.keeps_lowest else self.faces[::-1]
        sums: Counter[int] = Counter()
        unfinished = Counter({(0, 0): 1})  # by how many dice are kept so far, and their sum
        for place, face in enumerate(faces):
            spend(len(unfinished) * self.keep)
            later_faces = len(faces) - place - 1
            still_unfinished: Counter[tuple[int, int]] = Counter()
            for (kept, total), ways in unfinished.items():
                dice_left = self.dice - kept
                ways_to_finish = (later_faces + 1) ** dice_left  # less those that fall short
                for showing in range(self.keep - kept):
                    choices = math.comb(dice_left, showing)
                    still_unfinished[kept + showing, total + showing * face] += ways * choices
                    ways_to_finish -= choices * later_faces ** (dice_left - showing)
                sums[total + (self.keep - kept) * face] += ways * ways_to_finish
            unfinished = still_unfinished
        return sums
