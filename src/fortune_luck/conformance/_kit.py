"""The porting kit: the tables, the wording, the schemas and the vectors, as files."""

from pathlib import Path

from fortune_luck._files import FilePath, errors_naming, json_bytes, read_path, write_atomically
from fortune_luck._rules import Rules
from fortune_luck._scale import LEVELS
from fortune_luck._wording.translations import english_document, texts_of_rules
from fortune_luck.conformance._lua import lua_module
from fortune_luck.conformance._schemas import schemas
from fortune_luck.conformance._vectors import topics


def export(folder: FilePath, rules: Rules) -> list[Path]:
    written = []
    for name, data in _files(rules).items():
        path = read_path(folder) / name
        with errors_naming(path, "write"):
            path.parent.mkdir(parents=True, exist_ok=True)
            write_atomically(path, data)
        written.append(path)
    return written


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
