"""What each level of the scale does to a check."""

import pytest
from playing import (
    CATASTROPHIC_FAILURE,
    EXCEPTIONAL_FAILURE,
    EXCEPTIONAL_SUCCESS,
    FAILURE,
    MIRACULOUS_SUCCESS,
    PLAIN,
    SPECIAL_FAILURE,
    SPECIAL_SUCCESS,
    SUCCESS,
    again_and_again,
    play,
)

import fortune_luck as fl

NAMES = [
    "Catastrophic", "Disastrous", "Extreme Misfortune", "Exceptional Misfortune", "Very Bad",
    "Bad", "Below Average", "Average", "Above Average", "Good",
    "Very Good", "Exceptional Fortune", "Extreme Fortune", "Miraculous", "Charmed Life",
]  # fmt: skip

# Whichever die these levels keep, it is the 6 or the 7.
SIX, SEVEN = (6, 6, 9), (1, 7, 7)


def test_the_scale_has_fifteen_named_levels():
    assert [(level, level.label) for level in fl.Level] == list(enumerate(NAMES, 1))


@pytest.mark.parametrize("typed", ["5", "very bad", "Very-Bad", "VERY_BAD", " 5 "])
def test_a_level_is_read_as_people_type_it(typed):
    assert fl.Level.parse(typed) is fl.Level.VERY_BAD


def test_a_new_character_has_average_luck_and_three_d10():
    assert fl.Luck() == fl.Luck(level=8, pool=[10, 10, 10], doubles=False, tallies={}, omen=None)


@pytest.mark.parametrize(
    "level, kept, face",
    [
        (2, "low", 2),
        (3, "low", 2),
        (4, "low", 2),
        (8, "middle", 5),
        (12, "high", 9),
        (13, "high", 9),
        (14, "high", 9),
    ],
)
def test_these_levels_keep_the_same_die_every_time(level, kept, face):
    results = again_and_again(level, (9, 2, 5), 15)
    assert {(result.kept, result.face) for result in results if result.faces} == {(kept, face)}


@pytest.mark.parametrize("level", [5, 6, 7])
def test_poor_luck_keeps_the_low_die_on_each_sixth_check(level):
    assert [result.face for result in again_and_again(level, PLAIN, 12)] == [5, 5, 5, 5, 5, 2] * 2


@pytest.mark.parametrize("level", [9, 10, 11])
def test_fair_luck_keeps_the_high_die_on_each_seventh_check(level):
    faces = [result.face for result in again_and_again(level, PLAIN, 14)]
    assert faces == [5, 5, 5, 5, 5, 5, 9] * 2


@pytest.mark.parametrize(
    "level, faces, modifier, value",
    [
        (2, PLAIN, 0, -3),
        (2, PLAIN, -4, -7),
        (3, PLAIN, 0, 2),
        (8, PLAIN, 3, 8),
        (13, PLAIN, 0, 9),
        (14, PLAIN, 0, 11),
        (14, (9, 10, 10), 2, 21),
    ],
)
def test_disastrous_luck_subtracts_a_die_and_miraculous_luck_adds_one(
    level, faces, modifier, value
):
    assert play(level, faces, modifier=modifier).value == value


@pytest.mark.parametrize(
    "level, nth, grade, event",
    [(2, 6, FAILURE, "narrated_failure"), (14, 7, SUCCESS, "narrated_success")],
)
def test_next_to_the_ends_some_checks_are_told_without_dice(level, nth, grade, event):
    results = again_and_again(level, PLAIN, 2 * nth)
    assert [n for n, result in enumerate(results, 1) if not result.faces] == [nth, 2 * nth]
    told = results[-1]
    assert (told.grade, told.events, told.luck) == (grade, (event,), fl.Luck(level=level))
    assert (told.kept, told.face, told.value, told.natural, told.pattern) == (None,) * 5


@pytest.mark.parametrize(
    "level, before, grade, events",
    [
        (2, 4, EXCEPTIONAL_FAILURE, ("bonus_failure",)),
        (2, 5, EXCEPTIONAL_FAILURE, ("bonus_failure", "table_penalty")),
        (3, 4, EXCEPTIONAL_FAILURE, ()),
        (3, 5, EXCEPTIONAL_FAILURE, ("bonus_failure",)),
        (4, 4, SPECIAL_FAILURE, ()),
        (4, 5, EXCEPTIONAL_FAILURE, ()),
        (5, 4, FAILURE, ()),
        (5, 5, SPECIAL_FAILURE, ()),
        (6, 4, SUCCESS, ()),
        (6, 5, FAILURE, ()),
    ],
)
def test_a_6_spoils_a_success_and_the_sixth_6_is_worse(level, before, grade, events):
    result = play(level, SIX, {"sixes": before}, natural=SUCCESS)
    assert (result.natural, result.grade, result.events) == (SUCCESS, grade, events)
    assert result.luck.tallies.get("sixes", 0) == (before + 1) % 6


@pytest.mark.parametrize(
    "level, before, grade, events",
    [
        (10, 5, FAILURE, ()),
        (10, 6, SUCCESS, ()),
        (11, 5, SUCCESS, ()),
        (11, 6, SPECIAL_SUCCESS, ()),
        (12, 5, SPECIAL_SUCCESS, ()),
        (12, 6, EXCEPTIONAL_SUCCESS, ()),
        (13, 5, EXCEPTIONAL_SUCCESS, ()),
        (13, 6, EXCEPTIONAL_SUCCESS, ("bonus_success",)),
        (14, 5, EXCEPTIONAL_SUCCESS, ("bonus_success",)),
        (14, 6, EXCEPTIONAL_SUCCESS, ("bonus_success", "table_bonus")),
    ],
)
def test_a_7_saves_a_failure_and_the_seventh_7_is_better(level, before, grade, events):
    result = play(level, SEVEN, {"sevens": before}, difficulty=9)
    assert (result.natural, result.grade, result.events) == (FAILURE, grade, events)
    assert result.luck.tallies.get("sevens", 0) == (before + 1) % 7


@pytest.mark.parametrize("natural", [EXCEPTIONAL_FAILURE, CATASTROPHIC_FAILURE])
@pytest.mark.parametrize("level", range(2, 7))
def test_a_6_never_softens_a_worse_failure(level, natural):
    assert play(level, SIX, {"sixes": 5}, natural=natural).grade is natural


@pytest.mark.parametrize("natural", [EXCEPTIONAL_SUCCESS, MIRACULOUS_SUCCESS])
@pytest.mark.parametrize("level", range(10, 15))
def test_a_7_never_dims_a_better_success(level, natural):
    assert play(level, SEVEN, {"sevens": 6}, natural=natural).grade is natural


@pytest.mark.parametrize("level", range(2, 15))
def test_6s_count_only_in_bad_luck_and_7s_only_in_good(level):
    assert ("sixes" in play(level, SIX).luck.tallies) == (level <= 6)
    assert ("sevens" in play(level, SEVEN).luck.tallies) == (level >= 10)


@pytest.mark.parametrize(
    "faces, modifier, grade",
    [((1, 6, 9), 3, FAILURE), ((1, 5, 9), 1, SUCCESS), ((6, 7, 9), 0, SUCCESS)],
    ids=["kept 6 made 9", "kept 5 made 6", "6 on a die not kept"],
)
def test_a_roll_of_6_is_the_kept_die_before_any_arithmetic(faces, modifier, grade):
    assert play(5, faces, modifier=modifier).grade is grade


def test_tallies_outlast_a_change_of_level_and_rest_where_no_clause_reads_them():
    lifted = play(6, (3, 6, 9), {"sixes": 2, "low_die": 1, "homebrew": 40}).luck
    assert lifted == fl.Luck(level=14, tallies={"sixes": 3, "low_die": 2, "homebrew": 40})
    assert fl.resolve(lifted, PLAIN).luck.tallies == {**lifted.tallies, "narrated_success": 1}


def test_a_tally_that_is_past_its_mark_fires_and_starts_from_nothing():
    result = play(7, PLAIN, {"low_die": 40})
    assert (result.kept, result.luck.tallies) == ("low", {})
