"""The Lua port, and the tables that the kit writes for it, on each interpreter that is installed."""

import json
import random
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

import fortune_luck as fl
from fortune_luck.cli import main
from fortune_luck.conformance.kit import lua_module
from fortune_luck.conformance.requests import rules_after

PORT = Path(__file__).parents[2] / "docs" / "examples" / "lua"

# Gives a script the port, the tables of the kit named on the command line, and the JSON on stdin.
PREAMBLE = """
local fortune_luck = require("fortune_luck")
local json = require("json")
local rules = dofile(arg[1] .. "/rules.lua")
local given = json.decode(io.read("*a"))
"""

AWKWARD_TEXTS = [
    "\"Double\" and 'single' quotes",
    "C:\\new\\table\\065 ends in a backslash\\",
    "One line\nanother\r\nand\ta tab",
    "Glück, удача, 運, 🎲, a no-break\u00a0space and a line\u2028separator",
    "]] ]=] --[[ %s %1",
    "Digits after a control character: \x017 \x1b123 \x7f0",
]


@pytest.fixture(params=["lua5.1", "lua5.4"])
def lua(request):
    if shutil.which(request.param) is None:
        pytest.skip(f"{request.param} is not on PATH")
    return request.param


@pytest.fixture(scope="module")
def awkward_kit(tmp_path_factory):
    folder = tmp_path_factory.mktemp("awkward")
    events = {}
    for number, text in enumerate(AWKWARD_TEXTS):
        events[f"odd_{number}"] = {"narrator": "gm", "touches": "world", "good": True, "text": text}
    house_rules = folder / "house.json"
    house_rules.write_text(json.dumps({"events": events}), encoding="utf-8")
    assert main(["export", str(folder / "kit"), "--rules", str(house_rules)]) == 0
    return folder / "kit"


@pytest.fixture
def evaluate(lua, tmp_path):
    """Run Lua statements that end in a ``return``, and give what they return."""

    def run_script(statements, given=None, kit=PORT):
        script = tmp_path / "script.lua"
        body = f"local function main()\n{statements}\nend\nio.write(json.encode(main()))"
        script.write_text(PREAMBLE + body, encoding="utf-8")
        done = subprocess.run(
            [lua, script, kit],
            cwd=PORT,
            input=json.dumps(given),
            capture_output=True,
            encoding="utf-8",
            timeout=60,
        )
        assert done.returncode == 0, done.stderr
        return json.loads(done.stdout)

    return run_script


def as_lua_holds(value):
    """Drop nulls, and make an empty list an empty object: Lua has one empty table for both."""
    if isinstance(value, dict):
        return {key: as_lua_holds(item) for key, item in value.items() if item is not None}
    if isinstance(value, list | tuple):
        return [as_lua_holds(item) for item in value] or {}
    return value


def random_party(rng):
    """Eight members, so that a list of companions can be longer than any reach."""
    names = [f"member {number}" for number in range(8)]
    members = {}
    companions = {}
    for name in names:
        members[name] = fl.Luck(level=rng.randint(1, 15))
        others = [other for other in names if other != name]
        companions[name] = rng.sample(others, rng.choice([0, 3, 6, 7]))
    return fl.Party(members, companions)


def party_for_lua(party):
    members = {}
    for name, luck in party.items():
        members[name] = {"luck": {"level": luck.level}, "companions": party.companions(name)}
    return members


@pytest.mark.thorough
def test_the_port_passes_the_core_cases(lua, run):
    done = run("verify --core --random 1000 --seed 1 --", lua, PORT / "answer.lua")
    assert done.status == 0, done.out + done.err


def test_the_port_plays_fair_luck_from_its_exported_tables(lua, run, tmp_path):
    copy = shutil.copytree(PORT, tmp_path / "port")
    assert main(["export", str(tmp_path / "kit"), "--rules", "fair"]) == 0
    shutil.copy(tmp_path / "kit/rules.lua", copy)
    done = run("verify --core --rules fair --random 1000 --seed 1 --", lua, copy / "answer.lua")
    assert done.status == 0, done.out + done.err


def test_the_port_passes_the_cases_of_charms(lua, run):
    done = run("verify --core --topic charms --", lua, PORT / "answer.lua")
    assert done.status == 0, done.out + done.err


def test_a_charm_changes_how_often_a_game_throws(evaluate):
    cases = [[level, charm] for level in range(1, 16) for charm in (-20, -2, 0, 1, 20)]
    expected = [fl.game_throws_needed(fl.Luck(level), charm=charm) for level, charm in cases]
    statements = """
    local results = {}
    for index, case in ipairs(given) do
      results[index] = fortune_luck.game_throws_needed(rules, { level = case[1] }, {}, case[2])
    end
    return results
    """
    assert evaluate(statements, cases) == expected


# Loads the single file as a host would, with a user's code pasted after it, and then answers.
HOST = """
local sandbox = {
  assert = assert, error = error, ipairs = ipairs, next = next, pairs = pairs, pcall = pcall,
  select = select, tonumber = tonumber, tostring = tostring, type = type,
  math = math, string = string, table = table,
}
local given = {}
for name in pairs(sandbox) do given[name] = true end

local source = io.open(arg[1]):read("*a") .. "local level = 5 return level"
local chunk = assert(setfenv and loadstring(source) or load(source, "pasted", "t", sandbox))
if setfenv then setfenv(chunk, sandbox) end
assert(chunk() == 5, "The code after the file did not run.")
for name in pairs(sandbox) do assert(given[name] or name == "FortuneLuck", name) end

package.loaded.fortune_luck = sandbox.FortuneLuck
package.loaded.rules = sandbox.FortuneLuck.STANDARD
arg = { [0] = arg[2] }
dofile(arg[0])
"""


def test_the_single_file_passes_the_core_cases_in_a_bare_host(lua, run, tmp_path):
    build = [sys.executable, PORT.parents[1] / "_ext" / "build_ports.py", tmp_path]
    subprocess.run(build, check=True, capture_output=True)
    host = tmp_path / "host.lua"
    host.write_text(HOST, encoding="utf-8")
    done = run("verify --core --", lua, host, tmp_path / "fortune-luck.lua", PORT / "answer.lua")
    assert done.status == 0, done.out + done.err


def test_awkward_texts_load_as_rules_json_has_them(evaluate, awkward_kit):
    expected = json.loads((awkward_kit / "rules.json").read_text(encoding="utf-8"))
    loaded = evaluate("return rules", kit=awkward_kit)
    assert loaded == as_lua_holds(expected)
    for number, text in enumerate(AWKWARD_TEXTS):
        assert loaded["events"][f"odd_{number}"]["text"] == text


def test_json_keeps_awkward_texts_and_long_numbers(evaluate):
    given = {"texts": AWKWARD_TEXTS, "numbers": [10**15 - 1, 1 - 10**15], "empty": []}
    assert evaluate("return given", given) == given


def test_luck_reaches_whom_it_does_in_a_party(evaluate):
    rng = random.Random(1)
    parties = [random_party(rng) for _ in range(40)]
    expected = []
    for party in parties:
        answers = {}
        for name in party:
            answers[name] = [party.influences(name), party.game_throws_needed(name)]
        expected.append(answers)

    statements = """
    local results = {}
    for index, party in ipairs(given) do
      results[index] = {}
      for name, member in pairs(party) do
        local levels = fortune_luck.influences(rules, party, name)
        results[index][name] = { levels, fortune_luck.game_throws_needed(rules, member.luck, levels) }
      end
    end
    return results
    """
    assert evaluate(statements, [party_for_lua(party) for party in parties]) == expected


def test_events_touch_whom_they_do_in_a_party(evaluate):
    party = fl.Party({f"member {number}": fl.Luck() for number in range(8)})
    roller = "member 3"
    cases = []
    expected = []
    for faces in ([5, 5, 5], [4, 6, 8], [7, 8, 9], [2, 5, 9]):
        for difficulty in (6, 9, 10):
            result, _ = party.resolve(roller, faces, difficulty=difficulty)
            cases.append({"events": list(result.events), "companions": party.companions(roller)})
            expected.append(party.touched(roller, result))
    assert any(expected)

    statements = """
    local results = {}
    for index, case in ipairs(given) do
      results[index] = fortune_luck.touched(rules, case.events, case.companions)
    end
    return results
    """
    assert evaluate(statements, cases) == as_lua_holds(expected)


def test_fortune_dice_are_those_that_the_library_throws(evaluate):
    cases = [{}, {"stat": 0}, {"stat": 3}, {"position": -1}, {"stat": 2, "position": 1}]
    expected = [[6] * len(fl.fortune_roll(**case).faces) for case in cases]
    statements = """
    local results = {}
    for index, inputs in ipairs(given) do
      results[index] = fortune_luck.fortune_dice(rules, inputs)
    end
    return results
    """
    assert evaluate(statements, cases) == expected


def test_the_rules_run_in_a_sandbox_and_change_no_argument(evaluate):
    luck = {"level": 5, "tallies": {"low_die": 2}, "omen": {"shift": 1, "due": 3}}
    given = {"luck": luck, "faces": [0, 8, 9]}
    statements = """
    local allowed = {
      assert = assert, ipairs = ipairs, pairs = pairs, type = type,
      math = math, string = string, table = table,
    }
    local chunk = loadfile("fortune_luck.lua", "t", allowed)
    if setfenv then
      setfenv(chunk, allowed)
    end
    local sandboxed = chunk()
    local changed_rules = sandboxed.with_options(rules, { any_die = true })
    local result = sandboxed.check(changed_rules, given.luck, given.faces)
    return { result.pattern, rules.options.any_die, given }
    """
    assert evaluate(statements, given) == ["sequence:890", False, given]


@pytest.mark.parametrize(
    "level, grades, scores, counted",
    [
        (12, ["success", "success"], [12, 19], 2),
        (4, ["success", "success"], [19, 12], 2),
        (12, ["success", "failure"], [12, 19], 1),
        (14, ["failure", "success", "success"], [9, 5, 5], 2),
        (12, ["success", "success"], None, 1),
    ],
)
def test_a_score_decides_between_equal_grades(evaluate, level, grades, scores, counted):
    statements = """
    local luck = fortune_luck.new_luck(rules, { level = given.level })
    return fortune_luck.check(rules, luck, { 2, 5, 9 }, given).game_counted
    """
    given = {"level": level, "game_grades": grades} | ({"game_scores": scores} if scores else {})
    assert evaluate(statements, given) == counted


def test_only_new_luck_makes_a_luck_from_nothing(evaluate):
    messages = evaluate("""
        local port = require("fortune_luck")
        local calls = {
          function() port.check(rules, nil, { 2, 5, 9 }) end,
          function() port.dice_needed(rules, nil) end,
          function() port.game_throws_needed(rules, nil) end,
          function() port.vane(rules, nil, {}) end,
          function() port.reached(rules, nil, {}) end,
          function() port.influences(rules, { Mara = {} }, "Mara") end,
        }
        local messages = {}
        for index, call in ipairs(calls) do
          messages[index] = select(2, pcall(call)) or "accepted"
        end
        return json.array(messages)
    """)
    assert messages == ["A luck must be a table, not nil. new_luck makes a new one."] * 6


def test_it_plays_the_house_rules_of_the_vectors_when_they_are_its_tables(lua, tmp_path):
    shutil.copytree(PORT, tmp_path, dirs_exist_ok=True)
    vectors = Path(fl.__file__).parent / "conformance/vectors/house-rules.json"
    cases = [case for case in json.loads(vectors.read_bytes())["cases"] if "grade" in case["reply"]]
    assert len(cases) > 20
    for case in cases:
        request = dict(case["request"])
        rules = rules_after(fl.STANDARD, request.pop("rules", {}))
        (tmp_path / "rules.lua").write_bytes(lua_module(rules.to_dict()))
        line = subprocess.check_output(
            [lua, "answer.lua"], input=json.dumps(request).encode(), cwd=tmp_path
        )
        reply = json.loads(line)
        assert {key: reply.get(key) for key in case["reply"]} == case["reply"], case["id"]
