"""The shapes that an annotation can have. Each reads its part of a document, strictly."""

import enum
import functools
import types
import typing
from collections.abc import Collection, Mapping
from typing import Annotated, Any, NamedTuple

import attrs

from fortune_luck._arguments import LARGEST_NUMBER, read_integer
from fortune_luck._documents.faults import DocumentError
from fortune_luck._documents.fields import Between, Length, key_field, stored_fields
from fortune_luck._documents.spelling import respell
from fortune_luck._errors import FortuneLuckError
from fortune_luck._frozen_map import FrozenMap
from fortune_luck._messages import short_repr, unknown_name
from fortune_luck._text import plain_text


class Style(NamedTuple):
    """How strictly a document is read."""

    complete: bool = False  # for saved data, where a key that is left out is damage
    any_case: bool = False  # for files that people edit, where "Shift" is "shift"
    keys_by_table: Mapping[str, Collection[str]] = FrozenMap()  # to respell what refers to them


class Shape:
    """Any JSON value, taken as it is. The subclasses ask for more."""

    def read(self, value: object, style: Style) -> object:
        return value


class FlagShape(Shape):
    def read(self, value: object, style: Style) -> bool:
        if not isinstance(value, bool):
            raise DocumentError(f"The value must be true or false, not {short_repr(value)}.")
        return value


class IntegerShape(Shape):
    def __init__(self, limits: Between) -> None:
        self.minimum, self.maximum, self.odd = limits

    def read(self, value: object, style: Style) -> int:
        if type(value) is not int or not self.minimum <= value <= self.maximum:
            value = int_if_whole(value)
            value = read_integer(value, "The value", self.minimum, self.maximum, DocumentError)
        if self.odd and value % 2 == 0:
            raise DocumentError(f"The value must be odd, to have a middle die, not {value}.")
        return value


def int_if_whole(value: object) -> object:
    # JSON has one kind of number, and some languages write 6 as 6.0.
    if isinstance(value, float) and value.is_integer():
        return int(value)
    return value


class TextShape(Shape):
    def __init__(self, limits: Length) -> None:
        self.shortest, self.longest, self.refers_to = limits

    def read(self, value: object, style: Style) -> str:
        if not isinstance(value, str) or not self.shortest <= len(value) <= self.longest:
            raise DocumentError(
                f"The value must be text of {self.shortest} to {self.longest} characters, "
                f"not {short_repr(value)}."
            )
        text = plain_text(value)
        if self.refers_to and self.refers_to in style.keys_by_table:
            return respell(text, style.keys_by_table[self.refers_to])
        return text


class WordShape(Shape):
    """A member of an enum of strings."""

    def __init__(self, cls: type[enum.Enum]) -> None:
        self.cls = cls
        self.members = {member.value: member for member in cls}

    def read(self, value: object, style: Style) -> enum.Enum:
        if type(value) is self.cls:
            return value
        word = respell(value, self.members) if style.any_case else value
        if not isinstance(word, str) or word not in self.members:
            raise DocumentError(unknown_name("value", value, self.members))
        return self.members[word]


class NumberedShape(IntegerShape):
    """A member of an enum of integers without gaps."""

    def __init__(self, cls: type[enum.IntEnum]) -> None:
        self.members = {member.value: member for member in cls}
        super().__init__(Between(min(self.members), max(self.members)))

    def read(self, value: object, style: Style) -> enum.IntEnum:
        return self.members[super().read(value, style)]


class OptionalShape(Shape):
    def __init__(self, present: Shape) -> None:
        self.present = present

    def read(self, value: object, style: Style) -> object:
        if value is None:
            return None
        return self.present.read(value, style)


class ListShape(Shape):
    def __init__(self, item: Shape) -> None:
        self.item = item

    def read(self, value: object, style: Style) -> tuple[object, ...]:
        if not isinstance(value, list | tuple):
            raise DocumentError(f"The value must be a list, not {short_repr(value)}.")
        items = []
        for index, item in enumerate(value):
            try:
                items.append(self.item.read(item, style))
            except DocumentError as fault:
                fault.add_index(index)
                raise
        return tuple(items)


class RowShape(Shape):
    """An attrs class. Its key, if it has one, is given by the table that holds it."""

    def __init__(self, cls: type) -> None:
        self.cls = cls
        self.key_field = key_field(cls)
        fields = stored_fields(cls)
        self.fields = {name: shape_of(field.type) for name, field in fields.items()}
        self.required = [name for name, field in fields.items() if field.default is attrs.NOTHING]
        self.always_saved = [
            name for name, field in fields.items() if "omit_if_default" not in field.metadata
        ]

    def read(self, value: object, style: Style, key: object = None) -> object:
        if isinstance(value, self.cls):
            return self._under_key(value, key)
        values = {}
        for name, item in read_entries(value, self.fields, style).items():
            try:
                values[name] = self.field(name).read(item, style)
            except DocumentError as fault:
                fault.add_key(name)
                raise
        return self.build(values, style, key)

    def field(self, name: str) -> Shape:
        if name not in self.fields:
            raise DocumentError(unknown_name("key", name, self.fields))
        return self.fields[name]

    def build(self, values: dict[str, object], style: Style, key: object) -> object:
        for name in self.always_saved if style.complete else self.required:
            if name not in values:
                raise DocumentError(f"The key {name!r} is missing.")
        try:
            if self.key_field:
                return self.cls(key, **values)
            return self.cls(**values)
        except FortuneLuckError as error:
            raise DocumentError(str(error)) from None

    def _under_key(self, row: object, key: object) -> object:
        # A row that exists has checked itself, so at most its key needs changing.
        if self.key_field is None or getattr(row, self.key_field.name) == key:
            return row
        return self.build({name: getattr(row, name) for name in self.fields}, Style(), key)


class TableShape(Shape):
    def __init__(self, key: Shape, row: Shape) -> None:
        self.key = key
        self.row = row

    def read(self, value: object, style: Style) -> Mapping[object, object]:
        rows = {}
        for name, item in read_entries(value, {}, style).items():
            try:
                key = self.read_key(name, style)
                if key in rows:
                    raise DocumentError("This entry is given twice.")
                if isinstance(self.row, RowShape):
                    rows[key] = self.row.read(item, style, key)
                else:
                    rows[key] = self.row.read(item, style)
            except DocumentError as fault:
                fault.add_key(name)
                raise
        return FrozenMap(rows)

    def read_key(self, name: object, style: Style) -> object:
        if not isinstance(name, str):
            return self.key.read(name, style)
        # The keys of JSON and TOML are always text.
        if isinstance(self.key, IntegerShape) and name.isdecimal() and len(name) < 10:
            return self.key.read(int(name), style)
        if style.any_case and self._has_lower_case_keys():
            return self.key.read(name.lower(), style)
        return self.key.read(name, style)

    def _has_lower_case_keys(self) -> bool:
        if not isinstance(self.row, RowShape) or self.row.key_field is None:
            return False
        return "lower_case" in self.row.key_field.metadata


def read_entries(value: object, known: Mapping[str, object], style: Style) -> Mapping[str, object]:
    """Accept a table of keys and values. If any case will do, spell its keys as the known ones."""
    if not isinstance(value, dict | Mapping):
        raise DocumentError(
            f"The value must be a table of keys and values, not {short_repr(value)}."
        )
    if not style.any_case or not known or value.keys() <= known.keys():
        return value
    entries = {}
    for name, item in value.items():
        meant = respell(name, known)
        if meant in entries:
            raise DocumentError(f"The key {short_repr(meant)} is given twice.")
        entries[meant] = item
    return entries


def shape_of(annotation: object) -> Shape:
    return _shape_of(annotation)


@functools.cache
def _shape_of(annotation: Any) -> Shape:
    origin = typing.get_origin(annotation)
    inner = typing.get_args(annotation)
    if origin is Annotated:
        return _annotated_shape(inner[1])
    if origin in (typing.Union, types.UnionType):
        return OptionalShape(shape_of(inner[0]))
    if origin is tuple:
        return ListShape(shape_of(inner[0]))
    if origin is Mapping:
        return TableShape(shape_of(inner[0]), shape_of(inner[1]))
    if annotation is object:
        return Shape()
    if annotation is bool:
        return FlagShape()
    if annotation is int:
        return IntegerShape(Between(-LARGEST_NUMBER, LARGEST_NUMBER))
    if issubclass(annotation, enum.IntEnum):
        return NumberedShape(annotation)
    if issubclass(annotation, enum.Enum):
        return WordShape(annotation)
    return RowShape(annotation)


def _annotated_shape(mark: object) -> Shape:
    if isinstance(mark, Between):
        return IntegerShape(mark)
    if isinstance(mark, Length):
        return TextShape(mark)
    if isinstance(mark, Shape):
        return mark
    return shape_of(mark)
