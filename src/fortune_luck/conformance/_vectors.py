"""The shipped vectors, and the part of a reply that a port must match."""

import json
from importlib import resources

from fortune_luck._documents import Document
from fortune_luck._rules import STANDARD, Rules
from fortune_luck.conformance._protocol import answer
from fortune_luck.conformance._requests import CORE_OPS, GAME_REPLY, REPLIES

_PROSE_KEYS = ("message", "text", "for_roller")


def topics(rules: Rules = STANDARD) -> dict[str, Document]:
    """Give the vectors by topic. Under house rules, each reply is worked out anew."""
    folder = resources.files("fortune_luck.conformance").joinpath("vectors")
    by_name = {}
    for file in folder.iterdir():
        if file.name.endswith(".json"):
            topic = json.loads(file.read_bytes())
            by_name[topic["topic"]] = topic
    if rules != STANDARD:
        for topic in by_name.values():
            for case in topic["cases"]:
                case["reply"] = expected_reply(case["request"], rules)
    return dict(sorted(by_name.items()))


def expected_reply(request: Document, rules: Rules) -> Document:
    """Give the reference's reply, less its prose and its extra keys."""
    reply = answer(request, rules)
    if "error" in reply:
        return {"error": reply["error"]}
    if request["op"] in REPLIES:
        keys = REPLIES[request["op"]] | GAME_REPLY
        return {key: reply[key] for key in keys if key in reply}
    # Of a level, only its reach is left to look up: checks show the rest.
    if request["table"] == "levels":
        return {"reach": reply["reach"]}
    return {key: value for key, value in reply.items() if key not in _PROSE_KEYS}


def is_core(case: Document) -> bool:
    """Say whether a case is a good request of a required op, on the standard tables."""
    if "error" in case["reply"]:
        return False
    return case["request"]["op"] in CORE_OPS and "rules" not in case["request"]
