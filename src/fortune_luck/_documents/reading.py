"""Documents to values."""

import typing
from typing import TypeVar

from fortune_luck._documents.faults import DocumentError, public_error
from fortune_luck._documents.shapes import Style, shape_of
from fortune_luck._errors import ErrorClass

T = TypeVar("T")

EXACT = Style()
SAVED = Style(complete=True)
SAVED_IN_ANY_CASE = Style(complete=True, any_case=True)


def read(
    kind: type[T], document: object, error: ErrorClass, style: Style = EXACT, *, root: str = ""
) -> T:
    """Build a ``kind`` from a document. An error names the place of the fault, under ``root``."""
    try:
        return typing.cast(T, shape_of(kind).read(document, style))
    except DocumentError as fault:
        raise public_error(fault, error, root) from None
