"""A document as Lua source, for hosts that cannot read JSON."""

import re

from fortune_luck._documents import Document

_HEADING = "-- The tables of fortune_luck, as rules.json has them. A null there is left out here.\n"
_OPEN_DEPTH = 2  # one row to a line


def lua_module(document: Document) -> bytes:
    source = f"{_HEADING}return {_value(document, depth=0)}\n"
    return source.encode(errors="surrogatepass")


def _value(value: object, depth: int) -> str:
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
