"""A campaign in a SQLite file, where an edit touches only the entries that it needs."""

import contextlib
import sqlite3
import tempfile
from collections.abc import Callable, Iterator
from pathlib import Path

import attrs

from fortune_luck._support.errors import InvalidRequestError, InvalidSaveError
from fortune_luck._support.files import restrict_like
from fortune_luck._support.validation import short_repr
from fortune_luck.campaign import sqlite_tables
from fortune_luck.campaign.journal import (
    EVERY_ENTRY,
    OVERWRITE_ADVICE,
    Character,
    EntryFilter,
    History,
    HistoryItem,
    Journal,
    rebuild_journal,
    reject_loss,
    validate_listing,
)
from fortune_luck.campaign.locking import CampaignFile, OpenEdit
from fortune_luck.campaign.sqlite_connection import Database
from fortune_luck.play.luck import Luck

_COLUMNS = "number, character, entry, replaced"


class StoredHistory(History):
    """The first ``stored`` entries are in the file, and the newer ones in ``items``."""

    def __init__(self, connection: sqlite3.Connection, stored: int, database: Database) -> None:
        super().__init__()
        self._connection: sqlite3.Connection | None = connection
        self._database = database
        self._end_at(connection, stored)

    def detach(self) -> None:
        """The transaction is over. From now on, each look at the older entries opens the file."""
        self._connection = None

    def keep_in_memory(self, items: list[HistoryItem]) -> None:
        if self._connection is None:  # an edit that is still open needs to know what is stored
            self.hold(items)
            self.stored = 0

    def __len__(self) -> int:
        return self.stored + len(self.items)

    def last(self) -> HistoryItem:
        if self.items:
            return self.items[-1]
        return self._last_stored[0]

    def pop(self) -> HistoryItem:
        if self.items:
            return super().pop()
        item = self.last()
        with self._file() as connection:
            self._end_at(connection, self.stored - 1)
        return item

    def newest_first(
        self, most: int | None, entry_filter: EntryFilter = EVERY_ENTRY
    ) -> list[HistoryItem]:
        found = super().newest_first(most, entry_filter)
        in_range = self.stored - entry_filter.since + 1
        if in_range <= 0 or len(found) == most:
            return found
        wanted = in_range if most is None else min(most - len(found), in_range)
        conditions, values = _conditions(entry_filter)
        query = (
            f"SELECT {_COLUMNS} FROM journal WHERE number BETWEEN ? AND ? {conditions} "
            "ORDER BY number DESC LIMIT ?"
        )
        values = [entry_filter.since, self.stored, *values, wanted]
        with self._file() as connection:
            rows = connection.execute(query, values).fetchall()
        with self._database.errors("read"):
            if not conditions and len(rows) < wanted:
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
        if self._connection is not None:
            with self._database.errors("read"):
                yield self._connection
            return
        with _reading(self._database) as connection, self._database.errors("read"):
            # Entries only ever come off the end, so if the last is the same, all are.
            if _stamp_of(connection, self.stored) != self._stamp:
                raise InvalidRequestError(
                    "Its older entries have been undone or replaced since this edit ended; "
                    "load the campaign again."
                )
            yield connection


def _conditions(entry_filter: EntryFilter) -> tuple[str, list[object]]:
    conditions = []
    values: list[object] = []
    if entry_filter.character is not None:
        conditions.append("AND character = ?")
        values.append(entry_filter.character)
    if entry_filter.name is not None:
        conditions.append("AND name = ?")
        values.append(sqlite_tables.name_column(entry_filter.name))
    if entry_filter.actions:
        conditions.append(f"AND action IN ({', '.join('?' * len(entry_filter.actions))})")
        values += [action.value for action in entry_filter.actions]
    return " ".join(conditions), values


def _stamp_of(connection: sqlite3.Connection, number: int) -> object:
    return connection.execute("SELECT stamp FROM journal WHERE number = ?", [number]).fetchall()


class SqliteStore:
    def __init__(self, file: CampaignFile) -> None:
        self._path = file.path
        self._database = Database(file)

    def load(self) -> Journal:
        with _reading(self._database) as connection, self._database.errors("read"):
            mark = sqlite_tables.load_mark(connection)
            parse = _read_rows(connection)
        # The rows are parsed afterwards, since nobody can write while we read.
        with self._database.errors("read"):
            journal = parse()
            journal.source = self._path.stat()
        journal.last_seen[self._path] = mark
        return journal

    def save(self, journal: Journal, *, overwrite: bool) -> None:
        items = journal.history.all_items()
        try:
            with (
                self._database.writing(may_create=True) as connection,
                self._database.errors("write"),
            ):
                if not overwrite:
                    self._reject_loss(connection, journal, items)
                self._write_whole(connection, journal, items)
        except InvalidSaveError:
            if not overwrite:
                raise
            self._replace_file(journal, items)

    def create(self, journal: Journal) -> bool:
        items = journal.history.all_items()
        with self._database.writing(may_create=True) as connection, self._database.errors("write"):
            if not sqlite_tables.is_blank(connection):
                return False
            self._write_whole(connection, journal, items)
        return True

    @contextlib.contextmanager
    def reading(self) -> Iterator[Journal]:
        with _reading(self._database) as connection:
            with self._database.errors("read"):
                journal, history = self._open_journal(connection)
            try:
                yield journal
            finally:
                history.detach()

    @contextlib.contextmanager
    def editing(self) -> Iterator[OpenEdit]:
        with self._database.writing(may_create=False) as connection:
            with self._database.errors("open"):
                sqlite_tables.validate_version(connection)
                journal, history = self._open_journal(connection)
                last_change = self._database.last_change()
            characters_before = dict(journal.characters.by_name)
            entries_before = len(history)
            rules_before = journal.rules

            def commit() -> None:
                if history.stored == entries_before and not history.items:
                    return
                with self._database.errors("write"):
                    if self._database.last_change() != last_change:
                        raise InvalidSaveError(
                            "Another program replaced the file during this edit, so it is left "
                            "as it is. Make the change again, in a new Campaign.edit."
                        )
                    sqlite_tables.write_history(connection, history.stored, history.items)
                    if journal.rules is not rules_before:  # they are slow to write
                        sqlite_tables.write_settings(connection, journal)
                    self._commit(connection, journal, characters_before)

            try:
                yield OpenEdit(journal, commit)
            finally:
                history.detach()

    def _open_journal(self, connection: sqlite3.Connection) -> tuple[Journal, StoredHistory]:
        seed, rules, entries = sqlite_tables.load_settings(connection)
        history = StoredHistory(connection, entries, self._database)
        journal = Journal(seed, rules, history=history, source=self._path.stat())
        characters = sqlite_tables.load_characters(connection)
        journal.characters.apply(characters)
        for character in characters.values():
            for companion in character.companions:
                if companion not in characters:
                    raise InvalidSaveError(f"The companion {short_repr(companion)} is missing.")
        validate_listing(_listing(characters), journal)
        journal.last_seen[self._path] = sqlite_tables.load_mark(connection)
        return journal, history

    def _reject_loss(
        self, connection: sqlite3.Connection, journal: Journal, items: list[HistoryItem]
    ) -> None:
        if sqlite_tables.is_blank(connection):
            return
        try:
            sqlite_tables.validate_version(connection)
            if sqlite_tables.load_mark(connection) == journal.last_seen.get(self._path):
                return
            saved = _read_rows(connection)()
        except InvalidSaveError as error:
            raise InvalidSaveError(f"{error} {OVERWRITE_ADVICE}") from None
        reject_loss(saved, _in_memory(journal, items), self._path)

    def _write_whole(
        self, connection: sqlite3.Connection, journal: Journal, items: list[HistoryItem]
    ) -> None:
        if sqlite_tables.is_blank(connection):
            if journal.source:
                restrict_like(self._path, journal.source)
            sqlite_tables.create_tables(connection)
        else:
            sqlite_tables.validate_version(connection)
            connection.execute("DELETE FROM characters")
        # Rows that stay keep their stamps, so campaigns from earlier edits can still read them.
        kept = sqlite_tables.count_rows_in_common(connection, items)
        sqlite_tables.write_history(connection, kept, items[kept:])
        sqlite_tables.write_settings(connection, journal)
        self._commit(connection, journal, characters_before={})
        journal.history.keep_in_memory(items)  # the rows that it read from may have been replaced

    def _replace_file(self, journal: Journal, items: list[HistoryItem]) -> None:
        """SQLite cannot write into a file that is damaged, or is not a campaign."""
        with tempfile.TemporaryDirectory() as folder:
            draft = CampaignFile(Path(folder, "draft.db"))
            SqliteStore(draft).create(_in_memory(journal, items))
            self._database.replace(draft.path.read_bytes())
        journal.history.keep_in_memory(items)
        journal.last_seen[self._path] = journal.last_seen.pop(draft.path)

    def _commit(
        self,
        connection: sqlite3.Connection,
        journal: Journal,
        characters_before: dict[str, Character],
    ) -> None:
        sqlite_tables.write_characters(connection, characters_before, journal.characters.by_name)
        sqlite_tables.write_length(connection, len(journal.history))
        mark = sqlite_tables.load_mark(connection)
        self._database.commit(connection)
        journal.last_seen[self._path] = mark


def _in_memory(journal: Journal, items: list[HistoryItem]) -> Journal:
    """Return the same journal, with entries that can be read without opening any file."""
    return attrs.evolve(journal, history=History(items))


def _read_rows(connection: sqlite3.Connection) -> Callable[[], Journal]:
    """Fetch the whole campaign, and return a function that parses it."""
    seed, rules, _ = sqlite_tables.load_settings(connection)
    characters = sqlite_tables.load_characters(connection)
    rows = connection.execute("SELECT number, entry FROM journal ORDER BY 1").fetchall()

    def parse() -> Journal:
        entries = (sqlite_tables.parse_entry(*row) for row in rows)
        journal = rebuild_journal(seed, rules, entries)
        validate_listing(_listing(characters), journal)
        return journal

    return parse


@contextlib.contextmanager
def _reading(database: Database) -> Iterator[sqlite3.Connection]:
    with database.reading() as connection:
        with database.errors("read"):
            sqlite_tables.validate_version(connection)
        yield connection


def _listing(characters: dict[str, Character]) -> dict[str, tuple[Luck, tuple[str, ...]]]:
    return {name: (each.luck, each.companions) for name, each in characters.items()}
