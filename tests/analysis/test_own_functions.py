"""A game's own function may roll dice, or keep count. The figures must be right all the same."""

import itertools
import os
import random
import warnings
from fractions import Fraction

import attrs
import pytest

import fortune_luck as fl
from fortune_luck import analysis

ONE_DIE = fl.Luck(pool="d10")  # it makes no pattern, so luck stays at 8 and changes no grade
CRITICAL = fl.Grade.EXCEPTIONAL_SUCCESS


def confirming_attack(seed):
    """A natural 20 is a critical if a second d20 shows 12 or more: 5% of 45%, or 2.25%."""
    rng = random.Random(seed)

    def grade(faces):
        if faces[0] == 20 and rng.randint(1, 20) >= 12:
            return CRITICAL
        return fl.Grade.SUCCESS if faces[0] >= 12 else fl.Grade.FAILURE

    return fl.GameRoll("d20", grade)


def test_a_large_run_calls_the_function_for_every_check_and_says_once_that_it_is_slow():
    size = {"characters": 1001, "checks": 100, "seed": 1}
    with pytest.warns(fl.FortuneLuckWarning, match="random_grader=False") as caught:
        run = analysis.simulate(ONE_DIE, game_roll=confirming_attack(0), **size)
    assert run.grades[CRITICAL] == pytest.approx(0.0225, abs=0.002)  # four standard errors
    assert len(caught) == 1


def test_a_small_run_and_a_text_roll_bring_no_warning():
    pytest.importorskip("numba")
    with warnings.catch_warnings(record=True) as caught:
        warnings.simplefilter("always")
        analysis.simulate(ONE_DIE, game_roll=confirming_attack(0), characters=10, checks=10)
        attack = fl.GameRoll.from_text("d20 >= 12")
        analysis.simulate(ONE_DIE, game_roll=attack, characters=2000, checks=100)
    assert caught == []


def test_a_function_that_is_vouched_for_is_not_called_for_every_check():
    pytest.importorskip("numba")
    calls = itertools.count()
    roll = fl.GameRoll("d2", lambda faces: (next(calls), fl.Grade.SUCCESS)[1])
    analysis.simulate(ONE_DIE, game_roll=roll, characters=10_000, checks=100, random_grader=False)
    assert next(calls) < 110_000


@pytest.mark.parametrize("seed", range(12))
def test_a_function_that_seldom_uses_chance_has_no_exact_odds(seed):
    with pytest.raises(fl.NoExactAnswerError, match="different grades"):
        analysis.next_check(fl.Luck(), game_roll=confirming_attack(seed))


@pytest.mark.parametrize("ask", [analysis.next_check, analysis.long_run, analysis.success_by_level])
def test_nor_has_a_grader_that_does(ask):
    rng = random.Random(1)

    def grader(reading):
        return CRITICAL if reading.face == 10 and rng.random() < 0.02 else fl.Grade.FAILURE

    with pytest.raises(fl.NoExactAnswerError, match="different grades"):
        ask(ONE_DIE, grader=grader)


def test_a_copy_of_a_roll_from_text_has_the_same_dice():
    fate = fl.GameRoll.from_text("4dF >= 1")
    for copy in (
        attrs.evolve(fate),
        attrs.evolve(fate, score=None),
        attrs.evolve(fate, grade=lambda faces: fate.grade(faces)),
    ):
        # Of the 81 throws, 19 come to 0, and half of the rest to more.
        assert analysis.next_check(ONE_DIE, game_roll=copy).success == Fraction(31, 81)


def test_an_event_that_two_clauses_give_has_come_in_just_one_check():
    pytest.importorskip("numba")
    effect = {"events": ["miracle"]}
    clause = {"face": 10, "always": effect, "then": effect}
    rules = fl.STANDARD.with_level(8, on_face=clause)
    assert fl.resolve(ONE_DIE, [10], rules=rules).events == ("miracle", "miracle")
    for ask in analysis.next_check, analysis.long_run:
        assert ask(ONE_DIE, rules=rules).events["miracle"] == Fraction(1, 10)
    for characters in 200, 2000:  # the plain loop, and the kernel
        run = analysis.simulate(ONE_DIE, rules=rules, characters=characters, checks=100, seed=1)
        assert run.counts.events["miracle"] == run.counts.grades[CRITICAL]


def test_a_simulation_runs_on_a_python_that_cannot_tell_which_cores_it_may_use(monkeypatch):
    monkeypatch.delattr(os, "sched_getaffinity", raising=False)
    assert sum(analysis.simulate(ONE_DIE, characters=2, checks=3).counts.grades.values()) == 6
