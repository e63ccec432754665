"""Amounts: how much, leaning as the check before them did."""

import itertools
import statistics

import pytest
from playing import PLAIN, play

import fortune_luck as fl


@pytest.mark.parametrize(
    "level, throws, mean",
    [
        (4, 2, 8.628),
        (8, 1, 10),
        (12, 2, 11.372),
        pytest.param(14, 3, 12.058, marks=pytest.mark.thorough),
    ],
)
def test_the_mean_after_a_check(level, throws, mean):
    after = play(level, PLAIN)
    every_way = itertools.product(range(1, 7), repeat=2 * throws)
    results = [fl.amount("2d6+3", after=after, rng=fl.ScriptedDice(each)) for each in every_way]
    assert {len(result.throws) for result in results} == {throws}
    assert round(statistics.mean(result.total for result in results), 3) == mean


@pytest.mark.parametrize(
    "level, lower_is_better, total", [(4, False, 2), (4, True, 5), (12, False, 5), (12, True, 2)]
)
def test_good_luck_takes_what_is_better_for_the_roller(level, lower_is_better, total):
    terms = {"after": play(level, PLAIN), "lower_is_better": lower_is_better}
    assert fl.amount("d6", **terms, rng=fl.ScriptedDice([5, 2])).total == total


def test_of_equal_totals_the_first_counts():
    result = fl.amount("2d6", after=play(12, PLAIN), rng=fl.ScriptedDice([1, 4, 3, 2]))
    assert (result.faces, result.throws) == ((1, 4), ((1, 4), (3, 2)))


@pytest.mark.parametrize("after", [None, play(1, ()), play(15, ())])
def test_alone_or_where_nothing_was_kept_it_is_one_throw(after):
    result = fl.amount("4dF+2", after=after, rng=fl.ScriptedDice([1, 2, 3, 3]))
    assert (result.total, result.throws) == (3, ((-1, 0, 1, 1),))


def test_it_leans_by_the_level_that_a_charm_gave():
    result = fl.amount("d6", after=play(8, PLAIN, charm=+6), rng=fl.ScriptedDice([1, 2, 6]))
    assert result.total == 6


def test_its_words_give_the_total_and_no_grade():
    result = fl.amount("2d6+3", after=play(4, PLAIN), rng=fl.ScriptedDice([6, 6, 4, 5]))
    assert "12" in str(result) and "ailure" not in str(result)
    assert result.to_dict()["throws"] == [[6, 6], [4, 5]]
    with pytest.raises(TypeError, match="total"):
        bool(result)


@pytest.mark.parametrize(
    "text, keys, named",
    [
        ("2d6 >= 7", {}, "target"),
        ("2d6 fire", {}, "character 5"),
        ("d66", {}, "d66"),
        (7, {}, "text"),
        ("d6", {"after": True}, "must be a Check"),
        ("d6", {"lower_is_better": "no"}, "lower_is_better"),
    ],
)
def test_slips(text, keys, named):
    with pytest.raises(fl.InvalidRequestError, match=named):
        fl.amount(text, **keys)
