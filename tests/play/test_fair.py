"""Fair luck is felt, but every roll keeps exactly its own odds."""

import functools
import itertools
import warnings
from collections import Counter
from fractions import Fraction
from pathlib import Path

import pytest
from playing import PLAIN, adventure

import fortune_luck as fl
from fortune_luck import analysis

FAILURE, SUCCESS = fl.Grade.FAILURE, fl.Grade.SUCCESS
# Each roll's own odds, counted by hand.
OWN_ODDS = {
    "d6 >= 7": {FAILURE: 1},
    "d6 >= 1": {SUCCESS: 1},
    "d20 >= 20": {FAILURE: Fraction(19, 20), SUCCESS: Fraction(1, 20)},
    "12.5%": {FAILURE: Fraction(7, 8), SUCCESS: Fraction(1, 8)},
    "0.0000001%": {FAILURE: 1 - Fraction(1, 10**9), SUCCESS: Fraction(1, 10**9)},
    "2d20kh1 >= 11": {FAILURE: Fraction(1, 4), SUCCESS: Fraction(3, 4)},
    "3d6cs>=5 >= 1": {FAILURE: Fraction(8, 27), SUCCESS: Fraction(19, 27)},
    "2d6+1 >= 7/10": {
        FAILURE: Fraction(10, 36),
        SUCCESS: Fraction(16, 36),
        fl.Grade.SPECIAL_SUCCESS: Fraction(10, 36),
    },
    "d20+5 >= 17 crit 20 fumble 1": {
        fl.Grade.EXCEPTIONAL_FAILURE: Fraction(1, 20),
        FAILURE: Fraction(10, 20),
        SUCCESS: Fraction(8, 20),
        fl.Grade.EXCEPTIONAL_SUCCESS: Fraction(1, 20),
    },
    "d% <= 60/30/12 fumble 96": {
        fl.Grade.EXCEPTIONAL_FAILURE: Fraction(5, 100),
        FAILURE: Fraction(35, 100),
        SUCCESS: Fraction(30, 100),
        fl.Grade.SPECIAL_SUCCESS: Fraction(18, 100),
        fl.Grade.EXCEPTIONAL_SUCCESS: Fraction(12, 100),
    },
}
# On every how-manyth check each level pulls.
PULLS = dict(zip(range(1, 16), [1, 1, 1, 2, 3, 4, 6, None, 6, 4, 3, 2, 1, 1, 1], strict=True))
CHECKS = 25
EVERY_THROW = list(itertools.combinations_with_replacement(range(1, 11), 3))


def possible(odds):
    return {outcome: chance for outcome, chance in odds.items() if chance}


@functools.cache
def next_levels(level):
    return possible(analysis.next_check(fl.Luck(level), rules=fl.FAIR).levels)


@functools.cache
def visits(level):
    """For each check from level 8, the chance that it is made at ``level``, by that level's count.

    Luck moves without regard to the tallies, so one tally can be followed at a time.
    """
    every = PULLS[level] or 1
    states = {(8, 0): Fraction(1)}
    by_check = []
    for _ in range(CHECKS):
        by_check.append({count: chance for (at, count), chance in states.items() if at == level})
        following = Counter()
        for (at, count), chance in states.items():
            next_count = (count + 1) % every if at == level else count
            for next_level, share in next_levels(at).items():
                following[next_level, next_count] += chance * share
        states = following
    return by_check


@pytest.mark.parametrize("text", OWN_ODDS)
def test_a_roll_keeps_its_odds_in_the_long_run(text):
    odds = analysis.long_run(fl.Luck(), rules=fl.FAIR, game_roll=text)
    assert possible(odds.grades) == OWN_ODDS[text]


@pytest.mark.parametrize("text", OWN_ODDS)
def test_a_roll_keeps_its_odds_check_by_check(text):
    @functools.cache
    def grades_at(level, count):
        luck = fl.Luck(level, tallies={f"pull:{level}": count} if count else {})
        return analysis.next_check(luck, rules=fl.FAIR, game_roll=text).grades

    for check in range(CHECKS):
        odds = Counter()
        for level in PULLS:
            for count, chance in visits(level)[check].items():
                for grade, share in grades_at(level, count).items():
                    odds[grade] += chance * share
        assert possible(odds) == OWN_ODDS[text], check


@pytest.mark.parametrize("level", PULLS)
def test_luck_moves_alike_up_and_down_whatever_the_tallies(level):
    assert next_levels(level) == {16 - to: share for to, share in next_levels(16 - level).items()}
    all_due = {tally: limit - 1 for tally, limit in fl.FAIR.tallies.items()}
    odds = analysis.next_check(fl.Luck(level, tallies=all_due), rules=fl.FAIR)
    assert possible(odds.levels) == next_levels(level)


@pytest.mark.parametrize("level, every", PULLS.items())
def test_each_level_pulls_as_often_as_ruled(level, every):
    luck = fl.Luck(level)
    pulled = fl.Die.LOW if level < 8 else fl.Die.HIGH
    for check in range(1, 13):
        is_pulled = every is not None and check % every == 0
        assert fl.game_throws_needed(luck, rules=fl.FAIR) == (2 if is_pulled else 1)
        result = fl.resolve(luck, PLAIN, rules=fl.FAIR)
        assert result.kept is (pulled if is_pulled else fl.Die.MIDDLE)
        luck = result.luck


@pytest.mark.parametrize("level", PULLS)
def test_no_throw_changes_a_grade_and_no_companion_pulls(level):
    luck = fl.Luck(level, doubles=True)
    for faces in EVERY_THROW:
        result = fl.resolve(luck, faces, rules=fl.FAIR)
        assert result.grade is result.natural
        assert not (result.pattern or "").startswith("double")
    assert fl.resolve(fl.Luck(), PLAIN, rules=fl.FAIR, influenced_by=[level]).kept is fl.Die.MIDDLE


def test_only_every_tenth_sequence_brings_its_event():
    tallies, events = {}, []
    for faces in [(7, 8, 9), (4, 5, 6)] * 10:
        result = fl.resolve(fl.Luck(tallies=tallies), faces, rules=fl.FAIR)
        tallies = result.luck.tallies
        events.append(result.events)
    assert events == ([()] * 9 + [("major_loss",)]) * 2


def test_luck_is_felt_but_droughts_are_short():
    dice = fl.SeededDice(1)
    attack = {"rules": fl.FAIR, "game_roll": "d20 >= 10"}
    stories = [adventure(fl.Luck(), dice, 200, **attack) for _ in range(200)]
    twice = sum(len(result.game_throws) == 2 for story in stories for result in story)
    assert twice / 200**2 == pytest.approx(0.38, abs=0.02)
    marks = ["".join("!" if result.succeeded else "." for result in story) for story in stories]
    droughts = sorted(max(map(len, story.split("!"))) for story in marks)
    assert droughts[189] == pytest.approx(12, abs=1)


def test_the_house_rule_file_gives_the_preset_without_a_warning():
    with warnings.catch_warnings(action="error"):
        assert fl.load_rules(Path(__file__).parents[2] / "docs/examples/fair.toml") == fl.FAIR


def test_the_command_shows_no_table_of_doubles(run):
    assert run("rules --rules fair").out.count("Pattern  ") == 2
