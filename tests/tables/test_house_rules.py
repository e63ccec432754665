"""Editing the tables changes the game, with no other edit."""

import pytest
from playing import (
    CATASTROPHIC_FAILURE,
    ESCAPE_DUE,
    EXCEPTIONAL_SUCCESS,
    FAILURE,
    MIRACULOUS_SUCCESS,
    NO_SEQUENCES,
    PLAIN,
    REVERSE,
    SPECIAL_SUCCESS,
    SUCCESS,
    escape,
    play,
)

import fortune_luck as fl


def test_a_change_makes_new_rules_and_leaves_the_standard_ones_alone():
    gentle = fl.STANDARD.with_pattern("triple:6", shift=-2)
    assert play(8, (6, 6, 6), rules=gentle).luck.level == 6
    assert play(8, (6, 6, 6), rules=gentle).grade is CATASTROPHIC_FAILURE
    assert play(8, (6, 6, 6)).luck.level == 1


def test_changes_add_up_and_can_be_taken_back():
    house = NO_SEQUENCES.with_options(any_die=True)
    assert (house.options.sequences, house.options.any_die) == (False, True)
    assert house.with_options(sequences=True, any_die=False) == fl.STANDARD


@pytest.mark.parametrize(
    "pattern, faces",
    [
        ("sequence:147", (7, 4, 1)),
        ("sequence:470", (10, 4, 7)),
        ("sequence:9-11-13", (13, 9, 11)),
        ("sequence:034", (10, 3, 4)),
        ("triple:17", (17, 17, 17)),
        ("double:12-low", (12, 12, 20)),
    ],
)
def test_a_table_can_add_its_own_pattern(pattern, faces):
    house = fl.STANDARD.with_pattern(pattern, shift=2, events=["miracle"])
    result = play(8, faces, pool="3d20", doubles=True, rules=house)
    assert (result.pattern, result.events, result.luck.level) == (pattern, ("miracle",), 10)


def test_a_triples_extra_event_joins_those_that_came_before_it():
    house = fl.STANDARD.with_pattern("triple:1", events=["major_loss"])
    assert play(8, (1, 1, 1), rules=house).events == ("major_loss", "extra_negative")


def test_a_table_can_strike_out_a_pattern():
    house = fl.STANDARD.with_changes({"patterns": {"triple:6": None}})
    result = play(8, (6, 6, 6), rules=house)
    assert (result.pattern, result.grade) == (None, SUCCESS)


def test_a_clause_without_a_tally_acts_every_time():
    assert play(7, PLAIN, rules=fl.STANDARD.with_level(7, keep={"every": None})).kept == "low"
    house = REVERSE.with_pattern("sequence:135", every=None)
    result = play(8, (1, 3, 5), rules=house)
    assert (result.grade, result.luck) == (EXCEPTIONAL_SUCCESS, fl.Luck(level=9))


def test_a_tally_can_fire_sooner():
    house = fl.STANDARD.with_changes({"tallies": {"escape_up": 2}})
    assert fl.dice_needed(fl.Luck(level=1, tallies={"escape_up": 1}), rules=house) == (10, 10, 10)


def test_a_tally_that_two_clauses_read_ticks_once_a_check():
    house = fl.STANDARD.with_level(6, on_face={"every": "low_die"})
    assert play(6, (6, 6, 9), rules=house).luck.tallies == {"low_die": 1}
    result = play(6, (6, 7, 9), {"low_die": 5}, rules=house)
    assert (result.kept, result.grade, result.luck.tallies) == ("low", FAILURE, {})


def test_a_level_can_subtract_a_die_several_times():
    assert play(2, PLAIN, rules=fl.STANDARD.with_level(2, adjust={"times": -3})).value == -13


@pytest.mark.parametrize("natural", [CATASTROPHIC_FAILURE, MIRACULOUS_SUCCESS])
def test_a_cap_and_a_floor_together_fix_the_grade(natural):
    house = fl.STANDARD.with_level(5, on_face={"always": {"at_least": "failure"}})
    assert play(5, (1, 6, 9), natural=natural, rules=house).grade is FAILURE


@pytest.mark.parametrize(
    "direction, faces, reached",
    [
        ("up", (2, 4, 6), 12), ("up", (2, 3, 5), 8), ("up", (9, 9, 9), 8), ("up", (2, 2, 9), 8),
        ("down", (2, 3, 5), 4), ("down", (2, 4, 6), 8), ("down", (4, 4, 4), 8),
    ],
)  # fmt: skip
def test_a_level_can_let_luck_move_one_way_only(direction, faces, reached):
    result = play(8, faces, doubles=True, rules=fl.STANDARD.with_level(8, only_shifts=direction))
    assert (result.shift, result.luck.level) == (reached - 8, reached)


def test_a_one_way_level_keeps_events_heeds_omens_and_judges_a_shift_after_reversal():
    house = REVERSE.with_level(8, only_shifts="up")
    assert play(8, (2, 3, 5), rules=house).events == ("long_term_penalty",)
    assert play(8, PLAIN, omen=fl.Omen(-3, 1), rules=house).luck.level == 5
    assert play(8, (1, 2, 3), {"sequence:123": 5}, rules=house).luck.level == 9


def test_a_one_way_level_still_asks_for_its_6_or_7():
    house = fl.STANDARD.with_level(3, only_shifts="up")
    assert [play(3, faces, rules=house).shift for faces in [(3, 4, 5), (2, 4, 6)]] == [0, 4]


@pytest.mark.parametrize("level", [1, 15])
def test_a_pattern_that_shifts_by_nothing_is_no_way_out(level):
    house = fl.STANDARD.with_pattern("sequence:789", shift=0)
    assert escape(level, (7, 8, 9), rules=house).pattern is None
    result = play(8, (7, 8, 9), rules=house)
    assert (result.events, result.luck) == (("miracle",), fl.Luck())


def test_an_end_of_the_scale_can_roll_like_any_other_level():
    house = fl.STANDARD.with_level(1, narration=None, escape=None, keep={"die": "low"})
    assert play(1, PLAIN, omen=fl.Omen(2, 1), rules=house).luck.level == 3
    assert play(1, PLAIN, rules=house).face == 2


def test_a_level_can_be_told_for_ever():
    house, luck = fl.STANDARD.with_level(1, escape=None), fl.Luck(level=1, tallies=ESCAPE_DUE[1])
    assert fl.dice_needed(luck, rules=house) == ()
    assert luck.countdowns(rules=house) == {}


def test_the_bundled_grader_follows_its_table():
    margins = {"success": {"high": 1}, "special_success": {"low": 2}}
    house = fl.STANDARD.with_changes({"margins": margins})
    assert play(8, (1, 8, 9), rules=house).grade is SPECIAL_SUCCESS


def test_one_house_rule_is_laid_over_another_and_never_replaces_it():
    house = fl.STANDARD.with_pattern("triple:6", shift=-2)
    with pytest.raises(fl.InvalidRulesError, match=r"other\.changes\(\)"):
        fl.UNNARRATED.with_changes(house)
    both = fl.UNNARRATED.with_changes(house.changes())
    assert (both.patterns["triple:6"].shift, both.levels[1].narration) == (-2, None)
