"""The GM's four options."""

import pytest
from playing import (
    ANY_DIE,
    EXCEPTIONAL_SUCCESS,
    FAILURE,
    NO_SEQUENCES,
    PLAIN,
    RESTART,
    REVERSE,
    SPECIAL_FAILURE,
    SPECIAL_SUCCESS,
    escape,
    play,
)

import fortune_luck as fl
from fortune_luck.play.resolver import tallies_that_restart


def test_with_sequences_off_789_is_just_an_8():
    result = play(8, (7, 8, 9), rules=NO_SEQUENCES)
    assert (result.pattern, result.events, result.luck) == (None, (), fl.Luck())


def test_with_sequences_off_the_10_of_012_stays_a_10():
    assert play(5, (1, 2, 10), rules=NO_SEQUENCES).face == 2


def test_with_sequences_off_only_a_triple_escapes_an_end():
    assert escape(1, (7, 8, 9), rules=NO_SEQUENCES).luck.level == 1
    assert escape(1, (8, 8, 8), rules=NO_SEQUENCES).luck.level == 4


def test_with_sequences_off_doubles_still_count():
    assert play(8, (3, 3, 9), doubles=True, rules=NO_SEQUENCES).shift == 3


@pytest.mark.parametrize(
    "level, pool, faces, grade, tallies",
    [
        (4, "3d10", (5, 6, 9), SPECIAL_FAILURE, {"sixes": 1}),
        (4, "3d10", (5, 6, 6), SPECIAL_FAILURE, {"sixes": 1}),
        (4, "3d10", (5, 8, 9), FAILURE, {}),
        (12, "3d10", (1, 7, 8), SPECIAL_SUCCESS, {"sevens": 1}),
        (12, "5d10", (1, 1, 2, 7, 8), SPECIAL_SUCCESS, {"sevens": 1}),
    ],
)
def test_with_any_die_a_6_or_7_anywhere_in_the_throw_counts_once(
    level, pool, faces, grade, tallies
):
    result = play(level, faces, pool=pool, rules=ANY_DIE)
    assert (result.grade, result.luck.tallies) == (grade, tallies)


def test_with_restarts_a_new_level_clears_the_levels_tallies_and_no_others():
    cleared = [
        "escape_up", "escape_down", "narrated_failure", "narrated_success", "low_die", "high_die",
        "companion_low_die", "companion_high_die", "sixes", "sevens",
    ]  # fmt: skip
    kept = {"triple:1": 2, "sequence:123": 2, "homebrew": 2}
    result = play(7, (2, 4, 6), dict.fromkeys(cleared, 2) | kept, rules=RESTART)
    assert result.luck == fl.Luck(level=11, tallies=kept)
    assert set(tallies_that_restart(RESTART)) == set(cleared)
    assert not tallies_that_restart(fl.STANDARD)


@pytest.mark.parametrize(
    "faces, omen, tallies",
    [
        (PLAIN, None, {"low_die": 3}),
        ((2, 4, 6), fl.Omen(-4, 1), {"low_die": 3}),
        (PLAIN, fl.Omen(1, 1), {}),
    ],
    ids=["no shift", "there and back again", "moved by the omen alone"],
)
def test_with_restarts_what_matters_is_where_the_check_ends(faces, omen, tallies):
    assert play(7, faces, {"low_die": 2}, omen=omen, rules=RESTART).luck.tallies == tallies


@pytest.mark.parametrize(
    "faces, tallies, shift",
    [
        ((1, 2, 10), {"sequence:012": 5}, 2),
        ((1, 2, 3), {"sequence:123": 5}, 1),
        ((1, 3, 5), {"sequence:135": 6}, -1),
        ((2, 3, 4), {"sequence:234": 6}, -2),
        ((2, 3, 4), {"sequence:234": 5}, 2),
        ((2, 4, 6), {}, 4),
        ((9, 9, 9), {"triple:9": 5}, -3),
    ],
)
def test_with_reversal_a_sequence_whose_tally_fires_shifts_the_other_way(faces, tallies, shift):
    result = play(5, faces, tallies, rules=REVERSE)
    assert (result.shift, result.luck.level) == (shift, 5 + shift)


def test_a_reversed_sequence_forces_the_same_grade():
    assert play(8, (2, 3, 4), {"sequence:234": 6}, rules=REVERSE).grade is EXCEPTIONAL_SUCCESS


def test_an_escape_throw_is_never_reversed():
    assert play(1, (2, 3, 4), {"escape_up": 5, "sequence:234": 6}, rules=REVERSE).shift == 2
