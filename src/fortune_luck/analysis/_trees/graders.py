"""A host's grader or game roll, as the trees need it: the same every time."""

import itertools
import math
from collections import Counter
from fractions import Fraction
from functools import cache

from fortune_luck._dice import Faces, short_pool_text
from fortune_luck._game_roll import (
    GameRoll,
    Grader,
    Reading,
    grade_game_throw,
    grade_that_counts,
)
from fortune_luck._scale import Die, Grade
from fortune_luck.analysis._budget import no_exact_answer

MOST_GAME_THROWS = 1_000_000
_THROWS_ASKED_TWICE = 1000

GRADES = tuple(Grade)


def steady_grader(grader: Grader) -> Grader:
    """Catch a grader that plainly rolls dice of its own. One that seldom does will slip past."""
    grades: dict[Reading, Grade] = {}

    def grade(reading: Reading) -> Grade:
        for _ in range(2):
            answer = grader(reading)
            if grades.setdefault(reading, answer) != answer:
                raise no_exact_answer("the grader gives one reading different grades")
        return grades[reading]

    return grade


class GameTable:
    """The grade of every throw of a game's dice."""

    def __init__(self, game_roll: GameRoll) -> None:
        self.pool = game_roll.pool
        if math.prod(self.pool) > MOST_GAME_THROWS:
            raise no_exact_answer(
                f"{short_pool_text(self.pool)} has more than {MOST_GAME_THROWS:,} different throws"
            )
        # In the order of itertools.product, where the last die changes fastest.
        self.grades = [grade_game_throw(game_roll, faces) for faces in self._all_throws()]
        sample = itertools.islice(self._all_throws(), _THROWS_ASKED_TWICE)
        for faces, grade in zip(sample, self.grades, strict=False):
            if grade_game_throw(game_roll, faces) is not grade:
                raise no_exact_answer("the game's function gives one throw different grades")
        self._throws_by_grade = Counter(self.grades)
        self.natural_chances = cache(self._natural_chances)

    def _all_throws(self) -> "itertools.product[Faces]":
        return itertools.product(*(range(1, sides + 1) for sides in self.pool))

    def _natural_chances(self, kept: Die, count: int) -> dict[Grade, Fraction]:
        """Give the chance of each natural grade, when so many throws are made."""
        ways: Counter[Grade] = Counter()
        for grades in itertools.product(self._throws_by_grade, repeat=count):
            throws = math.prod(self._throws_by_grade[grade] for grade in grades)
            ways[grade_that_counts(kept, grades)] += throws
        return {grade: Fraction(ways[grade], len(self.grades) ** count) for grade in sorted(ways)}
