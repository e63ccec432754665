"""Laying a document of changes over a value, as house rules do, and finding such a document.

Tables and rows are merged key by key. Any other value replaces the old one. Since TOML has no
null, ``false`` also removes an entry or clears a clause.
"""

import enum
import typing
from collections.abc import Mapping
from typing import TypeVar

import attrs

from fortune_luck._support.documents import Document
from fortune_luck._support.documents.json_data import JsonDataShape
from fortune_luck._support.documents.shapes import (
    DocumentError,
    OptionalShape,
    RowShape,
    Shape,
    Style,
    TableShape,
    inside,
    public_error,
    read_entries,
    shape_of,
    stored_fields,
    write,
    write_key,
)
from fortune_luck._support.errors import ErrorClass
from fortune_luck._support.frozen import FrozenMap
from fortune_luck._support.validation import closest_match, short_repr

T = TypeVar("T")


def apply_changes(old: T, changes: object, error: ErrorClass, style: Style) -> T:
    try:
        return typing.cast(T, _merge(shape_of(type(old)), old, changes, style))
    except DocumentError as problem:
        raise public_error(problem, error) from None


def _merge(shape: Shape, old: object, change: object, style: Style, key: object = None) -> object:
    if isinstance(shape, OptionalShape):
        if _is_removal(change):
            return None
        return _merge(shape.present, old, change, style)
    if isinstance(shape, RowShape):
        return _merge_row(shape, old, change, style, key)
    if isinstance(shape, TableShape) and isinstance(old, Mapping):
        return _merge_table(shape, old, change, style)
    return shape.read(change, style)


def _is_removal(change: object) -> bool:
    return change is None or change is False


def _merge_row(shape: RowShape, old: object, change: object, style: Style, key: object) -> object:
    if isinstance(change, shape.cls):
        return shape.read(change, style, key)
    values = {}
    if old is not None:
        values = {name: getattr(old, name) for name in shape.fields}
    for name, item in read_entries(change, shape.fields, style).items():
        with inside(name):
            values[name] = _merge(shape.field(name, style), values.get(name), item, style)
    return shape.build(values, style, key)


def _merge_table(
    shape: TableShape, old: Mapping[object, object], change: object, style: Style
) -> Mapping[object, object]:
    rows = dict(old)
    known_keys = _keys_by_name(old, style)
    changed_keys = set()
    for name, item in read_entries(change, known_keys, style).items():
        try:
            key = known_keys[name] if name in known_keys else shape.read_key(name, style)
            if key in changed_keys:
                raise DocumentError("This entry is given twice.")
            changed_keys.add(key)
            if not _is_removal(item):
                rows[key] = _merge(shape.row, rows.get(key), item, style, key)
            elif key in rows:
                del rows[key]
            else:
                raise DocumentError("There is no such entry to remove.")
        except DocumentError as problem:
            suggestion = closest_match(name, known_keys)
            if suggestion is not None and name not in known_keys:
                problem.message += f" Or did you mean the entry {short_repr(suggestion)}?"
            problem.add_key(name)
            raise
    return FrozenMap(rows)


def _keys_by_name(table: Mapping[object, object], style: Style) -> dict[str, object]:
    keys = {write_key(key): key for key in table}
    if style.any_case:
        # In a file, a level may go by its name.
        keys |= {key.name.lower(): key for key in table if isinstance(key, enum.IntEnum)}
    return keys


def changes_between(old: object, new: object) -> Document:
    """Give the least document that :func:`apply_changes` needs to turn one row into another."""
    changes = {}
    cls: type = type(new)
    for name, field in stored_fields(cls).items():
        old_value = field.default if old is None else getattr(old, name)
        new_value = getattr(new, name)
        if new_value == old_value:
            continue
        if new_value is not None and isinstance(shape_of(field.type), JsonDataShape):
            changes[name] = write(new_value)  # it replaces the old data whole
        else:
            changes[name] = _change(old_value, new_value)
    return changes


def _change(old: object, new: object) -> object:
    if new is None:
        return False
    if attrs.has(type(new)):
        return changes_between(old, new)
    if isinstance(new, Mapping) and isinstance(old, Mapping):
        return {
            write_key(key): _change(old.get(key), new.get(key))
            for key in {**old, **new}
            if old.get(key) != new.get(key)
        }
    return write(new)
