"""A game's roll as text."""

import pickle

import pytest
from playing import PLAIN

import fortune_luck as fl

roll = fl.GameRoll.from_text


@pytest.mark.parametrize(
    "text, faces, score, succeeds",
    [
        ("d20+5 >= 17", [12], 17, True),
        ("d20+5 >= 17", [11], 16, False),
        ("3+2d6-d4-1 >= 9", [3, 6, 2], 9, True),
        ("d% <= 45", [45], -45, True),
        ("d% <= 45", [0], -100, False),
        ("d10 >= 10", [0], 10, True),
        ("4dF+1 >= -1", [-1, -1, 0, 0], -1, True),
        ("2d20kh1 >= 15", [3, 15], 15, True),
        ("4d6kl3 >= 9", [6, 1, 4, 3], 8, False),
        ("5d6cs>=5 >= 3", [5, 6, 4, 1, 5], 3, True),
        ("3d6cs>=6-2d6cs>=4 <= 0", [6, 1, 1, 4, 5], 1, True),
    ],
)
def test_a_throw_is_added_up_and_compared_with_the_target(text, faces, score, succeeds):
    result = fl.resolve(fl.Luck(), PLAIN, game_roll=roll(text), game_throws=[faces])
    assert (result.game_score, result.succeeded, result.game_text) == (score, succeeds, text)


def test_dice_are_drawn_in_order_and_a_fudge_die_is_a_d3_less_2():
    dice = fl.ScriptedDice([*PLAIN, 1, 2, 3, 100])
    assert fl.check(fl.Luck(), rng=dice, game_roll=roll("3dF+d% >= 1")).game_faces == (
        -1,
        0,
        1,
        100,
    )


@pytest.mark.parametrize("text, counted", [("d20 >= 10", 19), ("d20 <= 19", 12)])
def test_good_luck_keeps_the_better_of_two_hits(text, counted):
    result = fl.resolve(fl.Luck(12), PLAIN, game_roll=roll(text), game_throws=[[12], [19]])
    assert result.game_faces == (counted,)


@pytest.mark.parametrize(
    "typed", ["D20-1>=17", " 1 d 20 - 1\t>= +17\n", "d20\u00a0\u2212 1 \u2265 17"]
)
def test_a_roll_is_a_value_whatever_its_case_and_spacing(typed):
    clean = roll("d20-1 >= 17")
    assert len({roll(typed), clean, pickle.loads(pickle.dumps(clean))}) == 1
    assert clean != roll("d20-1 >= 18")
    assert (
        eval(repr(clean), vars(fl)).text == pickle.loads(pickle.dumps(clean)).text == "d20-1 >= 17"
    )


@pytest.mark.parametrize(
    "text, message",
    [
        ("d20+5", "at its end: expected .*a target"),
        ("12d6cs>=5", "at its end: expected .*a target"),
        ("d20+5 > 17", "character 7, '>': write >= or <="),
        ("d20 5 >= 17", "character 5, '5'"),
        ("d20+-1 >= 17", "character 5, '-': expected dice"),
        ("d20*2 >= 17", r"character 4, '\*'"),
        ("d20 >= 17 dc", "character 11, 'dc': expected nothing"),
        ("d6! >= 4", "exploding dice need a function"),
        ("d20 >= x", "expected a target"),
        ("d66 >= 40", "two d6"),
        ("d1 >= 1", "from 2 to 2,048"),
        ("2d6kh3 >= 1", "how many dice to keep, from 1 to 2"),
        ("2d6cs5 >= 1", "expected >= after cs"),
        ("2d6cs>=7 >= 1", "a face, from 1 to 6"),
        ("0d6 >= 1", "needs a die"),
        ("60d6+41d6 >= 1", "character 6, '41'.*at most 100"),
        ("5 >= 3", "at least one die"),
        ("d6+" + "9" * 150 + " >= 1", "to 1,000,000"),
        ("d6+" * 10**6, "1 to 200 characters"),
        (None, "must be text"),
    ],
    ids=lambda value: str(value)[:20],
)
def test_bad_text_is_refused_with_its_place(text, message):
    with pytest.raises(fl.InvalidRequestError, match=message):
        roll(text)


@pytest.mark.parametrize("faces, message", [([2, 0], "from -1 to 1"), ([0], "needs 2 faces")])
def test_real_dice_must_fit_the_text(faces, message):
    with pytest.raises(fl.InvalidFacesError, match=message):
        fl.resolve(fl.Luck(), PLAIN, game_roll=roll("2dF >= 0"), game_throws=[faces])


@pytest.mark.parametrize("secret", [False, True])
@pytest.mark.parametrize(
    "text, words",
    [
        ("d20+5 >= 17", "19, and the target is 17 or more"),
        ("d20 <= 9", "14, and the target is 9 or less"),
    ],
)
def test_the_words_give_the_total_and_the_target(text, words, secret):
    result = fl.resolve(fl.Luck(), PLAIN, game_roll=roll(text), game_throws=[[14]])
    assert words in fl.explain(result, secret=secret)
    assert result.to_dict()["game_text"] == text


@pytest.mark.parametrize(
    "call",
    [
        lambda: fl.GameRoll("d20+5", max),
        lambda: fl.GameRoll("2d20kh1", max),
        lambda: fl.GameRoll("d20+5 >= 17"),
        lambda: fl.GameRoll("d20", 17),
        lambda: fl.check(fl.Luck(), game_roll="d20+5 >= 17"),
    ],
)
def test_notation_in_the_wrong_place_points_to_from_text(call):
    with pytest.raises(fl.InvalidRequestError, match="from_text"):
        call()


def test_a_d66_is_kept_with_a_warning():
    with pytest.warns(fl.FortuneLuckWarning, match="66 sides"):
        assert fl.GameRoll("d66", max).pool == (66,)
