"""A game's own roll, and the dice for a host's own tests."""

import itertools
import pickle

import pytest
import strategies
from hypothesis import given, settings
from playing import (
    CATASTROPHIC_FAILURE,
    ESCAPE_DUE,
    FAILURE,
    PLAIN,
    SPECIAL_SUCCESS,
    SUCCESS,
    adventure,
    play,
)

import fortune_luck as fl


def twelve_or_more(faces):
    if faces[0] == 20:
        return SPECIAL_SUCCESS
    return SUCCESS if faces[0] >= 12 else FAILURE


D20 = fl.GameRoll("d20", twelve_or_more)
THROWS = [[13], [20], [7], [1]]


@pytest.mark.parametrize(
    "level, companions, used, counted",
    [
        (8, [], 1, 13),
        (4, [], 2, 13),
        (12, [], 2, 20),
        (2, [], 3, 7),
        (14, [], 3, 20),
        (8, [2], 2, 13),
        (8, [14], 2, 20),
        (2, [14], 1, 13),
    ],
)
def test_the_kept_die_says_how_many_throws_are_made_and_which_counts(
    level, companions, used, counted
):
    assert fl.game_throws_needed(fl.Luck(level), influenced_by=companions) == used
    result = play(level, PLAIN, influenced_by=companions, game_roll=D20, game_throws=THROWS)
    assert result.game_throws == ((13,), (20,), (7,))[:used]
    assert (result.game_faces, result.grade) == ((counted,), twelve_or_more([counted]))
    assert result.to_dict()["game_throws_used"] == used


@pytest.mark.parametrize("level", [4, 12])
def test_of_equal_grades_the_first_counts(level):
    for first, second in (13, 19), (19, 13):
        assert play(level, PLAIN, game_roll=D20, game_throws=[[first], [second]]).game_faces == (
            first,
        )


def test_a_pull_in_its_turn_makes_a_second_throw():
    assert [fl.game_throws_needed(fl.Luck(7, tallies={"low_die": n})) for n in (4, 5)] == [1, 2]


@pytest.mark.parametrize(
    "level, faces, tallies, needed",
    [
        (1, (), {}, 0),
        (15, PLAIN, ESCAPE_DUE[15], 0),
        (2, (), {"narrated_failure": 5}, 0),
        (8, (6, 6, 6), {}, 1),
    ],
)
def test_with_no_die_kept_the_game_does_not_throw(level, faces, tallies, needed):
    luck, dice = fl.Luck(level, tallies=tallies), fl.ScriptedDice(faces)
    assert fl.game_throws_needed(luck) == needed
    result = fl.check(luck, rng=dice, game_roll=D20)
    assert (result.game_throws, result.game_faces, result.natural) == ((), None, None)
    assert fl.resolve(luck, faces, game_roll=D20) == result


def test_a_roll_of_6_is_still_the_kept_luck_die():
    assert play(5, (1, 6, 9), game_roll=D20, game_throws=[[20]]).grade is FAILURE
    d6 = fl.GameRoll("d6", lambda faces: SUCCESS)
    assert play(5, PLAIN, game_roll=d6, game_throws=[[6]]).grade is SUCCESS


def test_the_luck_dice_are_drawn_first_and_then_each_throw_in_its_order():
    mixed = fl.GameRoll("d6+2d10", lambda faces: SUCCESS if sum(faces) > 12 else FAILURE)
    result = fl.check(
        fl.Luck(12), rng=fl.ScriptedDice([2, 5, 9, 1, 2, 3, 6, 10, 7]), game_roll=mixed
    )
    assert (result.faces, result.game_throws) == ((2, 5, 9), ((1, 2, 3), (6, 10, 7)))
    assert pickle.loads(pickle.dumps(result)) == result


@settings(derandomize=True, deadline=None, database=None, max_examples=40)
@given(strategies.lucks, strategies.seeds, strategies.rules)
def test_real_dice_give_what_drawn_ones_do_and_their_number_is_known_beforehand(luck, seed, rules):
    terms = {"rules": rules, "influenced_by": [3, 13]}
    for drawn in adventure(luck, fl.SeededDice(seed), 15, game_roll=D20, **terms):
        given_throws = itertools.chain(drawn.game_throws, itertools.repeat("not looked at"))
        assert (
            fl.resolve(drawn.before, drawn.faces, game_roll=D20, game_throws=given_throws, **terms)
            == drawn
        )
        if drawn.kept:
            assert fl.game_throws_needed(drawn.before, **terms) == len(drawn.game_throws)


@pytest.mark.parametrize("pool, sides", [("2d6", (6, 6)), ("4d3", (3,) * 4), ([2048], (2048,))])
def test_the_luck_pools_restrictions_do_not_apply(pool, sides):
    game = fl.GameRoll(pool, lambda faces: SUCCESS)
    assert len(fl.check(fl.Luck(), rng=fl.SeededDice(1), game_roll=game).game_faces) == len(sides)
    assert game.pool == sides


def test_a_d100_may_show_0():
    game = fl.GameRoll("d100", lambda faces: FAILURE)
    assert play(8, PLAIN, game_roll=game, game_throws=[[0]]).game_faces == (100,)


@pytest.mark.parametrize(
    "other", [{"difficulty": 6}, {"modifier": 0}, {"grader": lambda reading: SUCCESS}]
)
def test_beside_other_grading_it_is_refused_and_draws_nothing(other):
    dice = fl.SeededDice(1)
    with pytest.raises(fl.InvalidRequestError, match=f"{next(iter(other))} would never be used"):
        fl.check(fl.Luck(), rng=dice, game_roll=D20, **other)
    assert dice.draws == 0


@pytest.mark.parametrize(
    "call, error, named",
    [
        (lambda: fl.GameRoll("d20+5", twelve_or_more), fl.InvalidRequestError, "d20"),
        (lambda: fl.GameRoll("101d6", twelve_or_more), fl.InvalidRequestError, "100"),
        (lambda: fl.GameRoll("d20", 12), fl.InvalidRequestError, "function"),
        (lambda: fl.check(fl.Luck(), game_roll=20), fl.InvalidRequestError, "GameRoll"),
        (lambda: play(8, PLAIN, game_throws=[[3]]), fl.InvalidRequestError, "needs a game_roll"),
        (lambda: play(4, PLAIN, game_roll=D20, game_throws=[[3]]), fl.MoreThrowsNeededError, "needs 2"),
        (lambda: play(8, PLAIN, game_roll=D20), fl.MoreThrowsNeededError, "needs 1"),
        (lambda: play(8, PLAIN, game_roll=D20, game_throws=[13]), fl.InvalidFacesError, "each throw"),
        (lambda: play(8, PLAIN, game_roll=D20, game_throws=13), fl.InvalidFacesError, "each throw"),
        (lambda: play(8, PLAIN, game_roll=D20, game_throws=[[21]]), fl.InvalidFacesError, "d20"),
        (lambda: play(8, PLAIN, game_roll=fl.GameRoll("d6", sum), game_throws=[[2]]), fl.InvalidRequestError, "Grade, not 2"),
    ],
)  # fmt: skip
def test_slips(call, error, named):
    with pytest.raises(error, match=named):
        call()


def test_the_words_tell_the_throws_and_why_one_counted_but_no_difficulty():
    result = play(4, PLAIN, game_roll=D20, game_throws=[[17], [11]])
    told = str(result)
    assert all(fact in told for fact in ("rolled 11", "17; 11", "worse grade", "low die"))
    secret = fl.explain(result, secret=True)
    assert secret == "Failure: rolled 11."
    assert "difficulty" not in told
    overruled = fl.explain(play(5, (1, 6, 9), game_roll=D20, game_throws=[[15]]), secret=True)
    assert "rolled 15" in overruled and "fate" in overruled


def test_scripted_dice_show_their_faces_in_turn():
    dice = fl.ScriptedDice([6, 6, 6, 4])
    assert fl.check(fl.Luck(), rng=dice).grade is CATASTROPHIC_FAILURE
    assert (dice.remaining, repr(dice)) == ((4,), "ScriptedDice([4])")
    assert fl.fortune_roll(rng=dice).face == 4
    with pytest.raises(fl.InvalidFacesError, match="run out.*d6"):
        fl.fortune_roll(rng=dice)


def test_a_scripted_face_must_fit_its_die():
    with pytest.raises(fl.InvalidFacesError, match="number 2 .* is 11.* d10"):
        fl.check(fl.Luck(), rng=fl.ScriptedDice([1, 11, 2]))
    with pytest.raises(fl.InvalidFacesError, match="not 0"):
        fl.ScriptedDice([0])


@pytest.mark.parametrize(
    "entity, thrown_by, word",
    [
        ("pc", "own_player", "own player"),
        ("NPC", "most_connected_player", "connected"),
        ("faction", "most_connected_player", "connected"),
        ("crew", "nominated_player", "nominated"),
    ],
)
def test_a_fortune_roll_says_who_throws_for_an_entity(entity, thrown_by, word):
    roll = fl.resolve_fortune([2, 5], stat=2, entity=entity)
    assert (roll.entity, roll.thrown_by, roll.face) == (entity.lower(), thrown_by, 5)
    assert word in str(roll) and roll.to_dict()["thrown_by"] == thrown_by
    assert fl.fortune_roll(2).thrown_by is None


def test_an_unknown_entity_draws_nothing():
    dice = fl.SeededDice(1)
    with pytest.raises(fl.InvalidRequestError, match="'faction'"):
        fl.fortune_roll(2, entity="factoin", rng=dice)
    assert dice.draws == 0


@pytest.mark.parametrize(
    "level, shift, reached", [(8, 3, 11), (8, -2, 6), (14, 5, 15), (3, -99, 1)]
)
def test_a_blessing_or_curse_stops_at_the_ends_and_keeps_the_rest(level, shift, reached):
    rest = {"pool": "5d8", "tallies": {"sixes": 2}, "omen": fl.Omen(1, 2)}
    assert fl.Luck(level, **rest).shifted(shift) == fl.Luck(reached, **rest)


@pytest.mark.parametrize("level", [1, 15])
def test_at_an_end_the_words_say_that_an_omen_waits(level):
    reading = fl.resolve_vane(fl.Luck(level), [(7, 8, 9)])
    assert reading.omen_waits and "waits until luck leaves" in str(reading)
    assert "will shift" not in str(reading) + str(fl.vane(reading.luck))
    assert not fl.resolve_vane(fl.Luck(level), [PLAIN] * 20).omen_waits


def test_a_check_that_lands_on_an_end_does_not_say_that_its_omen_is_near():
    assert "omen waits" in str(play(8, (7, 8, 9), omen=fl.Omen(-3, 2)))
    assert "omen is 2 checks away" in str(play(1, (2, 4, 6), ESCAPE_DUE[1], omen=fl.Omen(-3, 2)))


@pytest.mark.parametrize("level", [4, 5, 8, 12])
def test_a_karma_error_keeps_the_level_secret(level):
    with pytest.raises(fl.InvalidRequestError) as caught:
        fl.adjust_karma(fl.Luck(level), 1, 99 if level < 12 else -99)
    message = str(caught.value)
    assert str(level) not in message and "level" not in message
    assert fl.Level(level).label not in message
