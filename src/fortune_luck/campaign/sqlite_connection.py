"""Opening a SQLite file safely: its transactions, its waits, and its errors in plain words."""

import contextlib
import errno
import os
import sqlite3
import weakref
from collections.abc import Iterator
from pathlib import Path

from fortune_luck._support.errors import InvalidSaveError
from fortune_luck._support.files import file_label, write_atomically
from fortune_luck._support.text import safe_line, truncate
from fortune_luck.campaign.locking import ATTEMPT_SECONDS, CampaignFile

_LONGEST_PATH = 500  # in bytes; some builds of SQLite allow more

_WRITE_ADVICE = "the file and its folder, where SQLite keeps a journal, must both be writable"
# For the errors that do not mean damage: the errno, and advice.
_ACCESS_ERRORS = {
    sqlite3.SQLITE_READONLY: (errno.EACCES, _WRITE_ADVICE),
    sqlite3.SQLITE_CANTOPEN: (errno.EACCES, _WRITE_ADVICE),
    sqlite3.SQLITE_PERM: (errno.EACCES, _WRITE_ADVICE),
    sqlite3.SQLITE_FULL: (errno.ENOSPC, "nothing was saved"),
    sqlite3.SQLITE_IOERR: (errno.EIO, "the disk may be full or failing"),
    sqlite3.SQLITE_BUSY: (errno.EBUSY, "try again"),
}

# SQLite deletes any file with one of these endings. Its own are empty, or start like this.
_SIDE_FILE_STARTS = {"-journal": (b"\xd9\xd5\x05", b"\0\0\0"), "-wal": (b"\x37\x7f\x06", b"\0\0\0")}


class Database:
    def __init__(self, file: CampaignFile) -> None:
        self._file = file

    @contextlib.contextmanager
    def reading(self) -> Iterator[sqlite3.Connection]:
        """Hold the lock file and a transaction. Errors in the block are left as they are."""
        with self.errors("read"):
            self._file.path.stat()  # so that a mistyped name leaves no lock file behind
        with self._file.reading_sqlite(), self._connect("rw", "read") as connection:
            with self.errors("read"):
                connection.execute("BEGIN")
                self._execute_when_free(connection, "PRAGMA application_id")  # takes the lock
            yield connection

    @contextlib.contextmanager
    def writing(self, *, may_create: bool) -> Iterator[sqlite3.Connection]:
        """The same, to write. Whatever is not committed is dropped when the block ends."""
        mode = "rwc" if may_create else "rw"
        verb = "write" if may_create else "open"
        if not may_create:
            with self.errors(verb):
                self._file.path.stat()
        # No ExitStack: after a Ctrl-C, its reference cycles would keep the locks held.
        with self._file.writing(is_for_sqlite=True), self._connect(mode, verb) as connection:
            with self.errors(verb):
                self._execute_when_free(connection, "PRAGMA synchronous = EXTRA")
                # So only the commit touches the file, and only the commit waits for readers.
                self._execute_when_free(connection, "PRAGMA cache_spill = OFF")
                self._execute_when_free(connection, "BEGIN IMMEDIATE")
            yield connection

    def commit(self, connection: sqlite3.Connection) -> None:
        self._execute_when_free(connection, "COMMIT")

    def replace(self, data: bytes) -> None:
        """Put the bytes of a whole database in the file's place, whatever it holds."""
        with self._file.writing(is_for_sqlite=True), self.errors("write"):
            _reject_foreign_side_files(self._file.path)
            write_atomically(self._file.path, data)
            for ending in _SIDE_FILE_STARTS:  # they belong to the old file
                Path(f"{self._file.path}{ending}").unlink(missing_ok=True)

    def last_change(self) -> object:
        """Return a value that changes if any program writes to the file, or replaces it."""
        status = self._file.path.stat()
        return status.st_ino, status.st_size, status.st_mtime_ns

    @contextlib.contextmanager
    def errors(self, verb: str) -> Iterator[None]:
        """Turn SQLite's errors into the library's, with the file's name."""
        with self._file.errors(verb):
            try:
                yield
            except UnicodeDecodeError:  # from an error message that quotes a damaged schema
                raise _damage_error("its schema is not text") from None
            except sqlite3.Error as error:
                raise self._plain_error(error) from None

    def _plain_error(self, error: sqlite3.Error) -> Exception:
        cause = truncate(safe_line(str(error)), 100)
        code = _code_of(error)
        if code == sqlite3.SQLITE_CANTOPEN and len(os.fsencode(self._file.path)) > _LONGEST_PATH:
            advice = f"SQLite needs a full path of at most {_LONGEST_PATH} bytes; move the file"
            return OSError(errno.ENAMETOOLONG, advice)
        if code in _ACCESS_ERRORS:
            number, advice = _ACCESS_ERRORS[code]
            return OSError(number, f"{cause} ({advice})")
        return _damage_error(cause)

    def _connect(self, mode: str, verb: str) -> "contextlib.closing[sqlite3.Connection]":
        with self.errors(verb):
            _reject_foreign_side_files(self._file.path)
            connection = connect(self._file.path, mode)
        closing = contextlib.closing(connection)
        # If Ctrl-C skips the close, only the cycle collector would end the transaction.
        weakref.finalize(closing, connection.close)
        return closing

    def _execute_when_free(self, connection: sqlite3.Connection, statement: str) -> None:
        def attempt() -> None:
            try:
                connection.execute(statement)
            except sqlite3.OperationalError as error:
                if _code_of(error) != sqlite3.SQLITE_BUSY:
                    raise
                raise TimeoutError from None

        self._file.wait_for(attempt, "another program")


def connect(path: Path, mode: str) -> sqlite3.Connection:
    # A file on a Windows share has a host in its URI, which SQLite takes only as part of the path.
    uri = path.as_uri()
    if not uri.startswith("file:///"):
        uri = uri.replace("file://", "file:////", 1)
    return sqlite3.connect(
        f"{uri}?mode={mode}",
        uri=True,
        timeout=ATTEMPT_SECONDS,
        isolation_level=None,  # we begin and end each transaction ourselves
        check_same_thread=False,  # a campaign makes threads take turns
    )


def _reject_foreign_side_files(path: Path) -> None:
    for ending, starts in _SIDE_FILE_STARTS.items():
        side_file = f"{path}{ending}"
        try:
            with open(side_file, "rb") as file:
                start = file.read(3)
        except OSError:
            continue
        if start and start not in starts:
            name = file_label(os.path.basename(side_file))
            raise FileExistsError(errno.EEXIST, f"SQLite would delete {name}; rename that first")


def _code_of(error: sqlite3.Error) -> int:
    extended_code: int = getattr(error, "sqlite_errorcode", sqlite3.SQLITE_ERROR)
    return extended_code % 256


def _damage_error(cause: str) -> InvalidSaveError:
    return InvalidSaveError(f"The file is damaged ({cause}); restore a backup.")
