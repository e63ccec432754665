"""A history whose older entries stay in a SQLite file until they are asked for."""

import contextlib
import sqlite3
from collections.abc import Callable, Iterator
from typing import TypeAlias

from fortune_luck._campaign.history import History, Line, Subject
from fortune_luck._campaign.stores import sqlite_tables as tables
from fortune_luck._errors import InvalidRequestError, InvalidSaveError

_Errors: TypeAlias = Callable[[str], contextlib.AbstractContextManager[None]]
_Reopen: TypeAlias = Callable[[], contextlib.AbstractContextManager[sqlite3.Connection]]

_COLUMNS = "number, character, entry, replaced"


class StoredHistory(History):
    """The first ``stored`` entries are in the file, and the newer ones in ``lines``."""

    def __init__(
        self, connection: sqlite3.Connection, stored: int, reopen: _Reopen, errors: _Errors
    ) -> None:
        super().__init__()
        self._connection: sqlite3.Connection | None = connection
        self._reopen = reopen
        self._errors = errors
        self._end_at(connection, stored)

    def detach(self) -> None:
        """The transaction is over. From now on, each look at the older entries opens the file."""
        self._connection = None

    def __len__(self) -> int:
        return self.stored + len(self.lines)

    def last(self) -> Line:
        if self.lines:
            return self.lines[-1]
        return self._last_stored[0]

    def pop(self) -> Line:
        if self.lines:
            return self.lines.pop()
        line = self.last()
        with self._file() as connection:
            self._end_at(connection, self.stored - 1)
        return line

    def newest_first(self, most: int | None, subject: Subject | None = None) -> list[Line]:
        found = super().newest_first(most, subject)
        if self.stored == 0 or len(found) == most:
            return found
        if subject is None:
            condition = ""
        elif subject.character is None:
            condition = "AND name = :name"
        else:
            condition = "AND character = :character"
        query = (
            f"SELECT {_COLUMNS} FROM journal WHERE number <= :stored {condition} "
            "ORDER BY number DESC LIMIT :most"
        )
        wanted = self.stored if most is None else min(most - len(found), self.stored)
        values = {
            "stored": self.stored,
            "most": wanted,
            "name": subject and tables.name_column(subject.name),
            "character": subject and subject.character,
        }
        with self._file() as connection:
            rows = connection.execute(query, values).fetchall()
        with self._errors("read"):
            if subject is None and len(rows) < wanted:
                raise InvalidSaveError("An entry is missing from the journal.")
            return found + [tables.read_line(*row) for row in rows]

    def _end_at(self, connection: sqlite3.Connection, number: int) -> None:
        query = f"SELECT {_COLUMNS} FROM journal WHERE number = ?"
        lines = [tables.read_line(*row) for row in connection.execute(query, [number]).fetchall()]
        if number > 0 and not lines:
            raise InvalidSaveError(f"Entry {number} is missing from the journal.")
        self._stamp = _stamp_of(connection, number)
        self._last_stored = lines
        self.stored = number

    @contextlib.contextmanager
    def _file(self) -> Iterator[sqlite3.Connection]:
        with self._errors("read"):
            if self._connection:
                yield self._connection
                return
            with self._reopen() as connection:
                # Entries only ever come off the end, so if the last is the same, all are.
                if _stamp_of(connection, self.stored) != self._stamp:
                    raise InvalidRequestError(
                        "Its older entries have been undone or replaced since this edit ended; "
                        "load the campaign again."
                    )
                yield connection


def _stamp_of(connection: sqlite3.Connection, number: int) -> object:
    return connection.execute("SELECT stamp FROM journal WHERE number = ?", [number]).fetchall()
