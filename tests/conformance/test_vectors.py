"""The shipped vectors: well formed and strong."""

import copy
import json
import re
from pathlib import Path

import jsonschema
import pytest

import fortune_luck as fl
from fortune_luck._support.documents.shapes import stored_fields
from fortune_luck.conformance.kit import topics
from fortune_luck.conformance.protocol import OPS, answer
from fortune_luck.conformance.random_cases import drawn_cases, random_cases
from fortune_luck.conformance.schemas import schemas
from fortune_luck.conformance.verify import differences

TOPICS = topics()
CASES = [case for topic in TOPICS.values() for case in topic["cases"]]
VALID = [case for case in CASES if "error" not in case["reply"]]
FRESH = list(random_cases(300, 1, fl.STANDARD))
SPECIFICATION = (Path(__file__).parents[2] / "docs/specification.md").read_text(encoding="utf-8")
ANCHORS = set(re.findall(r"^\(([a-z0-9-]+)\)=$", SPECIFICATION, re.MULTILINE))
VALIDATORS = {name: jsonschema.Draft202012Validator(each) for name, each in schemas().items()}


def fails(case, request, rules=fl.STANDARD):
    return any(differences(case["reply"], answer(request, rules)))


def test_ids_are_unique():
    assert len({case["id"] for case in CASES}) == len(CASES)


def test_javascript_can_hold_every_number():
    numbers = []
    json.loads(json.dumps(CASES + FRESH), parse_int=lambda digits: numbers.append(int(digits)))
    assert max(map(abs, numbers)) < 2**53


def test_the_vectors_take_every_kind_of_step_and_cite_anchors_of_the_specification():
    steps = [step for case in VALID for step in answer(case["request"]).get("steps", [])]
    cited = {each["ruling"] for each in CASES + FRESH + steps}
    assert cited - ANCHORS == set()
    assert {step["ruling"] for step in steps} == set(fl.Ruling)


def test_the_drawn_cases_are_the_same_on_every_run():
    assert list(drawn_cases("joining", fl.STANDARD)) == list(drawn_cases("joining", fl.STANDARD))


def test_no_case_is_drawn_from_a_skipped_topic():
    skipped = ["errors", "house-rules", "charms", "steps"]
    for case in random_cases(300, 1, fl.STANDARD, skipped=skipped):
        assert "error" not in case["reply"]
        assert not {"rules", "charm"} & set(case["request"])
        assert case["request"]["op"] != "steps"


def test_cases_can_be_drawn_for_tables_that_are_nearly_empty():
    whole = fl.NO_LUCK.to_dict() | {"patterns": {}, "tallies": {}, "events": {}}
    whole["fortune"] |= {"entities": {}, "modifiers": {}}
    assert len(list(random_cases(500, 1, fl.Rules.from_dict(whole)))) == 500


def test_every_pattern_event_and_tally_appears():
    replies = [case["reply"] for case in VALID if "shift" in case["reply"]]
    assert {reply["pattern"] for reply in replies} >= set(fl.STANDARD.patterns)
    assert {event for reply in replies for event in reply["events"]} == set(fl.STANDARD.events)
    assert {name for r in replies for name in r["luck"]["tallies"]} >= set(fl.STANDARD.tallies)


@pytest.mark.thorough
def test_the_real_data_fits_the_schemas():
    for schema in schemas().values():
        jsonschema.Draft202012Validator.check_schema(schema)
    data = [("rules", fl.STANDARD.to_dict()), ("luck", fl.Luck(omen=fl.Omen(1, 2)).to_dict())]
    data += [("vectors", topic) for topic in TOPICS.values()]
    data += [("request", c["request"]) for c in VALID + FRESH[:100] if "error" not in c["reply"]]
    data += [("reply", answer(case["request"])) for case in CASES]
    assert [(name, each) for name, each in data if not VALIDATORS[name].is_valid(each)] == []


@pytest.mark.parametrize(
    ("name", "document"),
    [
        ("luck", {"level": 16}),
        ("luck", {"tallies": {"sixes": -1}}),
        ("request", {"op": "check", "luck": {}}),
        ("request", {"op": "check", "luck": {"doubles": 1}, "faces": []}),
        ("reply", {"face": 5, "outcome": "critical"}),
        ("reply", {"error": "oops"}),
        ("rules", fl.STANDARD.to_dict() | {"vane": {"throws": 20}}),
        ("vectors", TOPICS["omens"] | {"cases": [{"id": "x"}]}),
    ],
)
def test_the_schemas_refuse_what_is_wrong(name, document):
    assert not VALIDATORS[name].is_valid(document)


def other_values(key, value, whole):
    """What a typing mistake might put in a value's place."""
    words = [
        list(whole["tallies"]) if key == "every" else [],
        [grade.value for grade in fl.Grade] if key != "still" else [],
        list(whole["events"]),
        list(whole["karma"]) if key == "karma" else [],
        ["low", "middle", "high"],
        ["up", "down"],
        ["success", "failure"],
        ["very_bad", "bad", "neutral", "good", "very_good"],
        ["gm", "player", "player_and_gm", "other_players", "table"],
        ["roller", "party", "roller_and_close", "roller_or_close", "world"],
    ]
    if isinstance(value, bool):
        return [not value]
    if isinstance(value, int):
        return [value - 1, value + 1]
    if not isinstance(value, str) or key in ("text", "for_roller"):
        return []
    kin = next((each for each in words if value in each), [value, "other"])
    return {kin[(kin.index(value) + step) % len(kin)] for step in (-1, 1)}


def mistakes(node, whole, path=()):
    """Change ``node`` in place, one mistake at a time: each value altered, each part left out."""
    for key, value in list(node.items() if isinstance(node, dict) else enumerate(node)):
        for other in other_values(key, value, whole):
            node[key] = other
            yield (*path, key, other)
        if isinstance(value, dict | list) and value:
            yield from mistakes(value, whole, (*path, key))
        if value:
            node[key] = None if isinstance(value, dict | str | int) else []
            yield (*path, key, node[key])
        before = copy.copy(node)
        if isinstance(value, dict) or "naturally" in path:
            del node[key]
            yield (*path, key, "left out")
        node.clear()
        node.update(before) if isinstance(node, dict) else node.extend(before)
        node[key] = value


@pytest.mark.thorough
def test_changing_any_value_of_any_table_fails_a_vector():
    whole = fl.STANDARD.to_dict()
    # House rules, whole games and large parties are slow, and must not be needed.
    cases = [
        case
        for case in CASES
        if not case["id"].startswith(("house-rules/", "games/", "new-parties/"))
    ]
    unnoticed, tried, start = [], 0, 0
    for mistake in mistakes(whole, fl.STANDARD.to_dict()):
        try:
            rules = fl.Rules.from_dict(whole)
        except fl.InvalidRulesError:
            continue
        tried += 1
        # The vector that caught the last mistake is near the one that will catch this.
        order = sorted(range(len(cases)), key=lambda n: abs(n - start))
        caught = next((n for n in order if fails(cases[n], cases[n]["request"], rules)), None)
        start = start if caught is None else caught
        unnoticed += [mistake] * (caught is None)
    assert unnoticed == []
    assert tried > 900
    assert fl.Rules.from_dict(whole) == fl.STANDARD, "a mistake was not put right"


FIELDS = [(op, name) for op, kind in OPS.items() for name in stored_fields(kind)]
FIELDS += [("check", f"luck.{name}") for name in fl.Luck().to_dict() if name != "version"]
FIELDS += [("check", f"options.{name}") for name in fl.STANDARD.to_dict()["options"]]
# These take options only for a uniform shape: no option can change their answer.
INERT = [("dice_needed", "options"), ("karma", "options"), ("vane_dice_needed", "options")]
INERT += [("game_throws_needed", "options")]
# And a check's words take no throws that have no faces.
INERT += [("secret_words", "game_grades"), ("secret_words", "game_scores")]
# Nor can a score change a step, since it only decides between equal grades.
INERT += [("steps", "game_scores")]


@pytest.mark.parametrize(("op", "field"), [each for each in FIELDS if each not in INERT])
def test_ignoring_a_request_field_fails_a_vector(op, field):
    def without_it(request):
        request, (*outer, name) = copy.deepcopy(request), field.split(".")
        (request.get(outer[0], {}) if outer else request).pop(name, None)
        return request

    assert any(fails(c, without_it(c["request"])) for c in VALID if c["request"]["op"] == op)
