"""Properties that hold for any character, any dice and any options."""

import json

import pytest
import strategies
from hypothesis import given, settings
from hypothesis import strategies as st
from playing import adventure

import fortune_luck as fl
from fortune_luck import tables

quick = settings(derandomize=True, deadline=None, database=None, max_examples=60)


@quick
@given(strategies.lucks, strategies.seeds, strategies.terms)
def test_luck_stays_on_the_scale_and_every_check_can_be_told(luck, seed, terms):
    for result in adventure(luck, fl.SeededDice(seed), 20, **terms):
        after_shift = min(max(result.before.level + result.shift, 1), 15)
        assert result.luck.level == min(max(after_shift + (result.omen_shift or 0), 1), 15)
        assert (result.luck.pool, result.luck.doubles) == (luck.pool, luck.doubles)
        assert result.pattern or result.omen_shift or result.luck.level == result.before.level
        assert str(result.grade) in str(result).lower()


@quick
@given(strategies.lucks, strategies.seeds, strategies.terms, st.data())
def test_the_order_of_the_dice_never_matters(luck, seed, terms, data):
    order = data.draw(st.permutations(range(len(luck.pool))))
    for result in adventure(luck, fl.SeededDice(seed), 10, **terms):
        shuffled = result.before.with_changes(pool=[luck.pool[n] for n in order])
        other = fl.resolve(shuffled, result.faces and [result.faces[n] for n in order], **terms)
        for name in "grade", "natural", "kept", "value", "pattern", "shift", "events":
            assert getattr(other, name) == getattr(result, name)
        assert other.luck.with_changes(pool=luck.pool) == result.luck


@quick
@given(strategies.lucks, strategies.seeds, strategies.terms)
def test_typed_and_drawn_faces_make_the_same_check(luck, seed, terms):
    for drawn in adventure(luck, fl.SeededDice(seed), 10, **terms):
        assert len(drawn.faces) == len(fl.dice_needed(drawn.before, rules=terms["rules"]))
        assert fl.resolve(drawn.before, drawn.faces, **terms) == drawn


@quick
@given(strategies.lucks, strategies.seeds, strategies.rules)
def test_typed_and_drawn_faces_make_the_same_vane_reading(luck, seed, rules):
    drawn = fl.vane(luck, rng=fl.SeededDice(seed), rules=rules)
    assert fl.resolve_vane(luck, drawn.throws, pool=drawn.pool or None, rules=rules) == drawn


@quick
@given(st.none() | st.integers(0, 6), st.integers(-3, 3), strategies.seeds)
def test_typed_and_drawn_faces_make_the_same_fortune_roll(stat, position, seed):
    drawn = fl.fortune_roll(stat, position=position, rng=fl.SeededDice(seed))
    assert fl.resolve_fortune(drawn.faces, stat=stat, position=position) == drawn


@quick
@given(strategies.lucks, strategies.seeds, strategies.terms, st.integers(1, 15))
def test_a_saved_game_resumes_exactly(luck, seed, terms, pause):
    dice = fl.SeededDice(seed)
    first = adventure(luck, dice, pause, **terms)
    saved_luck, saved_dice = json.loads(json.dumps([first[-1].luck.to_dict(), dice.to_dict()]))
    rest = adventure(
        fl.Luck.from_dict(saved_luck), fl.SeededDice.from_dict(saved_dice), 16 - pause, **terms
    )
    assert first + rest == adventure(luck, fl.SeededDice(seed), 16, **terms)


def is_whole(value, lowest=-(10**15), highest=10**15):
    return type(value) is int and lowest <= value <= highest


def is_list_of(value, length, lowest, highest):
    if not isinstance(value, list) or length not in (None, len(value)):
        return False
    return all(is_whole(item, lowest, highest) for item in value)


def is_pool(value):
    return value == "3d10" or (value != [] and is_list_of(value, None, 2, 2048))


def is_tallies(value):
    return isinstance(value, dict) and all(
        isinstance(name, str) and name and is_saved_number(count, 0)
        for name, count in value.items()
    )


def is_saved_number(value, lowest=-(10**15), highest=10**15):
    """In a document, 6.0 is 6."""
    if isinstance(value, float) and value.is_integer():
        value = int(value)
    return is_whole(value, lowest, highest)


def never(value):
    return False


MARA = fl.Luck()
# Each way to pass one argument: the call, which values the manual allows, and the code for the rest.
ARGUMENTS = [
    (lambda x: fl.Luck(level=x), lambda x: is_whole(x, 1, 15), "invalid_luck"),
    (lambda x: fl.Luck(pool=x), is_pool, "invalid_luck"),
    (lambda x: fl.Luck(doubles=x), lambda x: type(x) is bool, "invalid_luck"),
    (lambda x: fl.Luck(tallies=x), is_tallies, "invalid_luck"),
    (lambda x: MARA.shifted(x), is_whole, "invalid_request"),
    (lambda x: fl.check(x), never, "invalid_luck"),
    (lambda x: fl.check(MARA, rng=x), lambda x: x is None, "invalid_request"),
    (lambda x: fl.check(MARA, difficulty=x), lambda x: x is None or is_whole(x), "invalid_request"),
    (lambda x: fl.check(MARA, modifier=x), lambda x: x is None or is_whole(x), "invalid_request"),
    (lambda x: fl.check(MARA, influenced_by=x), lambda x: is_list_of(x, None, 1, 15), "invalid_request"),
    (lambda x: fl.check(MARA, grader=x), lambda x: x is None, "invalid_request"),
    (lambda x: fl.check(MARA, game_roll=x), lambda x: x is None, "invalid_request"),
    (lambda x: fl.check(MARA, rules=x), never, "invalid_rules"),
    (lambda x: fl.resolve(MARA, x), lambda x: is_list_of(x, 3, 0, 10), "invalid_faces"),
    (lambda x: fl.resolve_vane(MARA, [x, (7, 8, 9)]), lambda x: is_list_of(x, 3, 0, 10), "invalid_faces"),
    (lambda x: fl.resolve_fortune(x), lambda x: is_list_of(x, 1, 1, 6), "invalid_faces"),
    (lambda x: fl.fortune_roll(x), lambda x: x is None or is_whole(x, highest=100), "invalid_request"),
    (lambda x: fl.fortune_roll(entity=x), lambda x: x is None, "invalid_request"),
    (lambda x: fl.adjust_karma(MARA, x), is_whole, "invalid_request"),
    (lambda x: fl.adjust_karma(MARA, 1, x), lambda x: is_whole(x, 0, 0), "invalid_request"),
    (lambda x: fl.Party(x), lambda x: x == {}, ("invalid_request", "invalid_luck")),
    (lambda x: fl.ScriptedDice(x), lambda x: is_list_of(x, None, 1, 2048), "invalid_faces"),
    (lambda x: fl.Luck.from_dict(MARA.to_dict() | {"level": x}), lambda x: is_saved_number(x, 1, 15), "invalid_luck"),
    (lambda x: fl.SeededDice.from_dict({"version": 1, "seed": "1", "draws": x}), lambda x: is_saved_number(x, 0), "invalid_save"),
    (lambda x: fl.STANDARD.with_pattern("triple:1", shift=x), is_saved_number, "invalid_rules"),
    (lambda x: tables.PatternRule("triple:1", shift=x), is_saved_number, "invalid_rules"),
    (lambda x: tables.Pull(x), lambda x: x in ("low", "middle", "high"), "invalid_rules"),
]  # fmt: skip


@settings(quick, max_examples=200)
@given(strategies.nonsense)
def test_an_argument_is_taken_if_the_manual_allows_it_and_refused_if_not(value):
    for call, is_allowed, codes in ARGUMENTS:
        if is_allowed(value):
            call(value)
            continue
        with pytest.raises(fl.FortuneLuckError) as caught:
            call(value)
        assert caught.value.code in codes
