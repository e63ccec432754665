"""The odds and simulation of a game's roll from text or from a function."""

from fractions import Fraction

import icepool
import pytest
from brute_force import plain_loop
from icepool import d
from test_simulation import assert_same, on_the_kernel

import fortune_luck as fl
from fortune_luck import analysis
from fortune_luck.analysis import simulation

FUDGE = icepool.Die([-1, 0, 1])
ROLLS = {
    "d20+5 >= 17": lambda: d(20) + 5 >= 17,
    "d% <= 45": lambda: d(100) <= 45,
    "4dF+1 >= 2": lambda: 4 @ FUDGE + 1 >= 2,
    "8d6 >= 30": lambda: 8 @ d(6) >= 30,
    "2d20kh1-d4 >= 12": lambda: d(20).highest(2, 1) - d(4) >= 12,
    "4d6kl3 <= 8": lambda: d(6).lowest(4, 3) <= 8,
    "d8-5dFkh2+7d4kh4 >= 17": lambda: d(8) - FUDGE.highest(5, 2) + d(4).highest(7, 4) >= 17,
    "12d6cs>=5 >= 4": lambda: 12 @ (d(6) >= 5) >= 4,
    "3d10cs>=8-2d6cs>=4 >= 1": lambda: 3 @ (d(10) >= 8) - 2 @ (d(6) >= 4) >= 1,
    "d6 >= 7": lambda: d(6) >= 7,
}
LARGE_ROLLS = {"20d20kh10 >= 150": lambda: d(20).highest(20, 10) >= 150}


@pytest.mark.parametrize("text", ROLLS | LARGE_ROLLS)
def test_the_odds_are_icepools(text):
    chance = Fraction((ROLLS | LARGE_ROLLS)[text]().probability(True))
    game_roll = fl.GameRoll.from_text(text)
    # One luck die makes no pattern, and a d4 shows no 6 or 7.
    odds = [
        analysis.next_check(fl.Luck(level, "d4"), game_roll=game_roll).success
        for level in (4, 8, 12)
    ]
    assert odds == [chance**2, chance, 1 - (1 - chance) ** 2]


@pytest.mark.parametrize("text", ROLLS)
def test_the_kernel_plays_text_as_the_plain_loop_does(text):
    keys = {"characters": 10, "checks": 40, "seed": 3, "rules": fl.UNNARRATED}
    keys["game_roll"] = fl.GameRoll.from_text(text)
    assert_same(on_the_kernel(fl.Luck(2), **keys), plain_loop(fl.Luck(2), **keys))


def test_a_roll_from_a_function_has_no_exact_odds_and_is_simulated_draw_for_draw(monkeypatch):
    def explode_once(roll):
        first = roll(6)
        return [first, roll(6)] if first == 6 else [first]

    game_roll = fl.GameRoll.from_function(
        explode_once, lambda faces: list(fl.Grade)[sum(faces) % 8]
    )
    with pytest.raises(fl.NoExactAnswerError, match="thrown by a function"):
        analysis.next_check(fl.Luck(), game_roll=game_roll)
    monkeypatch.setattr(simulation, "SMALL_RUN", 0)
    keys = {"characters": 10, "checks": 40, "seed": 3, "game_roll": game_roll}
    assert_same(analysis.simulate(fl.Luck(), **keys), plain_loop(fl.Luck(), **keys))
