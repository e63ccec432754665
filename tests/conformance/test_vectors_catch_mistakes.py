"""Slips of logic that no change to a table imitates, each put into a copy of the JavaScript port.

``mutate_port.mjs``, beside this file, looks for more of them.
"""

import json
import shutil
import subprocess
from pathlib import Path

import pytest

from fortune_luck.conformance._kit import is_core, topics
from fortune_luck.conformance._verify import differences

PORT = Path(__file__).parents[2] / "docs/examples/javascript"
NODE = shutil.which("node")
CASES = {case["id"]: case for topic in topics().values() for case in topic["cases"]}

pytestmark = pytest.mark.skipif(not NODE, reason="needs Node.js")

PULLS_BY_MAJORITY = """
const pulls = this.result.steps.filter(({ ruling }) => ruling === "pull" || ruling === "companions");
const lead = pulls.reduce((sum, { after }) => sum + INDEX_OF_DIE[after] - 1, 0);
if (pulledToward.size !== 1) return ["low", "middle", "high"][Math.sign(lead) + 1];
"""

# For each slip: the file, the right code, the wrong code, and a case that tells them apart.
CORE_SLIPS = {
    "pulls by majority": (
        "src/check.mjs",
        'if (pulledToward.size !== 1) return "middle";',
        PULLS_BY_MAJORITY,
        "companions/no-majority-low",
    ),
    "a 20 as the 0 of 680": (
        "src/patterns.mjs",
        "face === dice[index]",
        "face === dice[index] || (face === 10 && dice[index] === 20)",
        "pools/20-is-no-last-0",
    ),
    "numbers printed to 14 digits": (
        "answer.mjs",
        "JSON.stringify(reply)",
        'JSON.stringify(reply, (_, n) => (typeof n === "number" ? Number(n.toPrecision(14)) : n))',
        "grader/fifteen-digits",
    ),
}
HOUSE_RULE_SLIPS = {
    "only 012 may start with 0": (
        "src/patterns.mjs",
        "sortNumbers(parseSequence(pattern).map(zeroAsTen))",
        'pattern === "sequence:012" ? [1, 2, 10] : parseSequence(pattern).map(zeroAsTen)',
        "house-rules/sequence-013",
    ),
    "still judged on the natural grade": (
        "src/check.mjs",
        "isSuccess(this.result.grade)",
        "isSuccess(this.result.natural)",
        "house-rules/still-after-clause",
    ),
}
SLIPS = CORE_SLIPS | HOUSE_RULE_SLIPS


def passes(port, case):
    done = subprocess.run(
        [NODE, port / "answer.mjs"],
        input=json.dumps(case["request"]),
        capture_output=True,
        encoding="utf-8",
        timeout=60,
    )
    assert done.returncode == 0, done.stderr
    reply = json.loads(done.stdout)
    assert "error" not in reply, "The slip should give a wrong answer, and not break the port."
    return not any(differences(case["reply"], reply))


@pytest.mark.parametrize("slip", SLIPS)
def test_a_vector_catches_the_slip(slip, tmp_path):
    name, right, wrong, case_id = SLIPS[slip]
    case = CASES[case_id]
    assert is_core(case) == (slip in CORE_SLIPS)
    port = shutil.copytree(PORT, tmp_path / "port", ignore=shutil.ignore_patterns("node_modules"))
    assert passes(port, case)

    source = (port / name).read_text(encoding="utf-8")
    assert source.count(right) == 1, f"{name} has changed, so write this slip anew."
    (port / name).write_text(source.replace(right, wrong), encoding="utf-8")
    assert not passes(port, case)
