"""A campaign in a SQLite file, where an edit touches only the entries that it needs."""

import contextlib
import os
import sqlite3
from collections.abc import Iterator
from pathlib import Path

from fortune_luck._campaign.cast import Character
from fortune_luck._campaign.history import Line
from fortune_luck._campaign.journal import Journal
from fortune_luck._campaign.replay import replay, validate_listing
from fortune_luck._campaign.stores import sqlite_tables as tables
from fortune_luck._campaign.stores.sqlite_connection import (
    connect,
    execute_when_free,
    sqlite_errors_naming,
)
from fortune_luck._campaign.stores.store import OpenEdit
from fortune_luck._campaign.stores.stored_history import StoredHistory
from fortune_luck._campaign.stores.turns import refuse_waiting_for_self
from fortune_luck._errors import InvalidSaveError
from fortune_luck._luck import Luck
from fortune_luck._validation import short_repr


class SqliteStore:
    def __init__(self, file: Path) -> None:
        self._file = file
        self._real_file = Path(os.path.realpath(file))  # in case the program changes its folder

    def load(self) -> Journal:
        with self._errors("read"):
            # The rows are parsed afterwards, since a write cannot finish while anyone reads.
            with self._read_transaction() as connection:
                seed, rules, _ = tables.read_settings(connection)
                characters = tables.read_characters(connection)
                rows = connection.execute("SELECT number, entry FROM journal ORDER BY 1").fetchall()
            journal = replay(seed, rules, (tables.read_entry(*row) for row in rows))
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
                tables.validate_schema(connection)
                journal, history = self._open_journal(connection)
            transaction.callback(history.detach)
            characters_before = dict(journal.cast.characters)
            entries_before = len(history)

            def commit() -> None:
                if history.stored == entries_before and not history.lines:
                    return
                with self._errors("write"):
                    connection.execute("DELETE FROM journal WHERE number > ?", [history.stored])
                    _write_and_commit(connection, journal, history.lines, characters_before)

            yield OpenEdit(journal, commit)

    def _errors(self, verb: str) -> contextlib.AbstractContextManager[None]:
        return sqlite_errors_naming(self._file, verb)

    @contextlib.contextmanager
    def _read_transaction(self) -> Iterator[sqlite3.Connection]:
        self._real_file.stat()  # for a plainer error than SQLite's
        with contextlib.closing(connect(self._real_file, "mode=rw")) as connection:
            connection.execute("BEGIN")
            execute_when_free(connection, "PRAGMA application_id")  # the first read takes the lock
            tables.validate_schema(connection)
            yield connection

    @contextlib.contextmanager
    def _write_transaction(self, settings: str) -> Iterator[sqlite3.Connection]:
        """Whatever is not committed is dropped when the connection closes."""
        with contextlib.closing(connect(self._real_file, settings)) as connection:
            execute_when_free(connection, "PRAGMA synchronous = EXTRA")
            execute_when_free(connection, "BEGIN IMMEDIATE")
            yield connection

    def _open_journal(self, connection: sqlite3.Connection) -> tuple[Journal, StoredHistory]:
        seed, rules, entries = tables.read_settings(connection)
        history = StoredHistory(connection, entries, self._read_transaction, self._errors)
        journal = Journal(seed, rules, history=history)
        characters = tables.read_characters(connection)
        journal.cast.apply(characters)
        for character in characters.values():
            for companion in character.companions:
                if companion not in characters:
                    raise InvalidSaveError(f"The companion {short_repr(companion)} is missing.")
        validate_listing(_listing(characters), journal)
        return journal, history

    def _write_whole(self, journal: Journal, *, may_replace: bool) -> bool:
        refuse_waiting_for_self(self._file)
        lines = journal.history.all_lines()
        with self._errors("write"):
            self._real_file.parent.stat()
            with self._write_transaction("mode=rwc") as connection:
                if tables.is_blank(connection):
                    tables.create_tables(connection)
                elif may_replace:
                    tables.validate_schema(connection)
                    connection.execute("DELETE FROM journal")
                    connection.execute("DELETE FROM characters")
                else:
                    return False
                _write_and_commit(connection, journal, lines, characters_before={})
        return True


def _write_and_commit(
    connection: sqlite3.Connection,
    journal: Journal,
    new_lines: list[Line],
    characters_before: dict[str, Character],
) -> None:
    tables.write_lines(connection, new_lines, stamp=int.from_bytes(os.urandom(6)))
    tables.write_characters(connection, characters_before, journal.cast.characters)
    tables.write_settings(connection, journal)
    execute_when_free(connection, "COMMIT")


def _listing(characters: dict[str, Character]) -> dict[str, tuple[Luck, tuple[str, ...]]]:
    return {name: (each.luck, each.companions) for name, each in characters.items()}
