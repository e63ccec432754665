"""The conformance vectors, which ``nox -s generate`` writes.

The requests are chosen here, and the replies come from the resolver. An id is permanent: add
cases freely, but never rename or drop one.
"""

import json

import party_and_word_vectors
import plugin_vectors
import vector_requests

import fortune_luck as fl
from fortune_luck._support.files import json_bytes
from fortune_luck.conformance.kit import expected_reply

PLUGIN_TOPICS = plugin_vectors.TOPICS + party_and_word_vectors.TOPICS
OTHER_OPTIONAL = {"seeded-dice", "karma", "lookup", "layers", "vane-dice", "game-rolls"}


def make():
    made = {}
    for requests in vector_requests.TOPICS + PLUGIN_TOPICS:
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
            "optional": requests in PLUGIN_TOPICS or topic in OTHER_OPTIONAL,
            "cases": cases,
        }
    return made


def vector_files(folder):
    """Give the files by name, unless they would lose an id that the folder has."""
    made = make()
    shipped = [json.loads(file.read_bytes()) for file in folder.glob("*.json")]
    lost = ids_in(shipped) - ids_in(made.values())
    if lost:
        raise ValueError(f"ids are permanent, but these would be lost: {sorted(lost)}")
    return {f"{topic}.json": json_bytes(document) for topic, document in made.items()}


def ids_in(topics):
    return {case["id"] for topic in topics for case in topic["cases"]}
