"""Reading and writing documents. Each annotation has a shape, which reads its part strictly."""

import contextlib
import enum
import functools
import types
import typing
from collections.abc import Collection, Iterable, Iterator, Mapping
from typing import Annotated, Any, NamedTuple, TypeVar

import attrs

from fortune_luck._support.errors import ErrorClass, FortuneLuckError
from fortune_luck._support.frozen import FrozenMap
from fortune_luck._support.text import plain_text, safe_line, truncate
from fortune_luck._support.validation import (
    LARGEST_NUMBER,
    int_if_whole,
    is_sequence,
    match_spelling,
    short_repr,
    unknown_name,
    validate_integer,
)


class Between(NamedTuple):
    """The range of an integer."""

    minimum: int
    maximum: int
    odd: bool = False

    def __repr__(self) -> str:
        odd = ", odd=True" if self.odd else ""
        return f"Between({self.minimum}, {self.maximum}{odd})"


class Length(NamedTuple):
    """The length of a text. If it ``refers_to`` a table, it is the key of a row there."""

    shortest: int
    longest: int
    refers_to: str | None = None

    def __repr__(self) -> str:
        return f"Length({self.shortest}, {self.longest})"


LONGEST_NAME = 200

Count = Annotated[int, Between(0, LARGEST_NUMBER)]
Positive = Annotated[int, Between(1, LARGEST_NUMBER)]
Name = Annotated[str, Length(1, LONGEST_NAME)]
Prose = Annotated[str, Length(1, 500)]

# Metadata for a row's first field, under which its table holds it.
KEY = {"key": True}
# The same, where a file may write a new key in any case: "Sequence:147".
LOWER_CASE_KEY = {"key": True, "lower_case": True}


@functools.cache
def stored_fields(cls: type) -> dict[str, "attrs.Attribute[object]"]:
    """The fields that a document holds. A row's key is not one: its table holds that."""
    return {
        field.name: field
        for field in attrs.fields(cls)
        if field.init and "key" not in field.metadata
    }


def key_field(cls: type) -> "attrs.Attribute[object] | None":
    first: attrs.Attribute[object] = attrs.fields(cls)[0]
    if "key" in first.metadata:
        return first
    return None


class DocumentError(Exception):
    """An error that gathers its path as it is passed up, so valid documents need no paths."""

    def __init__(self, message: str) -> None:
        self.message = message
        self.path = ""

    def add_key(self, key: object) -> None:
        self.path = _key_text(key) + self.path

    def add_index(self, index: int) -> None:
        self.path = f"[{index}]{self.path}"


def path_text(keys: Iterable[object]) -> str:
    """Write a path as TOML would: ``patterns."triple:6".shift``."""
    return "".join(map(_key_text, keys)).removeprefix(".")


def _key_text(key: object) -> str:
    text = truncate(safe_line(key[:60]), 50) if isinstance(key, str) else short_repr(key)
    if text.replace("_", "").isalnum():
        return f".{text}"
    return f'."{text}"'


def public_error(problem: DocumentError, error: ErrorClass, root: str = "") -> Exception:
    place = (root + problem.path).removeprefix(".")
    if not place:
        return error(problem.message)
    return error(f"{place}: {problem.message}")


@contextlib.contextmanager
def inside(key: object) -> Iterator[None]:
    try:
        yield
    except DocumentError as problem:
        problem.add_key(key)
        raise


class Style(NamedTuple):
    """How strictly a document is read."""

    complete: bool = False  # for saved data, which must have each key that is always written
    any_case: bool = False  # for files that people edit, where "Shift" is "shift"
    keys_by_table: Mapping[str, Collection[str]] = FrozenMap()  # the right spelling of each key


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
            value = validate_integer(value, "The value", self.minimum, self.maximum, DocumentError)
        if self.odd and value % 2 == 0:
            raise DocumentError(f"The value must be odd, to have a middle die, not {value}.")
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
            return match_spelling(text, style.keys_by_table[self.refers_to])
        return text


class WordShape(Shape):
    """A member of an enum of strings."""

    def __init__(self, cls: type[enum.Enum]) -> None:
        self.cls = cls
        self.members = {member.value: member for member in cls}

    def read(self, value: object, style: Style) -> enum.Enum:
        if type(value) is self.cls:
            return value
        word = match_spelling(value, self.members) if style.any_case else value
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
        if not is_sequence(value):
            raise DocumentError(f"The value must be a list, not {short_repr(value)}.")
        items = []
        for index, item in enumerate(value):
            try:
                items.append(self.item.read(item, style))
            except DocumentError as problem:
                problem.add_index(index)
                raise
        return tuple(items)


class RowShape(Shape):
    """An attrs class. Its key, if it has one, is given by the table that holds it."""

    def __init__(self, cls: type) -> None:
        self.cls = cls
        self.make = getattr(cls, "_from_checked_fields", cls)
        self.key_field = key_field(cls)
        fields = stored_fields(cls)
        self.fields = {name: shape_of(field.type) for name, field in fields.items()}
        self.required = [name for name, field in fields.items() if field.default is attrs.NOTHING]
        self.always_saved = [name for name in fields if name not in _omitted_defaults(cls)]

    def read(self, value: object, style: Style, key: object = None) -> object:
        if isinstance(value, self.cls):
            return self._under_key(value, key)
        values = {}
        for name, item in read_entries(value, self.fields, style).items():
            try:
                values[name] = self.field(name, style).read(item, style)
            except DocumentError as problem:
                problem.add_key(name)
                raise
        return self.build(values, style, key)

    def field(self, name: str, style: Style) -> Shape:
        if name in self.fields:
            return self.fields[name]
        message = unknown_name("key", name, self.fields)
        if style.complete:
            message += " If a newer release saved this, upgrade fortune_luck."
        raise DocumentError(message)

    def build(self, values: dict[str, object], style: Style, key: object) -> object:
        for name in self.always_saved if style.complete else self.required:
            if name not in values:
                raise DocumentError(f"The key {name!r} is missing.")
        try:
            if self.key_field:
                return self.cls(key, **values)
            return self.make(**values)
        except FortuneLuckError as error:
            raise DocumentError(str(error)) from None

    def _under_key(self, row: object, key: object) -> object:
        # A row that exists has validated itself, so at most its key needs changing.
        if self.key_field is None or getattr(row, self.key_field.name) == key:
            return row
        return self.build({name: getattr(row, name) for name in self.fields}, Style(), key)


class TableShape(Shape):
    def __init__(self, key: Shape, row: Shape) -> None:
        self.key = key
        self.row = row
        self.has_integer_keys = isinstance(key, IntegerShape)
        key_field = row.key_field if isinstance(row, RowShape) else None
        self.has_lower_case_keys = key_field is not None and "lower_case" in key_field.metadata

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
            except DocumentError as problem:
                problem.add_key(name)
                raise
        return FrozenMap(rows)

    def read_key(self, name: object, style: Style) -> object:
        if not isinstance(name, str):
            if isinstance(self.key, TextShape):
                raise DocumentError(f"A key must be text, not {short_repr(name)}.")
            return self.key.read(name, style)
        # The keys of JSON and TOML are always text.
        if self.has_integer_keys and name.isdecimal() and len(name) < 10:
            return self.key.read(int(name), style)
        if style.any_case and self.has_lower_case_keys:
            return self.key.read(name.lower(), style)
        return self.key.read(name, style)


def read_entries(value: object, known: Mapping[str, object], style: Style) -> Mapping[str, object]:
    """Accept a table of keys and values. If any case will do, spell its keys as the known ones."""
    if not isinstance(value, (dict, Mapping)):
        raise DocumentError(
            f"The value must be a table of keys and values, not {short_repr(value)}."
        )
    if not style.any_case or not known or value.keys() <= known.keys():
        return value
    entries = {}
    for name, item in value.items():
        meant = match_spelling(name, known)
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


T = TypeVar("T")

EXACT = Style()
SAVED = Style(complete=True)
SAVED_IN_ANY_CASE = Style(complete=True, any_case=True)


def read(
    kind: type[T], document: object, error: ErrorClass, style: Style = EXACT, *, root: str = ""
) -> T:
    """Build a ``kind`` from a document. An error names the place of the mistake, under ``root``."""
    try:
        return typing.cast(T, shape_of(kind).read(document, style))
    except DocumentError as problem:
        raise public_error(problem, error, root) from None


_JSON_SCALARS = frozenset({int, float, str, bool, type(None)})


def write(value: object) -> Any:
    """Turn a value into dicts, lists, text, numbers and None."""
    if type(value) in _JSON_SCALARS:
        return value
    if isinstance(value, (tuple, list)):
        if _are_all_scalars(value):
            return list(value)
        return [write(item) for item in value]
    if isinstance(value, dict):
        if set(map(type, value)) == {str} and _are_all_scalars(value.values()):
            return dict(value)
        return {write_key(key): write(item) for key, item in value.items()}
    if isinstance(value, enum.Enum):
        return value._value_

    document = {}
    cls: type = type(value)
    defaults = _omitted_defaults(cls)
    for name in stored_fields(cls):
        item = getattr(value, name)
        if name not in defaults or item != defaults[name]:
            document[name] = write(item)
    return document


def _are_all_scalars(values: Iterable[object]) -> bool:
    """Most of a journal is lists of faces and tables of counts, which need only be copied."""
    return _JSON_SCALARS.issuperset(map(type, values))


def write_key(key: object) -> str:
    if type(key) is str:
        return key
    return str(write(key))


@functools.cache
def _omitted_defaults(cls: type) -> dict[str, object]:
    """Return the default of each field that documents leave out while it has that default.

    So a new field needs no new version. The exceptions are those that a class names in its
    ``_always_saved``: a save that lacks one is damaged, so no name may ever be added there.
    """
    always_saved = getattr(cls, "_always_saved", "").split()
    return {
        name: field.default
        for name, field in stored_fields(cls).items()
        if field.default is not attrs.NOTHING and name not in always_saved
    }
