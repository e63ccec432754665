"""The porting kit: the tables, the wording, the schemas and the vectors, as files."""

import errno
import json
import re
from importlib import resources
from pathlib import Path

from fortune_luck._support.documents import Document
from fortune_luck._support.errors import InvalidRequestError
from fortune_luck._support.files import (
    errors_naming,
    file_label,
    json_bytes,
    validate_path,
    write_atomically,
)
from fortune_luck._support.validation import FilePath
from fortune_luck.conformance.protocol import (
    CORE_OPS,
    OPTIONAL_KEYS,
    OPTIONAL_REPLIES,
    REPLIES,
    answer,
)
from fortune_luck.conformance.schemas import schemas
from fortune_luck.dice.sources import SeededDice
from fortune_luck.tables.rules import STANDARD, Rules
from fortune_luck.tables.scale import LEVELS
from fortune_luck.wording.translations import counted, english_document, texts_of_rules


def export(folder: FilePath, rules: Rules, *, overwrite: bool = False) -> list[Path]:
    files = {validate_path(folder) / name: data for name, data in _files(rules).items()}
    changed = [path for path, data in files.items() if _holds_something_else(path, data)]
    if changed and not overwrite:
        others = f" and {counted(len(changed) - 1, 'other file')}" if changed[1:] else ""
        raise InvalidRequestError(
            f"That would change {file_label(changed[0])}{others}, so nothing was written. "
            "Choose another folder, or give --overwrite."
        )
    for path, data in files.items():
        with errors_naming(path, "write"):
            path.parent.mkdir(parents=True, exist_ok=True)
            write_atomically(path, data)
    return list(files)


def _holds_something_else(path: Path, data: bytes) -> bool:
    with errors_naming(path, "write"):
        try:
            size = path.stat().st_size
        except FileNotFoundError:
            return False
        if not path.is_file():
            raise PermissionError(errno.EACCES, "it is not an ordinary file")
        return size != len(data) or path.read_bytes() != data


def _files(rules: Rules) -> dict[str, bytes]:
    wording = english_document()
    wording["messages"] |= texts_of_rules(rules)  # so that a translator sees every text
    files = {
        "rules.json": json_bytes(rules.to_dict()),
        "rules.lua": lua_module(rules.to_dict()),
        "wording.json": json_bytes(wording),
        "level-names.json": json_bytes({str(level): level.label for level in LEVELS}),
    }
    for name, schema in schemas().items():
        files[f"schemas/{name}.schema.json"] = json_bytes(schema, depth=6)
    for name, topic in topics(rules).items():
        files[f"vectors/{name}.json"] = json_bytes(topic)
    return files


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
            fitted = [_fitted_to(case, rules) for case in topic["cases"]]
            topic["cases"] = [case for case in fitted if case is not None]
    return dict(sorted(by_name.items()))


def _fitted_to(case: Document, rules: Rules) -> Document | None:
    """Return a case as other rules play it, or None if they would refuse a good request."""
    if "error" in case["reply"]:
        return {**case, "reply": expected_reply(case["request"], rules)}
    for request in case["request"], _with_dice_for(case, rules):
        reply = expected_reply(request, rules)
        if "error" not in reply:
            return {**case, "request": request, "reply": reply}
    return None


def _with_dice_for(case: Document, rules: Rules) -> Document:
    """Other rules may throw dice where the standard ones narrate, or the other way round."""
    request: Document = case["request"]
    if "luck" not in request or "faces" not in request:
        return request
    question: Document = {
        key: request[key] for key in ("luck", "options", "rules", "charm") if key in request
    }
    question["op"] = "dice_needed"
    pool = answer(question, rules).get("dice", [])
    dice = SeededDice.from_text(case["id"])
    return request | {"faces": [dice.roll(sides) for sides in pool]}


def expected_reply(request: Document, rules: Rules) -> Document:
    """Give the reference's reply, less its prose and its extra keys."""
    reply = answer(request, rules)
    if "error" in reply:
        return {"error": reply["error"]}
    if request["op"] in REPLIES:
        keys = REPLIES[request["op"]] | OPTIONAL_REPLIES.get(request["op"], {})
        return {key: reply[key] for key in keys if key in reply}
    # Of a level, only its reach is left to look up: checks show the rest.
    if request["table"] == "levels":
        return {"reach": reply["reach"]}
    return {key: value for key, value in reply.items() if key not in _PROSE_KEYS}


def is_plain(case: Document) -> bool:
    """Say whether a case is a good request, on the port's own tables."""
    return "error" not in case["reply"] and "rules" not in case["request"]


def is_core(case: Document) -> bool:
    """Say whether a case is plain, and asks for nothing that is optional."""
    if not is_plain(case):
        return False
    request = case["request"]
    has_optional_key = any(key in request for key in OPTIONAL_KEYS)
    return request["op"] in CORE_OPS and not has_optional_key


_HEADING = "-- The tables of fortune_luck, as rules.json has them. A null there is left out here.\n"
_OPEN_DEPTH = 2  # one row to a line


def lua_module(document: Document) -> bytes:
    source = f"{_HEADING}return {_value(document, depth=0)}\n"
    return source.encode(errors="surrogatepass")


def _value(value: object, depth: int) -> str:
    if value is None:  # in a list inside an event's data
        return "nil"
    if isinstance(value, bool):
        return str(value).lower()
    if isinstance(value, str):
        return _string(value)
    if isinstance(value, list):
        return "{" + ", ".join(_value(item, _OPEN_DEPTH) for item in value) + "}"
    if isinstance(value, dict):
        return _table(value, depth)
    return str(value)


def _table(table: Document, depth: int) -> str:
    # Every key is in brackets, since some are no names, and "then" is a keyword.
    fields = [
        f"[{_string(key)}] = {_value(item, depth + 1)}"
        for key, item in table.items()
        if item is not None
    ]
    if depth >= _OPEN_DEPTH or not fields:
        return "{" + ", ".join(fields) + "}"
    indent = "  " * depth
    return "{\n" + "".join(f"{indent}  {field},\n" for field in fields) + indent + "}"


def _string(text: str) -> str:
    # Decimal escapes are the only numeric kind that Lua 5.1 has.
    escaped = re.sub(r'[\x00-\x1f\x7f"\\]', lambda match: f"\\{ord(match[0]):03}", text)
    return f'"{escaped}"'
