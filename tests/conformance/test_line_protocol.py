"""``answer``: whatever comes in, each line gets one reply."""

import io
import json
import subprocess
import sys

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import fortune_luck as fl
from fortune_luck.conformance.kit import topics
from fortune_luck.conformance.protocol import answer, serve

GOOD = b'{"op": "dice_needed", "luck": {}}\n'
BROKEN = {
    "cut": b'{"op": "che',
    "blank": b"",
    "not UTF-8": b"\xff\xfe\x00",
    "deep": b"[" * 200_000,
    "nested": b'{"op": "dice_needed", "luck": ' + b"[" * 40 + b"]" * 40 + b"}",
    "huge": b" " * 3_000_000 + GOOD.strip(),
    "long number": b'{"op": "fortune", "faces": [1], "stat": ' + b"9" * 50_000 + b"}",
    "NaN": b'{"op": "fortune", "faces": [1], "stat": NaN}',
    "infinite": b'{"op": "fortune", "faces": [1], "stat": 1e999}',
    "key twice": b'{"op": "fortune", "faces": [1], "faces": [2]}',
    "half a character": b'{"op": "stream", "text": "\\ud800", "sides": [6]}',
}


@pytest.mark.parametrize("name", BROKEN)
def test_a_broken_line_is_refused_and_the_next_is_answered(name):
    replies = io.StringIO()
    serve(io.BytesIO(BROKEN[name] + b"\n" + GOOD), replies, fl.STANDARD)
    refusal, reply = map(json.loads, replies.getvalue().splitlines())
    assert (refusal["error"], reply) == ("invalid_request", {"dice": [10, 10, 10]})
    assert len(refusal["message"]) < 300


def test_each_reply_is_flushed_before_the_next_request():
    command = [sys.executable, "-m", "fortune_luck", "answer"]
    with subprocess.Popen(
        command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, bufsize=0
    ) as port:
        for line in b"\xef\xbb\xbf" + GOOD, GOOD.replace(b"\n", b"\r\n"):
            port.stdin.write(line)
            assert json.loads(port.stdout.readline()) == {"dice": [10, 10, 10]}
    assert port.returncode == 0


REQUESTS = [c["request"] for name, t in topics().items() if name != "games" for c in t["cases"]]
JUNK = st.recursive(
    st.none() | st.booleans() | st.integers() | st.floats() | st.text(max_size=5),
    lambda inner: (
        st.lists(inner, max_size=3) | st.dictionaries(st.text(max_size=3), inner, max_size=2)
    ),
    max_leaves=4,
)


@settings(derandomize=True, deadline=None, database=None, max_examples=500)
@given(st.sampled_from(REQUESTS), JUNK, st.data())
@pytest.mark.thorough
def test_junk_anywhere_in_a_request_gets_a_reply(valid, junk, data):
    def spoil(node):
        if not isinstance(node, dict | list) or not node or data.draw(st.integers(0, 4)) == 4:
            return junk
        node, keys = node.copy(), list(node) if isinstance(node, dict) else range(len(node))
        key = data.draw(st.sampled_from(keys))
        node[key] = spoil(node[key])
        return node

    reply = answer(spoil(valid))
    assert json.loads(json.dumps(reply, allow_nan=False)) == reply


def test_a_partys_own_rules_decide_whom_luck_reaches():
    party = fl.Party({"Mara": fl.Luck(), "Tobin": fl.Luck(2)}, rules=fl.NO_LUCK)
    request = {"op": "reach", "party": party.to_dict(), "name": "Mara"}
    assert answer(request, fl.STANDARD) == {"influences": {}, "touched": []}
