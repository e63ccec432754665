"""A game's roll that has a score, or that the game's own function throws."""

import itertools
import pickle
from fractions import Fraction

import pytest
from playing import FAILURE, PLAIN, SUCCESS

import fortune_luck as fl


def hits(faces):
    return SUCCESS if sum(faces) >= 10 else FAILURE


def exploding_d6(roll):
    faces = [roll(6)]
    while faces[-1] == 6:
        faces.append(roll(6))
    return faces


TRAIT = fl.GameRoll.from_function(exploding_d6, hits, score=sum)


@pytest.mark.parametrize(
    "level, score, throws, counted",
    [
        (12, None, [12, 19], 12),
        (12, sum, [12, 19], 19),
        (4, sum, [19, 12], 12),
        (14, sum, [12, 19, 15], 19),
        (2, sum, [5, 12, 3], 3),
        (12, lambda faces: -faces[0], [12, 3], 12),  # the grade comes first
        (12, lambda faces: faces[0] // 10, [12, 19], 12),  # of equal scores, the first
        (4, lambda faces: Fraction(faces[0], 7), [19, 12], 12),
    ],
)
def test_of_equal_grades_the_score_decides(level, score, throws, counted):
    game_roll = fl.GameRoll("d20", hits, score=score)
    result = fl.check(fl.Luck(level), rng=fl.ScriptedDice([*PLAIN, *throws]), game_roll=game_roll)
    assert result.game_faces == (counted,)
    assert ("the first with" in str(result)) == (score is None)
    assert ("game_score" in result.to_dict()) == (score is not None)


@pytest.mark.parametrize(
    "score", [lambda faces: None, lambda faces: "9", lambda faces: float("nan"), 5]
)
def test_a_score_must_be_a_function_that_gives_a_number(score):
    with pytest.raises(fl.InvalidRequestError, match="score"):
        fl.check(fl.Luck(), rng=fl.SeededDice(1), game_roll=fl.GameRoll("d20", hits, score))


def test_a_function_draws_from_the_checks_dice_once_for_each_throw():
    dice = fl.ScriptedDice([*PLAIN, 6, 6, 1, 4, 2])
    result = fl.check(fl.Luck(12), rng=dice, game_roll=TRAIT)
    assert (result.game_throws, result.game_score, dice.remaining) == (((6, 6, 1), (4,)), 13, (2,))


def test_a_roll_from_a_function_is_a_value_if_its_functions_are():
    assert pickle.loads(pickle.dumps(TRAIT)) == TRAIT != fl.GameRoll.from_function(max, hits, sum)
    assert "from_function(<function exploding_d6" in repr(TRAIT)
    assert repr(fl.GameRoll("d6", max)) == f"GameRoll(pool=(6,), grade={max!r})"


@pytest.mark.parametrize("name", ["game.json", "game.db"])
def test_the_journal_keeps_any_numbers_and_the_text_and_undoes_the_dice(tmp_path, name):
    game = fl.Campaign(seed=1)
    game.add("Mara")
    first = game.check("Mara", game_roll=TRAIT)
    game.undo()
    assert game.check("Mara", game_roll=TRAIT) == first
    game.undo()
    game.resolve("Mara", PLAIN, game_roll=TRAIT, game_throws=[[0, -3, 10**12]])
    game.resolve("Mara", PLAIN, game_roll=fl.GameRoll.from_text("2dF >= 0"), game_throws=[[-1, 0]])
    game.save(tmp_path / name)
    *_, numbers, text = fl.Campaign.load(tmp_path / name).journal
    assert (numbers.check.game_faces, text.check.game_throws) == ((0, -3, 10**12), ((-1, 0),))
    assert "2dF >= 0" in str(text)


@pytest.mark.parametrize(
    "throw, message",
    [
        (lambda roll: roll(6), "must be a list"),
        (lambda roll: [], "at least one"),
        (lambda roll: [1.5], "whole number"),
        (lambda roll: itertools.count(), "at most 1000"),
        (lambda roll: [roll(0)], "sides"),
        (lambda roll: list(iter(lambda: roll(1), 2)), "at most 10,000 dice"),
        ("d6", "a function that makes one throw"),
    ],
)
def test_a_bad_or_endless_throw_is_refused(throw, message):
    with pytest.raises(fl.InvalidRequestError, match=message):
        fl.check(fl.Luck(), rng=fl.SeededDice(1), game_roll=fl.GameRoll.from_function(throw, hits))


def test_a_roller_that_takes_notation_is_pointed_to_from_function():
    class Roller:
        def roll(self, notation):
            return notation.split("d")

    with pytest.raises(AttributeError) as caught:
        fl.check(fl.Luck(), rng=Roller())
    assert "from_function" in caught.value.__notes__[0]


def test_the_d20_library_works_as_a_function_and_is_refused_as_the_rng():
    d20 = pytest.importorskip("d20")
    for rng in d20, d20.Roller():
        with pytest.raises(fl.InvalidRequestError, match="from_function"):
            fl.check(fl.Luck(), rng=rng)
    game_roll = fl.GameRoll.from_function(lambda roll: [d20.roll("1d1-4").total], hits)
    assert fl.check(fl.Luck(), rng=fl.ScriptedDice(PLAIN), game_roll=game_roll).game_faces == (-3,)
