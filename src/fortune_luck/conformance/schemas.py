"""JSON Schemas, from the same annotations that read the documents."""

from collections.abc import Iterable, Mapping

from fortune_luck._support.documents import Document
from fortune_luck._support.documents.shapes import (
    FlagShape,
    IntegerShape,
    ListShape,
    Name,
    NumberedShape,
    OptionalShape,
    Prose,
    RowShape,
    Shape,
    TableShape,
    TextShape,
    WordShape,
    shape_of,
)
from fortune_luck.conformance.party_calls import CALLS
from fortune_luck.conformance.protocol import OPS, OPTIONAL_REPLIES, REPLIES
from fortune_luck.conformance.word_requests import TOLD_OPS
from fortune_luck.play.luck import LUCK_FORMAT, Luck
from fortune_luck.tables.rows import PATTERN_ID, Options
from fortune_luck.tables.rules import RULES_FORMAT, Rules

_DIALECT = "https://json-schema.org/draft/2020-12/schema"
_FACES = {"type": "array", "items": {"type": "integer", "minimum": 0}}
_ERROR_CODES = [
    "invalid_request",
    "invalid_rules",
    "invalid_luck",
    "invalid_save",
    "invalid_faces",
    "more_throws_needed",
]


def schemas() -> dict[str, Document]:
    """Give each schema by name. None refers to another, so any validator takes one as it is."""
    by_name = {
        "rules": _rules(),
        "luck": _luck(),
        "request": _one_of("op", OPS),
        "reply": _reply(),
        "vectors": _vectors(),
    }
    return {
        name: {"$schema": _DIALECT, "title": f"fortune_luck {name}", **schema}
        for name, schema in by_name.items()
    }


def _rules() -> Document:
    tables = _schema_of(Rules, complete=True)["properties"]
    tables["patterns"]["propertyNames"]["pattern"] = f"^({PATTERN_ID})$"
    return _labelled(RULES_FORMAT.label, RULES_FORMAT.version, tables)


def _luck() -> Document:
    schema = _schema_of(Luck)
    schema["properties"]["version"] = {"const": LUCK_FORMAT.version}
    return schema


def _one_of(key: str, kinds: Mapping[str, type]) -> Document:
    return {"oneOf": [_request(key, kind, cls) for kind, cls in kinds.items()]}


def _request(key: str, kind: str, cls: type) -> Document:
    schema = _schema_of(cls)
    # The request classes leave these open, to give their mistakes other error codes.
    insides = {
        "luck": _luck() if kind == "join" else _schema_of(Luck),
        "options": _schema_of(Options),
        "faces": _FACES,
        "throws": {"type": "array", "items": _FACES},
    }
    if kind in ("text_roll", "amount"):  # a Fudge die can show -1
        del insides["faces"], insides["throws"]
    if "calls" in schema["properties"]:
        insides["calls"] = {"type": "array", "items": _one_of("call", CALLS)}
    if "request" in schema["properties"]:
        insides["request"] = _one_of("op", TOLD_OPS)
    properties = {name: insides.get(name, field) for name, field in schema["properties"].items()}
    return _object({key: {"const": kind}, **properties}, [key, *schema["required"]])


def _reply() -> Document:
    results = []
    taken_keys = ["error"]
    for op, fields in REPLIES.items():
        optional = OPTIONAL_REPLIES.get(op, {})
        properties = _properties(fields | optional, complete=True)
        results.append(_object(properties, fields) | {"additionalProperties": True})
        taken_keys += fields
    failure = _object({"error": {"enum": _ERROR_CODES}, "message": {"type": "string"}}, ["error"])
    # A lookup's reply is a row of any table, so it is told apart by what it lacks.
    row = {"type": "object", "minProperties": 1, "propertyNames": {"not": {"enum": taken_keys}}}
    return {"anyOf": [*results, failure, row]}


def _vectors() -> Document:
    case = _properties({"id": Name, "description": Prose, "ruling": Name, "request": object})
    case["reply"] = _reply()
    topic = _properties({"topic": Name, "description": Prose, "optional": bool})
    topic["cases"] = {"type": "array", "items": _object(case, required=case)}
    return _labelled("fortune_luck.vectors", 1, topic)


def _labelled(label: str, version: int, body: Document) -> Document:
    properties = {"format": {"const": label}, "version": {"const": version}, **body}
    return _object(properties, required=properties)


def _object(properties: Document, required: Iterable[str]) -> Document:
    return {
        "type": "object",
        "properties": properties,
        "required": list(required),
        "additionalProperties": False,
    }


def _properties(annotations: Mapping[str, object], complete: bool = False) -> Document:
    return {name: _schema_of(annotation, complete) for name, annotation in annotations.items()}


def _schema_of(annotation: object, complete: bool = False) -> Document:
    """With ``complete``, even a field that has a default is required."""
    return _describe(shape_of(annotation), complete)


def _describe(shape: Shape, complete: bool) -> Document:
    match shape:
        case FlagShape():
            return {"type": "boolean"}
        case NumberedShape():
            return {"type": "integer", "enum": list(shape.members)}
        case IntegerShape():
            schema: Document = {
                "type": "integer",
                "minimum": shape.minimum,
                "maximum": shape.maximum,
            }
            if shape.odd:
                schema["not"] = {"multipleOf": 2}
            return schema
        case TextShape():
            return {"type": "string", "minLength": shape.shortest, "maxLength": shape.longest}
        case WordShape():
            return {"type": "string", "enum": list(shape.members)}
        case OptionalShape():
            return {"anyOf": [_describe(shape.present, complete), {"type": "null"}]}
        case ListShape():
            return {"type": "array", "items": _describe(shape.item, complete)}
        case TableShape():
            return {
                "type": "object",
                "propertyNames": _describe_key(shape.key),
                "additionalProperties": _describe(shape.row, complete),
            }
        case RowShape():
            properties = {name: _describe(field, complete) for name, field in shape.fields.items()}
            return _object(properties, shape.always_saved if complete else shape.required)
    return {}


def _describe_key(shape: Shape) -> Document:
    # JSON's keys are always text.
    if isinstance(shape, NumberedShape):
        return {"enum": [str(number) for number in shape.members]}
    if isinstance(shape, IntegerShape):
        return {"pattern": "^[0-9]*[13579]$" if shape.odd else "^[0-9]+$"}
    return _describe(shape, complete=False)
