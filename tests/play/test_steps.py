"""A result's steps: which clause acted, on what, and with what effect."""

from playing import (
    EXCEPTIONAL_FAILURE,
    EXCEPTIONAL_SUCCESS,
    FAILURE,
    MIRACULOUS_SUCCESS,
    PLAIN,
    REVERSE,
    SUCCESS,
    escape,
    play,
)

import fortune_luck as fl
from fortune_luck import Step


def steps(result, *rulings):
    return [step for step in result.steps if step.ruling in rulings]


def test_an_ordinary_check_keeps_a_die_and_grades_it():
    assert play(8, (9, 2, 5), modifier=1).steps == (
        Step("keep", None, (2, 5, 9), fl.Die.MIDDLE),
        Step("grader", None, 6, SUCCESS),
    )


def test_a_crowded_check_lists_its_clauses_in_the_order_they_acted():
    tallies = {"sevens": 6, "companion_high_die": 6}
    result = play(14, (7, 3, 5), tallies, influenced_by=[13], difficulty=12, omen=fl.Omen(-2, 1))
    assert result.steps == (
        Step("pattern", "sequence:357", (7, 3, 5), (3, 5, 7)),
        Step("pull", 14, None, fl.Die.HIGH),
        Step("companions", 13, None, fl.Die.HIGH, "companion_high_die"),
        Step("keep", None, (3, 5, 7), fl.Die.HIGH),
        Step("adjust", 14, 7, 10),
        Step("grader", None, 10, FAILURE),
        Step("face-clause", 14, FAILURE, EXCEPTIONAL_SUCCESS),
        Step("face-clause", 14, EXCEPTIONAL_SUCCESS, EXCEPTIONAL_SUCCESS, "sevens"),
        Step("shift", "sequence:357", 14, 15),
        Step("ends", "sequence:357", 23, 15),
        Step("omen", None, 15, 13),
    )


def test_a_told_check_names_the_tally_that_made_it_so():
    result = play(2, (), {"narrated_failure": 5}, omen=fl.Omen(3, 4))
    assert result.steps == (
        Step("narration", 2, None, FAILURE, "narrated_failure"),
        Step("omen-nears", None, 4, 3),
    )


def test_an_escape_throw_shows_the_pattern_that_did_not_count():
    assert escape(1, (6, 6, 6), omen=fl.Omen(3, 4)).steps == (
        Step("narration", 1, None, FAILURE),
        Step("escape", 1, "triple:6", None, "escape_up"),
        Step("omen-waits", 1, 4, 4),
    )


def test_an_escape_by_triple_7s_lands_on_the_far_end_without_overshooting():
    assert escape(1, (7, 7, 7)).steps[1:] == (
        Step("escape", 1, "triple:7", "triple:7", "escape_up"),
        Step("pattern", "triple:7", (7, 7, 7), (7, 7, 7)),
        Step("ignored-roll", "triple:7", None, MIRACULOUS_SUCCESS),
        Step("shift", "triple:7", 1, 15),
    )


def test_a_pull_that_comes_in_its_turn_names_its_tally():
    result = play(7, PLAIN, {"low_die": 5})
    assert steps(result, "pull") == [Step("pull", 7, None, fl.Die.LOW, "low_die")]


def test_an_extra_event_names_the_grade_that_brought_it():
    assert steps(play(8, (1, 1, 1)), "naturally") == [
        Step("naturally", "triple:1", EXCEPTIONAL_FAILURE, "extra_negative")
    ]


def test_a_barred_shift_is_shown_with_its_size():
    result = play(3, (3, 4, 5))
    assert steps(result, "barred-shift", "shift") == [Step("barred-shift", 3, 5, 0)]


def test_the_options_leave_steps_of_their_own():
    rules = REVERSE.with_options(restart_tallies=True)
    assert play(8, (2, 3, 4), {"sequence:234": 6}, rules=rules).steps[-4:] == (
        Step("pattern-clause", "sequence:234", FAILURE, EXCEPTIONAL_SUCCESS, "sequence:234"),
        Step("reverse-sequences", "sequence:234", 2, -2, "sequence:234"),
        Step("shift", "sequence:234", 8, 6),
        Step("restart-tallies", None, 8, 6),
    )
