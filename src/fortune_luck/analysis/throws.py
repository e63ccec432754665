"""Counting the throws of the luck dice, and asking a grader for their grades."""

import contextlib
import itertools
from collections import Counter
from collections.abc import Iterator
from functools import cache
from typing import NamedTuple, TypeAlias

import attrs

from fortune_luck.analysis.limits import Budget, no_exact_answer, reject_random_function
from fortune_luck.dice.pools import Faces, Pool
from fortune_luck.play.game_rolls import Reading
from fortune_luck.play.options import Conditions
from fortune_luck.play.resolver import find_pattern
from fortune_luck.tables.rows import PatternRule
from fortune_luck.tables.rules import Rules, lookups_for
from fortune_luck.tables.scale import LEVELS, Die, Grade, Level

ThreeDice: TypeAlias = tuple[int, int, int]

LARGEST_DIE = 200
TOO_MANY_CASES = "one check has too many cases"


UNSEEN = 0  # in place of a die whose face makes no difference


class Case(NamedTuple):
    """Some throws that the resolver cannot tell apart."""

    three_dice: tuple[int, int, int]
    shows_watched_face: bool


class ThrowCounter:
    """The cases of one pool and choice of doubles, and how many throws make each."""

    def __init__(self, pool: Pool, doubles: bool, rules: Rules, budget: Budget) -> None:
        if max(pool) > LARGEST_DIE:
            raise no_exact_answer(f"a die has more than {LARGEST_DIE} sides")
        self.pool = pool
        self._faces = range(1, max(pool) + 1)
        self._doubles = doubles
        self._rules = rules
        self._budget = budget
        self._count_within = cache(self._count_within_bounds)
        self.cases = cache(self._cases)
        self.pattern_throws = self._find_pattern_throws()

    def read(self, three_dice: ThreeDice, level: Level) -> tuple[Faces, PatternRule | None]:
        faces = three_dice[: len(self.pool)]
        return find_pattern(faces, level, self._doubles, self._rules)

    def _find_pattern_throws(self) -> list[ThreeDice]:
        """List the three dice that can be thrown, and are a pattern at some level."""
        candidates = set(lookups_for(self._rules).sequence_by_throw)
        for pair, odd_die in itertools.product(self._faces, repeat=2):
            candidates.add(tuple(sorted((pair, pair, odd_die))))
        found = []
        for low, middle, high in sorted(candidates):
            dice = (low, middle, high)
            is_pattern = any(self.read(dice, level)[1] for level in LEVELS)
            if is_pattern and self._count(dice) > 0:
                found.append(dice)
        return found

    def _cases(
        self, seen: frozenset[Die], watched_face: int | None
    ) -> tuple[Counter[Case], Counter[Case]]:
        """Count the throws of each pattern case, and of each plain case."""
        pattern_cases = self._count_cases(self.pattern_throws, watched_face)
        plain_cases = self._count_cases(list(self._ways_to_see(seen)), watched_face)
        for case, throws in pattern_cases.items():
            as_plain = case._replace(three_dice=_hide_unseen(case.three_dice, seen))
            plain_cases[as_plain] -= throws
        # A Counter's + drops the cases that no throw makes.
        return +pattern_cases, +plain_cases

    def _ways_to_see(self, seen: frozenset[Die]) -> Iterator[ThreeDice]:
        self._budget.spend(len(self._faces) ** len(seen), TOO_MANY_CASES)
        seen_in_order = [die for die in Die if die in seen]
        for faces in itertools.combinations_with_replacement(self._faces, len(seen)):
            face_of = dict(zip(seen_in_order, faces, strict=True))
            low, middle, high = (face_of.get(die, UNSEEN) for die in Die)
            yield low, middle, high

    def _count_cases(self, throws: list[ThreeDice], watched_face: int | None) -> Counter[Case]:
        counts: Counter[Case] = Counter()
        for dice in throws:
            without_face = self._count(dice, without=watched_face)
            counts[Case(dice, shows_watched_face=False)] = without_face
            if watched_face is not None:
                counts[Case(dice, shows_watched_face=True)] = self._count(dice) - without_face
        return counts

    def _count(self, three_dice: ThreeDice, without: int | None = None) -> int:
        """Count the throws that read as these dice, and in which no die shows ``without``."""
        low, middle, high = three_dice
        # "Exactly 4" is "at least 4" less "at least 5". So each die gives bounds with signs.
        floors = [(1, +1)] if low == UNSEEN else [(low, +1), (low + 1, -1)]
        total = 0
        for floor, low_sign in floors:
            for middle_cap, middle_sign in self._caps(middle):
                for cap, high_sign in self._caps(high):
                    throws = self._count_within(floor, min(middle_cap, cap), cap, without)
                    total += low_sign * middle_sign * high_sign * throws
        return total

    def _caps(self, face: int) -> list[tuple[int, int]]:
        if face == UNSEEN:
            return [(self._faces[-1], +1)]
        return [(face, +1), (face - 1, -1)]

    def _count_within_bounds(
        self, floor: int, middle_cap: int, cap: int, without: int | None
    ) -> int:
        """Count the throws from ``floor`` to ``cap`` whose middle die is at most ``middle_cap``."""
        if middle_cap < floor:
            return 0
        count = len(self.pool)
        self._budget.spend(2 * count + count**2 / 10, TOO_MANY_CASES)
        ways = [1]  # by how many of the dice so far are at most middle_cap
        for sides in self.pool:
            faces_under = _count_faces(floor, min(middle_cap, sides), without)
            faces_over = _count_faces(middle_cap + 1, min(cap, sides), without)
            next_ways = [0] * (len(ways) + 1)
            for dice_under, throws in enumerate(ways):
                next_ways[dice_under] += throws * faces_over
                next_ways[dice_under + 1] += throws * faces_under
            ways = next_ways
        more_than_half = count // 2 + 1
        return sum(ways[more_than_half:])


def _count_faces(first: int, last: int, without: int | None) -> int:
    if last < first:
        return 0
    if without is not None and first <= without <= last:
        return last - first
    return last - first + 1


def _hide_unseen(three_dice: ThreeDice, seen: frozenset[Die]) -> ThreeDice:
    low, middle, high = (die.pick(*three_dice) if die in seen else UNSEEN for die in Die)
    return low, middle, high


@contextlib.contextmanager
def grader_as_table(conditions: Conditions) -> Iterator[Conditions]:
    """Have any grader asked once for each reading. At the end, refuse a random one."""
    grader = conditions.grader
    if grader is None:
        yield conditions
        return
    grades: dict[Reading, Grade] = {}

    def grade(reading: Reading) -> Grade:
        if reading not in grades:
            grades[reading] = grader(reading)
        return grades[reading]

    yield attrs.evolve(conditions, grader=grade)
    reason = "the grader gives one reading different grades"
    reject_random_function(grader, grades, grades.values(), reason)
