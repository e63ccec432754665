"""A host's own JSON data, as an entry keeps it: checked, copied and read-only."""

import math
from collections.abc import Mapping
from typing import NoReturn, Self

from fortune_luck._documents.shapes import DocumentError, Shape, Style
from fortune_luck._files import json_line
from fortune_luck._frozen_map import FrozenMap
from fortune_luck._text import plain_text
from fortune_luck._validation import short_repr

MOST_CHARACTERS = 16_384  # as JSON
DEEPEST_NESTING = 16

_TOO_LARGE = f"The data is larger than the limit of {MOST_CHARACTERS:,} characters of JSON."


class _FrozenList(list[object]):
    """Equal to the list that it was made from, as a tuple would not be."""

    def _refuse(self, *args: object, **kwargs: object) -> NoReturn:
        raise TypeError("This list is read-only; list(...) makes a copy that you can change.")

    __setitem__ = __delitem__ = __iadd__ = __imul__ = _refuse
    append = clear = extend = insert = pop = remove = reverse = sort = _refuse

    def __hash__(self) -> int:  # type: ignore[override]
        return hash(tuple(self))

    def __reduce__(self) -> tuple[type[Self], tuple[list[object]]]:
        return type(self), (list(self),)


class HostDataShape(Shape):
    def read(self, value: object, style: Style) -> object:
        frozen = _Freezer().freeze(value, depth=0)
        if len(json_line(frozen)) > MOST_CHARACTERS:
            raise DocumentError(_TOO_LARGE)
        return frozen


class _Freezer:
    def __init__(self) -> None:
        self._least_size = 0  # counted on the way, so that huge data is refused at once

    def freeze(self, value: object, depth: int) -> object:
        self._least_size += len(value) if isinstance(value, str) else 1
        if self._least_size > MOST_CHARACTERS:
            raise DocumentError(_TOO_LARGE)
        if not isinstance(value, Mapping | list | tuple):
            return _read_scalar(value)
        if depth == DEEPEST_NESTING:
            raise DocumentError(f"The data is nested deeper than {DEEPEST_NESTING} levels.")
        if not isinstance(value, Mapping):
            return _FrozenList(self.freeze(item, depth + 1) for item in value)

        table = {}
        for key, item in value.items():
            if not isinstance(key, str):
                raise DocumentError(f"The keys of JSON data must be text, not {short_repr(key)}.")
            table[str(self.freeze(key, depth))] = self.freeze(item, depth + 1)
        return FrozenMap(table)


def _read_scalar(value: object) -> object:
    if value is None or isinstance(value, bool):
        return value
    if isinstance(value, str):
        return plain_text(value)
    if isinstance(value, int) and value.bit_length() <= 256:
        return int(value)
    if isinstance(value, float) and math.isfinite(value):
        return float(value)
    raise DocumentError(
        "JSON data holds only text, finite numbers of up to 256 bits, True, False, None, lists "
        f"and dicts, not {short_repr(value)}."
    )
