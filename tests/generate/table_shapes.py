"""The shape of the tables as JSON, from the rows' annotations. See Shape in rule-changes.mjs."""

import attrs

from fortune_luck._support.documents import Document, shapes
from fortune_luck._support.documents.json_data import JsonDataShape
from fortune_luck._support.validation import LARGEST_NUMBER
from fortune_luck.tables import rows, scale
from fortune_luck.tables.rules import STANDARD, Rules

# The JavaScript port has saved tables with any text for these words, and with numbers up to these
# limits. Such a save still opens, so only house rules are held to the annotations.
ANY_TEXT_IN_SAVES = {rows.Tendency, rows.Narrator, rows.Touches, scale.Outcome}
HIGH_IN_SAVES = {
    (rows.PatternRule, "up_to_level"): LARGEST_NUMBER,
    (rows.VaneRule, "fewest_dice"): 100,
}


def tables_shape() -> Document:
    standard = STANDARD.to_dict()
    version = {"kind": "choice", "choices": [standard["version"]]}
    heading = {
        "format": {"kind": "choice", "choices": [standard["format"]]},
        "version": {"kind": "optional", "fallback": standard["version"], "shape": version},
    }
    tables = describe(shapes.shape_of(Rules))
    tables["fields"] = heading | tables["fields"]
    return tables


def describe(shape: shapes.Shape) -> Document:
    match shape:
        case shapes.FlagShape():
            return {"kind": "choice", "choices": [True, False]}
        case shapes.IntegerShape():
            return {
                "kind": "integer",
                "low": shape.minimum,
                "high": shape.maximum,
                "odd": shape.odd,
            }
        case shapes.TextShape():
            return {"kind": "text", "longest": shape.longest, "refersTo": shape.refers_to}
        case shapes.WordShape() if shape.cls in ANY_TEXT_IN_SAVES:
            return {"kind": "word", "choices": list(shape.members)}
        case shapes.WordShape():
            return {"kind": "choice", "name": shape.cls.__name__, "choices": list(shape.members)}
        case JsonDataShape():
            return {"kind": "json"}
        case shapes.OptionalShape():
            return {"kind": "nullable", "shape": describe(shape.present)}
        case shapes.ListShape():
            return {"kind": "list", "item": describe(shape.item)}
        case shapes.RowShape():
            fields = {name: describe_field(shape, name) for name in shape.fields}
            return {"kind": "record", "name": shape.cls.__name__, "fields": fields}
        case shapes.TableShape():
            return {"kind": "table", "key": describe_key(shape), "row": describe(shape.row)}
    raise TypeError(f"The JavaScript port has no shape like {type(shape).__name__}.")


def describe_key(table: shapes.TableShape) -> Document:
    if isinstance(table.row, shapes.RowShape) and table.row.cls is rows.PatternRule:
        return {"kind": "pattern"}
    return describe(table.key)


def describe_field(row: shapes.RowShape, name: str) -> Document:
    shape = describe(row.fields[name])
    if (row.cls, name) in HIGH_IN_SAVES:
        integer = shape["shape"] if shape["kind"] == "nullable" else shape
        integer["highInSaves"] = HIGH_IN_SAVES[row.cls, name]

    default = shapes.stored_fields(row.cls)[name].default
    if name not in row.always_saved:
        return {"kind": "omitted", "fallback": shapes.write(default), "shape": shape}
    # A nullable field falls back to null by itself, and a whole set must state its options.
    if default is attrs.NOTHING or default is None or row.cls is rows.Options:
        return shape
    return {"kind": "optional", "fallback": shapes.write(default), "shape": shape}
