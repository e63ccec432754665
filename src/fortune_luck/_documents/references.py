"""Finding the places where a row names a row of another table."""

from collections.abc import Mapping
from typing import NamedTuple

from fortune_luck._documents.shapes import (
    ListShape,
    OptionalShape,
    RowShape,
    Shape,
    TableShape,
    TextShape,
    shape_of,
)


class Reference(NamedTuple):
    table: str
    key: str


def references_in(row: object) -> list[Reference]:
    found: list[Reference] = []
    _collect(shape_of(type(row)), row, found)
    return found


def _collect(shape: Shape, value: object, found: list[Reference]) -> None:
    if isinstance(shape, OptionalShape):
        _collect(shape.present, value, found)
    elif isinstance(shape, TextShape) and shape.refers_to:
        found.append(Reference(shape.refers_to, str(value)))
    elif isinstance(shape, ListShape) and isinstance(value, tuple):
        for item in value:
            _collect(shape.item, item, found)
    elif isinstance(shape, TableShape) and isinstance(value, Mapping):
        for item in value.values():
            _collect(shape.row, item, found)
    elif isinstance(shape, RowShape):
        for name, field in shape.fields.items():
            item = getattr(value, name)
            if item:
                _collect(field, item, found)
