"""Requests and replies that were worked out apart from this library."""

import json
from pathlib import Path

import pytest

from fortune_luck.conformance.protocol import answer

CASES = [
    json.loads(line)
    for line in (Path(__file__).parent / "worked_cases.jsonl").open(encoding="utf-8")
]


@pytest.mark.parametrize("case", CASES, ids=lambda case: str(case["request"].get("op")))
def test_the_reply_holds_what_was_worked_out(case):
    reply = answer(case["request"])
    assert {key: reply[key] for key in case["reply"]} == case["reply"]
