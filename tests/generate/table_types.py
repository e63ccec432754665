"""The TypeScript types of the tables, as JSDoc, from their shape."""

import json

from fortune_luck._support.documents import Document

# The types that the package exports, by their Python classes. Any other is spelt out where used.
EXPORTED = {
    "Grade": "Grade",
    "Die": "Die",
    "Direction": "Direction",
    "Pull": "Pull",
    "Effect": "Effect",
    "LevelRule": "Level",
    "PatternRule": "Pattern",
    "Event": "LuckEvent",
    "Margin": "Band",
    "KarmaStance": "Band",
    "OutcomeBand": "Outcome",
    "Options": "Options",
    "FortuneRules": "FortuneTables",
    "Rules": "Tables",
}
HEADING_FIELDS = {"format": "format?: string", "version": "version?: number"}


def typedefs(tables: Document) -> dict[str, str]:
    """Give the definition of each exported type, by its name."""
    definitions: dict[str, str] = {}
    type_of(tables, definitions)
    return definitions


def type_of(shape: Document, definitions: dict[str, str]) -> str:
    """Give a shape's type. One that is exported is added to the definitions, and named."""
    definition = spell_out(shape, definitions)
    name = EXPORTED.get(shape.get("name", ""))
    if name is None:
        return definition
    definitions[name] = definition
    return name


def spell_out(shape: Document, definitions: dict[str, str]) -> str:
    match shape["kind"]:
        case "choice" if shape["choices"] == [True, False]:
            return "boolean"
        case "choice":
            return " | ".join(json.dumps(choice) for choice in shape["choices"])
        case "integer":
            return "number"
        case "text" | "word":
            return "string"
        case "json":
            return "any"
        case "optional" | "omitted":
            return type_of(shape["shape"], definitions)
        case "nullable":
            return f"{type_of(shape['shape'], definitions)} | null"
        case "list":
            return f"Array<{type_of(shape['item'], definitions)}>"
        case "record":
            return record_type(shape, definitions)
        case "table":
            return table_type(shape, definitions)
    raise TypeError(f"No type is known for the shape {shape['kind']}.")


def record_type(record: Document, definitions: dict[str, str]) -> str:
    fields = []
    for name, shape in record["fields"].items():
        if record["name"] == "Rules" and name in HEADING_FIELDS:
            fields.append(HEADING_FIELDS[name])
        elif shape["kind"] == "omitted":
            fields.append(f"{name}?: {type_of(shape, definitions)}")
        else:
            fields.append(f"{name}: {type_of(shape, definitions)}")
    if record["name"] in EXPORTED:
        return "{\n  " + ",\n  ".join(fields) + "\n}"
    return "{" + ", ".join(fields) + "}"


def table_type(table: Document, definitions: dict[str, str]) -> str:
    row = type_of(table["row"], definitions)
    if table["key"]["kind"] == "choice" and table["row"]["kind"] != "record":
        key = type_of(table["key"], definitions)
        return f"Partial<Record<{key}, {row}>>"
    return f"Record<string, {row}>"
