"""Writes the conformance vectors: ``python tests/conformance/make_vectors.py``.

The requests are chosen here, and the replies come from the resolver. An id is permanent: add
cases freely, but never rename or drop one.
"""

import json
import sys
from pathlib import Path

import plugin_vectors
import vector_requests

import fortune_luck as fl
from fortune_luck._support.files import json_bytes
from fortune_luck.conformance.kit import expected_reply
from fortune_luck.conformance.random_cases import PLUGIN_TOPICS

FOLDER = Path(__file__).parents[2] / "src/fortune_luck/conformance/vectors"
OPTIONAL = {"seeded-dice", "karma", "lookup", "vane-dice", "game-rolls", *PLUGIN_TOPICS}


def make():
    made = {}
    for requests in vector_requests.TOPICS + plugin_vectors.TOPICS:
        topic = requests.__name__.replace("_", "-")
        cases = [
            {
                "id": f"{topic}/{name}".replace(":", "-").replace("_", "-").replace(" ", "-"),
                "description": description,
                "ruling": ruling,
                "request": json.loads(json.dumps(request)),
                "reply": expected_reply(request, fl.STANDARD),
            }
            for name, ruling, description, request in requests()
        ]
        made[topic] = {
            "format": "fortune_luck.vectors",
            "version": 1,
            "topic": topic,
            "description": requests.__doc__,
            "optional": topic in OPTIONAL,
            "cases": cases,
        }
    return made


if __name__ == "__main__":
    made = make()
    shipped = [json.loads(file.read_bytes()) for file in FOLDER.glob("*.json")]
    old, new = ({c["id"] for t in each for c in t["cases"]} for each in (shipped, made.values()))
    if old - new:
        sys.exit(f"ids are permanent, but these would be lost: {sorted(old - new)}")
    for topic, document in made.items():
        (FOLDER / f"{topic}.json").write_bytes(json_bytes(document))
    print(f"{len(new)} vectors in {len(made)} topics, {len(new - old)} of them new")
