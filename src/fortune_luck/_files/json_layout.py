"""JSON laid out for people, with one row to a line."""

import json

_one_line = json.JSONEncoder(ensure_ascii=False).encode


def json_line(document: object) -> str:
    """Give JSON on one line. A stray surrogate, which UTF-8 cannot hold, becomes its escape."""
    return _one_line(document).encode(errors="backslashreplace").decode()


def json_bytes(document: object, depth: int = 2) -> bytes:
    """Open tables down to ``depth``, and every list of tables above that."""
    return (_lay_out(document, depth, "") + "\n").encode(errors="backslashreplace")


def _lay_out(document: object, depth: int, indent: str) -> str:
    inner = indent + "  "
    if isinstance(document, dict) and document and depth > 0:
        rows = [
            f"{inner}{_one_line(key)}: {_lay_out(value, depth - 1, inner)}"
            for key, value in document.items()
        ]
        return "{\n" + ",\n".join(rows) + f"\n{indent}}}"
    if isinstance(document, list) and document and isinstance(document[0], dict):
        rows = [inner + _one_line(row) for row in document]
        return "[\n" + ",\n".join(rows) + f"\n{indent}]"
    return _one_line(document)
