"""Luck that spills over onto the roller from others."""

import pytest
from playing import PLAIN, SUCCESS, again_and_again, play

import fortune_luck as fl


@pytest.mark.parametrize("companion", range(1, 16))
def test_only_disastrous_and_miraculous_companions_pull_at_once(companion):
    kept = {2: "low", 14: "high"}.get(companion, "middle")
    assert play(8, PLAIN, influenced_by=[companion]).kept == kept


@pytest.mark.parametrize(
    "companions, faces",
    [
        ([3], [5, 5, 5, 5, 5, 2]),
        ([3, 3, 3], [5, 5, 5, 5, 5, 2]),
        ([13], [5, 5, 5, 5, 5, 5, 9]),
        ([13, 13], [5, 5, 5, 5, 5, 5, 9]),
    ],
)
def test_extreme_companions_pull_in_their_turn_however_many_there_are(companions, faces):
    results = again_and_again(8, PLAIN, 2 * len(faces), influenced_by=companions)
    assert [result.face for result in results] == faces * 2


@pytest.mark.parametrize(
    "level, tallies, companions, kept",
    [
        (8, {}, [2, 14], "middle"),
        (8, {}, [2, 2, 2, 14], "middle"),
        (4, {}, [14], "middle"),
        (12, {}, [2], "middle"),
        (9, {"high_die": 6}, [2], "middle"),
        (9, {}, [2], "low"),
        (4, {}, [2], "low"),
        (12, {}, [8, 14], "high"),
    ],
)
def test_pulls_that_agree_win_and_rival_pulls_cancel(level, tallies, companions, kept):
    assert play(level, PLAIN, tallies, influenced_by=companions).kept == kept


@pytest.mark.parametrize("level, companion, value", [(8, 2, 2), (8, 14, 9), (2, 14, 5), (14, 2, 5)])
def test_a_die_is_added_or_subtracted_only_when_the_rollers_own_pull_won(level, companion, value):
    assert play(level, PLAIN, influenced_by=[companion]).value == value


def test_a_companions_tally_ticks_even_when_another_pull_has_settled_the_die():
    result = play(4, PLAIN, influenced_by=[2, 3, 13])
    assert result.luck.tallies == {"companion_low_die": 1, "companion_high_die": 1}


def test_a_told_check_does_not_count_for_companions():
    assert play(2, (), {"narrated_failure": 5}, influenced_by=[3, 13]).luck.tallies == {}


def test_a_companions_6s_are_not_the_rollers_problem():
    result = play(8, (6, 7, 9), influenced_by=[2])
    assert (result.face, result.grade, result.events) == (6, SUCCESS, ())


def test_misfortune_reaches_five_companions_and_fortune_six():
    reach = {level: row.reach for level, row in fl.STANDARD.levels.items() if row.reach}
    assert reach == {2: 5, 3: 5, 13: 6, 14: 6}
    assert fl.STANDARD.events["party_extra_negative"].reach == 5
