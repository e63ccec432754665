"""The versions of saved formats. This is where an old document is brought up to date."""

from collections.abc import Callable, Mapping
from typing import NamedTuple

from fortune_luck._support.documents import Document
from fortune_luck._support.errors import ErrorClass
from fortune_luck._support.validation import (
    int_if_whole,
    match_spelling,
    short_repr,
    validate_integer,
)


class SavedFormat(NamedTuple):
    name: str
    error: ErrorClass
    is_labelled: bool = False  # whether its documents have the key "format"
    # The first turns the body of version 1 into that of version 2, and so on.
    upgrades: tuple[Callable[[Document], Document], ...] = ()
    version_if_missing: int | None = None

    @property
    def version(self) -> int:
        return len(self.upgrades) + 1

    @property
    def label(self) -> str:
        return f"fortune_luck.{self.name}"

    def wrap(self, body: Document) -> Document:
        if self.is_labelled:
            return {"format": self.label, "version": self.version, **body}
        return {"version": self.version, **body}

    def unwrap(self, document: object) -> Document:
        """Give the body of a document of any version so far, in the form of the latest."""
        if not isinstance(document, Mapping):
            raise self.error(
                f"Saved {self.name} data must be a table of keys and values, "
                f"not {short_repr(document)}."
            )
        body = dict(document)
        if self.is_labelled:
            label = body.pop(match_spelling("format", body), None)
            if label != self.label:
                raise self.error(f"The format must be {self.label!r}, not {short_repr(label)}.")
        version = body.pop(match_spelling("version", body), self.version_if_missing)
        return self.upgrade(body, version)

    def upgrade(self, body: Document, version: object) -> Document:
        what = f"The version of saved {self.name} data"
        number = validate_integer(int_if_whole(version), what, 1, error=self.error)
        if number > self.version:
            raise self.error(
                f"Saved {self.name} data of version {number} is too new for this release, which "
                f"reads up to version {self.version}; upgrade fortune_luck."
            )
        for upgrade in self.upgrades[number - 1 :]:
            body = upgrade(body)
        return body
