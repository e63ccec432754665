"""The JavaScript port, against the Python library and as a package."""

import hashlib
import json
import random
import re
import runpy
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

import fortune_luck as fl
from fortune_luck.tables.rules import PRESETS
from fortune_luck.wording.explain import with_names

ROOT = Path(__file__).parents[2]
PORT = ROOT / "docs/examples/javascript"
CATALOGUE = PORT / "wording.json"
NODE = shutil.which("node")
NPM = shutil.which("npm")  # the whole path, since on Windows it is npm.cmd
TOOLS = ["typescript@5.9.3", "esbuild@0.25.10"]
ROLLS = [
    "d20+5 >= 17 crit 20 fumble 1",
    "2d6+1 >= 7/10/12 crit 11 fumble 3",
    "d% <= 45",
    "3d6 <= 12/8 crit 6 fumble 15",
    "4dF+2 >= 3",
    "6d6cs>=5 >= 2",
    "2d20kh1-d4 >= 11",
    "12.5%",
    " 060.50 %",
]
AMOUNTS = ["2d6+3", " 4D6dl1\t* 10 ", "2dF - d4", "7"]
GRADES = [grade.value for grade in fl.Grade]

pytestmark = pytest.mark.skipif(not NODE, reason="needs Node.js")

PRELUDE = f"""
import {{ readFileSync }} from "node:fs";
import * as port from {json.dumps((PORT / "fortune-luck.mjs").as_uri())};
const {{ Party, Rulebook, STANDARD, SeededDice, Wording, explain, withHouseRules }} = port;
const book = new Rulebook(STANDARD);
const input = JSON.parse(readFileSync(process.argv[2], "utf8"));
const attempt = async (action) => {{
  try {{
    await action();
    return null;
  }} catch (error) {{
    return `${{error.name}} ${{error.code}}: ${{error.message}}`;
  }}
}};
"""

AWKWARD = (
    "$& $1 {name} \\n <b> \u202f\xad\u200f\U0001fae8 \t\r\n\n\x1b[2J\x85\u2028\u202e\u2066 end"
)
HOUSE_RULES = {
    "options": {"any_die": True, "restart_tallies": True, "reverse_sequences": True},
    "tallies": {"sixes": 2, "sevens": 11, "low_die": 22, "high_die": 3, "sequence:123": 1},
    "levels": {
        "7": {"only_shifts": "up", "reach": 2},
        "8": {"companions": {"die": "middle"}, "reach": 1, "karma": "rising_tide"},
        "9": {"adjust": {"kept": "middle", "by": "high", "times": 0}},
        "15": {"narration": False, "escape": False},
    },
    "karma": {"rising_tide": {"low": 0}},
    "patterns": {
        "triple:17": {"shift": 1, "every": "sevens", "then": {"events": ["odd"]}},
        "triple:18": {"shift": 1, "every": "triple:8", "then": {"events": ["odd"]}},
        "sequence:013": {"shift": 2, "then": {"at_least": "success"}, "events": ["odd"]},
        "sequence:1-2-4": {"shift": 0, "events": ["odd"]},
    },
    "events": {
        "odd": {
            "narrator": "gm",
            "touches": "party",
            "good": True,
            "reach": 2,
            "text": f"\n{AWKWARD}\n",
            "data": {"heal": [10, None], "cursed": False},
        }
    },
    "fortune": {
        "entities": {"ship": {"stats": ["level"], "thrown_by": "first_mate_aboard"}},
        "outcomes": {"failure": {"for_roller": AWKWARD}},
    },
}


def succeed(*command, cwd=None):
    done = subprocess.run(command, cwd=cwd, capture_output=True, encoding="utf-8", errors="replace")
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout


def read_json(path):
    return json.loads(path.read_bytes())


def write_json(path, data):
    path.write_text(json.dumps(data), encoding="utf-8")
    return path


@pytest.fixture
def javascript(tmp_path):
    """Run the body of a function that has the port, `book` and `input`, and give its result."""

    def evaluate(body, data=None):
        script = tmp_path / "script.mjs"
        source = f"{PRELUDE}\nconsole.log(JSON.stringify(await (async () => {{\n{body}\n}})()));"
        script.write_text(source, encoding="utf-8")
        return json.loads(succeed(NODE, script, write_json(tmp_path / "input.json", data)))

    return evaluate


@pytest.fixture
def rule_sets(tmp_path):
    house = fl.load_rules(write_json(tmp_path / "house.json", HOUSE_RULES))
    return {"standard": fl.STANDARD, "house": house}


@pytest.mark.thorough
def test_the_port_is_proven():
    verify = [sys.executable, "-m", "fortune_luck", "verify", "--random", "500", "--seed", "1"]
    succeed(*verify, "--", NODE, PORT / "answer.mjs")


def test_the_package_has_the_librarys_version():
    assert read_json(PORT / "package.json")["version"] == fl.__version__


def test_a_save_opens_with_tables_that_house_rules_may_not_have(javascript):
    rules = fl.STANDARD.to_dict()
    rules["events"]["miracle"]["narrator"] = "bard"
    rules["patterns"]["triple:1"]["up_to_level"] = 16
    rules["vane"]["fewest_dice"] = 100
    saved = fl.Party({"Mara": fl.Luck()}).to_dict() | {"rules": rules}
    assert javascript("return Party.fromDict(input).toDict().rules;", saved) == rules


@pytest.mark.parametrize("name", PRESETS)
def test_each_preset_is_the_librarys_and_is_exported(javascript, name):
    both = javascript("return [port.PRESETS[input], port[input.toUpperCase()]];", name)
    assert both == [PRESETS[name].to_dict()] * 2


@pytest.mark.parametrize("data", [{"cost": 2}, [], 0, "", False, None])
def test_an_events_data_is_replaced_whole(javascript, data):
    layers = [{"events": {"miracle": {"data": each}}} for each in ({"heal": 10}, data)]
    ported = javascript("return input.reduce(withHouseRules, STANDARD);", layers)
    assert ported == fl.STANDARD.with_changes(layers[0]).with_changes(layers[1]).to_dict()


def test_the_vanes_own_pool_is_allowed_and_an_empty_message_is_english(javascript):
    picked, pattern, headline = javascript(
        """
        const { withHouseRules } = port;
        const book = new port.Rulebook(withHouseRules(STANDARD, { vane: { fewest_dice: 9 } }));
        const pool = book.vaneDice({}, 1);
        const wording = new port.Wording({ messages: { "grade.failure": "" } });
        const told = port.explain(book, book.check({}, [2, 5, 9]), { wording });
        return [pool, book.vane({}, [Array(9).fill(2)], pool).pattern, told.split(":")[0]];
        """
    )
    assert (picked, pattern, headline) == ([2] * 9, "triple:2", "Failure")


def test_the_modules_join_into_one_script(tmp_path):
    join_modules = runpy.run_path(str(ROOT / "docs/_ext/playground.py"))["join_modules"]
    script = join_modules(PORT / "fortune-luck.mjs")
    assert not re.search(r"^(import|export)\b|</script|<!--", script, re.MULTILINE)
    script += "const book = new Rulebook(STANDARD);"
    script += "console.log(explain(book, book.check({}, [7, 8, 9])));"
    # As a module, where even a function's name may not be declared twice.
    (tmp_path / "joined.mjs").write_text(script, encoding="utf-8")
    assert succeed(NODE, tmp_path / "joined.mjs") == f"{fl.resolve(fl.Luck(), [7, 8, 9])}\n"


# The same text in both languages


def pseudo_translation(rules):
    """Put every message's key in place of its English, so a text shows which keys made it."""

    def disguise(key, sentence):
        return f"ß<{key}>" + "|".join(re.findall(r"\{[a-z_]+\}", sentence))

    messages = {}
    for key, message in read_json(CATALOGUE)["messages"].items():
        if isinstance(message, str):
            messages[key] = disguise(key, message)
        else:
            messages[key] = {form: disguise(key, text) + form for form, text in message.items()}
    for event in rules.events:
        messages[f"event.{event}"] = f"ß<event.{event}>"
    for outcome in fl.Outcome:
        for meaning in ("for_roller", "how_much", "how_good"):
            messages[f"outcome.{outcome.value}.{meaning}"] = f"ß<{meaning}>"
    return {"language": "qps", "messages": messages}


PARTIAL_TRANSLATION = {
    "messages": {
        "grade.success": "\U00010428 deseret",
        "grade.failure": "\u01c6\ud800\t$'",
        "check.headline": "{grade}\n{level} {level}",
        "shift.rises": {"2": "two", "*2": "ends in two", "*12": "twelve", "other": "{count}"},
        "ordinal": "{count}.",
        "fortune.meaning": "\r\n{how_good}\n{for_roller}\n",
        "event.miracle": AWKWARD,
        "outcome.weak_success.how_good": AWKWARD,
    }
}


def random_luck(rng, rules):
    omen = None
    if rng.random() < 0.35:
        omen = {"shift": rng.choice([-14, -2, 0, 1, 14]), "due": rng.choice([1, 1, 2, 3])}
    return fl.Luck(
        level=rng.randint(1, 15),
        pool=rng.choice(["3d10"] * 6 + ["d10", "5d8", "d6+2d20", "3d4"]),
        doubles=rng.random() < 0.5,
        tallies={name: rng.choice([0, n // 2, n - 1]) for name, n in rules.tallies.items()},
        omen=omen,
    )


def protocol_luck(luck):
    """Give the five keys of the specification, without the version of a Python save."""
    saved = luck.to_dict()
    return {key: saved[key] for key in ("level", "pool", "doubles", "tallies", "omen")}


def random_faces(rng, pool):
    """Favour the patterns, and the faces that clauses look for."""
    if pool == (10, 10, 10) and rng.random() < 0.5:
        triple = [rng.randint(1, 10)] * 3
        sequences = [[1, 2, 10], [1, 2, 3], [3, 1, 10], [1, 2, 4], [2, 3, 4], [7, 8, 9]]
        return rng.choice([triple, triple, triple, *sequences, [6, 6, 9], [2, 7, 7], [6, 7, 7]])
    return [rng.randint(1, sides) for sides in pool]


def grade_game_throw(faces):
    return fl.Grade(GRADES[sum(faces) % len(GRADES)])


def random_levels_and_charm(rng):
    levels = rng.choices([2, 3, 8, 13, 14], k=rng.choice([0, 0, 1, 3]))
    return levels, rng.choice([0, 0, 0, 0, 1, -2, 20])


def random_check(rng, rules):
    luck = random_luck(rng, rules)
    levels, charm = random_levels_and_charm(rng)
    faces = random_faces(rng, fl.dice_needed(luck, charm=charm, rules=rules))
    terms = {"influencedBy": levels, "charm": charm}
    needed = fl.game_throws_needed(luck, influenced_by=levels, charm=charm, rules=rules)
    if rng.random() < 0.2:
        text = rng.choice(ROLLS)
        game_roll = fl.GameRoll.from_text(text)
        dice = "3d1000" if text.endswith("%") else re.split(" [<>]= ", text)[0]
        throws = [fl.amount(dice, rng=rng).faces for _ in range(needed)]
        keywords = {"game_roll": game_roll, "game_throws": throws}
        terms |= {"roll": text, "gameThrows": throws}
    elif rng.random() < 0.35:
        throws = [random_faces(rng, (6, 6)) for _ in range(needed)]
        score = rng.choice([None, max])
        keywords = {"game_roll": fl.GameRoll("2d6", grade_game_throw, score), "game_throws": throws}
        terms["gameThrows"] = [
            {"faces": t, "grade": grade_game_throw(t).value, "score": score and score(t)}
            for t in throws
        ]
    else:
        keywords = {"difficulty": rng.randint(2, 11), "modifier": rng.choice([0, 0, -2, 3])}
        terms |= keywords
    result = fl.resolve(luck, faces, influenced_by=levels, charm=charm, rules=rules, **keywords)
    return result, "check", [protocol_luck(luck), faces, terms]


def random_preview(rng, rules):
    luck = random_luck(rng, rules)
    levels, charm = random_levels_and_charm(rng)
    result = fl.preview(luck, influenced_by=levels, charm=charm, rules=rules)
    return result, "preview", [luck.to_dict(), {"influencedBy": levels, "charm": charm}]


def random_amount(rng, rules):
    check, _, _ = random_check(rng, rules)
    text = rng.choice(AMOUNTS)
    lower_is_better = rng.random() < 0.5
    result = fl.amount(text, after=check, lower_is_better=lower_is_better, rng=rng)
    after = {"kept": check.kept, "played_level": check.played_level}
    terms = {"after": after, "lowerIsBetter": lower_is_better}
    return result, "amount", [text, result.throws, terms]


def random_reading(rng, rules):
    luck = random_luck(rng, rules)
    pool = rng.choice([[10, 10, 10], [4, 4, 4], [20], [6, 6, 8, 8, 6]])
    result = fl.vane(luck, pool=pool, rng=rng, rules=rules)
    return result, "vane", [protocol_luck(luck), result.throws, pool]


def random_fortune_roll(rng, rules):
    terms = {
        "stat": rng.choice([None, 0, 1, 3]),
        "position": rng.randint(-1, 1),
        "entity": rng.choice([None, *rules.fortune.entities]),
    }
    result = fl.fortune_roll(**terms, rng=rng, rules=rules)
    return result, "fortune", [result.faces, terms]


TELL_EVERY_CASE = """
const house = new Rulebook(withHouseRules(STANDARD, input.houseRules));
const books = { standard: book, house };
const wordings = { english: undefined };
for (const [name, translation] of Object.entries(input.translations)) {
  wordings[name] = new Wording(translation, { tables: house.tables });
}
return input.cases.map(({ rules, method, args, options }) => {
  // A host may store a result, and tell it later.
  const result = JSON.parse(JSON.stringify(books[rules][method](...args)));
  const texts = {};
  for (const [name, wording] of Object.entries(wordings)) {
    texts[name] = explain(books[rules], result, { ...options, wording });
  }
  return { texts, result };
});
"""


@pytest.mark.thorough
def test_python_and_javascript_tell_results_in_the_same_words(javascript, rule_sets, tmp_path):
    house = rule_sets["house"]
    translations = {"pseudo": pseudo_translation(house), "partial": PARTIAL_TRANSLATION}
    wordings = {"english": None}
    for name, translation in translations.items():
        path = write_json(tmp_path / f"{name}.json", translation)
        wordings[name] = fl.load_wording(path, rules=house)

    rng = random.Random(1)
    results = []
    cases = []
    makers = [random_check] * 3000 + [random_preview] * 400 + [random_amount] * 150
    for make in makers + [random_reading] * 250 + [random_fortune_roll] * 150:
        rules = rng.choice(list(rule_sets))
        result, method, args = make(rng, rule_sets[rules])
        options = {
            "secret": rng.random() < 0.2,
            "roller": rng.choice([None, None, "Mara", "", AWKWARD]),
            "touched": rng.choice([[], [], ["Bo"], ["\udc00", AWKWARD]]),
        }
        results.append(result)
        cases.append({"rules": rules, "method": method, "args": args, "options": options})
    data = {"houseRules": HOUSE_RULES, "translations": translations, "cases": cases}
    answers = javascript(TELL_EVERY_CASE, data)

    keys_used = set()
    for result, case, answer in zip(results, cases, answers, strict=True):
        options = case["options"]
        expected = {}
        for name, wording in wordings.items():
            told = fl.explain(result, secret=options["secret"], wording=wording)
            expected[name] = with_names(told, options["roller"], options["touched"], wording)
        assert answer["texts"] == expected, case
        assert_same_data(answer["result"], result)
        keys_used.update(re.findall(r"<([a-z_.0-9]+)>", expected["pseudo"]))
    assert set(read_json(CATALOGUE)["messages"]) - keys_used == {
        "check.companion_named",
        "check.companion_nth_named",
        "untyped.luck_dice",
        "untyped.game_dice",
    }  # the port has no campaigns, and no command


@pytest.mark.parametrize(
    "text, faces, grade, score",
    [
        ("12.5%", [125, 1000, 1000], "success", -124_999_999),
        ("12.5%", [126, 1, 1], "failure", -125_000_000),
        ("0%", [1, 1, 1], "failure", 0),
        ("0.0000001%", [1, 1, 1], "success", 0),
        ("0.0000001%", [1, 1, 2], "failure", -1),
        ("100%", [1000, 1000, 1000], "success", -999_999_999),
    ],
)
def test_a_chance_succeeds_on_a_number_below_it(javascript, text, faces, grade, score):
    read = javascript("return new port.TextRoll(input[0]).read(input[1]);", [text, faces])
    assert (read["grade"], read["score"]) == (grade, score)


def test_patterns_that_share_a_tally_have_one_sentence_in_a_preview(javascript):
    luck = fl.Luck(tallies={"major_event": 7})
    source = "const fair = new Rulebook(port.FAIR); return explain(fair, fair.preview(input));"
    told = javascript(source, luck.to_dict())
    assert told == str(fl.preview(luck, rules=fl.FAIR))
    assert told.count("extra effect") == 1


def test_a_reversal_is_recorded_after_the_natural_event(javascript):
    changes = {"patterns": {"sequence:123": {"naturally": {"failure": "extra_negative"}}}}
    source = """
    const book = new Rulebook(withHouseRules(STANDARD, input), { reverse_sequences: true });
    const luck = book.luck({ tallies: { "sequence:123": 5 } });
    return book.check(luck, [1, 2, 3], { difficulty: 3 }).steps.map((step) => step.ruling);
    """
    in_order = ["pattern-clause", "naturally", "reverse-sequences", "shift"]
    assert javascript(source, changes)[-4:] == in_order


def assert_same_data(ported, result):
    if isinstance(result, fl.FortuneRoll):
        assert (ported["entity"], ported["thrown_by"]) == (result.entity, result.thrown_by)
    if isinstance(result, fl.Check):
        assert ported["omen_shift"] == result.omen_shift
        assert ported["steps"] == result.to_dict()["steps"]
        assert ported["game_throws"] == [list(faces) for faces in result.game_throws]
        if result.game_faces:
            assert ported["game_counted"] == result.game_throws.index(result.game_faces)


BAD_TRANSLATIONS = [
    {"messages": {"check.headlin": "x"}},
    {"messages": {"constructor": "x"}},
    {"messages": {"event.odd": "x"}},
    {"messages": {"check.headline": "{grde}"}},
    {"messages": {"check.headline": "{grade"}},
    {"messages": {"check.headline": "grade}"}},
    {"messages": {"check.headline": "{grade.constructor}"}},
    {"messages": {"check.headline": {"other": "x"}}},
    {"messages": {"check.ignord": ""}},
    {"messages": {"check.ignored": "x" * 2001}},
    {"messages": {"omen.nears": {"1": "x"}}},
    {"messages": {"omen.nears": {"few": "x", "other": "x"}}},
    {"messages": {"omen.nears": {"other": "{level}"}}},
    {"messages": {"event.miracle": 7}},
    {"messages": []},
    {"messages": {}, "version": 2},
    {"messages": {}, "format": "fortune_luck.rules"},
    {"messages": {}, "langauge": "de"},
    {},
]


def test_both_languages_refuse_the_same_translations(javascript, tmp_path):
    errors = javascript(
        "return Promise.all(input.map((bad) => attempt(() => new Wording(bad))));", BAD_TRANSLATIONS
    )
    for translation, error in zip(BAD_TRANSLATIONS, errors, strict=True):
        with pytest.raises(fl.InvalidRequestError):
            fl.load_wording(write_json(tmp_path / "bad.json", translation))
        assert str(error).startswith("LuckError invalid_request"), translation


# Options

REFUSED_CALLS = {
    "new Rulebook(STANDARD, { anyDie: true })": "anyDie",
    "new Rulebook(STANDARD, { sequences: 'no' })": "true or false",
    "new Rulebook()": "needs tables",
    "book.luck({ levle: 3 })": "levle",
    "book.check({}, [1, 5, 9], { influenced_by: [2] })": "influenced_by",
    "book.check({}, [1, 5, 9], 7)": "takes an object",
    "book.check({}, [1, 5, 9], { gameThrows: [{ face: 3, grade: 'success' }] })": '"face"',
    "book.check({}, [1, 5, 9], { gameThrows: [], difficulty: 6 })": "cannot be used with",
    "book.check({}, [1, 5, 9], { gameThrows: [] })": "more_throws_needed",
    "book.gameThrowsNeeded({}, { influenced_by: [2] })": "influenced_by",
    "book.fortuneDice({ stats: 2 })": "stats",
    "book.fortune([3], { postion: 1 })": "postion",
    "book.fortune([3], { entity: 'constructor' })": "pc, npc",
    "explain(book, book.fortune([3]), { secrets: true })": "secrets",
    "explain(book, book.fortune([3]), { wording: port.ENGLISH })": "new Wording",
    "explain(book, book.luck())": "takes a check",
    "new Wording({ messages: {} }, { rules: STANDARD })": '"rules"',
    "withHouseRules(STANDARD, { options: { anyDie: true } })": "anyDie",
    "new Party(book, { a: {} }).check('a', [1, 5, 9], { dificulty: 7 })": "dificulty",
    "new Party(book, { a: {} }).gameThrowsNeeded('a', { influenced_by: [] })": "influenced_by",
    "new Party(book, { a: {} }).luck('constructor')": "not in the party",
    "new Party(book, { a: {} }, { a: ['b'] })": "not in the party",
    "new Party(book, { a: {} }, { a: ['a'] })": "own companion",
    "new Party(book, { a: {}, b: {} }, { a: ['b', 'b'] })": "twice",
    "new Party(book, { a: {} }, null, { sead: 1 })": "sead",
    "new Party(book, { a: {} }, null, { seed: -1 })": "A seed must be",
    "new Party(book, { a: {} }).play('a')": "Give it a seed",
    "new Party(book, { a: {} }, null, { seed: 1 }).play('a', { gameThrows: [] })": "gameThrows",
    "new Party(book, { a: {} }).touched('a', { events: ['constructor'] })": "no event",
    "new Party(book, { a: {} }).playAsync('a', {})": "throwDice must be a function",
    "new Party(book, { a: {} }).playAsync('a', { dice: 1 })": "playAsync does not take",
    "new Party(book, { a: {} }, null, { seed: 1 }).playAsync('a', {})": "has a seed",
    "new Party(book, { a: {} }).withMember('b')": "not undefined",
    "new Party(book, { a: {} }).withMember('b', { level: 16 })": "invalid_luck",
    "new Party(book, { a: {} }).withMember('b', {}, { join: 'a' })": '"join"',
    "new Party(book, { a: {}, b: {} }, {}).withMember('c', {})": '{ joins: "a" }',
    "Party.fromDict({ members: [] })": "invalid_save",
    "Party.fromDict({ ...new Party(book, {}).toDict(), rules: 'constructor' })": "no_luck",
    "Party.fromDict({ ...new Party(book, {}).toDict(), draws: 3 })": "no seed",
    "Party.fromDict({ ...new Party(book, {}).toDict(), members: [{ luck: {} }] })": "level, pool",
    "book.check(undefined, [1, 5, 9])": "not undefined",
    "book.check(Promise.resolve({ level: 3 }), [1, 5, 9])": "await",
    "book.play(undefined, { throwDice: () => [1, 5, 9] })": "not undefined",
    "book.diceNeeded()": "not undefined",
    "book.gameThrowsNeeded()": "not undefined",
    "book.preview()": "not undefined",
    "book.vane(undefined, [[1, 1, 1]])": "not undefined",
    "book.vaneDice(undefined, 1)": "not undefined",
    "book.karma(undefined, 1)": "not undefined",
    "book.luck(Promise.resolve({}))": "await",
    "book.luck({ tallies: new Map([['sixes', 3]]) })": "tallies",
    "book.check({}, [1, 5, 9], Promise.resolve({}))": "await",
    "new Party(book, { a: undefined })": "not undefined",
    "new Party(book, new Map([['a', Promise.resolve({})]]))": "await",
    "new Party(book, Promise.resolve({}))": "an object or a Map",
    "new Party(book, { a: {} }).withLuck('a')": "not undefined",
    "withHouseRules(STANDARD, Promise.resolve({}))": "await",
    "Party.fromDict(new Party(new Rulebook(port.TEMPERED), {}).toDict(), book)": "rules of its own",
    "Party.fromDict({ ...new Party(book, {}).toDict(), seed: 'goblins' })": "digits",
    "SeededDice.fromText()": "not undefined",
    "SeededDice.fromText(42)": "not 42",
    "new SeededDice()": "not undefined",
    "new SeededDice([5])": "Array",
    "new SeededDice(2 ** 53)": "A seed must be",
    "new SeededDice('18446744073709551616')": "A seed must be",
    "book.luck({ version: 2 })": "version",
    "book.check({}, [1, 5, 9], { charm: 0.5 })": "charm",
    "book.check({}, [1, 5, 9], { roll: 'd20 > 5' })": "d20 >= 6",
    "book.check({}, [1, 5, 9], { roll: 'd20 >= 5', difficulty: 6 })": "cannot be used with",
    "book.check({}, [1, 5, 9], { roll: 'd20 >= 5', gameThrows: [[21]] })": "1 to 20",
    "book.preview({}, { roll: 'd20 >= 5' })": '"roll"',
    "book.amount('2d6', [[1, 2]], { after: {} })": "result of a check",
    "book.amount(7, [[]])": "must be a text",
    "book.play({}, {})": "throwDice must be a function",
    "book.play({})": "takes an object",
    "book.play({}, { throwDice: () => 4 })": "list of length 3",
    "book.play({}, { roll: '5d10 >= 8', throwDice: () => [] })": "5d10cs>=8",
    "book.playAmount('dF', { throwDice: () => [-1] })": "1 to 3",
}


def test_unknown_options_and_bad_arguments_are_refused(javascript):
    attempts = ", ".join(f"await attempt(() => {call})" for call in REFUSED_CALLS)
    errors = javascript(f"return [{attempts}];")
    for (call, named), error in zip(REFUSED_CALLS.items(), errors, strict=True):
        assert str(error).startswith("LuckError"), (call, error)
        assert named in error, call


BAD_NUMBERS = {
    "withHouseRules(STANDARD, { patterns: { 'triple:1': { shift: '2' } } })": "a whole number",
    "withHouseRules(STANDARD, { tallies: { sixes: 1.5 } })": "a whole number",
    "withHouseRules(STANDARD, { tallies: { sixes: 0 } })": "at least 1",
    "withHouseRules(STANDARD, { vane: { throws: 1001 } })": "at most 1000",
    "book.check({}, [1, 5, 9], { difficulty: '7' })": "a whole number",
    "book.check({}, [1, 5, 9], { difficulty: 1e16 })": "at most 10^15",
    "book.karma({}, -1e16)": "at least -10^15",
}


def test_an_error_names_a_limit_only_if_the_number_is_beyond_it(javascript):
    attempts = ", ".join(f"await attempt(() => {call})" for call in BAD_NUMBERS)
    errors = javascript(f"return [{attempts}];")
    for (call, expected), error in zip(BAD_NUMBERS.items(), errors, strict=True):
        assert str(error).endswith(f" must be {expected}."), call


def test_undefined_means_not_given(javascript):
    told = javascript("""
        const changes = { options: { sequences: undefined }, patterns: { "sequence:789": undefined } };
        const own = new Rulebook(withHouseRules(STANDARD, changes), { sequences: undefined });
        const terms = { difficulty: undefined, grader: undefined, gameThrows: undefined };
        const result = own.check({ level: undefined, omen: undefined }, [7, 8, 9], terms);
        return explain(own, result, { secret: undefined, roller: undefined });
    """)
    assert told == str(fl.resolve(fl.Luck(), [7, 8, 9]))


# Parties

PLAY_EVERY_PARTY = """
const books = { standard: book, house: new Rulebook(withHouseRules(STANDARD, input.houseRules)) };
return input.games.map(({ rules, members, companions, turns }) => {
  let party = new Party(books[rules], new Map(members), companions);
  return turns.map(({ name, faces, influencedBy }) => {
    const { result, party: next } = party.check(name, faces, { influencedBy });
    const seen = {
      companions: party.companions(name),
      influences: party.influences(name).map((other) => [other.name, other.level]),
      dice: party.diceNeeded(name),
      gameThrows: party.gameThrowsNeeded(name, { influencedBy }),
      text: explain(books[rules], result),
      touched: party.touched(name, result),
      luck: next.luck(name),
    };
    party = next;
    return seen;
  });
});
"""


def play_turn(rng, party, rules):
    name = rng.choice(list(party))
    dice = party.dice_needed(name, rules=rules)
    faces = random_faces(rng, dice)
    outsiders = rng.choice([[], [], [2], [14, 3]])
    result, next_party = party.resolve(name, faces, influenced_by=outsiders, rules=rules)
    seen = {
        "companions": list(party.companions(name)),
        "influences": [list(pair) for pair in party.influences(name, rules=rules).items()],
        "dice": list(dice),
        "gameThrows": party.game_throws_needed(name, influenced_by=outsiders, rules=rules),
        "text": str(result),
        "touched": list(party.touched(name, result)),
        "luck": protocol_luck(next_party[name]),
    }
    return {"name": name, "faces": faces, "influencedBy": outsiders}, seen, next_party


@pytest.mark.thorough
def test_parties_agree(javascript, rule_sets):
    rng = random.Random(2)
    names = ["Mara", "2", "1", "__proto__", "constructor", "Zoë", "Bo", "Ash", "Kit"]
    games = []
    expected = []
    for rules in ["standard", "house"] * 20:
        members = {name: random_luck(rng, rule_sets[rules]) for name in names}
        companions = None
        if rng.random() < 0.5:
            companions = {}
            for name in names[1:]:
                others = [other for other in names if other != name]
                companions[name] = rng.sample(others, rng.randint(0, len(others)))
        party = fl.Party(members, companions)
        turns = []
        for _ in range(15):
            turn, seen, party = play_turn(rng, party, rule_sets[rules])
            turns.append(turn)
            expected.append(seen)
        saved = [[name, protocol_luck(luck)] for name, luck in members.items()]
        games.append({"rules": rules, "members": saved, "companions": companions, "turns": turns})
    played = javascript(PLAY_EVERY_PARTY, {"houseRules": HOUSE_RULES, "games": games})
    turns_played = [seen for game in played for seen in game]
    for ported, reference in zip(turns_played, expected, strict=True):
        assert ported == reference
    assert any(seen["touched"] for seen in expected)


CHANGE_MEMBERS = """
return input.map(({ members, companions, changes }) => {
  let party = new Party(book, new Map(members.map((name) => [name, {}])), companions, { seed: 1 });
  const outcomes = changes.map(([method, ...args]) => {
    try {
      party = party[method](...args);
      return party;
    } catch (error) {
      return error.code;
    }
  });
  return outcomes; // Each is saved only now, so a later change must not have touched it.
});
"""


def random_change(rng, party, names):
    """Return the port's call, and the next party or None if the library refuses it."""
    name = rng.choice([*names * 4, "", " \x1c\x85", "\ufeff", "x" * 201, 7])
    luck = fl.Luck(rng.randint(1, 15))
    options = {}
    if rng.random() < 0.3:
        options["alone"] = rng.choice([True, True, True, False, "yes"])
    if rng.random() < 0.4:
        options["joins"] = rng.choice([*party, *party, None, "Nobody"])
    try:
        if rng.random() < 0.35:
            call = ["without", name]
            return call, party.without(name)
        call = ["withMember", name, luck.to_dict(), options]
        return call, party.with_member(name, luck, **options)
    except fl.InvalidRequestError:
        return call, None


def test_members_join_and_leave_as_they_do_in_the_library(javascript):
    rng = random.Random(5)
    names = ["Mara", "2", "1", "__proto__", "constructor", "Zoë", "Bo"]
    games = []
    expected = []
    for _ in range(150):
        members = rng.sample(names, rng.randrange(5))
        companions = None
        if rng.random() < 0.4:
            companions = {}
            for name in members:
                others = [other for other in members if other != name]
                companions[name] = rng.sample(others, rng.randint(0, len(others)))
        party = fl.Party(dict.fromkeys(members, fl.Luck()), companions, rules=fl.STANDARD, seed=1)
        changes = []
        for _ in range(20):
            call, changed = random_change(rng, party, names)
            changes.append(call)
            if changed is None:
                expected.append("invalid_request")
            else:
                party = changed
                expected.append(party.to_dict())
        games.append({"members": members, "companions": companions, "changes": changes})
    outcomes = [outcome for game in javascript(CHANGE_MEMBERS, games) for outcome in game]
    for ported, reference in zip(outcomes, expected, strict=True):
        assert ported == reference
    assert 1000 < expected.count("invalid_request") < 2000


def test_a_newcomer_may_have_1000_companions_and_no_more(javascript):
    count, error = javascript("""
        const members = new Map(Array.from({ length: 1000 }, (_, place) => [`${place}`, {}]));
        const full = new Party(book, members).withMember("last", {});
        return [full.companions("last").length, await attempt(() => full.withMember("late", {}))];
    """)
    assert count == 1000
    assert "more than 1000 companions" in error


# Saves, and games on a seed


SAVED_LUCK = fl.Luck(level=3, pool="5d8", tallies={"sixes": 2}, omen={"shift": -2, "due": 3})


def test_the_port_reads_a_luck_with_or_without_its_version(javascript):
    saves = [SAVED_LUCK.to_dict(), protocol_luck(SAVED_LUCK)]
    assert "version" in saves[0]
    ported = javascript("return input.map((saved) => book.luck(saved));", saves)
    assert ported == [protocol_luck(SAVED_LUCK)] * 2


def test_python_reads_the_ports_luck(javascript):
    ported = javascript("return book.luck(input);", protocol_luck(SAVED_LUCK))
    assert fl.Luck.from_dict(ported) == SAVED_LUCK


def test_a_saved_party_crosses_both_ways(javascript, rule_sets):
    members = {"Mara": fl.Luck(3), "2": fl.Luck(13), "1": fl.Luck(), "__proto__": fl.Luck()}
    parties = []
    for rules in None, *rule_sets.values(), *PRESETS.values():
        for seed in None, 2**64 - 1, "goblins":
            party = fl.Party(members, rules=rules, seed=seed)
            parties.append(party.with_member("Orc", fl.Luck(6), alone=True))
            parties.append(party.check("Mara")[1])
    saves = [party.to_dict() for party in parties]
    ported = javascript("return input.map((saved) => Party.fromDict(saved));", saves)
    assert ported == saves
    assert [fl.Party.from_dict(saved) for saved in ported] == parties


def test_a_saved_party_takes_a_book_that_does_not_contradict_it(javascript):
    levels = javascript("""
        const tempered = new Rulebook(JSON.parse(JSON.stringify(port.TEMPERED)));
        const saved = new Party(tempered, { Mara: {} }).toDict();
        const calls = [[saved], [saved, tempered], [{ ...saved, rules: undefined }, tempered]];
        return calls.map((call) => Party.fromDict(...call).check("Mara", [6, 6, 6]).result.luck.level);
    """)
    assert levels == [fl.resolve(fl.Luck(), [6, 6, 6], rules=fl.TEMPERED).luck.level] * 3


def test_digits_are_a_number_and_other_text_is_hashed(javascript):
    texts = ["42", "042", "goblins", "-1", " 42", "42\n", "\uff14\uff12", ""]
    seeds = javascript(
        """return input.map((seed) => [
          String(new SeededDice(seed).seed),
          new Party(book, {}, null, { seed }).toDict().seed,
          String(SeededDice.fromText(seed).seed),
        ]);""",
        texts,
    )
    for text, found in zip(texts, seeds, strict=True):
        hashed = str(int.from_bytes(hashlib.sha256(text.encode()).digest()[:8], "big"))
        seed = "42" if text in ("42", "042") else hashed
        assert found == [seed, seed, hashed]


def test_python_reads_the_ports_dice(javascript):
    saved = javascript("return new SeededDice(2n ** 64n - 1n, 7);")
    assert saved == fl.SeededDice(2**64 - 1, draws=7).to_dict()


def test_what_the_port_stored_in_release_2_0_0_still_opens(javascript):
    stored = read_json(ROOT / "tests/dice/stored-by-2.0.0/javascript.json")
    assert fl.SeededDice.from_dict(stored["dice"]) == fl.SeededDice(1288, draws=2)
    words, *parties = javascript(
        """return [
          explain(book, input.check),
          Party.fromDict(input.party_of_text_seed),
          Party.fromDict(input.party_with_typo),
        ];""",
        stored,
    )
    assert "The total is 15" in words
    assert "whatever the total" in words
    assert parties == [stored["party_of_text_seed"], stored["party_with_typo"]]


def test_a_playground_address_of_release_2_0_0_plays_as_it_did(javascript):
    stored = read_json(ROOT / "tests/dice/stored-by-2.0.0/playground.json")
    played = javascript(
        """
        const load = (path) => import(`${input.docs}/${path}.mjs`);
        const { parseRoll } = await load("examples/javascript/src/notation");
        const { facesOfDrawn } = await load("examples/javascript/src/total");
        globalThis.fortuneLuck = { ...port, parseRoll, facesOfDrawn };
        const { readAddress } = await load("_static/playground/address");
        const { replay } = await load("_static/playground/game");
        const { validateTypedRoll } = await load("_static/playground/visitor-roll");
        const { record, faults } = readAddress(new URL(input.address));
        const grades = replay(record).checks.slice(0, 12).map((check) => check.result.grade);
        return { faults, grades, typed: await attempt(() => validateTypedRoll(record.start.roll)) };
        """,
        {"docs": (ROOT / "docs").as_uri(), "address": stored["address"]},
    )
    assert (played["faults"], played["grades"]) == ([], stored["grades"])
    assert played["typed"].endswith("Write d20 <= 12 crit 1.")


def changes_to(node, path=()):
    """Yield documents that each change one value, or remove or copy one row."""
    for key, value in node.items():
        if isinstance(value, dict):
            yield from changes_to(value, (*path, key))
            tried = [{key: None}]
            for new_key in "typo", "1", "16", "4096", "sequence:321", "sequence:1-2-3", "triple:0":
                tried.append({new_key: value})
        elif isinstance(value, list):
            tried = [{key: ["typo"]}, {key: ["x" * 201]}]
        else:
            others = ["typo", "x" * 501, "sixes", "miraculous_success", None, -1, 0, 2, 16, 101]
            tried = [{key: other} for other in others]
        for change in tried:
            for outer_key in reversed(path):
                change = {outer_key: change}
            yield change


@pytest.mark.filterwarnings("ignore::fortune_luck.FortuneLuckWarning")
@pytest.mark.parametrize("count", [400, pytest.param(5000, marks=pytest.mark.thorough)])
def test_both_languages_refuse_the_same_house_rules(javascript, count):
    tables = fl.STANDARD.to_dict()
    del tables["format"], tables["version"]
    documents = random.Random(1).sample(list(changes_to(tables)), count)
    documents.append({"levels": {"7": {"keep": {"every": "typo"}}}})
    documents.append({"tallies": {"sixs": 3}})
    errors = javascript(
        "return Promise.all(input.map((each) => attempt(() => withHouseRules(STANDARD, each))));",
        documents,
    )
    assert "typo" in errors[-2]
    assert "sixs" in errors[-1]
    for document, error in zip(documents, errors, strict=True):
        try:
            fl.STANDARD.with_changes(document)
        except fl.InvalidRulesError:
            assert str(error).startswith("LuckError invalid_rules"), document
        else:
            assert error is None, document


def test_a_new_party_is_saved_with_its_rules_and_seed(javascript):
    saves = javascript("""
        const members = { Mara: { level: 3 }, Tobin: {} };
        return [
          new Party(new Rulebook(port.UNNARRATED), members, null, { seed: 42 }).toDict(),
          new Party(new Rulebook(STANDARD, { any_die: true }), members, null, { seed: "42" }).toDict(),
        ];
    """)
    members = {"Mara": fl.Luck(3), "Tobin": fl.Luck()}
    any_die = fl.STANDARD.with_changes({"options": {"any_die": True}})
    assert [fl.Party.from_dict(saved) for saved in saves] == [
        fl.Party(members, rules=fl.UNNARRATED, seed=42),
        fl.Party(members, rules=any_die, seed=42),
    ]


PLAY_ON_HOST_DICE = """
const games = [];
for (const { seed, luck: first, turns } of input) {
  const dice = new SeededDice(seed);
  const throwDice = async (sides) => dice.rollAll(sides);
  const told = [];
  let luck = first;
  for (const { roll, charm, amount } of turns) {
    const after = await book.play(luck, { roll, charm, throwDice });
    const damage = await book.playAmount(amount, { after, throwDice });
    told.push(explain(book, after), explain(book, damage));
    luck = after.luck;
  }
  games.push({ told, draws: dice.draws });
}
return games;
"""


@pytest.mark.thorough
def test_200_games_on_a_hosts_dice_do_not_drift(javascript):
    rng = random.Random(3)
    games = []
    expected = []
    ignored_rolls = 0
    for seed in range(200):
        luck = fl.Luck(level=rng.randint(1, 15))
        game = {"seed": seed, "luck": luck.to_dict(), "turns": []}
        dice = fl.SeededDice(seed)
        told = []
        for _ in range(30):
            roll, charm, amount = rng.choice(ROLLS), rng.randint(-2, 2), rng.choice(AMOUNTS)
            hit = fl.check(luck, game_roll=fl.GameRoll.from_text(roll), charm=charm, rng=dice)
            told += [str(hit), str(fl.amount(amount, after=hit, rng=dice))]
            luck = hit.luck
            ignored_rolls += hit.pattern in ("triple:6", "triple:7")
            game["turns"].append({"roll": roll, "charm": charm, "amount": amount})
        games.append(game)
        expected.append({"told": told, "draws": dice.draws})
    assert ignored_rolls, "A die that is thrown too soon shows only after an ignored roll."
    for ported, reference in zip(javascript(PLAY_ON_HOST_DICE, games), expected, strict=True):
        assert ported == reference


def test_a_party_plays_on_a_hosts_dice_as_the_librarys_does(javascript):
    rng = random.Random(6)
    members = {"Mara": fl.Luck(), "Tobin": fl.Luck(2), "Bo": fl.Luck(13)}
    party = fl.Party(members, rules=fl.TEMPERED)
    game = {"saved": party.to_dict(), "turns": []}
    dice = fl.SeededDice(1)
    told = []
    for name in list(members) * 30:
        roll, outsiders = rng.choice(ROLLS), rng.choice([[], [], [14]])
        result, party = party.check(name, game_roll=roll, influenced_by=outsiders, rng=dice)
        told.append(str(result))
        game["turns"].append({"name": name, "roll": roll, "influencedBy": outsiders})
    source = """
        const dice = new SeededDice(1);
        const throwDice = async (sides) => dice.rollAll(sides);
        let party = Party.fromDict(input.saved);
        const told = [];
        for (const { name, ...terms } of input.turns) {
          const played = await party.playAsync(name, { ...terms, throwDice });
          told.push(explain(party.book, played.result));
          party = played.party;
        }
        return [told, party];
    """
    assert javascript(source, game) == [told, party.to_dict()]


PLAY_ON_OWN_DICE = """
return input.map(({ saved, calls }) => {
  let party = Party.fromDict(saved);
  let after = null;
  const told = [];
  for (const { method, args } of calls) {
    const played = method === "amount" ? party.amount(...args, { after }) : party[method](...args);
    if (method === "play") after = played.result;
    told.push(explain(party.book, played.result));
    party = played.party;
  }
  return { told, saved: party.toDict() };
});
"""


def make_random_call(rng, party, after):
    """Return the result, the next party, and the same call for the port."""
    name = rng.choice(list(party))
    method = rng.choice(["play"] * 6 + ["amount", "amount", "vane", "fortune"])
    if method == "amount":
        args = [rng.choice(AMOUNTS)]
        played = party.amount(*args, after=after)
    elif method == "vane":
        args = [name]
        played = party.vane(name)
    elif method == "fortune":
        args = [{"stat": rng.randint(0, 3)}]
        played = party.fortune_roll(**args[0])
    else:
        roll, charm = rng.choice([None, *ROLLS]), rng.randint(-2, 2)
        args = [name, {"roll": roll, "charm": charm}]
        played = party.check(name, game_roll=roll and fl.GameRoll.from_text(roll), charm=charm)
    return *played, {"method": method, "args": args}


@pytest.mark.thorough
def test_200_parties_on_their_own_dice_do_not_drift(javascript, rule_sets):
    rng = random.Random(4)
    games = []
    expected = []
    for seed in range(200):
        rules = rng.choice([*rule_sets.values(), *PRESETS.values()])
        members = {name: random_luck(rng, rules) for name in ("Mara", "Tobin", "Bo")}
        party = fl.Party(members, rules=rules, seed=seed)
        game = {"saved": party.to_dict(), "calls": []}
        after = None
        told = []
        for _ in range(20):
            result, party, call = make_random_call(rng, party, after)
            if isinstance(result, fl.Check):
                after = result
            told.append(str(result))
            game["calls"].append(call)
        games.append(game)
        expected.append({"told": told, "saved": party.to_dict()})
    for ported, reference in zip(javascript(PLAY_ON_OWN_DICE, games), expected, strict=True):
        assert ported == reference


def test_play_asks_for_dice_only_when_they_are_needed(javascript):
    asked = javascript("""
        const sidesAskedFor = async (level, throws) => {
          const asked = [];
          const throwDice = (sides) => {
            asked.push(sides);
            return throws.shift();
          };
          await book.play({ level }, { roll: "d20 >= 11", throwDice });
          return asked;
        };
        return {
          narrated: await sidesAskedFor(1, []),
          ignored: await sidesAskedFor(8, [[6, 6, 6]]),
          lucky: await sidesAskedFor(12, [[2, 5, 9], [3], [18]]),
        };
    """)
    assert asked == {"narrated": [], "ignored": [[10] * 3], "lucky": [[10] * 3, [20], [20]]}


def test_playing_leaves_the_old_party_as_it_was(javascript):
    before, after = javascript("""
        const party = new Party(book, { Mara: { level: 5 } }, null, { seed: 1 });
        const before = party.toDict();
        party.play("Mara");
        party.vane("Mara");
        return [before, party.toDict()];
    """)
    assert before == after


# Mistakes that verify must find. Each is the topic that finds it, a file, a piece of its code, and
# what takes its place.

# fmt: off
MISTAKES = {
    "gameThrowsNeeded is always 1": ("game-throws", "rulebook", "charm).gameThrows;", "charm) && 1;"),
    "the tie-break is inverted": ("scores", "game-roll", "(first.score ?? 0) >", "(first.score ?? 0) <"),
    "game_counted is always 0": ("scores", "check", "game_counted = counted;", "game_counted = 0;"),
    "luck reaches nobody": ("reach", "party", "(name, row.reach)", "(name, 0)"),
    "events touch everybody": ("reach", "party", ".slice(0, reach)", ""),
    "secret is ignored": ("secret-words", "explain", "(book.tables, result, secret,", "(book.tables, result, false,"),
    "fortuneDice is always one die": ("fortune-dice", "rulebook", "terms).pool;", "terms).pool.slice(0, 1);"),
    "kept faces are sorted as text": ("amounts", "total", "sortNumbers(faces).slice(0,", "[...faces].sort().slice(0,"),
    "a save drops the seed 0": ("party", "saved-party", "(dice !== null) saved.seed", "(dice?.seed) saved.seed"),
    "house rules are saved as standard": ("party", "saved-party", "?? applyRuleChanges(tables, tables)", '?? "standard"'),
    "names are kept as an object's keys": ("party", "party", "[...this.lucks.keys()]", "Object.keys(Object.fromEntries(this.lucks))"),
    "dice are drawn without the charm": ("party", "play", "diceNeeded(luck, { charm })", "diceNeeded(luck)"),
    "a secret amount tells every throw": ("words", "explain", "throws.length > 1 && !secret", "throws.length > 1"),
    "a secret reading tells the omen": ("words", "explain", "omen === null || secret", "omen === null"),
}
# fmt: on


@pytest.mark.thorough
@pytest.mark.parametrize("mistake", MISTAKES)
def test_verify_finds_a_mistake_in_what_a_plugin_calls(run, tmp_path, mistake):
    topic, module, right, wrong = MISTAKES[mistake]
    copy = shutil.copytree(PORT, tmp_path / "port")
    path = copy / "src" / f"{module}.mjs"
    source = path.read_text(encoding="utf-8")
    assert source.count(right) == 1
    path.write_text(source.replace(right, wrong), encoding="utf-8")
    done = run(f"verify --topic omens,{topic} --", NODE, copy / "answer.mjs")
    assert done.status == 1
    # A copy that could not run at all would fail too.
    assert re.search(r"^ok +omens", done.out, re.MULTILINE), done.out


# The package

CONSUMER = """
import { Party, Rulebook, STANDARD, Wording, explain, type Check, type Luck } from "fortune-luck";
import { FAIR, PRESETS, TextRoll } from "fortune-luck";
import { withHouseRules } from "fortune-luck/house-rules.mjs";

export const tempered = new Rulebook(PRESETS.tempered);
export const chosen = (name: string) => new Rulebook(PRESETS[name] ?? STANDARD);

const book = new Rulebook(withHouseRules(STANDARD, {}), { any_die: false });
const luck: Luck = book.luck({ level: 5 });
const result: Check = new Party(book, { Mara: luck }).check("Mara", [7, 8, 9]).result;
const text: string = explain(book, result, { wording: new Wording({ messages: {} }) });
console.log(text);

export async function attack(): Promise<number> {
  const throwDice = async (sides: number[]) => sides.map(() => 1);
  const after = await book.play(luck, { roll: "d20+5 >= 17", charm: 2, throwDice });
  const party = Party.fromDict(new Party(book, { Mara: luck }, null, { seed: 1 }).toDict());
  const grown: Party = party.withMember("Orc", {}, { alone: true }).withMember("Bo", {}, { joins: "Mara" });
  return grown.without("Orc").amount("2d6+3", { after }).result.total;
}

export async function find(roll: string): Promise<[Check, Party, boolean]> {
  const start = new Party(new Rulebook(FAIR), { Mara: luck });
  const { result, party } = await start.playAsync("Mara", { roll, throwDice: (sides) => sides });
  return [result, party, new TextRoll(roll).isChance];
}

export function mistakes() {
  // @ts-expect-error
  new Party(book, {}).playAsync("Mara", { roll: "12.5%" });
  // @ts-expect-error
  new Rulebook(PRESETS.temperd);
  // @ts-expect-error
  book.play(luck, { roll: "d20 >= 11" });
  // @ts-expect-error
  book.check(luck, [], { influenced_by: [2] });
  // @ts-expect-error
  book.check(luck, [], { gameThrows: [{ faces: [20], grade: "critical" }] });
  // @ts-expect-error
  new Rulebook(STANDARD, { anyDie: true });
  // @ts-expect-error
  new Party(book, {}).withMember("Bo", {}, { joins: true });
  // @ts-expect-error
  explain(book, luck);
}
"""


@pytest.fixture(scope="module")
def consumer(tmp_path_factory):
    """A project that has installed a copy of the port's folder, and the tools."""
    if not NPM:
        pytest.skip("needs npm")
    folder = tmp_path_factory.mktemp("consumer")
    shutil.copytree(PORT, folder / "port")
    write_json(folder / "package.json", {"private": True, "type": "module"})
    flags = ["--install-links", "--ignore-scripts", "--no-audit", "--no-fund", "--prefer-offline"]
    succeed(NPM, "install", *flags, "./port", *TOOLS, cwd=folder)
    return folder


def tsc(consumer, *arguments):
    succeed(NODE, "node_modules/typescript/bin/tsc", *arguments, cwd=consumer)


@pytest.mark.npm
def test_the_package_type_checks_runs_and_bundles(consumer):
    (consumer / "plugin.ts").write_text(CONSUMER, encoding="utf-8")
    tsc(consumer, "--strict", "--target", "es2020", "--module", "nodenext", "plugin.ts")
    bundle = """require("esbuild").buildSync({
        entryPoints: ["plugin.ts"], outfile: "bundle.js", bundle: true, target: "es2020" });"""
    (consumer / "bundle.cjs").write_text(bundle, encoding="utf-8")
    succeed(NODE, "bundle.cjs", cwd=consumer)
    expected = f"{fl.resolve(fl.Luck(level=5), [7, 8, 9])}\n"
    assert succeed(NODE, "plugin.js", cwd=consumer) == expected
    assert succeed(NODE, "bundle.js", cwd=consumer) == expected
