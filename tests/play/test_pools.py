"""Pools other than 3d10."""

import itertools

import pytest
from playing import EXCEPTIONAL_SUCCESS, FAILURE, SPECIAL_FAILURE, escape, play

import fortune_luck as fl


def test_the_nine_dice_tend_from_very_bad_to_very_good():
    assert {sides: row.tendency for sides, row in fl.STANDARD.die_types.items()} == {
        2: "very_bad", 4: "very_bad", 6: "bad", 8: "bad", 10: "neutral",
        12: "good", 20: "good", 30: "very_good", 100: "very_good",
    }  # fmt: skip


def test_more_dice_are_steadier():
    stability = {count: row.stability for count, row in fl.STANDARD.die_counts.items()}
    assert stability == {1: "very_erratic", 3: "standard", 5: "more_stable", 7: "very_stable"}


@pytest.mark.parametrize(
    "typed, dice",
    [
        ("3D10", (10, 10, 10)),
        ("d20 + 2d8", (20, 8, 8)),
        ("d100", (100,)),
        ("7d2", (2,) * 7),
        ([4, 30, 4], (4, 30, 4)),
    ],
)
def test_a_pool_is_thrown_in_the_order_it_was_written(typed, dice):
    assert fl.dice_needed(fl.Luck(pool=typed)) == dice


@pytest.mark.parametrize(
    "pool, faces, low_middle_high",
    [
        ("d10", [4], [4, 4, 4]),
        ("d20+2d8", [19, 8, 1], [1, 8, 19]),
        ("5d10", [9, 1, 8, 2, 4], [1, 4, 9]),
        ("7d100", [70, 10, 60, 20, 50, 30, 40], [10, 40, 70]),
    ],
)
def test_any_pool_has_a_low_a_middle_and_a_high_die(pool, faces, low_middle_high):
    assert [play(level, faces, pool=pool).face for level in (4, 8, 12)] == low_middle_high


def test_faces_are_graded_as_they_stand_so_small_dice_hurt():
    assert play(12, (1, 2, 4), pool="3d4").grade is FAILURE
    assert play(4, (11, 50, 90), pool="3d100").grade is EXCEPTIONAL_SUCCESS


@pytest.mark.parametrize(
    "pool, faces, pattern",
    [
        ("d10", [7], None),
        ("5d10", [2, 2, 4, 5, 6], "sequence:246"),
        ("5d10", [1, 7, 7, 7, 9], None),
        ("5d10", [3, 3, 3, 3, 9], "double:3-low"),
        ("5d10", [3, 3, 5, 9, 9], None),
        ("7d4", [4] * 7, "triple:4"),
        ("d20+2d8", [8, 8, 8], "triple:8"),
        ("3d20", [8, 9, 10], "sequence:890"),
        ("3d20", [8, 9, 20], None),
        ("3d20", [17, 18, 19], None),
        ("3d20", [17, 17, 19], None),
        ("3d20", [10, 10, 19], None),
        ("3d20", [7, 7, 19], "double:7-low"),
        ("3d20", [7, 17, 17], None),
    ],
)
def test_patterns_are_read_from_the_low_middle_and_high_dice(pool, faces, pattern):
    assert play(8, faces, pool=pool, doubles=True).pattern == pattern


@pytest.mark.parametrize(
    "face, pattern, shift, kept",
    [
        (11, "triple:1", -6, 11),
        (17, "triple:7", 14, None),
        (20, "triple:10", 10, 20),
        (66, "triple:6", -14, None),
        (100, "triple:10", 10, 100),
    ],
)
def test_a_triple_above_10_goes_by_its_last_digit(face, pattern, shift, kept):
    result = play(8, [face] * 3, pool="3d100")
    assert (result.pattern, result.shift, result.face) == (pattern, shift, kept)


def test_triple_11s_share_the_tally_of_triple_1s():
    result = play(8, (11, 11, 11), {"triple:1": 5}, pool="3d12")
    assert (result.natural, result.grade) == (EXCEPTIONAL_SUCCESS, SPECIAL_FAILURE)


def test_a_16_is_no_roll_of_6():
    assert play(5, (1, 16, 19), pool="3d20").grade is EXCEPTIONAL_SUCCESS


@pytest.mark.parametrize("level, value", [(2, 0), (14, 8)])
def test_a_lone_die_is_subtracted_from_or_added_to_itself(level, value):
    assert play(level, [4], pool="d10").value == value


def test_a_0_is_the_top_face_of_a_d10_or_a_d100():
    assert play(8, (0, 0, 3), pool="d100+d10+d4").faces == (100, 10, 3)


def test_three_coins_never_leave_catastrophic_luck():
    throws = itertools.product([1, 2], repeat=3)
    assert {escape(1, faces, pool="3d2").luck.level for faces in throws} == {1}


def test_new_dice_leave_the_rest_of_a_characters_luck_alone():
    changed = fl.Luck(level=5, tallies={"sixes": 2}).with_changes(pool="5d4")
    assert changed == fl.Luck(level=5, pool="5d4", tallies={"sixes": 2})
