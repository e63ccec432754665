"""A game's own roll, tabulated: how many throws have each grade, and how to grade one quickly."""

import itertools
import math
from collections import Counter
from collections.abc import Sequence
from fractions import Fraction
from functools import cache, partial
from typing import NamedTuple, TypeAlias

import attrs

from fortune_luck.analysis.limits import Budget, no_exact_answer, reject_random_function
from fortune_luck.dice.chances import BILLION, CHANCE_DICE, DIGITS
from fortune_luck.dice.notation import Notation
from fortune_luck.dice.pools import Faces, short_pool_text
from fortune_luck.dice.terms import Spend, Term
from fortune_luck.play.game_rolls import (
    GameRoll,
    counts_instead,
    faces_of_each_die,
    grade_game_throw,
    grade_of_natural,
    grade_of_total,
    notation_of,
)
from fortune_luck.tables.scale import Die, Grade

MOST_GAME_THROWS = 1_000_000
_MOST_STEPS = 3 * MOST_GAME_THROWS  # enough for the text of any pool within that limit
_WORK_FOR_TOTALS = 5_000_000
_TOO_MANY_TOTALS = "the game's roll has too many totals to count"

GRADES = tuple(Grade)

# For each die, a table from "state * sides + face - 1" to the next state. The first state is 0, and
# the last is the throw's place in GRADES.
Steps: TypeAlias = list[Sequence[int]]


class GameTable:
    def __init__(self, game_roll: GameRoll, throws_by_grade: Counter[Grade]) -> None:
        self.pool = game_roll.pool
        self._throws_by_grade = throws_by_grade
        self.natural_chances = cache(self._natural_chances)

    def steps(self) -> Steps:
        raise NotImplementedError

    def _natural_chances(self, kept: Die, count: int) -> dict[Grade, Fraction]:
        """Return the chance of each natural grade, when so many throws are made."""
        ways: Counter[Grade] = Counter()
        for grades in itertools.product(self._throws_by_grade, repeat=count):
            throws = math.prod(self._throws_by_grade[grade] for grade in grades)
            ways[grade_that_counts(kept, grades)] += throws
        all_ways = math.prod(self.pool) ** count
        return {grade: Fraction(ways[grade], all_ways) for grade in sorted(ways)}


def grade_that_counts(kept: Die, grades: Sequence[Grade]) -> Grade:
    counted = grades[0]
    for grade in grades[1:]:
        if counts_instead(kept, (grade, None), (counted, None)):
            counted = grade
    return counted


def game_table_for(game_roll: GameRoll | None) -> GameTable | None:
    if game_roll is None:
        return None
    notation = notation_of(game_roll)
    if notation is not None and notation.chance is not None:
        return _ChanceTable(game_roll, notation.chance)
    if notation is not None:
        return _TextTable(game_roll, notation, Budget(_WORK_FOR_TOTALS))
    if not game_roll.pool:
        raise no_exact_answer("the game's roll is thrown by a function")
    return _PoolTable(game_roll)


class _PoolTable(GameTable):
    """Asks the game's function about every throw."""

    def __init__(self, game_roll: GameRoll) -> None:
        if math.prod(game_roll.pool) > MOST_GAME_THROWS:
            pool = short_pool_text(game_roll.pool)
            raise no_exact_answer(f"{pool} has more than {MOST_GAME_THROWS:,} different throws")
        dice = faces_of_each_die(game_roll)
        self._grades = [grade_game_throw(game_roll, faces) for faces in itertools.product(*dice)]
        reject_random_function(
            game_roll.grade,
            itertools.product(*dice),
            self._grades,
            "the game's function gives one throw different grades",
        )
        super().__init__(game_roll, Counter(self._grades))

    def steps(self) -> Steps:
        # Every series of faces is a state of its own.
        steps: Steps = [range(math.prod(self.pool[:dice])) for dice in range(1, len(self.pool))]
        return [*steps, [GRADES.index(grade) for grade in self._grades]]


class _ChanceTable(GameTable):
    """Compares the dice with the digits of the chance. The first that differs settles the throw."""

    _SAME, _BELOW, _ABOVE = range(3)

    def __init__(self, game_roll: GameRoll, billionths: int) -> None:
        self._billionths = billionths
        throws = {Grade.SUCCESS: billionths, Grade.FAILURE: BILLION - billionths}
        possible = Counter({grade: count for grade, count in throws.items() if count > 0})
        super().__init__(game_roll, possible)

    def steps(self) -> Steps:
        steps = []
        rest = self._billionths
        for die in CHANCE_DICE:
            digit, rest = divmod(rest, die.times)
            from_same = [self._state_after(thrown, digit) for thrown in range(DIGITS)]
            steps.append(from_same + [self._BELOW] * DIGITS + [self._ABOVE] * DIGITS)
        grades = [Grade.SUCCESS if state == self._BELOW else Grade.FAILURE for state in steps[-1]]
        return [*steps[:-1], [GRADES.index(grade) for grade in grades]]

    def _state_after(self, thrown: int, digit: int) -> int:
        if thrown == digit:
            return self._SAME
        return self._BELOW if thrown < digit else self._ABOVE


class _TextTable(GameTable):
    """Counts totals, of which there are far fewer than throws."""

    def __init__(self, game_roll: GameRoll, notation: Notation, budget: Budget) -> None:
        self._notation = notation
        first, *others = notation.terms
        self._natural_parts = attrs.evolve(first, times=1).parts()
        self._other_parts = [part for term in others for part in term.parts()]
        spend = partial(budget.spend, reason=_TOO_MANY_TOTALS)

        throws_by_grade: Counter[Grade] = Counter()
        other_throws = math.prod(game_roll.pool[first.dice :])
        totals: Counter[int] = Counter()
        for natural, ways in _count_totals(Counter([0]), self._natural_parts, spend).items():
            total, grade = self._after_natural(natural)
            if grade is None:
                totals[total] += ways
            else:
                throws_by_grade[grade] += ways * other_throws
        if totals:
            for total, throws in _count_totals(totals, self._other_parts, spend).items():
                throws_by_grade[grade_of_total(notation, total)] += throws
        super().__init__(game_roll, throws_by_grade)

    def _after_natural(self, natural: int) -> tuple[int, Grade | None]:
        """Return the total so far and, for a crit or a fumble, the grade."""
        total = self._notation.constant + self._notation.terms[0].times * natural
        return total, grade_of_natural(self._notation, natural)

    def steps(self) -> Steps:
        steps: list[list[int]] = []
        states = _add_steps(steps, [_State(0)], self._natural_parts)
        for place, state in enumerate(states):
            total, grade = self._after_natural(state.total)
            states[place] = _State(total, grade=grade)
        states = _add_steps(steps, states, self._other_parts)
        grades = [state.grade or grade_of_total(self._notation, state.total) for state in states]
        return [*steps[:-1], [GRADES.index(grades[state]) for state in steps[-1]]]


class _State(NamedTuple):
    """All that the dice so far mean for a throw's grade."""

    total: int
    held: Faces = ()  # by a part, until its last die
    grade: Grade | None = None  # if it is settled already


def _add_steps(steps: list[list[int]], states: list[_State], parts: Sequence[Term]) -> list[_State]:
    """Add a step for each die of these parts, and return the states that the last one leads to."""
    for part in parts:
        for die in range(1, part.dice + 1):
            if sum(map(len, steps)) + len(states) * len(part.faces) > _MOST_STEPS:
                raise no_exact_answer(_TOO_MANY_TOTALS)
            numbers: dict[_State, int] = {}
            step = []
            for (total, held, grade), face in itertools.product(states, part.faces):
                held = part.faces_that_matter((*held, face))
                if die == part.dice:
                    total += part.times * part.worth(held)
                    held = ()
                state = _State(total, held) if grade is None else _State(0, grade=grade)
                step.append(numbers.setdefault(state, len(numbers)))
            steps.append(step)
            states = list(numbers)
    return states


def _count_totals(totals: Counter[int], parts: Sequence[Term], spend: Spend) -> Counter[int]:
    """Count the throws that make each total, once these parts are added."""
    for part in parts:
        amounts: Counter[int] = Counter()
        for worth, ways in part.distribution(spend).items():
            amounts[part.times * worth] += ways
        totals = _add(totals, amounts, spend)
    return totals


def _add(first: Counter[int], second: Counter[int], spend: Spend) -> Counter[int]:
    is_evenly_spread = _has_no_gaps(second) and set(second.values()) == {1}
    if is_evenly_spread and _has_no_gaps(first):
        return _add_by_running_sum(first, min(second), max(second), spend)
    spend(len(first) * len(second) / 2)
    totals: Counter[int] = Counter()
    for (one, ways), (other, other_ways) in itertools.product(first.items(), second.items()):
        totals[one + other] += ways * other_ways
    return totals


def _has_no_gaps(amounts: Counter[int]) -> bool:
    return len(amounts) == max(amounts) - min(amounts) + 1


def _add_by_running_sum(totals: Counter[int], least: int, most: int, spend: Spend) -> Counter[int]:
    """Add a plain die. For a d100, this is some fifty times as fast as trying each pair."""
    spend(len(totals))
    new_totals: Counter[int] = Counter()
    ways = 0
    for total in range(min(totals) + least, max(totals) + most + 1):
        ways += totals[total - least] - totals[total - most - 1]
        new_totals[total] = ways
    return new_totals
