"""A game's roll as text."""

import pickle

import attrs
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
    "typed",
    [
        "D20-1>=17",
        " 1 d 20 - 1\t>= +17\n",
        "d20\u00a0\u2212 1 \u2265 17",
        "W20\u20141 >= 17",
        "\uff37\uff12\uff10\uff0d\uff11\u3000\uff1e\uff1d17",
        "\ufeffd20\u200b\u2010\u200d1\u2060>=\x8517",
    ],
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
        ("d20+5 > 17", "character 7, '>': .*>= 17 if 17 succeeds, or d20.5 >= 18 if"),
        ("d% < 45", "<= 45 if 45 succeeds, or d% <= 44 if"),
        ("d066 >= 40", "two d6"),
        ("d20 5 >= 17", "character 5, '5'"),
        ("10*2d6 >= 17", "a multiplier goes after its dice"),
        ("2d6x10 >= 17", r"To multiply, write \*.*from_function"),
        ("2d6r1 >= 7", "from_function"),
        ("d6e6 >= 7", "from_function"),
        ("d20dl >= 7", "needs at least two"),
        ("2d6dl2 >= 7", "from 1 to 1"),
        ("2d6 >= 10/7", "easier than the last"),
        ("d% <= 60/61", "easier than the last"),
        ("2d6 >= 4/6/8/10", "at most 3 targets"),
        ("d20 >= 9 crit 10 fumble 10", "a crit and a fumble"),
        ("d% <= 60 crit 96 fumble 1", "a crit and a fumble"),
        ("d20 >= 9 crit 19 crit 20", "nothing after the target"),
        ("5d10 >= 8 crit 50 fumble 5", "5d10.0 >= 8 crit 50 fumble 5"),
        ("(d10+4)*2 >= 12", "adjust the target"),
        ("d20\x1c>= 10", "character 4"),
        ("d2\u200b0 >= 10", "character 4"),
        ("d20 >= \u0661", "expected a target"),
        ("d20 >= 17 dc", "character 11, 'dc': expected nothing"),
        ("d6! >= 4", "exploding and rerolled dice need a function; see GameRoll.from_function"),
        ("d20 >= x", "expected a target"),
        ("d66 >= 40", "two d6"),
        ("d0 >= 1", "from 1 to 2,048"),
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
    ],
)
def test_notation_in_the_wrong_place_points_to_from_text(call):
    with pytest.raises(fl.InvalidRequestError, match="from_text"):
        call()


def test_a_d66_is_refused_in_any_pool_from_text():
    for make in lambda: fl.GameRoll("d6+d66", max), lambda: fl.Luck(pool="3d66"):
        with pytest.raises(fl.FortuneLuckError, match=r"as 2d6.*pool \[66\]"):
            make()
    assert fl.GameRoll([66], max).pool == (66,)


@pytest.mark.parametrize(
    "text, total, count",
    [
        ("5d10 >= 8", "5d10+0 >= 8", "5d10cs>=8 >= 1"),
        ("3D6≥6", "3d6+0 >= 6", "3d6cs>=6 >= 1"),
        ("d6 + 2d8 >= 7", "d6+2d8+0 >= 7", "2d8cs>=7 >= 1"),
    ],
)
def test_text_that_could_be_a_sum_or_a_count_is_refused_with_both(text, total, count):
    with pytest.raises(fl.InvalidRequestError) as caught:
        fl.GameRoll.from_text(text)
    for reading in total, count:
        assert reading in str(caught.value)
        assert fl.GameRoll.from_text(reading).text == reading


@pytest.mark.parametrize("text", ["2d10 >= 8", "3d6 >= 7", "3d6 <= 5", "4dF >= 1", "3d6kh2 >= 5"])
def test_text_that_can_only_be_a_sum_is_taken(text):
    assert fl.GameRoll.from_text(text).text == text


def test_such_a_text_that_was_stored_is_still_a_sum():
    stored = pickle.dumps(fl.GameRoll.from_text("5d10 >= 88"), protocol=0)
    roll = pickle.loads(stored.replace(b">= 88", b">= 8"))
    result = fl.resolve(fl.Luck(), [2, 5, 9], game_roll=roll, game_throws=[[2, 2, 2, 1, 1]])
    assert "The total is 8, and the target is 8 or more." in str(result)
    assert result.succeeded


def test_a_copy_of_a_roll_is_whole():
    fate = fl.GameRoll.from_text("4dF >= 1")
    assert (attrs.evolve(fate), attrs.evolve(fate).text) == (fate, "4dF >= 1")
    unscored = attrs.evolve(fate, score=None)
    assert pickle.loads(pickle.dumps(unscored)) == unscored != fate
    lowest = attrs.evolve(fate, grade=lambda faces: fl.Grade.FAILURE)
    result = fl.check(fl.Luck(), game_roll=lowest, rng=fl.ScriptedDice([2, 5, 9, 1, 2, 3, 1]))
    assert (result.game_faces, result.game_text) == ((-1, 0, 1, -1), None)
    assert "fudge_dice=(0, 1, 2, 3)" in repr(lowest)
    table = fl.GameRoll.from_function(lambda roll: [7], lambda faces: fl.Grade.SUCCESS)
    assert fl.check(fl.Luck(pool="d10"), game_roll=attrs.evolve(table, score=sum)).game_score == 7


@pytest.mark.parametrize(
    "make, problem",
    [
        (lambda fate: fl.GameRoll(fate.pool, fate.grade), "fit only the dice of that text"),
        (lambda fate: attrs.evolve(fate, pool="5d3"), "fit only the dice of that text"),
        (lambda fate: attrs.evolve(fate, pool="4d6"), "places of a d3"),
        (lambda fate: attrs.evolve(fate, throw=max), "either a pool"),
        (lambda fate: fl.GameRoll((), max), "either a pool"),
    ],
)
def test_a_roll_whose_fields_disagree_is_refused(make, problem):
    with pytest.raises(fl.InvalidRequestError, match=problem):
        make(fl.GameRoll.from_text("4dF >= 1"))


@pytest.mark.parametrize(
    "text, faces, total, grade",
    [
        ("2d20kh+5 >= 17", [3, 12], 17, "success"),
        ("4d6dl1 >= 14", [6, 1, 5, 2], 13, "failure"),
        ("3d6DH >= 6", [6, 1, 5], 6, "success"),
        ("d20+-1 >= 10", [10], 9, "failure"),
        ("-d4--2 >= 1", [1], 1, "success"),
        ("2d6*10+2×3 >= 76", [3, 4], 76, "success"),
        ("d% <= 1/0/0", [1], 1, "success"),
        ("2d6 >= 7/7", [3, 4], 7, "special_success"),
        ("2d1+d4 >= 5", [1, 1, 3], 5, "success"),
        ("2d6+1 >= 7/10", [4, 4], 9, "success"),
        ("2d6+1 >= 7/10", [4, 5], 10, "special_success"),
        ("d% <= 60/30/12", [12], 12, "exceptional_success"),
        ("d% <= 60/30/12", [61], 61, "failure"),
        ("d20+5 >= 30 crit 19 fumble 1", [19], 24, "exceptional_success"),
        ("d20+30 >= 17 fumble 1 crit 19", [1], 31, "exceptional_failure"),
        ("d20+5 >= 17 crit 19 fumble 1", [18], 23, "success"),
        ("d% <= 60 crit 1 fumble 96", [1], 1, "exceptional_success"),
        ("d% <= 99 crit 1 fumble 96", [96], 96, "exceptional_failure"),
        ("5-2d20kl*10+d4 >= 0 crit 18", [18, 20, 1], -174, "exceptional_success"),
    ],
)
def test_real_spellings_degrees_and_crits(text, faces, total, grade):
    roll = fl.GameRoll.from_text(text)
    result = fl.resolve(fl.Luck(), [2, 5, 9], game_roll=roll, game_throws=[faces])
    assert result.grade is fl.Grade(grade)
    assert f"The total is {total}," in str(result)
    assert ("whatever the total" in str(result)) == ("crit" in text and grade != "success")


def test_a_range_of_criticals_is_refused_with_the_way_to_write_it():
    with pytest.raises(fl.InvalidRequestError, match="crit 19 for 19 to 20"):
        fl.GameRoll.from_text("d20 >= 11 crit 19-20")
