"""Luck, rules and results are values: fixed, comparable and easy to pass around."""

import copy
import functools
import pickle

import attrs
import pytest
from playing import FAILURE, NO_SEQUENCES, PLAIN, SUCCESS, play

import fortune_luck as fl

MAKERS = {
    "luck": lambda: fl.Luck(level=5, tallies={"sixes": 2}, omen=fl.Omen(-4, 3)),
    "rules": lambda: fl.STANDARD.with_pattern("triple:6", shift=-7),
    "check": lambda: play(5, (4, 5, 6), {"sixes": 2}, natural=SUCCESS),
    "reading": lambda: fl.resolve_vane(fl.Luck(), [(7, 8, 9)]),
    "fortune": lambda: fl.resolve_fortune([2, 5], stat=2),
}


@pytest.mark.parametrize("kind", MAKERS)
def test_equal_values_hash_alike_and_survive_pickling(kind):
    value = MAKERS[kind]()
    assert (
        len({value, MAKERS[kind](), copy.deepcopy(value), pickle.loads(pickle.dumps(value))}) == 1
    )


@pytest.mark.parametrize("kind", MAKERS)
def test_no_field_can_be_assigned(kind):
    value = MAKERS[kind]()
    for field in attrs.fields(type(value)):
        with pytest.raises(AttributeError):
            setattr(value, field.name, None)


@pytest.mark.parametrize(
    "mapping",
    [
        play(7, PLAIN).luck.tallies,
        MAKERS["luck"]().tallies,
        fl.STANDARD.levels,
        fl.STANDARD.triples,
        fl.STANDARD.tallies,
        fl.STANDARD.fortune.outcomes,
    ],
)
def test_tallies_and_tables_cannot_be_edited_in_place(mapping):
    with pytest.raises(TypeError):
        mapping["sixes"] = 1
    with pytest.raises(TypeError):
        mapping.update(sixes=1)


def test_a_luck_does_not_follow_the_dict_that_it_was_made_from():
    tallies = {"sixes": 2}
    luck = fl.Luck(tallies=tallies)
    tallies["sixes"] = 5
    assert luck.tallies == {"sixes": 2}


def test_a_tally_at_0_is_the_same_as_none():
    assert fl.Luck(tallies={"sixes": 0}) == fl.Luck()


def test_a_check_leaves_the_old_luck_as_it_was():
    luck = MAKERS["luck"]()
    result = fl.resolve(luck, (3, 6, 9))
    assert luck == result.before == MAKERS["luck"]() != result.luck


@pytest.mark.parametrize(
    "kind, advice", [("check", "succeeded"), ("fortune", "succeeded"), ("reading", "pattern")]
)
def test_a_result_in_an_if_raises_rather_than_always_passing(kind, advice):
    with pytest.raises(fl.FortuneLuckError, match=advice):
        bool(MAKERS[kind]())


def test_reprs_are_short_and_say_what_matters():
    assert repr(fl.Luck()) == "Luck(level=8, pool='3d10')"
    assert eval(repr(MAKERS["luck"]()), vars(fl)) == MAKERS["luck"]()
    assert "sequences=False" in repr(NO_SEQUENCES) and len(repr(NO_SEQUENCES)) < 200
    assert (repr(fl.Die.LOW), repr(FAILURE)) == ("Die.LOW", "Grade.FAILURE")
    assert repr(fl.Luck(3, doubles=True)) == "Luck(level=3, pool='3d10', doubles=True)"
    assert repr(fl.Ruling.OMEN_WAITS) == "Ruling.OMEN_WAITS"


@attrs.frozen
class SlottedHero(fl.Luck):
    title: str = "nobody"

    @functools.cached_property
    def is_lucky(self):
        return self.level > 8


@attrs.frozen(slots=False, cache_hash=True)
class Hero(fl.Luck):
    title: str = "nobody"

    @functools.cached_property
    def is_lucky(self):
        return self.level > 8


class PlainHero(fl.Luck):
    def __init__(self, level=8, *, title):
        super().__init__(level)
        object.__setattr__(self, "title", title)

    @functools.cached_property
    def is_lucky(self):
        return self.level > 8


@pytest.mark.parametrize("cls", [SlottedHero, Hero, PlainHero])
def test_a_check_keeps_a_subclass_and_its_fields_but_not_its_cached_values(cls):
    hero = cls(title="the Bold")
    assert not hero.is_lucky and hash(hero) == hash(cls(title="the Bold"))
    after = fl.resolve(hero, (2, 4, 6)).luck
    assert (type(after), after.title, after.level, after.is_lucky) == (cls, "the Bold", 12, True)
    assert len({after, cls(12, title="the Bold")}) == 1
