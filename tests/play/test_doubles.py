"""Pairs, for the players who want them to count."""

import pytest
from playing import FAILURE, play

import fortune_luck as fl

LOW = {1: -9, 2: -5, 3: 3, 4: -3, 5: -2, 6: -12, 7: 13, 8: -8, 9: -4}
HIGH = {2: -1, 3: 9, 4: 8, 5: 4, 6: -6, 7: 7, 8: 2, 9: 1, 10: 5}


@pytest.mark.parametrize("face, shift", LOW.items())
def test_a_pair_below_the_odd_die_is_low(face, shift):
    result = play(8, (face, 10, face), doubles=True)
    assert (result.pattern, result.shift) == (f"double:{face}-low", shift)


@pytest.mark.parametrize("face, shift", HIGH.items())
def test_a_pair_above_the_odd_die_is_high(face, shift):
    result = play(8, (face, 1, face), doubles=True)
    assert (result.pattern, result.shift) == (f"double:{face}-high", shift)


def test_a_pair_means_nothing_to_a_player_who_did_not_opt_in():
    result = play(8, (7, 7, 9))
    assert (result.pattern, result.shift, result.luck) == (None, 0, fl.Luck())


def test_a_pair_moves_luck_and_does_nothing_else():
    result = play(8, (3, 3, 9), doubles=True)
    assert (result.value, result.grade, result.events) == (3, FAILURE, ())
    assert result.luck == fl.Luck(level=11, doubles=True)


@pytest.mark.parametrize("level", range(2, 15))
def test_a_pair_needs_no_6_or_7_at_any_level_that_rolls(level):
    assert play(level, (1, 9, 9), doubles=True).luck.level == level + 1


def test_three_alike_are_a_triple_and_no_pair():
    assert play(8, (4, 4, 4), doubles=True).pattern == "triple:4"


@pytest.mark.parametrize("doubles", [False, True])
def test_triple_7s_offer_the_choice_but_leave_it_to_the_player(doubles):
    result = play(8, (7, 7, 7), doubles=doubles)
    assert (result.events, result.luck.doubles) == (("doubles_choice",), doubles)
