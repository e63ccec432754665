"""Life at the two ends of the scale, and the throws that lead away from them."""

import itertools

import pytest
from playing import (
    CATASTROPHIC_FAILURE,
    ESCAPE_DUE,
    FAILURE,
    MIRACULOUS_SUCCESS,
    PLAIN,
    SUCCESS,
    again_and_again,
    escape,
    play,
)

import fortune_luck as fl

TOLD = {1: (FAILURE, ("narrated_failure",)), 15: (SUCCESS, ("narrated_success",))}


@pytest.mark.parametrize("level, nth", [(1, 6), (15, 7)])
def test_every_check_is_told_and_only_a_few_throw_dice(level, nth):
    results = again_and_again(level, PLAIN, 2 * nth, modifier=20)
    assert [n for n, result in enumerate(results, 1) if result.faces] == [nth, 2 * nth]
    assert {(result.grade, result.events) for result in results} == {TOLD[level]}
    assert {(result.kept, result.value, result.natural) for result in results} == {(None,) * 3}


@pytest.mark.parametrize("level", [1, 15])
def test_the_host_can_ask_whether_dice_are_needed(level):
    assert fl.dice_needed(fl.Luck(level=level)) == ()
    assert fl.dice_needed(fl.Luck(level=level, tallies=ESCAPE_DUE[level])) == (10, 10, 10)


@pytest.mark.parametrize(
    "level, faces, reached, grade, events",
    [
        (1, (4, 4, 4), 2, FAILURE, ("narrated_failure",)),
        (1, (1, 3, 5), 2, FAILURE, ("narrated_failure",)),
        (1, (7, 8, 9), 14, FAILURE, ("narrated_failure", "miracle")),
        (1, (7, 7, 7), 15, MIRACULOUS_SUCCESS, ("doubles_choice",)),
        (15, (5, 5, 5), 5, SUCCESS, ("narrated_success",)),
        (15, (1, 2, 3), 14, SUCCESS, ("narrated_success",)),
        (15, (6, 7, 8), 3, SUCCESS, ("narrated_success", "natural_disaster")),
        (15, (6, 6, 6), 1, CATASTROPHIC_FAILURE, ()),
    ],
)
def test_a_pattern_that_leads_away_from_the_end_counts(level, faces, reached, grade, events):
    result = escape(level, faces)
    assert (result.grade, result.events, result.luck) == (grade, events, fl.Luck(level=reached))


@pytest.mark.parametrize(
    "level, faces",
    [
        (1, (6, 6, 6)),
        (1, (6, 7, 8)),
        (1, (1, 2, 10)),
        (1, (7, 7, 9)),
        (15, (7, 7, 7)),
        (15, (7, 8, 9)),
        (15, (1, 2, 10)),
        (15, (6, 6, 9)),
    ],
)
def test_doubles_and_patterns_that_point_the_wrong_way_are_nothing(level, faces):
    result = escape(level, faces, doubles=True)
    assert (result.pattern, result.shift, result.luck.level) == (None, 0, level)
    assert (result.grade, result.events) == TOLD[level]


@pytest.mark.parametrize("level, ways_out", [(1, 59), (15, 53)])
def test_few_throws_in_1000_escape(level, ways_out):
    luck = fl.Luck(level=level, doubles=True, tallies=ESCAPE_DUE[level])
    throws = itertools.product(range(1, 11), repeat=3)
    assert sum(fl.resolve(luck, faces).luck.level != level for faces in throws) == ways_out


def test_an_escape_throw_ticks_no_other_tally():
    others = {"sequence:234": 6, "companion_high_die": 6}
    result = play(1, (2, 3, 4), {"escape_up": 5, **others}, influenced_by=[13])
    assert (result.grade, result.luck) == (FAILURE, fl.Luck(level=3, tallies=others))
