"""The eighteen sequences."""

import itertools

import pytest
from playing import (
    CATASTROPHIC_FAILURE,
    EXCEPTIONAL_FAILURE,
    EXCEPTIONAL_SUCCESS,
    FAILURE,
    MIRACULOUS_SUCCESS,
    SUCCESS,
    again_and_again,
    dice_of,
    play,
)

import fortune_luck as fl

COUNTED = {"012": -2, "123": -1, "135": 1, "234": 2}
EVENTFUL = {
    "235": (-4, "long_term_penalty"),
    "246": (4, "long_term_bonus"),
    "248": (-5, "permanent_harm"),
    "345": (5, "permanent_boon"),
    "357": (9, "major_gain"),
    "369": (8, "good_life_change"),
    "456": (-9, "major_loss"),
    "468": (-11, "shared_major_loss"),
    "567": (-8, "bad_life_change"),
    "579": (11, "shared_major_gain"),
    "678": (-12, "natural_disaster"),
    "680": (-6, "death_or_loss"),
    "789": (13, "miracle"),
    "890": (7, "rescue_or_windfall"),
}
WITHOUT_6_OR_7 = ["123", "135", "234", "235", "248", "345", "890"]


@pytest.mark.parametrize("name", EVENTFUL)
def test_most_sequences_move_luck_and_bring_an_event(name):
    shift, event = EVENTFUL[name]
    result = play(8, dice_of(name))
    assert (result.pattern, result.shift, result.events) == (f"sequence:{name}", shift, (event,))
    assert (result.grade, result.luck.tallies) == (result.natural, {})


@pytest.mark.parametrize("name, shift", COUNTED.items())
def test_the_four_lowest_sequences_nudge_luck_and_are_counted(name, shift):
    result = play(4, dice_of(name))
    assert (result.shift, result.events) == (shift, ())
    assert result.luck == fl.Luck(level=4 + shift, tallies={f"sequence:{name}": 1})


def test_no_other_three_faces_are_a_sequence():
    found = {play(5, faces).pattern for faces in itertools.combinations(range(1, 11), 3)}
    assert found == {None, *(f"sequence:{name}" for name in [*COUNTED, *EVENTFUL])}


def test_112_throws_in_1000_change_average_luck():
    throws = itertools.product(range(1, 11), repeat=3)
    assert sum(fl.resolve(fl.Luck(), faces).luck.level != 8 for faces in throws) == 112


@pytest.mark.parametrize(
    "name, nth, natural, grade",
    [
        ("012", 6, SUCCESS, EXCEPTIONAL_FAILURE),
        ("123", 6, SUCCESS, EXCEPTIONAL_FAILURE),
        ("135", 7, FAILURE, EXCEPTIONAL_SUCCESS),
        ("234", 7, FAILURE, EXCEPTIONAL_SUCCESS),
    ],
)
def test_a_counted_sequence_forces_an_exceptional_grade_in_its_turn(name, nth, natural, grade):
    results = again_and_again(5, dice_of(name), 2 * nth, natural=natural)
    assert [result.grade for result in results] == ([natural] * (nth - 1) + [grade]) * 2
    assert {(result.events, result.shift) for result in results} == {((), COUNTED[name])}


@pytest.mark.parametrize(
    "name, before, natural, events",
    [
        ("012", 5, EXCEPTIONAL_FAILURE, ("extra_negative",)),
        ("012", 5, CATASTROPHIC_FAILURE, ("extra_negative",)),
        ("012", 4, EXCEPTIONAL_FAILURE, ()),
        ("123", 5, EXCEPTIONAL_FAILURE, ()),
        ("234", 6, EXCEPTIONAL_SUCCESS, ("extra_positive",)),
        ("234", 6, MIRACULOUS_SUCCESS, ("extra_positive",)),
        ("234", 5, EXCEPTIONAL_SUCCESS, ()),
        ("135", 6, EXCEPTIONAL_SUCCESS, ()),
    ],
)
def test_012_and_234_add_an_event_when_there_is_no_grade_left_to_force(
    name, before, natural, events
):
    result = play(5, dice_of(name), {f"sequence:{name}": before}, natural=natural)
    assert (result.grade, result.events) == (natural, events)


@pytest.mark.parametrize(
    "level, pattern, value",
    [
        (2, "sequence:012", -1),
        (4, "sequence:012", 0),
        (5, "sequence:012", 1),
        (6, None, 2),
        (12, None, 10),
    ],
)
def test_1_2_10_reads_as_0_1_2_only_in_very_bad_luck_or_worse(level, pattern, value):
    result = play(level, (10, 1, 2))
    assert (result.pattern, result.value, result.faces) == (pattern, value, (10, 1, 2))


@pytest.mark.parametrize("level", range(2, 15))
def test_near_the_ends_only_sequences_with_a_6_or_7_move_luck(level):
    names = ["123", "135", "234", *EVENTFUL]
    idle = [name for name in names if play(level, dice_of(name)).luck.level == level]
    assert idle == (WITHOUT_6_OR_7 if level in (2, 3, 13, 14) else [])


def test_a_sequence_that_cannot_move_luck_still_has_its_event_and_its_clause():
    assert play(13, (2, 4, 8)).events == ("permanent_harm",)
    result = play(3, (2, 3, 4), {"sequence:234": 6})
    assert (result.grade, result.shift, result.luck) == (EXCEPTIONAL_SUCCESS, 0, fl.Luck(level=3))


def test_the_levels_event_is_told_before_the_sequences():
    assert play(2, (6, 7, 8)).events == ("bonus_failure", "natural_disaster")
