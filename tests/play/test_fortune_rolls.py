"""Fortune rolls: a handful of d6, and the best one counts."""

import collections
import itertools

import pytest
from playing import LoadedDice

import fortune_luck as fl

TABLES = fl.STANDARD.fortune


@pytest.mark.parametrize(
    "face, outcome, how_much, how_good",
    [
        (1, "failure", "small", "poor"),
        (3, "failure", "small", "poor"),
        (4, "weak_success", "average", "okay"),
        (5, "weak_success", "average", "okay"),
        (6, "strong_success", "high", "good"),
    ],
)
def test_the_highest_die_answers_the_question(face, outcome, how_much, how_good):
    roll = fl.resolve_fortune([1, face, 1], stat=3)
    assert (roll.face, roll.outcome.value, roll.succeeded) == (face, outcome, face >= 4)
    assert (roll.meaning.how_much, roll.meaning.how_good) == (how_much, how_good)


@pytest.mark.parametrize(
    "stat, position, dice, lowest",
    [
        (None, 0, 1, False),
        (None, 2, 3, False),
        (None, -1, 2, True),
        (1, 0, 1, False),
        (4, 0, 4, False),
        (2, 1, 3, False),
        (2, -1, 1, False),
        (0, 0, 2, True),
        (0, 1, 1, False),
        (1, -5, 2, True),
        (99, 1, 100, False),
    ],
)
def test_the_pool_is_the_stat_or_one_die_plus_position(stat, position, dice, lowest):
    assert fl.fortune_dice_needed(stat, position=position) == (6,) * dice
    drawn = fl.fortune_roll(stat, position=position, rng=LoadedDice(*[4] * dice))
    assert (drawn.faces, drawn.stat, drawn.position) == ((4,) * dice, stat, position)
    assert drawn.lowest is lowest
    assert drawn == fl.resolve_fortune([4] * dice, stat=stat, position=position)


def test_plain_luck_is_one_die():
    assert fl.fortune_dice_needed() == (6,)
    assert fl.fortune_roll(rng=LoadedDice(5)).faces == fl.resolve_fortune([5]).faces == (5,)


@pytest.mark.parametrize("stat, position", [(0, 0), (1, -1), (1, -3), (None, -1)])
def test_an_empty_pool_that_shows_6_and_2_fails(stat, position):
    roll = fl.resolve_fortune([6, 2], stat=stat, position=position)
    assert (roll.face, roll.outcome) == (2, fl.Outcome.FAILURE)


@pytest.mark.parametrize("stat", [0, 2])
def test_two_6s_are_no_critical(stat):
    assert fl.resolve_fortune([6, 6], stat=stat).outcome is fl.Outcome.STRONG_SUCCESS


@pytest.mark.parametrize("stat, dice, ways", [(0, 2, [27, 8, 1]), (3, 3, [27, 98, 91])])
def test_the_odds_from_worst_outcome_to_best(stat, dice, ways):
    throws = itertools.product(range(1, 7), repeat=dice)
    seen = collections.Counter(fl.resolve_fortune(faces, stat=stat).outcome for faces in throws)
    assert [seen[outcome] for outcome in sorted(seen)] == ways


def test_each_kind_of_roller_has_its_stats_and_someone_to_throw_for_it():
    assert {name: (row.stats, row.thrown_by) for name, row in TABLES.entities.items()} == {
        "pc": (("attribute", "action"), "own_player"),
        "npc": (("level",), "most_connected_player"),
        "faction": (("level",), "most_connected_player"),
        "crew": (("level", "funds"), "nominated_player"),
    }


def test_position_is_the_only_thing_that_changes_the_pool():
    never = dict.fromkeys(["push", "devils_bargain", "assist", "level_disparity", "harm"], False)
    assert {name: row.applies for name, row in TABLES.modifiers.items()} == {
        "position": True,
        **never,
    }


@pytest.mark.parametrize("position", [{"applies": False}, None])
def test_a_table_that_plays_without_position_refuses_one(position):
    rules = fl.STANDARD.with_changes({"fortune": {"modifiers": {"position": position}}})
    assert fl.fortune_dice_needed(2, rules=rules) == (6, 6)
    with pytest.raises(fl.InvalidRequestError, match="position must be 0"):
        fl.fortune_dice_needed(2, position=1, rules=rules)


def test_another_game_can_bring_its_own_dice_and_bands():
    bands = {"weak_success": {"high": 7}, "strong_success": {"low": 8, "high": 8}}
    rules = fl.STANDARD.with_changes(
        {"fortune": {"sides": 8, "no_stat_dice": 2, "empty_pool_dice": 3, "outcomes": bands}}
    )
    for tables in rules, rules.fortune:
        assert fl.fortune_dice_needed(0, rules=tables) == (8, 8, 8)
        assert fl.resolve_fortune([7, 6], rules=tables).outcome is fl.Outcome.WEAK_SUCCESS
        assert fl.fortune_roll(rng=LoadedDice(8, 1), rules=tables).outcome.value == "strong_success"
