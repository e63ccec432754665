"""Bad input gets a short error of the library's own, before any die is drawn."""

import hashlib
import itertools
import random
import types

import attrs
import pytest
from playing import PLAIN, play

import fortune_luck as fl

MARA = fl.Luck()
REQUEST, RULES, LUCK, FACES = "invalid_request", "invalid_rules", "invalid_luck", "invalid_faces"

LOOP = []
LOOP.append(LOOP)
MONSTERS = {
    "long text": "x" * 100_000,
    "long list": [[0.5]] * 100_000,
    "long key": {"x" * 100_000: "y" * 100_000},
    "huge number": 10**5000,
    "list inside itself": LOOP,
    "control characters": "\x1b[2J\n" * 100,
}


def refusal(call, *args, **keywords):
    with pytest.raises(fl.FortuneLuckError) as caught:
        call(*args, **keywords)
    assert isinstance(caught.value, ValueError)
    assert len(str(caught.value)) < 400 and str(caught.value).isprintable()
    return caught.value


@pytest.mark.parametrize(
    "level, faces, pattern",
    [
        (8, (0, 0, 0), "triple:10"),
        (8, (6, 8, 0), "sequence:680"),
        (5, (0, 1, 2), "sequence:012"),
        (6, (0, 1, 2), None),
    ],
)
def test_a_0_on_a_d10_is_no_slip(level, faces, pattern):
    assert play(level, faces).pattern == pattern
    assert play(level, faces) == play(level, [face or 10 for face in faces])


@pytest.mark.parametrize(
    "field, values",
    [
        ("level", [0, 16, True, 8.5, "8", None]),
        (
            "pool",
            ["", "3d", "0d10", "d1", "3d10+2", "1000000000d10", "101d10", [], [10, 10, True], 3],
        ),
        ("doubles", [1, "false", None]),
        ("tallies", [{"sixes": -1}, {"sixes": True}, {6: 1}, ["sixes"]]),
        ("omen", [4, {"shift": 4}, {"shift": 4, "due": 0}, {"shift": "4", "due": 1}]),
    ],
)
def test_a_luck_cannot_be_made_from_nonsense(field, values):
    for value in values:
        assert refusal(fl.Luck, **{field: value}).code == LUCK
        assert refusal(MARA.with_changes, **{field: value}).code == LUCK


def test_a_misspelt_name_gets_a_suggestion():
    assert "'level'" in str(refusal(MARA.with_changes, levle=5))
    assert "'Very Bad'" in str(refusal(fl.Level.parse, "very bda"))


@pytest.mark.parametrize(
    "faces",
    [
        [],
        [1, 2],
        [1, 2, 3, 4],
        [1, 2, 11],
        [1, 2, -1],
        [1, 2, True],
        [1, 2, 2.5],
        [1, 2, "3"],
        "123",
        b"\1\2\3",
        123,
        None,
    ],
)
def test_faces_must_fit_the_pool(faces):
    assert refusal(fl.resolve, MARA, faces).code == FACES
    assert refusal(fl.resolve_vane, MARA, [faces]).code == FACES
    assert refusal(fl.resolve_fortune, faces, stat=3).code == FACES


def test_faces_are_held_against_their_own_dice():
    assert "d8" in str(refusal(play, 8, (8, 8, 19), pool="d20+2d8"))
    assert "d20" in str(refusal(play, 8, (0, 8, 8), pool="d20+2d8"))
    assert "d6" in str(refusal(fl.resolve_fortune, [0]))


def test_dice_thrown_for_a_told_check_are_refused():
    assert "narrated" in str(refusal(play, 1, PLAIN))


def test_an_endless_supply_is_refused_and_not_run_through():
    assert refusal(fl.resolve, MARA, itertools.repeat(1)).code == FACES
    assert refusal(fl.check, MARA, influenced_by=itertools.repeat(2)).code == REQUEST


@pytest.mark.parametrize("throws", [789, "789", b"789", {(7, 8, 9): 1}, [7, 8, 9]])
def test_a_vane_reading_takes_a_list_of_throws(throws):
    error = refusal(fl.resolve_vane, MARA, throws)
    assert error.code == FACES and "7" in str(error)


@pytest.mark.parametrize("face", [0, 10, True])
def test_the_vanes_own_die_has_nine_faces(face):
    error = refusal(fl.vane_dice_needed, MARA, face)
    assert error.code == FACES and "vane" in str(error)


@pytest.mark.parametrize(
    "call, first, keywords, code, blamed",
    [
        (fl.fortune_roll, "0", {}, REQUEST, "stat"),
        (fl.fortune_roll, True, {}, REQUEST, "stat"),
        (fl.fortune_roll, 2.5, {}, REQUEST, "stat"),
        (fl.fortune_roll, 10**9, {}, REQUEST, "100 dice"),
        (fl.fortune_roll, 100, {"position": 1}, REQUEST, "100 dice"),
        (fl.fortune_roll, 2, {"position": "1"}, REQUEST, "position"),
        (fl.fortune_roll, 2, {"rules": "house.toml"}, RULES, "house.toml"),
        (fl.check, 8, {}, LUCK, "Luck"),
        (fl.check, fl.Luck(pool="4d10"), {}, LUCK, "4d10"),
        (fl.check, fl.Luck(pool="9d10"), {}, LUCK, "9d10"),
        (fl.check, fl.Luck(pool="3d7"), {}, LUCK, "3d7"),
        (fl.check, MARA, {"difficulty": "6"}, REQUEST, "difficulty"),
        (fl.check, MARA, {"difficulty": 10**16}, REQUEST, "difficulty"),
        (fl.check, MARA, {"modifier": True}, REQUEST, "modifier"),
        (fl.check, MARA, {"influenced_by": 2}, REQUEST, "influenced_by"),
        (fl.check, MARA, {"influenced_by": [2, 16]}, REQUEST, "influenced_by"),
        (fl.check, MARA, {"grader": "success"}, REQUEST, "grader"),
        (fl.check, MARA, {"rules": {"options": {}}}, RULES, "rules"),
        (fl.vane, 8, {}, LUCK, "Luck"),
        (fl.vane, MARA, {"pool": "2d10"}, REQUEST, "2d10"),
        (fl.vane, MARA, {"pool": "many"}, REQUEST, "many"),
        (fl.vane, MARA, {"rules": None}, RULES, "rules"),
    ],
)
def test_a_refused_roll_says_why_and_costs_no_dice(call, first, keywords, code, blamed):
    dice = fl.SeededDice(1)
    error = refusal(call, first, rng=dice, **keywords)
    assert (error.code, dice.draws) == (code, 0)
    assert blamed in str(error)


@pytest.mark.parametrize("rng", [42, "goblins", random.Random, fl.SeededDice])
def test_a_bare_seed_in_place_of_dice_points_to_seeded_dice(rng):
    for call, first in (
        (fl.check, MARA),
        (fl.check, fl.Luck(level=1)),
        (fl.vane, MARA),
        (fl.fortune_roll, 2),
    ):
        assert "SeededDice(seed)" in str(refusal(call, first, rng=rng))


@pytest.mark.parametrize("seed", [-1, 2**64, True, 1.5, None, str(2**64), "9" * 5000, "\ud800"])
def test_a_seed_is_an_integer_of_64_bits(seed):
    assert refusal(fl.SeededDice, seed).code == REQUEST


@pytest.mark.parametrize("text", ["42", "0042", "goblins", "-42", " 42", "４２", ""])
def test_one_rule_reads_every_seed(text):
    hashed = int.from_bytes(hashlib.sha256(text.encode()).digest()[:8])
    seeded = [
        fl.SeededDice(text),
        fl.Party({}, seed=text),
        fl.Campaign(seed=text),
        fl.analysis.simulate(MARA, characters=1, checks=1, seed=text),
        fl.analysis.simulate_party(fl.Party({"A": MARA}), runs=1, rounds=1, seed=text)["A"],
        fl.analysis.compare(lambda *_: {"x": 1}, {"a": 0}, trials=1, seed=text),
    ]
    assert {each.seed for each in seeded} == {42 if text in ("42", "0042") else hashed}
    assert fl.SeededDice.from_text(text).seed == hashed


@pytest.mark.parametrize(
    "method, answer", [("roll", 0), ("roll", 11), ("roll", 2.5), ("random", 1.0), ("random", "0")]
)
def test_a_hosts_dice_that_land_off_the_die_are_caught(method, answer):
    rng = types.SimpleNamespace(**{method: lambda *sides: answer})
    assert refusal(fl.check, MARA, rng=rng).code == FACES


@pytest.mark.parametrize("verdict", ["success", True, None, fl.Outcome.FAILURE])
def test_a_hosts_grader_must_give_a_grade(verdict):
    error = refusal(play, 8, PLAIN, grader=lambda reading: verdict)
    assert error.code == REQUEST and repr(verdict) in str(error)


def test_karma_is_counted_in_whole_numbers():
    assert "amount" in str(refusal(fl.adjust_karma, MARA, 2.5))


@pytest.mark.parametrize("name", MONSTERS)
def test_an_error_is_one_short_line_whatever_was_passed(name):
    monster = MONSTERS[name]
    calls = [
        fl.check,
        fl.fortune_roll,
        fl.explain,
        fl.Level.parse,
        lambda draws: fl.SeededDice(1, draws=draws),
        fl.STANDARD.with_changes,
    ]
    calls += [fl.Luck.from_dict, fl.SeededDice.from_dict, fl.Rules.from_dict]
    errors = [refusal(call, monster) for call in calls]
    errors += [refusal(call, MARA, monster) for call in (fl.resolve, fl.resolve_vane)]
    errors += [refusal(fl.Luck, **{field: monster}) for field in attrs.fields_dict(fl.Luck)]
    errors += [
        refusal(fl.check, MARA, **{keyword: monster})
        for keyword in ["rng", "difficulty", "modifier", "influenced_by", "grader", "rules"]
    ]
    errors.append(refusal(fl.STANDARD.with_pattern, monster, shift=1))
    assert {error.code for error in errors} == {REQUEST, RULES, LUCK, FACES, "invalid_save"}


@pytest.mark.parametrize(
    "call, message",
    [
        (
            lambda: fl.check(fl.Luck(), modifier="two"),
            "modifier must be a whole number, not 'two'.",
        ),
        (
            lambda: fl.check(fl.Luck(), modifier=10**16),
            "modifier must be at most 10^15, not 10000000000000000.",
        ),
        (
            lambda: fl.check(fl.Luck(), modifier=-(10**16)),
            "modifier must be at least -10^15, not -10000000000000000.",
        ),
        (lambda: fl.SeededDice(1, draws=-1), "draws must be a whole number of 0 or more, not -1."),
        (lambda: fl.Luck(16), "level must be a whole number from 1 to 15, not 16."),
    ],
)
def test_the_largest_number_is_named_only_to_someone_who_passed_it(call, message):
    assert str(refusal(call)) == message
