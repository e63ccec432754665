"""A campaign in a SQLite file, where an edit touches only the entries that it needs."""

import contextlib
import os
import sqlite3
import time
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import TypeAlias

from fortune_luck._campaign import sqlite_tables
from fortune_luck._campaign.journal import (
    Character,
    EntryFilter,
    History,
    HistoryItem,
    Journal,
    rebuild_journal,
    validate_listing,
)
from fortune_luck._campaign.locking import (
    LOCK_SECONDS,
    OpenEdit,
    lock_timeout_error,
    reject_nested_edit,
)
from fortune_luck._errors import InvalidRequestError, InvalidSaveError
from fortune_luck._files import errors_naming
from fortune_luck._luck import Luck
from fortune_luck._text import safe_line, truncate
from fortune_luck._validation import short_repr

_HEADER_BYTES = 100
_WAIT_SECONDS = 0.2  # SQLite's own wait cannot be stopped by Ctrl-C, so it is kept short
_WRITE_ADVICE = "the file and its folder, where SQLite keeps a journal, must both be writable"
_ADVICE_BY_CODE = {
    sqlite3.SQLITE_READONLY: _WRITE_ADVICE,
    sqlite3.SQLITE_CANTOPEN: _WRITE_ADVICE,
    sqlite3.SQLITE_PERM: _WRITE_ADVICE,
    sqlite3.SQLITE_FULL: "nothing was saved",
    sqlite3.SQLITE_IOERR: "the disk may be full or failing",
    sqlite3.SQLITE_BUSY: "try again",
}


def connect(file: Path, settings: str) -> sqlite3.Connection:
    # A file on a Windows share has a host in its URI, which SQLite takes only as part of the path.
    uri = Path(os.path.realpath(file)).as_uri()
    if not uri.startswith("file:///"):
        uri = uri.replace("file://", "file:////", 1)
    return sqlite3.connect(
        f"{uri}?{settings}",
        uri=True,
        timeout=_WAIT_SECONDS,
        isolation_level=None,  # we begin and end each transaction ourselves
        check_same_thread=False,  # a campaign makes threads take turns
    )


def is_database(file: Path) -> bool:
    """Let SQLite look. If we opened and closed the file, POSIX would drop this process's locks."""
    if os.path.exists(f"{os.path.realpath(file)}-journal"):
        return True  # a write is under way, or was cut short
    if file.stat().st_size < _HEADER_BYTES:
        return False
    try:
        with contextlib.closing(connect(file, "mode=ro&immutable=1")) as connection:
            connection.execute("PRAGMA application_id")
    except sqlite3.Error as error:
        return _code_of(error) not in (sqlite3.SQLITE_NOTADB, sqlite3.SQLITE_CANTOPEN)
    return True


def execute_when_free(connection: sqlite3.Connection, statement: str) -> sqlite3.Cursor:
    deadline = time.monotonic() + LOCK_SECONDS
    while time.monotonic() < deadline:
        try:
            return connection.execute(statement)
        except sqlite3.OperationalError as error:
            if _code_of(error) != sqlite3.SQLITE_BUSY:
                raise
        time.sleep(0.001)
    raise lock_timeout_error()


@contextlib.contextmanager
def sqlite_errors_naming(file: Path, verb: str) -> Iterator[None]:
    with errors_naming(file, verb):
        try:
            yield
        except sqlite3.Error as error:
            cause = truncate(safe_line(str(error)), 100)
            if _code_of(error) in _ADVICE_BY_CODE:
                raise OSError(f"{cause} ({_ADVICE_BY_CODE[_code_of(error)]})") from None
            raise InvalidSaveError(f"The file is damaged ({cause}); restore a backup.") from None


def _code_of(error: sqlite3.Error) -> int:
    extended_code: int = getattr(error, "sqlite_errorcode", sqlite3.SQLITE_ERROR)
    return extended_code % 256


_Errors: TypeAlias = Callable[[str], contextlib.AbstractContextManager[None]]
_Reopen: TypeAlias = Callable[[], contextlib.AbstractContextManager[sqlite3.Connection]]

_COLUMNS = "number, character, entry, replaced"


class StoredHistory(History):
    """The first ``stored`` entries are in the file, and the newer ones in ``items``."""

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
        return self.stored + len(self.items)

    def last(self) -> HistoryItem:
        if self.items:
            return self.items[-1]
        return self._last_stored[0]

    def pop(self) -> HistoryItem:
        if self.items:
            return self.items.pop()
        item = self.last()
        with self._file() as connection:
            self._end_at(connection, self.stored - 1)
        return item

    def newest_first(
        self, most: int | None, entry_filter: EntryFilter | None = None
    ) -> list[HistoryItem]:
        found = super().newest_first(most, entry_filter)
        if self.stored == 0 or len(found) == most:
            return found
        if entry_filter is None:
            condition = ""
        elif entry_filter.character is None:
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
            "name": entry_filter and sqlite_tables.name_column(entry_filter.name),
            "character": entry_filter and entry_filter.character,
        }
        with self._file() as connection:
            rows = connection.execute(query, values).fetchall()
        with self._errors("read"):
            if entry_filter is None and len(rows) < wanted:
                raise InvalidSaveError("An entry is missing from the journal.")
            return found + [sqlite_tables.parse_history_item(*row) for row in rows]

    def _end_at(self, connection: sqlite3.Connection, number: int) -> None:
        query = f"SELECT {_COLUMNS} FROM journal WHERE number = ?"
        items = [
            sqlite_tables.parse_history_item(*row)
            for row in connection.execute(query, [number]).fetchall()
        ]
        if number > 0 and not items:
            raise InvalidSaveError(f"Entry {number} is missing from the journal.")
        self._stamp = _stamp_of(connection, number)
        self._last_stored = items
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


class SqliteStore:
    def __init__(self, file: Path) -> None:
        self._file = file
        self._real_file = Path(os.path.realpath(file))  # in case the program changes its folder

    def load(self) -> Journal:
        with self._errors("read"):
            # The rows are parsed afterwards, since a write cannot finish while anyone reads.
            with self._read_transaction() as connection:
                seed, rules, _ = sqlite_tables.load_settings(connection)
                characters = sqlite_tables.load_characters(connection)
                rows = connection.execute("SELECT number, entry FROM journal ORDER BY 1").fetchall()
            journal = rebuild_journal(
                seed, rules, (sqlite_tables.parse_entry(*row) for row in rows)
            )
            validate_listing(_listing(characters), journal)
        return journal

    def save(self, journal: Journal) -> None:
        self._write_whole(journal, may_replace=True)

    def create(self, journal: Journal) -> bool:
        return self._write_whole(journal, may_replace=False)

    @contextlib.contextmanager
    def reading(self) -> Iterator[Journal]:
        with contextlib.ExitStack() as transaction:
            with self._errors("read"):
                connection = transaction.enter_context(self._read_transaction())
                journal, history = self._open_journal(connection)
            transaction.callback(history.detach)
            yield journal

    @contextlib.contextmanager
    def editing(self) -> Iterator[OpenEdit]:
        with contextlib.ExitStack() as transaction:
            with self._errors("open"):
                self._file.stat()
                connection = transaction.enter_context(self._write_transaction("mode=rw"))
                sqlite_tables.validate_schema(connection)
                journal, history = self._open_journal(connection)
            transaction.callback(history.detach)
            characters_before = dict(journal.characters.by_name)
            entries_before = len(history)

            def commit() -> None:
                if history.stored == entries_before and not history.items:
                    return
                with self._errors("write"):
                    connection.execute("DELETE FROM journal WHERE number > ?", [history.stored])
                    _write_and_commit(connection, journal, history.items, characters_before)

            yield OpenEdit(journal, commit)

    def _errors(self, verb: str) -> contextlib.AbstractContextManager[None]:
        return sqlite_errors_naming(self._file, verb)

    @contextlib.contextmanager
    def _read_transaction(self) -> Iterator[sqlite3.Connection]:
        self._real_file.stat()  # for a plainer error than SQLite's
        with contextlib.closing(connect(self._real_file, "mode=rw")) as connection:
            connection.execute("BEGIN")
            execute_when_free(connection, "PRAGMA application_id")  # the first read takes the lock
            sqlite_tables.validate_schema(connection)
            yield connection

    @contextlib.contextmanager
    def _write_transaction(self, settings: str) -> Iterator[sqlite3.Connection]:
        """Whatever is not committed is dropped when the connection closes."""
        with contextlib.closing(connect(self._real_file, settings)) as connection:
            execute_when_free(connection, "PRAGMA synchronous = EXTRA")
            execute_when_free(connection, "BEGIN IMMEDIATE")
            yield connection

    def _open_journal(self, connection: sqlite3.Connection) -> tuple[Journal, StoredHistory]:
        seed, rules, entries = sqlite_tables.load_settings(connection)
        history = StoredHistory(connection, entries, self._read_transaction, self._errors)
        journal = Journal(seed, rules, history=history)
        characters = sqlite_tables.load_characters(connection)
        journal.characters.apply(characters)
        for character in characters.values():
            for companion in character.companions:
                if companion not in characters:
                    raise InvalidSaveError(f"The companion {short_repr(companion)} is missing.")
        validate_listing(_listing(characters), journal)
        return journal, history

    def _write_whole(self, journal: Journal, *, may_replace: bool) -> bool:
        reject_nested_edit(self._file)
        items = journal.history.all_items()
        with self._errors("write"):
            self._real_file.parent.stat()
            with self._write_transaction("mode=rwc") as connection:
                if sqlite_tables.is_blank(connection):
                    sqlite_tables.create_tables(connection)
                elif may_replace:
                    sqlite_tables.validate_schema(connection)
                    connection.execute("DELETE FROM journal")
                    connection.execute("DELETE FROM characters")
                else:
                    return False
                _write_and_commit(connection, journal, items, characters_before={})
        return True


def _write_and_commit(
    connection: sqlite3.Connection,
    journal: Journal,
    new_items: list[HistoryItem],
    characters_before: dict[str, Character],
) -> None:
    sqlite_tables.write_history(connection, new_items, stamp=int.from_bytes(os.urandom(6)))
    sqlite_tables.write_characters(connection, characters_before, journal.characters.by_name)
    sqlite_tables.write_settings(connection, journal)
    execute_when_free(connection, "COMMIT")


def _listing(characters: dict[str, Character]) -> dict[str, tuple[Luck, tuple[str, ...]]]:
    return {name: (each.luck, each.companions) for name, each in characters.items()}
