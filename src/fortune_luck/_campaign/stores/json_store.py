"""A campaign in a JSON file, which is read and written whole."""

import contextlib
import os
from collections.abc import Iterator
from pathlib import Path

from fortune_luck._campaign.document import from_document, to_document
from fortune_luck._campaign.journal import Journal
from fortune_luck._campaign.stores.store import OpenEdit
from fortune_luck._errors import InvalidSaveError
from fortune_luck._files import (
    MEBIBYTE,
    errors_naming,
    json_bytes,
    parse_json,
    read_text_file,
    write_atomically,
)

_MOST_BYTES = 512 * MEBIBYTE


class JsonStore:
    def __init__(self, file: Path, *, could_be_damaged_sqlite: bool) -> None:
        self._file = file
        self._could_be_damaged_sqlite = could_be_damaged_sqlite

    def load(self) -> Journal:
        with errors_naming(self._file, "read"):
            return from_document(self._parse())

    def save(self, journal: Journal) -> None:
        if self._could_be_damaged_sqlite:
            self.load()  # refuses anything but a JSON campaign under such a name
        self._write(journal)

    def create(self, journal: Journal) -> bool:
        if os.path.exists(self._file):
            return False
        with self._locked():
            if os.path.exists(self._file):
                return False
            self._write(journal)
            return True

    @contextlib.contextmanager
    def reading(self) -> Iterator[Journal]:
        yield self.load()

    @contextlib.contextmanager
    def editing(self) -> Iterator[OpenEdit]:
        with errors_naming(self._file, "read"):
            self._file.stat()  # so that a mistyped name leaves no lock file behind
            if self._could_be_damaged_sqlite:
                self._parse()  # nor does a file that is no campaign
        with self._locked():
            journal = self.load()
            yield OpenEdit(journal, commit=lambda: self._write(journal))

    def _locked(self) -> contextlib.AbstractContextManager[None]:
        from fortune_luck._campaign.stores.lock_file import locked  # filelock is slow to import

        return locked(self._file)

    def _parse(self) -> object:
        try:
            text = read_text_file(self._file, _MOST_BYTES, InvalidSaveError)
            return parse_json(text, InvalidSaveError)
        except InvalidSaveError:
            if not self._could_be_damaged_sqlite:
                raise
            raise InvalidSaveError(
                "This is neither a SQLite file nor a JSON one, so it is damaged or no campaign."
            ) from None

    def _write(self, journal: Journal) -> None:
        data = json_bytes(to_document(journal), depth=3)
        with errors_naming(self._file, "write"):
            if len(data) > _MOST_BYTES:
                raise InvalidSaveError(
                    f"It would pass the limit of {_MOST_BYTES // MEBIBYTE} MiB for a JSON file; "
                    "save it under a name that ends in .db."
                )
            write_atomically(self._file, data)
