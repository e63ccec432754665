"""The rows of both systems' tables: how they validate themselves, and how tables hold them."""

import functools
import itertools
from collections.abc import Iterable, Mapping, Sequence
from typing import Any, NamedTuple, Protocol

import attrs

from fortune_luck._support.documents.shapes import (
    EXACT,
    DocumentError,
    ListShape,
    OptionalShape,
    RowShape,
    Shape,
    TableShape,
    TextShape,
    key_field,
    public_error,
    shape_of,
)
from fortune_luck._support.errors import InvalidRulesError
from fortune_luck._support.frozen import FrozenMap, Value
from fortune_luck._support.validation import is_list_like, short_repr


class Row(Value):
    """An attrs class that validates its fields against their annotations, however it is built."""

    __slots__ = ()

    def __attrs_post_init__(self) -> None:
        for name, shape in _field_shapes(self).items():
            try:
                value = shape.read(getattr(self, name), EXACT)
            except DocumentError as problem:
                problem.add_key(name)
                raise public_error(problem, InvalidRulesError) from None
            # Reading also turns a list into a tuple, and a word into its enum.
            object.__setattr__(self, name, value)
        self._validate()

    def __setstate__(self, state: Any) -> None:
        super().__setstate__(state)
        self.__attrs_post_init__()

    def _validate(self) -> None:
        """Refuse fields that are each valid, but do not fit together."""


def _field_shapes(row: object) -> dict[str, Shape]:
    cls: type = type(row)
    return _field_shapes_of_class(cls)


@functools.cache
def _field_shapes_of_class(cls: type) -> dict[str, Shape]:
    return {field.name: shape_of(field.type) for field in attrs.fields(cls) if field.init}


def key_of(row: object) -> object:
    field = key_field(type(row)) if isinstance(row, Row) else None
    if field is None:
        raise InvalidRulesError(f"A table holds rows that have a key, not {short_repr(row)}.")
    return getattr(row, field.name)


# The next two are converters, whose types attrs cannot tie to those of their fields.
def index_rows(rows: Iterable[object] | Mapping[Any, object]) -> Mapping[Any, Any]:
    """Make a table, with each row under its key."""
    if isinstance(rows, Mapping):
        rows = rows.values()
    if not is_list_like(rows):
        raise InvalidRulesError(f"A table must be a list of rows, not {short_repr(rows)}.")
    table = {}
    for row in rows:
        key = key_of(row)
        if key in table:
            raise InvalidRulesError(f"A table has two rows for {short_repr(key)}.")
        table[key] = row
    return table


def index_rows_in_order(rows: Iterable[object] | Mapping[Any, object]) -> Mapping[Any, Any]:
    table = index_rows(rows)
    if len({type(row) for row in table.values()}) > 1:
        raise InvalidRulesError(f"A table holds rows of one kind, not {short_repr(rows)}.")
    return FrozenMap(sorted(table.items()))


class Band(Protocol):
    @property
    def low(self) -> int | None: ...
    @property
    def high(self) -> int | None: ...


def validate_bands(table: str, bands: Sequence[Band], low: int | None, high: int | None) -> None:
    """Refuse bands that do not run from low to high without gap or overlap. None is an open end."""
    if not bands or bands[0].low != low or bands[-1].high != high:
        span = "be open at both ends" if low is None else f"run from {low} to {high}"
        raise InvalidRulesError(f"{table}: The bands, from worst to best, must {span}.")
    for band in bands:
        if band.low is not None and band.high is not None and band.low > band.high:
            raise InvalidRulesError(f"{table}: The band from {band.low} to {band.high} is empty.")
    for below, above in itertools.pairwise(bands):
        if below.high is None or above.low is None or above.low <= below.high:
            problem = "an overlap"
        elif above.low > below.high + 1:
            problem = "a gap"
        else:
            continue
        raise InvalidRulesError(
            f"{table}: There is {problem} between the band that ends at {below.high} "
            f"and the next, which starts at {above.low}."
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
