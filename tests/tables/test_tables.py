"""The tables as Python values: building rows, putting them in, and reading the changes back."""

import json
import re
import typing
import warnings
from pathlib import Path

import attrs
import pytest
from hypothesis import given, reject, settings
from hypothesis import strategies as st
from playing import PLAIN, play

import fortune_luck as fl
from fortune_luck import tables
from fortune_luck.conformance.random_cases import HouseRuleMaker, RandomChoices

RULES = fl.STANDARD


def rows_inside(value):
    if isinstance(value, dict):
        for item in value.values():
            yield from rows_inside(item)
    elif attrs.has(type(value)):
        yield value
        for field in attrs.fields(type(value)):
            yield from rows_inside(getattr(value, field.name))


ONE_OF_EACH = {type(row): row for row in rows_inside(RULES)}


def test_every_kind_of_row_and_word_in_the_tables_is_exported():
    values = [getattr(row, f.name) for row in rows_inside(RULES) for f in attrs.fields(type(row))]
    ours = {type(value) for value in values if type(value).__module__.startswith("fortune_luck")}
    kinds = {kind for kind in ours | set(ONE_OF_EACH) if not issubclass(kind, dict | fl.Rules)}
    assert len(kinds) == 28
    assert [kind for kind in kinds if getattr(tables, kind.__name__, None) is not kind] == []


@pytest.mark.parametrize("kind", ONE_OF_EACH, ids=lambda kind: kind.__name__)
def test_every_field_of_every_row_checks_itself(kind):
    for field in attrs.fields(kind):
        for nonsense in (object(), float("nan"), [object()]) if field.init else ():
            with pytest.raises(fl.InvalidRulesError):
                attrs.evolve(ONE_OF_EACH[kind], **{field.name: nonsense})


@pytest.mark.parametrize(
    "build, named",
    [
        (lambda: attrs.evolve(RULES.levels[5], reach="x"), "reach: .*'x'"),
        (lambda: attrs.evolve(RULES.levels[5], reach=-1), "reach: .*0 or more.*-1"),
        (lambda: attrs.evolve(RULES.levels[5], keep=tables.Effect()), "keep"),
        (lambda: tables.LevelRule(16), "level: .*1 to 15"),
        (lambda: tables.DieCount(4, "shaky"), "count: .*odd"),
        (lambda: tables.PatternRule("triple:6", 1, events="miracle"), "events: .*list"),
        (lambda: attrs.evolve(RULES, tallies={**RULES.tallies, "sixes": 0}), "tallies.sixes"),
        (lambda: attrs.evolve(RULES, karma=RULES.events), "karma"),
        (lambda: attrs.evolve(RULES, margins=[*RULES.margins.values(), RULES.levels[1]]), "one kind"),
        (lambda: RULES.with_rows(tables.Pull(fl.Die.LOW)), "LevelRule"),
        (lambda: RULES.with_rows(tables.PatternRule("triple:6", 1, every="hexes")), "hexes"),
    ],
)  # fmt: skip
def test_a_bad_row_names_its_field(build, named):
    with pytest.raises(fl.InvalidRulesError, match=named):
        build()


def test_a_row_takes_words_and_lists_and_keeps_enums_and_tuples():
    loose = tables.PatternRule(
        "triple:2", 1, ["miracle"], "success", naturally={"failure": "miracle"}
    )
    strict = tables.PatternRule(
        "triple:2", 1, ("miracle",), fl.Grade.SUCCESS, naturally={fl.Grade.FAILURE: "miracle"}
    )
    assert loose == strict != tables.PatternRule("triple:2", 1)
    assert hash(loose) == hash(strict)
    assert repr(tables.Pull("low")) == "Pull(die=Die.LOW, every=None)"


def test_a_row_replaces_the_one_with_its_key_or_is_added():
    house = RULES.with_rows(
        tables.PatternRule("sequence:147", shift=2),
        tables.PatternRule("triple:5", shift=1),
        attrs.evolve(RULES.levels[7], keep=tables.Pull(fl.Die.HIGH, every="thirds")),
        tables.Options(any_die=True),
        tables.Entity("ship", ("hull",), "captain"),
        tallies={"thirds": 3},
    )
    assert play(8, (1, 4, 7), rules=house).luck.level == 10
    assert house.patterns["triple:5"].naturally == {}
    assert play(7, PLAIN, {"thirds": 2}, rules=house).face == 9
    assert house.options.any_die
    assert fl.fortune_roll(entity="ship", rules=house).thrown_by == "captain"
    assert RULES.with_rows() == RULES


def test_a_whole_row_under_another_key_takes_that_key():
    house = RULES.with_changes({"patterns": {"sequence:147": RULES.patterns["sequence:789"]}})
    assert play(8, (1, 4, 7), rules=house).pattern == "sequence:147"


def test_the_changes_are_the_least_house_rule_document():
    house = RULES.with_rows(
        tables.PatternRule("sequence:147", shift=2),
        attrs.evolve(RULES.levels[7], keep=tables.Pull(fl.Die.LOW)),
    ).with_changes({"patterns": {"triple:6": False}, "levels": {"2": {"adjust": False}}})
    assert house.changes() == {
        "levels": {"2": {"adjust": False}, "7": {"keep": {"every": False}}},
        "patterns": {"triple:6": False, "sequence:147": {"shift": 2}},
    }
    assert RULES.changes() == {}


@pytest.mark.filterwarnings("ignore::fortune_luck.FortuneLuckWarning")
@settings(derandomize=True, deadline=None, database=None, max_examples=60)
@given(st.integers(0, 2**32), st.integers(1, 15))
def test_the_changes_make_the_same_rules_again(seed, level):
    maker = HouseRuleMaker(RandomChoices(seed), RULES)
    try:
        house = RULES.with_changes(maker.make(level, maker.pattern_id()))
    except fl.InvalidRulesError:  # a made-up pattern may clash with a standard one
        reject()
    assert RULES.with_changes(json.loads(json.dumps(house.changes()))) == house


@pytest.mark.filterwarnings("ignore::fortune_luck.FortuneLuckWarning")
def test_even_rules_with_a_tally_that_nothing_reads_any_more_can_be_made_again():
    house = RULES.with_changes(
        {"tallies": {"thirds": 3}, "levels": {"7": {"keep": {"every": "thirds"}}}}
    )
    house = house.with_level(7, keep=None)
    assert RULES.with_changes(house.changes()) == house


def test_a_repr_shows_how_the_rules_differ():
    assert repr(RULES) == "<Rules: standard>"
    assert 'patterns."triple:6".shift=-7' in repr(RULES.with_pattern("triple:6", shift=-7))
    assert repr(fl.TEMPERED) == "<Rules: tempered>"
    many_changes = repr(fl.TEMPERED.with_options(any_die=True))
    assert many_changes.endswith(" more>") and len(many_changes) < 200


@pytest.mark.parametrize(
    "file", ["tests/formats/tempered-1.1.0.toml", "docs/examples/tempered.toml"]
)
def test_tempered_luck_is_as_released_and_as_in_the_example_file(file):
    rules = fl.load_rules(Path(__file__).parents[2] / file)
    assert rules == fl.TEMPERED


def test_unnarrated_luck_is_as_released():
    file = Path(__file__).parents[1] / "formats/unnarrated-1.2.0.toml"
    assert fl.load_rules(file) == fl.UNNARRATED


def test_tempered_luck_has_no_rule_that_cannot_act(recwarn):
    assert RULES.with_changes(fl.TEMPERED.changes()) == fl.TEMPERED
    assert not recwarn.list


@pytest.mark.parametrize(
    "keywords, cls",
    [
        (tables.OptionChanges, tables.Options),
        (tables.LevelChanges, tables.LevelRule),
        (tables.PatternChanges, tables.PatternRule),
        (fl.LuckChanges, fl.Luck),
    ],
)
def test_the_typed_keywords_are_the_fields(keywords, cls):
    fields = [f.name for f in attrs.fields(cls) if f.init and "key" not in f.metadata]
    assert list(typing.get_type_hints(keywords)) == fields


def level(number, **row):
    return {"levels": {str(number): row}}


def pattern(name, **row):
    return {"patterns": {name: {"shift": 1, **row}}}


EVENT = {"narrator": "gm", "touches": "world", "good": True, "text": "Look!"}
IDLE_RULES = [
    (pattern("triple:666"), "triple:666.*largest is a d100.*mean 'triple:6'"),
    (pattern("double:66-low"), "mean 'double:6-low'"),
    (pattern("double:100-low"), "No dice can show"),
    (pattern("sequence:1-2-300"), "No dice can show"),
    (level(8, companions={"die": "low"}), "levels.8.companions: .*set reach"),
    ({"events": {"miracel": EVENT}}, "No clause names this event.*mean 'miracle'"),
    ({"events": {"miracle": {"touches": "party"}}}, "set reach"),
    ({"tallies": {"low_die": 2}, "levels": {n: {"keep": False} for n in "567"}}, "tallies.low_die"),
]  # fmt: skip


@pytest.mark.parametrize("changes, advice", IDLE_RULES, ids=lambda value: str(value)[-40:])
def test_a_rule_that_can_never_act_loads_with_advice(changes, advice, tmp_path):
    file = tmp_path / "house.json"
    file.write_text(json.dumps(changes))
    with warnings.catch_warnings(record=True) as caught:
        warnings.simplefilter("always")
        assert fl.load_rules(file) == RULES.with_changes(changes) != RULES
    assert {(each.category, each.filename) for each in caught} == {
        (fl.FortuneLuckWarning, __file__)
    }
    assert "house.json: " in str(caught[0].message)
    assert any(re.search(advice, str(each.message)) for each in caught)


def test_a_flood_of_idle_rules_is_cut_short():
    with pytest.warns(fl.FortuneLuckWarning) as caught:
        RULES.with_changes({"patterns": {f"triple:{n}": {"shift": 1} for n in range(200, 300)}})
    assert (len(caught), "80 more" in str(caught[-1].message)) == (21, True)


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize(
    "changes",
    [
        fl.TEMPERED.changes(),
        pattern("triple:17"),
        {"patterns": {"double:11-high": {"shift": 1}, "double:12-low": {"shift": 1}}},
        pattern("sequence:789", every="sixes") | {"options": {"reverse_sequences": True}},
        pattern("sequence:147", up_to_level=1),
        level(2, companions=False),
        level(2, reach=0),
        level(6, on_face={"then": False}),
        {"patterns": {"sequence:789": False}, "options": {"sequences": False}},
        {"die_types": dict.fromkeys(["10", "12", "20", "30", "100"], False)},
    ],
)
def test_rules_that_can_act_or_that_turn_something_off_get_no_warning(changes):
    assert RULES.with_changes(changes) != RULES


@pytest.mark.filterwarnings("error")
def test_saved_rules_and_later_changes_do_not_warn_again():
    with pytest.warns(fl.FortuneLuckWarning):
        house = RULES.with_pattern("triple:666", shift=1)
    assert fl.Rules.from_dict(house.to_dict()).with_options(any_die=True).options.any_die


@pytest.mark.parametrize("table, key", [("levels", "16"), ("die_types", "1"), ("die_counts", "31")])
def test_a_number_is_not_taken_for_a_misspelt_one(table, key):
    with pytest.raises(fl.InvalidRulesError) as caught:
        RULES.with_changes({table: {key: {}}})
    assert "mean" not in str(caught.value)
