"""From a number to a grade: the bundled margins, or the host game's grader."""

import operator

import pytest
from playing import (
    EXCEPTIONAL_FAILURE,
    EXCEPTIONAL_SUCCESS,
    FAILURE,
    PLAIN,
    SPECIAL_FAILURE,
    SPECIAL_SUCCESS,
    SUCCESS,
    LoadedDice,
    play,
)

import fortune_luck as fl


@pytest.mark.parametrize(
    "margin, grade",
    [
        (-50, EXCEPTIONAL_FAILURE),
        (-5, EXCEPTIONAL_FAILURE),
        (-4, SPECIAL_FAILURE),
        (-3, FAILURE),
        (-1, FAILURE),
        (0, SUCCESS),
        (2, SUCCESS),
        (3, SPECIAL_SUCCESS),
        (4, EXCEPTIONAL_SUCCESS),
        (50, EXCEPTIONAL_SUCCESS),
    ],
)
def test_the_margin_over_the_difficulty_sets_the_grade(margin, grade):
    result = play(8, PLAIN, difficulty=5 - margin)
    assert (result.natural, result.grade, result.succeeded) == (grade, grade, margin >= 0)


def test_an_ordinary_task_needs_a_6():
    assert play(8, (1, 5, 9)).grade is FAILURE
    assert play(8, (1, 6, 9)).grade is SUCCESS


def test_grades_run_from_worst_to_best():
    failures = ["catastrophic_failure", "exceptional_failure", "special_failure", "failure"]
    successes = ["success", "special_success", "exceptional_success", "miraculous_success"]
    assert [grade.value for grade in sorted(fl.Grade)] == failures + successes
    assert [grade.value for grade in fl.Grade if grade.succeeded] == successes


def test_a_hosts_grader_is_told_the_kept_die_its_face_the_value_and_the_difficulty():
    seen = []

    def grader(reading):
        seen.append(reading)
        return SPECIAL_FAILURE

    result = fl.check(
        fl.Luck(level=14), rng=LoadedDice(*PLAIN), difficulty=40, modifier=1, grader=grader
    )
    assert seen == [fl.Reading(kept=fl.Die.HIGH, face=9, value=12, difficulty=40)]
    assert (result.grade, result.difficulty, result.modifier) == (SPECIAL_FAILURE, 40, 1)


@pytest.mark.parametrize("level, faces", [(1, ()), (15, ()), (8, (6, 6, 6)), (8, (7, 7, 7))])
def test_a_hosts_grader_is_not_asked_when_no_die_is_kept(level, faces):
    seen = []
    play(level, faces, grader=seen.append)
    assert seen == []


def test_the_kept_die_can_choose_among_a_hosts_own_rolls():
    assert [die.pick("worst", "fair", "best") for die in fl.Die] == ["worst", "fair", "best"]


def test_grades_are_ordered_among_themselves_only():
    assert fl.Grade.FAILURE <= fl.Grade.FAILURE <= fl.Grade.SUCCESS
    assert not fl.Grade.SUCCESS <= fl.Grade.FAILURE
    for compare in operator.lt, operator.le:
        with pytest.raises(TypeError):
            compare(fl.Grade.FAILURE, fl.Outcome.WEAK_SUCCESS)
