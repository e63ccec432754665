"""A roller keeps one character's luck, and gives what the plain functions give."""

import copy
import math
import pickle
import random
from collections import Counter
from decimal import Decimal
from fractions import Fraction

import pytest
from playing import PLAIN

import fortune_luck as fl
from fortune_luck.tables.rules import PRESETS

LOOT = {"copper": 70, "gem": 25, "crown": 5}


def dice_for(*numbers):
    """Luck dice that make no pattern, and then the throws of a chance that show these numbers."""
    digits = [number // 1000**power % 1000 for number in numbers for power in (2, 1, 0)]
    return fl.ScriptedDice([*PLAIN, *(digit + 1 for digit in digits)])


@pytest.mark.parametrize("rules", PRESETS.values(), ids=PRESETS)
def test_every_result_is_that_of_the_plain_functions(rules):
    mara = fl.Roller(rules, luck=fl.Luck(10), charm=1, rng=fl.SeededDice(3))
    luck = fl.Luck(10)
    plain = {"rules": rules, "rng": fl.SeededDice(3)}
    assert mara.last is None
    for turn in range(100):
        assert mara.preview(charm=-3) == fl.preview(luck, rules=rules, charm=-2)
        hit = fl.check(luck, game_roll="d20+5 >= 17 crit 20", charm=3, **plain)
        assert mara.check("d20+5 >= 17 crit 20", charm=2) == hit
        assert mara.amount("2d6+3", after=hit) == fl.amount("2d6+3", after=hit, rng=plain["rng"])
        climb = fl.check(hit.luck, difficulty=7, charm=1, **plain)
        assert mara.check(difficulty=7) == climb
        drop = fl.check(climb.luck, game_roll=f"{turn}%", charm=1, **plain)
        assert mara.chance(turn / 100) is drop.succeeded
        luck = drop.luck
        assert (mara.last, mara.luck, mara.charm) == (drop, luck, 1)


def test_the_rules_must_be_given():
    with pytest.raises(fl.InvalidRulesError, match="FAIR for a computer game"):
        fl.Roller()
    with pytest.raises(fl.InvalidRulesError):
        fl.Roller(fl.Luck())


def test_luck_charm_rules_and_dice_can_be_assigned():
    mara = fl.Roller(fl.FAIR)
    mara.rng = dice_for(0, 0)
    mara.luck = fl.Luck(3)
    mara.charm += 10
    mara.rules = fl.TEMPERED
    expected = fl.resolve(
        fl.Luck(3), PLAIN, charm=10, rules=fl.TEMPERED, game_roll="5%", game_throws=[[1, 1, 1]] * 2
    )
    assert mara.check("5%") == expected


@pytest.mark.parametrize(
    "slip",
    [
        lambda roller: roller.check("d20 > 3"),
        lambda roller: roller.check("d20 >= 3", difficulty=4),
        lambda roller: roller.check("5%", game_roll="6%"),
        lambda roller: roller.check(charm=1.5),
        lambda roller: roller.chance(35),
        lambda roller: roller.pick({}),
        lambda roller: roller.pick({"gem": 0, "crown": 0.0}),
        lambda roller: roller.pick({"gem": 1, "crown": -1}),
        lambda roller: roller.pick({"gem": math.inf}),
        lambda roller: roller.pick({"gem": math.nan}),
        lambda roller: roller.pick({"gem": "3"}),
        lambda roller: roller.pick(["gem", "crown"]),
        lambda roller: roller.amount("2-8"),
        lambda roller: setattr(roller, "luck", 8),
        lambda roller: setattr(roller, "rules", "fair"),
        lambda roller: setattr(roller, "charm", None),
        lambda roller: setattr(roller, "rng", 42),
    ],
)
def test_a_slip_changes_nothing(slip):
    dice = fl.SeededDice(1)
    mara = fl.Roller(fl.FAIR, luck=fl.Luck(5), charm=1, rng=dice)
    with pytest.raises(fl.FortuneLuckError):
        slip(mara)
    assert (mara.luck, mara.charm, mara.rules) == (fl.Luck(5), 1, fl.FAIR)
    assert (mara.last, mara.rng, dice.draws) == (None, dice, 0)


def test_an_error_in_the_middle_of_a_check_leaves_the_luck():
    mara = fl.Roller(fl.FAIR, rng=fl.ScriptedDice([7, 8, 9]))
    with pytest.raises(ZeroDivisionError):
        mara.check(grader=lambda reading: 1 / 0)
    assert (mara.luck, mara.last) == (fl.Luck(), None)


@pytest.mark.parametrize("make_copy", [copy.copy, copy.deepcopy])
def test_a_copy_has_its_own_luck_but_shares_the_dice(make_copy):
    prototype = fl.Roller(fl.FAIR, rng=fl.ScriptedDice([7, 8, 9, 4, 5, 6]))
    first, second = make_copy(prototype), make_copy(prototype)
    first.check()
    second.check()
    assert [roller.luck.level for roller in (prototype, first, second)] == [8, 14, 3]


def test_a_deep_copy_of_a_monster_copies_what_a_subclass_adds():
    class Orc(fl.Roller):
        pass

    prototype = Orc(fl.FAIR, rng=random)
    prototype.bag = ["knife"]
    orc = copy.deepcopy(prototype)
    orc.bag.append("gem")
    assert (type(orc), prototype.bag) == (Orc, ["knife"])


@pytest.mark.parametrize("make_dice", [fl.SeededDice, random.Random])
def test_a_pickle_plays_on(make_dice):
    mara = fl.Roller(fl.FAIR, charm=2, rng=make_dice(1))
    mara.chance(0.5)
    loaded = pickle.loads(pickle.dumps(mara))
    assert loaded.last == mara.last
    assert [loaded.check("55%") for _ in range(30)] == [mara.check("55%") for _ in range(30)]


def test_a_pickle_on_the_random_module_draws_from_it_again(monkeypatch):
    loaded = pickle.loads(pickle.dumps(fl.Roller(fl.FAIR, rng=random)))
    monkeypatch.setattr(random, "random", lambda: 0.55)
    assert loaded.check().faces == (6, 6, 6)


@pytest.mark.parametrize(
    "number, item",
    [
        (0, "crown"),
        (49_999_999, "crown"),
        (50_000_000, "gem"),
        (299_999_999, "gem"),
        (300_000_000, "copper"),
        (999_999_999, "copper"),
    ],
)
@pytest.mark.parametrize(
    "weights",
    [
        LOOT,
        {"dust": 0, "copper": Fraction(7, 10), "air": 0.0, "gem": 0.25, "crown": Decimal("0.05")},
        {**{item: weight * 2.0**1017 for item, weight in LOOT.items()}, "throne": 0},
        {item: weight * 5e-324 for item, weight in LOOT.items()},
    ],
)
def test_a_pick_is_measured_from_the_best_end(weights, number, item):
    assert fl.Roller(fl.FAIR, rng=dice_for(number)).pick(weights) == item


@pytest.mark.parametrize("level, item", [(2, "copper"), (14, "crown")])
def test_luck_leans_a_pick(level, item):
    mara = fl.Roller(fl.FAIR, luck=fl.Luck(level), rng=dice_for(900_000_000, 7))
    assert mara.pick(LOOT) == item
    assert mara.last.game_text == "100%"


def test_a_pick_makes_one_throw_if_its_check_made_none():
    dice = fl.ScriptedDice([1, 1, 1])
    assert fl.Roller(fl.STANDARD, luck=fl.Luck(1), rng=dice).pick(LOOT) == "crown"
    assert dice.remaining == ()


def test_picks_under_fair_luck_fall_as_their_weights():
    dice = fl.SeededDice(1)
    rollers = [fl.Roller(fl.FAIR, rng=dice) for _ in range(500)]
    picks = Counter(roller.pick(LOOT) for roller in rollers for _ in range(20))
    assert {item: count / 100 for item, count in picks.items()} == pytest.approx(LOOT, abs=1.5)


def test_a_roller_shows_its_rules_luck_and_any_charm():
    assert repr(fl.Roller(fl.FAIR)) == "Roller(<Rules: fair>, luck=Luck(level=8, pool='3d10'))"
    assert repr(fl.Roller(fl.FAIR, charm=-2)).endswith(", charm=-2)")
