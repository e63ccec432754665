"""The same questions, put to an outside tool."""

import pytest

import fortune_luck as fl
from fortune_luck import analysis

icepool = pytest.importorskip("icepool")
pytest.importorskip("numpy")


@pytest.mark.thorough
def test_levels_after_25_checks():
    from icepool_model import levels_after

    theirs = levels_after(25)
    expected = {level: float(theirs.probability(level)) for level in fl.Level}
    assert analysis.after(fl.Luck(), 25).levels == pytest.approx(expected, abs=1e-12)


@pytest.mark.parametrize("pool", ["3d10", "5d12", "7d30", "d20+2d8", "3d4+2d30+2d6"])
@pytest.mark.parametrize("level", [2, 4, 8, 12, 14])
def test_the_value_of_a_plain_throw(pool, level):
    bare = {"patterns": dict.fromkeys(fl.STANDARD.patterns, False)}
    rules = fl.STANDARD.with_changes(bare).with_level(level, on_face=None)
    luck = fl.Luck(level, pool)
    low, middle, high = 0, len(luck.pool) // 2, -1
    weights = [0] * len(luck.pool)
    for die, weight in {2: {low: 1, middle: -1}, 4: {low: 1}, 8: {middle: 1}, 12: {high: 1}, 14: {high: 1, low: 1}}[level].items():  # fmt: skip
        weights[die] = weight
    value = icepool.Pool([icepool.d(sides) for sides in luck.pool])[weights].sum()
    difficulty = round(value.mean())
    odds = analysis.next_check(luck, difficulty=difficulty, rules=rules)
    assert odds.success == value.probability(">=", difficulty)


@pytest.mark.parametrize("stat", [1, 2, 6, 20])
def test_fortune_rolls(stat):
    highest = icepool.d6.highest(stat)
    odds = analysis.fortune_odds(stat)
    assert odds[fl.Outcome.FAILURE] == highest.probability("<=", 3)
    assert odds[fl.Outcome.STRONG_SUCCESS] == highest.probability(6)
