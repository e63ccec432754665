"""What a field can say about itself: the values it may hold, and how documents store it."""

from typing import Annotated, Any, NamedTuple

import attrs

from fortune_luck._arguments import LARGEST_NUMBER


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


def omit_if_default(default: object = None) -> Any:
    """Declare a field that documents leave out while it has its default."""
    return attrs.field(default=default, metadata={"omit_if_default": True})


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
