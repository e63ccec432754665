"""The tables of a SQLite campaign, and the SQL that reads and writes their rows.

The JSON columns are the record, in the forms of a JSON campaign. The others are for queries. In the
journal, ``replaced`` holds what an undo puts back, and ``stamp`` is a random number for each write,
which shows whether an entry has been undone and another written in its place.
"""

import contextlib
import functools
import os
import sqlite3
from collections.abc import Iterable
from typing import TypeVar

from fortune_luck._support.documents.shapes import SAVED, read, write
from fortune_luck._support.errors import InvalidSaveError
from fortune_luck._support.files import json_line, parse_json
from fortune_luck.campaign.entries import Entry
from fortune_luck.campaign.journal import (
    Character,
    CharacterChanges,
    HistoryItem,
    Journal,
    validate_parts,
)
from fortune_luck.campaign.json_store import seed_from_text, seed_text
from fortune_luck.tables.rules import Rules

T = TypeVar("T")

APPLICATION_ID = int.from_bytes(b"LUCK", "big")
VERSION = 1

_SCHEMA = """
CREATE TABLE campaign (seed TEXT, rules TEXT NOT NULL, entries INTEGER NOT NULL);
CREATE TABLE characters (
    joined INTEGER PRIMARY KEY, name TEXT NOT NULL, level INTEGER NOT NULL, state TEXT NOT NULL
);
CREATE TABLE journal (
    number INTEGER PRIMARY KEY, action TEXT NOT NULL, name TEXT, character INTEGER,
    entry TEXT NOT NULL, replaced TEXT NOT NULL, stamp INTEGER NOT NULL
);
CREATE INDEX journal_by_name ON journal (name);
CREATE INDEX journal_by_character ON journal (character)
"""


def is_blank(connection: sqlite3.Connection) -> bool:
    (application_id,) = connection.execute("PRAGMA application_id").fetchone()
    (tables,) = connection.execute("SELECT count(*) FROM sqlite_master").fetchone()
    return bool(application_id == 0 and tables == 0)


def create_tables(connection: sqlite3.Connection) -> None:
    for statement in _SCHEMA.split(";"):  # executescript would end the transaction
        connection.execute(statement)
    connection.execute(f"PRAGMA application_id = {APPLICATION_ID}")
    connection.execute(f"PRAGMA user_version = {VERSION}")


def validate_version(connection: sqlite3.Connection) -> None:
    """Raise an error unless this is a campaign that this release can read."""
    if is_blank(connection):
        raise InvalidSaveError("The file is empty; save a campaign there first.")
    (application_id,) = connection.execute("PRAGMA application_id").fetchone()
    (version,) = connection.execute("PRAGMA user_version").fetchone()
    if application_id != APPLICATION_ID or version < 1:
        raise _unmarked_file_error(connection, application_id)
    if version > VERSION:
        raise InvalidSaveError(
            f"A SQLite campaign of version {version} is too new for this release, which reads "
            f"up to version {VERSION}; upgrade fortune_luck."
        )


def _unmarked_file_error(connection: sqlite3.Connection, application_id: int) -> InvalidSaveError:
    tables = {name for (name,) in connection.execute("SELECT name FROM sqlite_master")}
    if application_id in (0, APPLICATION_ID) and {"campaign", "characters", "journal"} <= tables:
        return InvalidSaveError(
            "This campaign has lost two settings, as it does when it is restored from a SQL dump. "
            f"Run this on it in SQLite: PRAGMA application_id = {APPLICATION_ID}; "
            "PRAGMA user_version = 1;"
        )
    return InvalidSaveError("This SQLite file belongs to another program, and is not a campaign.")


def load_settings(connection: sqlite3.Connection) -> tuple[int | None, Rules, int]:
    """Give the seed, the rules and the number of entries."""
    rows = connection.execute("SELECT CAST(seed AS TEXT), rules, entries FROM campaign").fetchall()
    if len(rows) != 1:
        raise InvalidSaveError(f"The table campaign must have 1 row, not {len(rows)}.")
    seed, rules, entries = rows[0]
    (last_number,) = connection.execute("SELECT coalesce(max(number), 0) FROM journal").fetchone()
    if entries != last_number:
        raise InvalidSaveError("The journal does not end where it should: an entry is missing.")
    return seed_from_text(seed), _parse_rules(rules), last_number


def load_mark(connection: sqlite3.Connection) -> object:
    """Return a value that is the same for as long as the campaign is."""
    last_stamp = "SELECT stamp FROM journal ORDER BY number DESC LIMIT 1"
    query = f"SELECT seed, rules, entries, ({last_stamp}) FROM campaign"
    return connection.execute(query).fetchall()


@functools.lru_cache(maxsize=16)  # or reading the rules would be most of an edit's time
def _parse_rules(text: object) -> Rules:
    return _parse_column(Rules, text, "rules")


def write_settings(connection: sqlite3.Connection, journal: Journal) -> None:
    connection.execute("DELETE FROM campaign")
    row = (seed_text(journal.seed), json_line(write(journal.rules)), len(journal.history))
    connection.execute("INSERT INTO campaign VALUES (?, ?, ?)", row)


def write_length(connection: sqlite3.Connection, entries: int) -> None:
    connection.execute("UPDATE campaign SET entries = ?", [entries])


def load_characters(connection: sqlite3.Connection) -> dict[str, Character]:
    characters = {}
    for joined, state in connection.execute("SELECT joined, state FROM characters").fetchall():
        for name, character in _parse_character_changes(state, f"characters[{joined}]").items():
            if character is not None:
                characters[name] = character
    return characters


def write_characters(
    connection: sqlite3.Connection, before: dict[str, Character], after: dict[str, Character]
) -> None:
    """Write only those that have changed."""
    stale = [(old.joined,) for name, old in before.items() if after.get(name) is not old]
    connection.executemany("DELETE FROM characters WHERE joined = ?", stale)
    fresh = [
        (new.joined, name_column(name), int(new.luck.level), json_line(write({name: new})))
        for name, new in after.items()
        if before.get(name) is not new
    ]
    connection.executemany("INSERT INTO characters VALUES (?, ?, ?, ?)", fresh)


def parse_entry(number: int, text: object) -> Entry:
    entry = _parse_column(Entry, text, f"entry {number}")
    if entry.number != number:
        raise InvalidSaveError(f"Row {number} of the journal holds entry {entry.number}.")
    validate_parts(entry)
    return entry


def parse_history_item(
    number: int, character: int | None, entry: object, replaced: object
) -> HistoryItem:
    return HistoryItem(
        parse_entry(number, entry), character, _parse_character_changes(replaced, f"entry {number}")
    )


def write_history(connection: sqlite3.Connection, kept: int, items: Iterable[HistoryItem]) -> None:
    """Keep the journal's first rows, and put these entries after them."""
    connection.execute("DELETE FROM journal WHERE number > ?", [kept])
    stamp = int.from_bytes(os.urandom(6))
    rows = ((*_journal_row(item), stamp) for item in items)
    connection.executemany(
        f"INSERT INTO journal ({_JOURNAL_COLUMNS}, stamp) VALUES (?, ?, ?, ?, ?, ?, ?)", rows
    )


def count_rows_in_common(connection: sqlite3.Connection, items: Iterable[HistoryItem]) -> int:
    """Count the rows at the start of the journal that hold these entries already."""
    count = 0
    query = f"SELECT {_JOURNAL_COLUMNS} FROM journal ORDER BY number"
    with contextlib.closing(connection.execute(query)) as rows:
        for row, item in zip(rows, items, strict=False):
            if row != _journal_row(item):
                break
            count += 1
    return count


_JOURNAL_COLUMNS = "number, action, name, character, entry, replaced"


def _journal_row(item: HistoryItem) -> tuple[object, ...]:
    return (
        item.entry.number,
        item.entry.action.value,
        name_column(item.entry.name),
        item.character,
        json_line(write(item.entry)),
        json_line(write(item.replaced)),
    )


def name_column(name: str | None) -> str | None:
    if name is None:
        return None
    return name.encode(errors="backslashreplace").decode()  # SQLite cannot hold a stray surrogate


def _parse_character_changes(text: object, place: str) -> CharacterChanges:
    return _parse_column(CharacterChanges, text, place)  # type: ignore[type-abstract]


def _parse_column(kind: type[T], text: object, place: str) -> T:
    try:
        if not isinstance(text, str):
            raise InvalidSaveError("This must be JSON text.")
        return read(kind, parse_json(text, InvalidSaveError), InvalidSaveError, SAVED)
    except InvalidSaveError as error:
        raise InvalidSaveError(f"{place}: {error}") from None
