"""Opening a SQLite file, waiting for it, and putting its errors in our own terms."""

import contextlib
import os
import sqlite3
import time
from collections.abc import Iterator
from pathlib import Path

from fortune_luck._campaign.stores.store import LOCK_SECONDS, waited_too_long
from fortune_luck._errors import InvalidSaveError
from fortune_luck._files import errors_naming
from fortune_luck._text import safe_line, truncate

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
    raise waited_too_long()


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
