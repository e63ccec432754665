"""Choosing JSON or SQLite: by content for a file that exists, and by suffix for a new one."""

import importlib.util
import os
from contextlib import AbstractContextManager
from pathlib import Path
from typing import Protocol

from fortune_luck._campaign.journal import Journal
from fortune_luck._campaign.json_store import JsonStore
from fortune_luck._campaign.locking import OpenEdit
from fortune_luck._files import errors_naming, validate_path
from fortune_luck._validation import FilePath

_SQLITE_SUFFIXES = (".db", ".sqlite", ".sqlite3")


class Store(Protocol):
    """One file. Its errors name it."""

    def load(self) -> Journal:
        """Read it whole."""

    def save(self, journal: Journal) -> None: ...

    def create(self, journal: Journal) -> bool:
        """Save, unless there is something there already. Say whether it was saved."""

    def reading(self) -> AbstractContextManager[Journal]:
        """Open it as cheaply as it can be, without keeping an edit from starting."""

    def editing(self) -> AbstractContextManager[OpenEdit]:
        """Open it, and keep other edits out."""


def store_at(path: FilePath) -> Store:
    file = validate_path(path)
    is_named_for_sqlite = file.suffix.lower() in _SQLITE_SUFFIXES
    with errors_naming(file, "read"):
        is_new = not file.exists() or (file.is_file() and file.stat().st_size == 0)
        is_sqlite = is_named_for_sqlite if is_new else _holds_sqlite(file)
    if not is_sqlite:
        return JsonStore(file, could_be_damaged_sqlite=is_named_for_sqlite)

    from fortune_luck._campaign.sqlite_store import SqliteStore

    return SqliteStore(file)


def _holds_sqlite(file: Path) -> bool:
    python_has_sqlite = importlib.util.find_spec("_sqlite3") is not None
    if not python_has_sqlite or not os.path.isfile(file):
        return False

    from fortune_luck._campaign.sqlite_store import is_database

    return is_database(file)
