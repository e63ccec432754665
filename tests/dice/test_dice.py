"""Seeded dice, and the other generators that a host may bring."""

import json
import random
import types

import pytest
from playing import PLAIN, LoadedDice, adventure, play

import fortune_luck as fl

# SplitMix64's well-known first draws for the seed 1234567.
DRAWS = [6457827717110365317, 3203168211198807973]


@pytest.mark.parametrize("sides", [1, 2, 6, 10, 100, 2047, 2048])
def test_one_draw_of_splitmix64_makes_one_die(sides):
    dice = fl.SeededDice(1234567)
    assert [dice.roll(sides), dice.roll(sides)] == [((x >> 11) * sides >> 53) + 1 for x in DRAWS]
    assert (dice.seed, dice.draws) == (1234567, 2)


def test_a_pool_is_drawn_in_its_order():
    assert fl.check(fl.Luck(pool="2d10+d6"), rng=fl.SeededDice(42)).faces == (8, 2, 2)


@pytest.mark.parametrize(
    "text, seed", [("", 0xE3B0C44298FC1C14), ("abc", 0xBA7816BF8F01CFEA), ("é", 0x4A99557E4033C353)]
)
def test_a_text_seed_is_the_start_of_its_sha256(text, seed):
    assert fl.SeededDice.from_text(text) == fl.SeededDice(seed)


def test_a_told_check_draws_nothing():
    dice = fl.SeededDice(42)
    adventure(fl.Luck(level=1), dice, 5)
    assert dice.draws == 0


def test_a_copy_goes_on_from_the_same_point_on_its_own():
    dice = fl.SeededDice(42, draws=1)
    twin = dice.copy()
    assert (dice.roll(10), dice.draws, twin.draws) == (2, 2, 1)
    assert twin != dice
    assert twin.roll(10) == 2


def test_pythons_generator_is_read_through_its_stable_stream():
    # Seed 42 gives 0.639..., 0.025..., 0.275...
    assert fl.check(fl.Luck(), rng=random.Random(42)).faces == (7, 1, 3)


def test_a_numpy_generator_rolls_plain_integers():
    numpy = pytest.importorskip("numpy")
    # Seed 42 gives 0.773..., 0.438..., 0.858...
    faces = fl.check(fl.Luck(), rng=numpy.random.default_rng(42)).faces
    assert json.dumps(faces) == "[8, 5, 9]"


def test_numpy_integers_serve_as_levels_and_faces():
    numpy = pytest.importorskip("numpy")
    result = play(numpy.int64(8), numpy.array(PLAIN), modifier=numpy.int8(1))
    assert json.dumps(result.to_dict()) == json.dumps(play(8, PLAIN, modifier=1).to_dict())


@pytest.mark.parametrize("fraction, face", [(0.0, 1), (0.5, 6), (1 - 2**-53, 10)])
def test_the_ends_of_a_generators_range_stay_on_the_die(fraction, face):
    rng = types.SimpleNamespace(random=lambda: fraction)
    assert fl.check(fl.Luck(pool="d10"), rng=rng).faces == (face,)


def test_a_hosts_own_dice_are_asked_for_each_die_in_turn():
    dice = LoadedDice(19, 1, 8)
    assert fl.check(fl.Luck(pool="d20+2d8"), rng=dice).faces == (19, 1, 8)
    assert dice.asked == [20, 8, 8]


def test_without_an_rng_the_dice_are_fresh_and_leave_pythons_global_generator_alone():
    state = random.getstate()
    assert len({fl.check(fl.Luck(pool="7d100")).faces for _ in range(3)}) == 3
    assert 1 <= fl.fortune_roll().face <= 6
    assert 1 <= len(fl.vane(fl.Luck()).throws) <= 20
    assert random.getstate() == state
