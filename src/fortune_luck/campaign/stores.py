"""Choosing JSON or SQLite: by content for a file that exists, and by suffix for a new one."""

import errno
from contextlib import AbstractContextManager
from typing import Protocol

from fortune_luck._support.validation import FilePath
from fortune_luck.campaign.journal import Journal
from fortune_luck.campaign.json_store import JsonStore
from fortune_luck.campaign.locking import CampaignFile, OpenEdit

_SQLITE_SUFFIXES = (".db", ".sqlite", ".sqlite3")


class Store(Protocol):
    """One file. Its errors name it."""

    def load(self) -> Journal:
        """Read it whole."""

    def save(self, journal: Journal, *, overwrite: bool) -> None:
        """Write it whole. Without ``overwrite``, refuse if that would lose anything."""

    def create(self, journal: Journal) -> bool:
        """Save, unless there is something there already. Say whether it was saved."""

    def reading(self) -> AbstractContextManager[Journal]:
        """Open it as cheaply as possible, only to look."""

    def editing(self) -> AbstractContextManager[OpenEdit]:
        """Open it, and keep other edits out."""


def store_at(path: FilePath, *, overwrite: bool = False) -> Store:
    file = CampaignFile(path)
    is_named_for_sqlite = file.name.suffix.lower() in _SQLITE_SUFFIXES
    with file.errors("read"):
        if file.is_new():
            is_sqlite = is_named_for_sqlite
        else:
            is_sqlite = file.holds_sqlite() or (overwrite and is_named_for_sqlite)
    if not is_sqlite:
        return JsonStore(file, could_be_damaged_sqlite=is_named_for_sqlite)

    with file.errors("open"):
        try:
            from fortune_luck.campaign.sqlite_store import SqliteStore
        except ImportError:
            cause = "this Python has no sqlite3 module; use another, or a JSON campaign"
            raise OSError(errno.ENOTSUP, cause) from None
    return SqliteStore(file)
