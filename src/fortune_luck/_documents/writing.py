"""Values to documents."""

import enum
import functools
from typing import Any

import attrs

from fortune_luck._documents.fields import stored_fields

_JSON_SCALARS = frozenset({int, float, str, bool, type(None)})


def write(value: object) -> Any:
    """Turn a value into dicts, lists, text, numbers and None."""
    if type(value) in _JSON_SCALARS:
        return value
    if isinstance(value, tuple | list):
        return [write(item) for item in value]
    if isinstance(value, dict):
        return {write_key(key): write(item) for key, item in value.items()}
    if isinstance(value, enum.Enum):
        return value._value_

    document = {}
    cls: type = type(value)
    for name, omitted in _omitted_values(cls).items():
        item = getattr(value, name)
        if item is omitted or item == omitted:
            continue
        document[name] = write(item)
    return document


def write_key(key: object) -> str:
    if type(key) is str:
        return key
    return str(write(key))


@functools.cache
def _omitted_values(cls: type) -> dict[str, object]:
    """For each field, the value that documents leave out: NOTHING, for most."""
    omitted: dict[str, object] = {}
    for name, field in stored_fields(cls).items():
        omitted[name] = attrs.NOTHING
        if "omit_if_default" in field.metadata:
            omitted[name] = field.default
    return omitted
