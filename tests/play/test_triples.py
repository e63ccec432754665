"""Three of a kind."""

import pytest
from playing import (
    CATASTROPHIC_FAILURE,
    EXCEPTIONAL_FAILURE,
    EXCEPTIONAL_SUCCESS,
    FAILURE,
    MIRACULOUS_SUCCESS,
    SPECIAL_FAILURE,
    SPECIAL_SUCCESS,
    SUCCESS,
    again_and_again,
    play,
)

import fortune_luck as fl

SHIFTS = {1: -6, 2: -1, 3: 7, 4: 1, 5: -10, 6: -14, 7: 14, 8: 3, 9: -3, 10: 10}
CURSES = {1: SPECIAL_FAILURE, 2: FAILURE, 5: EXCEPTIONAL_FAILURE, 9: FAILURE}
BLESSINGS = {3: SPECIAL_SUCCESS, 4: SUCCESS, 8: SUCCESS, 10: EXCEPTIONAL_SUCCESS}
EXTRA_EVENTS = {
    (1, EXCEPTIONAL_FAILURE): ("extra_negative",),
    (3, EXCEPTIONAL_SUCCESS): ("extra_positive",),
    (5, EXCEPTIONAL_FAILURE): ("party_extra_negative",),
    (5, SPECIAL_FAILURE): ("extra_negative",),
    (8, EXCEPTIONAL_SUCCESS): ("extra_positive",),
    (9, EXCEPTIONAL_FAILURE): ("extra_negative",),
    (10, EXCEPTIONAL_SUCCESS): ("player_extra_positive",),
    (10, SPECIAL_SUCCESS): ("extra_positive",),
}


@pytest.mark.parametrize("face, shift", SHIFTS.items())
def test_a_triple_moves_luck_at_every_level_that_rolls(face, shift):
    for level in range(2, 15):
        result = play(level, [face] * 3)
        assert (result.pattern, result.shift) == (f"triple:{face}", shift)


@pytest.mark.parametrize(
    "level, face, reached", [(8, 1, 2), (8, 3, 15), (8, 4, 9), (9, 5, 1), (12, 5, 2), (8, 10, 15)]
)
def test_luck_stops_at_the_ends_of_the_scale(level, face, reached):
    assert play(level, [face] * 3).luck.level is fl.Level(reached)


@pytest.mark.parametrize("face, grade", CURSES.items())
def test_a_bad_triple_ruins_each_sixth_success(face, grade):
    results = again_and_again(8, [face] * 3, 12, natural=SUCCESS)
    assert [result.grade for result in results] == ([SUCCESS] * 5 + [grade]) * 2


@pytest.mark.parametrize("face, grade", BLESSINGS.items())
def test_a_good_triple_rescues_each_seventh_failure(face, grade):
    results = again_and_again(8, [face] * 3, 14, natural=FAILURE)
    assert [result.grade for result in results] == ([FAILURE] * 6 + [grade]) * 2


@pytest.mark.parametrize("face", [*CURSES, *BLESSINGS])
def test_a_triple_is_not_counted_when_the_roll_already_goes_its_way(face):
    natural, tallies = FAILURE if face in CURSES else SUCCESS, {f"triple:{face}": 6}
    result = play(8, [face] * 3, tallies, natural=natural)
    assert (result.grade, result.luck.tallies) == (natural, tallies)


@pytest.mark.parametrize("face", [*CURSES, *BLESSINGS])
def test_extra_events_come_with_exactly_the_natural_grade_that_they_name(face):
    for natural in fl.Grade:
        assert play(8, [face] * 3, natural=natural).events == EXTRA_EVENTS.get((face, natural), ())


def test_a_grade_that_the_triple_itself_forced_brings_no_extra_event():
    result = play(8, (5, 5, 5), {"triple:5": 5}, difficulty=5)
    assert (result.grade, result.events) == (EXCEPTIONAL_FAILURE, ())


def test_still_a_success_is_judged_after_the_levels_own_clause():
    result = play(
        5, (9, 9, 9), {"triple:9": 5}, rules=fl.STANDARD.with_level(5, on_face={"face": 9})
    )
    assert (result.grade, result.luck.tallies["triple:9"]) == (FAILURE, 5)


@pytest.mark.parametrize("level", range(2, 15))
@pytest.mark.parametrize(
    "face, grade, events, reached",
    [(6, CATASTROPHIC_FAILURE, (), 1), (7, MIRACULOUS_SUCCESS, ("doubles_choice",), 15)],
)
def test_triple_6s_and_7s_set_the_roll_aside(level, face, grade, events, reached):
    result = play(level, [face] * 3, modifier=3)
    assert (result.grade, result.events, result.luck.level) == (grade, events, reached)
    assert (result.kept, result.face, result.value, result.natural) == (None,) * 4


def test_a_roll_that_is_set_aside_counts_as_a_check_but_not_as_a_6():
    result = play(5, (6, 6, 6), influenced_by=[13])
    assert result.luck.tallies == {"low_die": 1, "companion_high_die": 1}
