"""The catalogue of sentences, translations of it, and text that must stay as it is."""

import json
import re
import string
from pathlib import Path

import pytest
from playing import PLAIN, play

import fortune_luck as fl
from fortune_luck.wording import translations

GERMAN = Path(__file__).parents[2] / "docs/examples/de.json"
D20 = fl.GameRoll("d20", lambda faces: list(fl.Grade)[faces[0] % 8])
TEXTS = ["d20 >= 9 crit 18 fumble 3", "d20 <= 9", "2d6 >= 7/10", "2d6 <= 7/4", "55%"]
ROLLS = [D20, *map(fl.GameRoll.from_text, TEXTS)]
HOUSE = fl.STANDARD.with_changes(
    {
        "options": {"restart_tallies": True, "reverse_sequences": True},
        "tallies": dict.fromkeys(fl.STANDARD.tallies, 2),
        "levels": {"8": {"keep": {"die": "middle", "every": "sixes"}}},
        "patterns": {"sequence:159": {"shift": 1, "then": {"at_least": "success"}}},
    }
)


@pytest.fixture
def load(tmp_path):
    def from_messages(messages, **keywords):
        (tmp_path / "words.json").write_text(json.dumps({"messages": messages}))
        return fl.load_wording(tmp_path / "words.json", **keywords)

    return from_messages


@pytest.fixture
def kit_messages(run, tmp_path):
    run("export kit")
    return json.loads((tmp_path / "kit/wording.json").read_bytes())["messages"]


def many_results():
    yield play(
        15,
        PLAIN[:1] * 3,
        rules=fl.STANDARD.with_level(15, narration=None, escape=None).with_pattern(
            "triple:2", shift=1
        ),
    )
    yield fl.preview(fl.Luck(tallies={"major_event": 1}), rules=fl.FAIR)
    dice = fl.SeededDice(1)
    for turn in range(4000):
        omen = fl.Omen(dice.roll(9) - 5, dice.roll(2)) if turn % 3 == 0 else None
        tallies = dict.fromkeys(HOUSE.tallies, dice.roll(2) - 1)
        luck = fl.Luck(dice.roll(15), doubles=turn % 2 == 0, tallies=tallies, omen=omen)
        game_roll = ROLLS[dice.roll(len(ROLLS)) - 1]
        grading = {"game_roll": game_roll} if turn % 4 == 0 else {"modifier": dice.roll(2) - 1}
        terms = {"influenced_by": [dice.roll(15)], "charm": 2 if turn % 5 == 0 else 0}
        result = fl.check(luck, rng=dice, rules=HOUSE, **terms, **grading)
        yield result
        if turn % 7 == 0:
            yield fl.preview(luck, rules=HOUSE, **terms)
            yield fl.amount(["2d6", "5"][dice.roll(2) - 1], after=result, rng=dice)
        if turn % 19 == 0:
            yield fl.vane(luck, rng=dice)
            entity = [None, *fl.STANDARD.fortune.entities][dice.roll(5) - 1]
            yield fl.fortune_roll(dice.roll(4) - 1, rng=dice, entity=entity)


def test_a_pseudo_translation_leaves_no_english(load, kit_messages, monkeypatch):
    greek = str.maketrans(string.ascii_letters, "αβγδεζηθικλμνξοπρστυφχψωϊϋ" * 2)

    def translate(message):
        if isinstance(message, dict):
            return {form: translate(text) for form, text in message.items()}
        return re.sub(
            r"\{\w+\}|\w", lambda m: m[0] if m[0][0] == "{" else m[0].translate(greek), message
        )

    wording = load({key: translate(message) for key, message in kit_messages.items()})
    used, say = set(), translations.Phrases.say
    monkeypatch.setattr(
        translations.Phrases,
        "say",
        lambda self, key, **values: used.add(key) or say(self, key, **values),
    )
    for result in many_results():
        for secret in False, True:
            told = fl.explain(result, secret=secret, wording=wording)
            assert not re.search("[A-Za-z{}]", re.sub(r"d[0-9]", "", told)), told
    # The first six are the command's, and the last is for a house rule's entity.
    unused = {key for key in translations.ENGLISH.messages if not key.startswith("karma.")} - used
    assert unused == {
        "check.companion_named",
        "check.companion_nth_named",
        "party.roller",
        "party.touched",
        "untyped.luck_dice",
        "untyped.game_dice",
        "fortune.thrown_by",
    }


def test_the_catalogue_names_levels_and_grades_as_the_enums_do(kit_messages):
    assert [kit_messages[f"level.{level}"] for level in fl.Level] == [
        level.label for level in fl.Level
    ]
    assert [kit_messages[f"grade.{grade.value}"] for grade in fl.Grade] == list(map(str, fl.Grade))


def test_what_a_translation_leaves_out_stays_english(load):
    wording = load({"grade.special_success": "éclatant", "event.miracle": "Un {miracle} !"})
    told = fl.explain(play(8, (7, 8, 9), difficulty=5), wording=wording)
    assert told.startswith("Éclatant: rolled 7, 8, 9") and told.endswith("\nUn {miracle} !")
    assert hash(wording) == hash(
        load({"grade.special_success": "éclatant", "event.miracle": "Un {miracle} !"})
    )


@pytest.mark.parametrize(
    "due, word", [(1, "exact"), (21, "one"), (11, "teen"), (111, "teen"), (5, "many")]
)
def test_a_count_picks_its_form_by_its_ending(load, due, word):
    wording = load({"omen.nears": {"1": "exact", "*1": "one", "*11": "teen", "other": "many"}})
    assert fl.explain(play(8, PLAIN, omen=fl.Omen(1, due + 1)), wording=wording).endswith(
        f"\n{word}"
    )


def test_a_house_rules_event_and_entity_can_be_told(load):
    house = fl.STANDARD.with_rows(
        fl.tables.Event("comet", "gm", "world", True, "A comet."),
        fl.tables.PatternRule("sequence:147", 1, ("comet",)),
        fl.tables.Entity("ship", (), "first_mate"),
    )
    assert fl.explain(
        play(8, (1, 4, 7), rules=house), wording=load({"event.comet": "Ein Komet."}, rules=house)
    ).endswith("Ein Komet.")
    assert "by the first mate" in str(fl.fortune_roll(entity="ship", rules=house))


@pytest.mark.parametrize(
    "messages, named",
    [
        ({"check.hedline": "x"}, "mean 'check.headline'"),
        ({"event.miracel": "x"}, "mean 'event.miracle'"),
        ({"check.headline": "{grdae}"}, r"'\{grdae\}'.*\{grade\}"),
        ({"secret.headline": "{level}"}, "not a placeholder"),
        ({"check.headline": "{grade.__class__}"}, "not a placeholder"),
        ({"check.headline": "{grade!r:>99999}"}, "not a placeholder"),
        ({"check.headline": "{grade"}, "not a placeholder"),
        ({"check.headline": {"other": "x"}}, "must be text"),
        ({"check.headline": 7}, "must be text"),
        ({"omen.nears": {"1": "x"}}, "'other' is missing"),
        ({"omen.nears": {"few": "x", "other": "x"}}, "'few'"),
        (["x"], "table"),
    ],
)
def test_a_bad_key_or_placeholder_is_named(load, messages, named):
    with pytest.raises(fl.InvalidRequestError, match=f"words.json: messages.*{named}"):
        load(messages)


def test_wording_must_be_loaded():
    with pytest.raises(fl.InvalidRequestError, match="load_wording"):
        fl.explain(play(8, PLAIN), wording="de.json")


def test_the_example_translation_has_only_known_keys_and_says_who_made_it(run, kit_messages):
    document = json.loads(GERMAN.read_bytes())
    assert set(document["messages"]) <= set(kit_messages)
    assert "model-translated" in document["about"].lower()
    assert run("roll --dice 789 --wording", GERMAN).out.startswith("Erfolg: ")


def told_with_text(text):
    house = fl.STANDARD.with_changes({"events": {"miracle": {"text": text}}})
    return str(play(8, (7, 8, 9), rules=house))


@pytest.mark.parametrize(
    "text",
    [
        "Two\nlines",
        "10\u202f000",
        "Wun\u00adder",
        "\u200fנס\u200e",
        "\U0001fae9",
        "a\tb",
        "👨‍👩‍👧",
        "\U000e0067",
    ],
)
def test_ordinary_text_is_printed_as_it_is(text):
    assert told_with_text(text).endswith(f"\n{text}")


@pytest.mark.parametrize(
    "text, shown",
    [("\x1b[2J", r"\x1b[2J"), ("a\rb", r"a\rb"), ("\x9b", r"\x9b"), ("\u202eab", r"\u202eab"), ("\u2028", r"\u2028"), ("\u2067", r"\u2067"), ("\udcff", r"\udcff"), ("a\r\nb\n", "a\nb")],
)  # fmt: skip
def test_what_could_harm_a_terminal_is_escaped(text, shown):
    assert told_with_text(text).endswith(f"\n{shown}")


@pytest.mark.parametrize(
    "make", [lambda m: fl.load_wording({"messages": m}), lambda m: fl.Wording("x", m)]
)
def test_what_a_mapping_leaves_out_or_empty_stays_in_english(make):
    messages = {
        "grade.success": "hit",
        "check.pattern": "",
        "event.miracle": "",
        "omen.nears": {"1": "", "other": ""},
    }
    result = fl.resolve(fl.Luck(omen=fl.Omen(1, 3)), [7, 8, 9])
    expected = str(result).replace("Success", "Hit").replace("success", "hit")
    assert fl.explain(result, wording=make(messages)) == expected


def test_a_wording_built_with_a_bad_placeholder_names_the_message():
    with pytest.raises(fl.InvalidRequestError, match="grade.success"):
        fl.explain(
            fl.resolve(fl.Luck(), [7, 8, 9]), wording=fl.Wording("x", {"grade.success": "{hit}"})
        )


@pytest.mark.parametrize("secret", [False, True])
def test_a_change_between_two_grades_of_one_name_is_not_told(secret):
    wording = fl.load_wording(
        {"messages": {"grade.success": "hit", "grade.special_success": "hit"}}
    )
    result = fl.resolve(fl.Luck(12), [1, 2, 7])
    assert (result.natural, result.grade) == (fl.Grade.SUCCESS, fl.Grade.SPECIAL_SUCCESS)
    assert not re.search("turns|fate", fl.explain(result, secret=secret, wording=wording))


def test_a_translation_may_hold_sentences_that_are_no_longer_told():
    messages = {"secret.value": "Das ergibt {value}.", "secret.value_overruled": "Doch nein."}
    wording = fl.load_wording({"language": "de", "messages": messages})
    result = fl.resolve(fl.Luck(), [2, 7, 9])
    assert fl.explain(result, secret=True, wording=wording) == "Success: rolled 2, 7, 9."
