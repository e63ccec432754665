"""A random fault in any request. The reference says which error each is, or that it is none."""

import json
from typing import Any

from fortune_luck._support.documents import Document
from fortune_luck.conformance.random_choices import RandomChoices

_OF_EACH_TYPE: tuple[object, ...] = (
    None,
    True,
    False,
    0,
    1,
    1.5,
    "",
    "1",
    "constructor",
    [],
    [1],
    {},
)
_UNKNOWN_KEYS = ("colour", "constructor", "__proto__", "version")
# Keys that some other request takes, or that may not go with those that are there.
_MISPLACED: Document = {
    "difficulty": 6,
    "modifier": 0,
    "natural": "success",
    "roll": "d20 >= 10",
    "game_throws": [[10]] * 3,
    "options": {},
    "charm": 0,
}
_LARGEST = 10**15


def with_fault(request: Document, choices: RandomChoices) -> Document:
    """Give a copy with one part spoilt."""
    spoilt: Document = json.loads(json.dumps(request))
    if choices.one_in(12):
        key = choices.pick(_MISPLACED)
        return spoilt | {key: _MISPLACED[key]}
    parent, key, is_in_rules = _any_place(spoilt, choices)
    if is_in_rules:
        _spoil_rules(parent, key, choices)
    elif choices.one_in(6):
        del parent[key]
    else:
        parent[key] = _spoilt(parent[key], choices)
    return spoilt


def _any_place(request: Document, choices: RandomChoices) -> tuple[Any, Any, bool]:
    """Give a list or an object, one of its keys, and whether that lies inside house rules."""
    parent: Any = request
    is_in_rules = False
    while True:
        key = choices.pick(parent if isinstance(parent, dict) else range(len(parent)))
        value = parent[key]
        if not value or not isinstance(value, dict | list) or choices.one_in(5):
            return parent, key, is_in_rules
        is_in_rules = is_in_rules or key == "rules"
        parent = value


def _spoil_rules(parent: Any, key: Any, choices: RandomChoices) -> None:
    """Only the shape is spoilt, since a port need not see whether tables hold together."""
    value = parent[key]
    if isinstance(value, dict) and choices.one_in(2):
        value[choices.pick(_UNKNOWN_KEYS)] = choices.pick([1.5, None, False])
        return
    others: list[object] = [1.5, True, "", [1.5]]
    if isinstance(value, int):
        others.append(str(value))
    parent[key] = choices.pick(others)


def _spoilt(value: object, choices: RandomChoices) -> object:
    if choices.one_in(2) or value is None or isinstance(value, bool):
        return choices.pick(_OF_EACH_TYPE)
    if isinstance(value, int):
        return choices.pick(
            [
                -1,
                0,
                value - 1,
                value + 1,
                16,
                101,
                float(value),
                str(value),
                _LARGEST + 1,
                -_LARGEST - 1,
            ]
        )
    if isinstance(value, str):
        return choices.pick([value.upper(), value + "x", "x" * 201, [value]])
    if isinstance(value, list):
        return choices.pick([value[:-1], value + value[-1:], [*value, None], value[:1] * 2])
    if isinstance(value, dict):
        return value | {choices.pick([*_UNKNOWN_KEYS, "", "x" * 201]): 1}
    return None
