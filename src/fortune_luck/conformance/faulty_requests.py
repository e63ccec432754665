"""Every single fault in a good request of each kind. The reference says which are errors."""

from collections.abc import Collection, Iterator

from fortune_luck._support.documents import Document

_LUCK = {"level": 8, "pool": [10, 10, 10], "doubles": False, "tallies": {}, "omen": None}
_FULL_LUCK = _LUCK | {"tallies": {"sixes": 1}, "omen": {"shift": 1, "due": 2}}
_CHECK = {"op": "check", "luck": {}, "faces": [2, 5, 9]}
_FORTUNE = {"op": "fortune", "faces": [2, 5], "stat": 1, "position": 1}
_MARA = {"name": "Mara", "luck": _LUCK, "companions": ["Bo"], "alone": False}
_BO = {"name": "Bo", "luck": _LUCK, "companions": []}
_SAVE = {"format": "fortune_luck.party", "version": 1, "members": [_BO, _MARA]}
_PARTY = {"op": "party", "party": _SAVE | {"seed": "1"}}
_ON_HOST_DICE = {"op": "party", "party": _SAVE, "dice": {"version": 1, "seed": "1", "draws": 1}}
_ROLL = {"roll": "d20 >= 10", "game_throws": [[10]]}

# Each is its topic, the keys that stay good, and the keys to spoil.
_EXAMPLES: list[tuple[str, Document, Document]] = [
    ("games", {}, _CHECK | {"luck": _FULL_LUCK, "options": {"any_die": True}}),
    ("games", _CHECK, {"difficulty": 6, "modifier": 1, "influenced_by": [2], "natural": "success"}),
    ("vane", {"op": "vane", "luck": {}}, {"throws": [[3, 3, 3]], "pool": [10, 10, 10]}),
    ("fortune", {}, _FORTUNE),
    ("charms", _CHECK, {"charm": 1}),
    ("scores", _CHECK, {"game_grades": ["success"], "game_scores": [1]}),
    ("game-rolls", _CHECK, {"game_grades": ["success"]}),
    ("text-rolls", _CHECK, _ROLL),
    ("text-rolls", _CHECK | _ROLL, {"game_grades": ["success"]}),
    ("amounts", {"op": "amount", "throws": [[1]], "rules": {"colour": 1}}, {"text": "d6"}),
    ("host-dice", _PARTY | {"calls": []}, {"dice": _ON_HOST_DICE["dice"]}),
    ("text-rolls", {"op": "text_roll"}, {"text": "d20 >= 10", "faces": [10]}),
    ("karma", {"op": "karma", "luck": {"level": 11}}, {"amount": 1, "adjustment": 1}),
    ("vane-dice", {"op": "vane_dice_needed", "luck": {}}, {"face": 1}),
    ("lookup", {"op": "lookup"}, {"table": "levels", "key": "2"}),
    ("seeded-dice", {"op": "stream"}, {"seed": "1", "sides": [6]}),
    ("seeded-dice", {"op": "stream", "sides": [6]}, {"text": "goblins"}),
    (
        "amounts",
        {"op": "amount"},
        {
            "text": "d6",
            "throws": [[1], [2]],
            "lower_is_better": True,
            "after": {"kept": "low", "played_level": 4},
        },
    ),
    (
        "words",
        {"op": "words", "request": _CHECK, "secret": True},
        {"roller": "Mara", "touched": ["Bo"]},
    ),
    ("words", {"op": "words", "secret": True}, {"request": _FORTUNE | {"entity": "crew"}}),
    ("open-words", {"op": "words", "request": _CHECK}, {"secret": False}),
    (
        "translations",
        {"op": "words", "request": _CHECK, "secret": True},
        {"wording": {"language": "xx", "about": "A test.", "messages": {"grade.failure": "miss"}}},
    ),
    ("reach", {"op": "reach", "party": _SAVE}, {"name": "Mara", "events": ["miracle"]}),
    (
        "party",
        {"op": "party", "calls": []},
        {"party": _SAVE | {"rules": "fair", "seed": "1", "draws": 1}},
    ),
    ("party", _PARTY, {"calls": [{"call": "check", "name": "Bo", "roll": "d20 >= 10"}]}),
    ("party", _PARTY, {"calls": [{"call": "amount", "text": "d6"}]}),
    (
        "joining",
        _PARTY,
        {
            "calls": [
                {
                    "call": "join",
                    "name": "Cy",
                    "luck": {"version": 1},
                    "alone": False,
                    "joins": "Bo",
                }
            ]
        },
    ),
    ("host-dice", _ON_HOST_DICE | {"calls": []}, {"dice": _ON_HOST_DICE["dice"]}),
    (
        "new-parties",
        {"op": "new_party", "calls": []},
        {
            "members": [{"name": "Bo", "luck": {}}, {"name": "Mara", "luck": {}}],
            "companions": {"Mara": ["Bo"]},
            "any_seed": 1,
        },
    ),
]


def faulty_requests(skipped: Collection[str]) -> Iterator[Document]:
    for topic, good, to_spoil in _EXAMPLES:
        if topic in skipped:
            continue
        others = {key: value for key, value in good.items() if key not in to_spoil}
        for spoilt in _with_one_fault(to_spoil):
            yield others | spoilt


def _with_one_fault(document: Document) -> Iterator[Document]:
    yield document | {"constructor": 1}
    yield document | {"version": 1}
    for key, value in document.items():
        others = {other: document[other] for other in document if other != key}
        yield others
        yield others | {"version": 1}
        for spoilt in _spoilt(value):
            yield document | {key: spoilt}


def _spoilt(value: object) -> Iterator[object]:
    yield from (None, 1.5, [value])
    if isinstance(value, dict):
        yield list(value)
        yield from _with_one_fault(value)
    elif isinstance(value, list) and value:
        yield from ({}, value[:-1], value + value[-1:])
        for last in _spoilt(value[-1]):
            yield [*value[:-1], last]
    elif isinstance(value, bool):
        yield int(value)
    elif isinstance(value, int):
        yield from (True, str(value), float(value), -1, 0, 16, 10**15 + 1)
    elif isinstance(value, str):
        yield from (1, {}, "", "constructor", "Mara")
