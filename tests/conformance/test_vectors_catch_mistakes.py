"""Mistakes that a port could make, and that no change to a table imitates.

Each is put into the reference, and a vector must notice. ``mutate_port.mjs`` looks for more.
"""

import json

import pytest

import fortune_luck as fl
from fortune_luck.conformance import protocol
from fortune_luck.conformance.kit import is_core, topics
from fortune_luck.conformance.verify import differences
from fortune_luck.play import checks
from fortune_luck.play.resolver import Resolution, find_pattern

CASES = {case["id"]: case for topic in topics().values() for case in topic["cases"]}
choose_die = Resolution.choose_die
apply_pattern_clauses = Resolution.apply_pattern_clauses
answer = protocol.answer


def pulls_by_majority(self):
    choose_die(self)
    pulls = [after for _, _, _, after, _ in self.steps if isinstance(after, fl.Die)]
    return max(pulls, key=pulls.count, default=fl.Die.MIDDLE)


def a_20_is_the_0_of_680(faces, *others):
    three_dice, _ = find_pattern(faces, *others)
    _, pattern = find_pattern([10 if face == 20 else face for face in faces], *others)
    return three_dice, pattern


def only_012_may_start_with_0(faces, *others):
    three_dice, pattern = find_pattern(faces, *others)
    if three_dice[0] == 0 and pattern.id != "sequence:012":
        return tuple(sorted(faces)), None
    return three_dice, pattern


def still_looks_at_the_natural_grade(self, pattern):
    if pattern.still and not pattern.still.matches(self.natural):
        return False
    return apply_pattern_clauses(self, pattern)


def numbers_have_14_digits(request):
    return json.loads(json.dumps(answer(request)), parse_int=lambda n: int(float(f"{int(n):.14g}")))


@pytest.mark.parametrize(
    "owner, name, mistake, case_id, is_core_case",
    [
        (Resolution, "choose_die", pulls_by_majority, "companions/no-majority-low", True),
        (checks, "find_pattern", a_20_is_the_0_of_680, "pools/20-is-no-last-0", True),
        (protocol, "answer", numbers_have_14_digits, "grader/fifteen-digits", True),
        (checks, "find_pattern", only_012_may_start_with_0, "house-rules/sequence-013", False),
        (
            Resolution,
            "apply_pattern_clauses",
            still_looks_at_the_natural_grade,
            "house-rules/still-after-clause",
            False,
        ),
    ],
)
def test_a_vector_catches_the_mistake(monkeypatch, owner, name, mistake, case_id, is_core_case):
    case = CASES[case_id]
    assert is_core(case) == is_core_case
    assert not any(differences(case["reply"], protocol.answer(case["request"])))

    monkeypatch.setattr(owner, name, mistake)
    reply = protocol.answer(case["request"])
    assert "error" not in reply
    assert any(differences(case["reply"], reply))
