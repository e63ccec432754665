"""A host's own JSON data, which the library keeps whole and never looks into."""

import math
from collections.abc import Mapping
from typing import Annotated, Any

from fortune_luck._support.documents.shapes import DocumentError, Shape, Style
from fortune_luck._support.frozen import FrozenList, FrozenMap
from fortune_luck._support.text import plain_text
from fortune_luck._support.validation import is_sequence, short_repr

MOST_CHARACTERS = 16_384  # as JSON
DEEPEST_NESTING = 16

_TOO_LARGE = f"The data is larger than the limit of {MOST_CHARACTERS:,} characters of JSON."


class JsonDataShape(Shape):
    def read(self, value: object, style: Style) -> object:
        if value is None:
            return None
        from fortune_luck._support.files import json_line  # so that the core loads no file code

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
        if not isinstance(value, Mapping) and not is_sequence(value):
            return _validate_scalar(value)
        if depth == DEEPEST_NESTING:
            raise DocumentError(f"The data is nested deeper than {DEEPEST_NESTING} levels.")
        if not isinstance(value, Mapping):
            return FrozenList(self.freeze(item, depth + 1) for item in value)

        table = {}
        for key, item in value.items():
            if not isinstance(key, str):
                raise DocumentError(f"The keys of JSON data must be text, not {short_repr(key)}.")
            table[str(self.freeze(key, depth))] = self.freeze(item, depth + 1)
        return FrozenMap(table)


def _validate_scalar(value: object) -> object:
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


JsonData = Annotated[Any, JsonDataShape()]
