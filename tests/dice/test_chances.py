"""A chance, such as 12.5%, is a roll like any other."""

import math
import pickle
from decimal import Decimal
from fractions import Fraction

import pytest
from playing import PLAIN

import fortune_luck as fl
from fortune_luck import analysis


@pytest.mark.parametrize(
    "faces, succeeds, score",
    [
        ((1, 1, 1), True, 0),
        ((125, 1000, 1000), True, -124_999_999),
        ((126, 1, 1), False, -125_000_000),
        ((1000, 1000, 1000), False, -999_999_999),
    ],
)
def test_three_dice_are_the_digits_of_one_number(faces, succeeds, score):
    result = fl.resolve(fl.Luck(), PLAIN, game_roll="12.5%", game_throws=[faces])
    assert (result.succeeded, result.game_score) == (succeeds, score)


@pytest.mark.parametrize(
    "text, chance",
    [
        ("0%", 0),
        ("100.0%", 1),
        (" 12.5 % ", Fraction(1, 8)),
        ("\uff11\uff12.\uff15\uff05", Fraction(1, 8)),
        (".5%", Fraction(1, 200)),
        ("99.9999999%", 1 - Fraction(1, 10**9)),
    ],
)
def test_the_odds_are_exact(text, chance):
    odds = [
        analysis.next_check(fl.Luck(level), rules=fl.FAIR, game_roll=text).success
        for level in (1, 8, 15)
    ]
    assert odds == [chance**2, chance, 1 - (1 - chance) ** 2]


@pytest.mark.parametrize(
    "text", ["100.0000001%", "-5%", "12,5%", "1 2%", "5.%", "0.00000001%", "%", "5+5%", "5%%"]
)
def test_other_percentages_are_refused(text):
    with pytest.raises(fl.InvalidRequestError, match=r"written like 12\.5%"):
        fl.GameRoll.from_text(text)


@pytest.mark.parametrize("text", ["5% crit 1", "5% >= 3", "d20 >= 5%", "5%+1"])
def test_a_chance_stands_alone(text):
    with pytest.raises(fl.InvalidRequestError):
        fl.GameRoll.from_text(text)


@pytest.mark.parametrize(
    "number, text",
    [
        (0, "0%"),
        (1, "100%"),
        (0.1, "10%"),
        (0.07, "7%"),
        (Decimal("0.125"), "12.5%"),
        (Fraction(2, 3), "66.6666667%"),
        (1 / 8192, "0.012207%"),
        (4e-10, "0%"),
    ],
)
def test_a_number_is_taken_to_the_nearest_billionth(number, text):
    roll = fl.GameRoll.from_chance(number)
    assert (roll.text, roll) == (text, fl.GameRoll.from_text(text))
    assert pickle.loads(pickle.dumps(roll)) == roll


@pytest.mark.parametrize("number", [-0.1, 1.0000001, 101, math.nan, math.inf, True, "0.5", None])
def test_any_other_number_is_refused(number):
    with pytest.raises(fl.InvalidRequestError, match="from 0 to 1"):
        fl.GameRoll.from_chance(number)


def test_the_error_for_a_percentage_suggests_its_share():
    with pytest.raises(fl.InvalidRequestError, match=r"For 35%, write 0\.35\."):
        fl.GameRoll.from_chance(35)
    with pytest.raises(fl.InvalidRequestError, match=r"write min\(chance, 1\)\.$"):
        fl.GameRoll.from_chance(1.05)


@pytest.mark.parametrize("level", [2, 8, 14])
@pytest.mark.parametrize("secret", [False, True])
def test_the_words_give_the_chance_and_not_the_dice(level, secret):
    dice = fl.ScriptedDice([*PLAIN, *[777] * 6])
    result = fl.check(fl.Luck(level), rules=fl.FAIR, game_roll="12.50 %", rng=dice)
    words = fl.explain(result, secret=secret)
    assert words.startswith("Failure: a chance of 12.5%")
    assert "77" not in words


@pytest.mark.parametrize("file", ["game.json", "game.db"])
def test_a_journal_keeps_a_chance(file, tmp_path):
    game = fl.Campaign(rules=fl.FAIR, seed=1)
    game.add("Mara")
    result = game.check("Mara", game_roll="100%")
    game.save(tmp_path / file)
    entry = fl.Campaign.load(tmp_path / file).journal[-1]
    assert (entry.check.game_text, entry.check.game_faces) == ("100%", result.game_faces)
    assert "success on a chance of 100%" in str(entry)


def test_the_command_takes_a_chance(run):
    assert run("roll --rules fair --game 0%").out.startswith("Failure: a chance of 0%")


def test_a_subclass_makes_its_own_kind_of_roll():
    class Attack(fl.GameRoll):
        pass

    for roll in Attack.from_chance(0.05), Attack.from_text("5%"):
        assert (type(roll), roll.text, roll.pool) == (Attack, "5%", (1000, 1000, 1000))
