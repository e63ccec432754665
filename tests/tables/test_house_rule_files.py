"""House rules as files that people write and save."""

import json
import sys

import pytest

import fortune_luck as fl

TOML = '[options]\nsequences = false\n\n[patterns."triple:6"]\nshift = -7  # naïve\n'
JSON = '{"options": {"sequences": false},\n"patterns": {"triple:6": {"shift": -7}}}\n'
HOUSE = fl.STANDARD.with_options(sequences=False).with_pattern("triple:6", shift=-7)


@pytest.fixture
def load(tmp_path):
    def from_file(content, name="house.toml"):
        (tmp_path / name).write_bytes(content.encode() if isinstance(content, str) else content)
        return fl.load_rules(tmp_path / name)

    return from_file


@pytest.mark.parametrize(("text", "name"), [(TOML, "a.toml"), (JSON, "A.JSON"), (JSON, "a.txt")])
@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-be"])
@pytest.mark.parametrize("newline", ["\n", "\r\n", "\r"])
def test_files_as_people_save_them(load, text, name, encoding, newline):
    assert load(text.replace("\n", newline).encode(encoding), name) == HOUSE


def test_names_in_another_case(load):
    assert load('[Options]\nSEQUENCES = false\n[Patterns."Triple:6"]\nShift = -7') == HOUSE
    by_name = load('[levels."Very Bad"]\nKeep = { die = "HIGH" }')
    assert by_name == fl.STANDARD.with_level(5, keep={"die": "high"})


def test_a_clause_names_other_entries_in_any_case(load):
    rules = load(
        """
        Tallies.Thirds = 3
        levels.8 = { karma = "Optional Penalty", keep = { die = "low", Every = "THIRDS" } }
        patterns."Sequence:147" = { shift = 2, events = ["Miracle"], naturally.success = "MIRACLE" }
        events.miracle.text = "Miracle"
        """
    )
    assert (rules.levels[8].karma, rules.levels[8].keep.every) == ("optional_penalty", "Thirds")
    assert fl.resolve(fl.Luck(), [1, 4, 7], difficulty=4, rules=rules).events == ("miracle",) * 2
    assert rules.events["miracle"].text == "Miracle"


def test_an_empty_file_changes_nothing(load):
    assert load("# nothing yet" + "." * 600) == fl.STANDARD


def test_a_bare_value_is_no_set_of_changes(load):
    with pytest.raises(fl.InvalidRulesError, match="must be a table of keys and values, not 7"):
        load("7", "house.json")


def test_entries_are_added_and_removed(load):
    rules = load(
        """
        patterns."sequence:789" = false
        patterns."sequence:147" = { shift = 2, events = ["comet"] }
        events.comet = { narrator = "gm", touches = "world", good = true, text = "A comet." }
        die_types.3 = { tendency = "very_bad" }
        levels.4.keep = false
        fortune.entities.ship = { stats = ["hull"], thrown_by = "captain" }
        """
    )
    assert fl.resolve(fl.Luck(), [7, 8, 9], rules=rules).pattern is None
    result = fl.resolve(fl.Luck(), [1, 4, 7], rules=rules)
    assert (result.luck.level, result.events) == (10, ("comet",))
    assert "A comet." in str(result)
    assert fl.resolve(fl.Luck(4, "d3+2d10"), [1, 5, 9], rules=rules).kept == "middle"
    assert rules.fortune.entities["ship"].stats == ("hull",)
    assert load(json.dumps(rules.to_dict()), "whole.json") == rules


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("[option]", "option: Unknown key 'option'; did you mean 'options'"),
        ("options.sequence = false", "options.sequence: .*did you mean 'sequences'"),
        ('patterns."triple:6".shfit = 1', """patterns."triple:6".shfit: .*did you mean 'shift'"""),
        ('patterns."tripel:6".shift = 1', "did you mean the entry 'triple:6'"),
        ("karma.penalti.low = -3", "karma: No clause reads .*did you mean 'penalty'"),
        ('patterns."double:1-high".shift = 1', "the pattern is double:1-low"),
        ("levels.1.narration = false", "levels.1: .*escape = false"),
        ("tallies.sixs = 3", "did you mean 'sixes'"),
        ('options.sequences = "false"', "options.sequences: .*true or false, not 'false'"),
        ('patterns."triple:6".shift = 1.5', "shift: .*whole number.*1.5"),
        ('patterns."triple:6".shift = 1979-05-27', "shift: .*whole number"),
        ('patterns."triple:6".events = ["miracel"]', "did you mean 'miracle'"),
        ('levels.5.keep.die = "lowest"', "levels.5.keep.die: .*did you mean 'low'"),
        ("levels.16.reach = 1", "levels.16: .*1 to 15"),
        ("levels.8 = false", r"missing: \[8\]"),
        ("events.miracle = false", "sequence:789.*Unknown event 'miracle'"),
        ("margins.success.low = 1", "margins: There is a gap"),
        ("options.any_die = true\noptions.Any_Die = false", "given twice"),
        ("version = 2", "version 2 .*upgrade"),
        ("[options\n", "not valid TOML.*line 1"),
        ('{"options": {}, "options": {}}', "given twice"),
        ('{"options": {,}}', "line 1, column 14"),
        ('{"options": {},\n}', "comma is not allowed"),
        ("{\n// mine\n}", "line 2.*no comments"),
        ("```toml\n", "in '```toml'"),
        ("\noptions.any_die =\xa0true", r"line 2.*=\\xa0true"),
        (b"options.any_die = true\n\xff = 1", "line 2 is not valid UTF-8"),
        ("#" * (2**20 + 1), "larger than the limit of 1 MiB"),
        ("a = " + "[" * 50_000, "deeper than the limit of 32"),
        ("a." * 100_000 + "a = 1", "deeper than the limit of 32"),
        ('{"a":' * 40 + "1" + "}" * 40, "deeper than the limit of 32"),
    ],
    ids=lambda value: ascii(value[:30]),
)
def test_a_fault_is_named_with_its_place(load, text, message):
    with pytest.raises(fl.InvalidRulesError, match=f"house.toml: .*{message}") as caught:
        load(text)
    assert len(str(caught.value).partition("house.toml")[2]) < 300


def test_a_missing_file_or_a_folder(tmp_path):
    for path in tmp_path / "lost.toml", tmp_path:
        with pytest.raises(fl.FileAccessError, match="Cannot read"):
            fl.load_rules(path)


def test_a_file_says_what_an_event_does(tmp_path):
    file = tmp_path / "house.toml"
    file.write_text('[events.miracle]\ndata = { heal = 10, cures = ["poison"], final = false }\n')
    rules = fl.load_rules(file)
    data = rules.events["miracle"].data
    assert (data["heal"], list(data["cures"]), data["final"]) == (10, ["poison"], False)
    assert fl.Rules.from_dict(rules.to_dict()) == rules != fl.STANDARD
    assert rules.with_changes({"events": {"miracle": {"data": False}}}) == fl.STANDARD
    assert all(event.data is None for event in fl.STANDARD.events.values())
    with pytest.raises(TypeError):
        data["heal"] = 99


@pytest.mark.parametrize("value", ["2026-01-01", "nan"])
def test_an_events_data_is_what_json_can_hold(tmp_path, value):
    (tmp_path / "house.toml").write_text(f"events.miracle.data.when = {value}")
    with pytest.raises(fl.InvalidRulesError, match=r"events\.miracle"):
        fl.load_rules(tmp_path / "house.toml")


def test_a_python_without_tomllib_is_named_as_the_cause(tmp_path, monkeypatch):
    monkeypatch.setitem(sys.modules, "tomllib", None)
    (tmp_path / "house.toml").write_text("options.any_die = true")
    (tmp_path / "house.json").write_text('{"options": {"any_die": true}}')
    with pytest.raises(fl.FortuneLuckError, match=r"tomllib.*JSON"):
        fl.load_rules(tmp_path / "house.toml")
    assert fl.load_rules(tmp_path / "house.json").options.any_die
