"""Taking turns with a campaign's file, between processes, threads and tasks.

Both stores use ``FILE.lock``. SQLite's own locks are not enough: POSIX drops them as soon as any
code in the process opens and closes the file, as a backup does.
"""

import contextlib
import contextvars
import errno
import logging
import os
import re
import sys
import threading
import time
import weakref
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import NamedTuple, TypeVar

from fortune_luck._support.errors import InvalidRequestError
from fortune_luck._support.files import (
    errors_naming,
    file_label,
    retry_while_in_use,
    validate_path,
    with_advice,
)
from fortune_luck._support.validation import FilePath
from fortune_luck.campaign.journal import Journal

T = TypeVar("T")

LOCK_SECONDS = 120
ATTEMPT_SECONDS = 0.2  # short, since Ctrl-C cannot stop SQLite while it waits
_QUIET_SECONDS = 1.0  # a shorter wait is not worth a message
_POLL_SECONDS = 0.02
_LONGEST_FILE_NAME = 255  # in bytes
_SQLITE_HEADER = b"SQLite format 3\0"
_CANNOT_WRITE = (errno.EACCES, errno.EPERM, errno.EROFS)


class OpenEdit(NamedTuple):
    journal: Journal
    commit: Callable[[], None]


class _UnwritableLock:
    """Locks a file that only its owner may write, which filelock cannot open."""

    def __init__(self, path: Path) -> None:
        self._path = path
        self._open_files = contextlib.ExitStack()

    def acquire(self, timeout: float, poll_interval: float) -> None:
        import fcntl

        self._open_files.close()
        file = self._open_files.enter_context(self._path.open("rb"))
        try:
            fcntl.flock(file, fcntl.LOCK_EX | fcntl.LOCK_NB)
        except BlockingIOError:
            raise TimeoutError from None

    def release(self, force: bool) -> None:
        self._open_files.close()


class Turn:
    """This process's hold on one lock file. It lasts until all of its users have left."""

    def __init__(self, path: Path, is_for_sqlite: bool) -> None:
        import filelock  # slow to import

        # It holds nothing, so every account may open it. Any thread may release it.
        self.lock: filelock.BaseFileLock | _UnwritableLock
        self.lock = filelock.FileLock(path, mode=0o666, thread_local=False)
        if sys.platform != "win32" and os.path.exists(path) and not os.access(path, os.W_OK):
            self.lock = _UnwritableLock(path)
        self.is_for_sqlite = is_for_sqlite
        self.users: set[object] = set()
        self.writer: threading.Thread | None = None
        self.journal: Journal | None = None  # that of the edit, once it is open
        # A context passes to the tasks that it starts, and through asyncio.to_thread.
        self.is_callers = contextvars.ContextVar("is_callers", default=False)


_log = logging.getLogger("fortune_luck")
_turns_lock = threading.RLock()
# By process and path. A turn that Ctrl-C has abandoned drops out of here, which frees its lock.
_turns = weakref.WeakValueDictionary[tuple[int, str], Turn]()


class CampaignFile:
    """A campaign's file, for one load, save or edit. All of its waits share one time limit."""

    def __init__(self, path: FilePath) -> None:
        self.name = validate_path(path)  # for messages
        with self.errors("read"):
            # In full, since the program may change its folder. A pipe has no such path.
            real_path = Path(os.path.realpath(path))
            is_pipe = self.name.exists() and not real_path.exists()
            self.path = self.name if is_pipe else real_path
        self._seconds_left: float = LOCK_SECONDS

    def errors(self, verb: str) -> contextlib.AbstractContextManager[None]:
        return errors_naming(self.name, verb)

    def is_new(self) -> bool:
        """Return whether there is nothing here to lose: no file, or an empty one."""
        try:
            return self.path.stat().st_size == 0 and self.path.is_file()
        except FileNotFoundError:
            return True

    def holds_sqlite(self) -> bool:
        with _turns_lock:
            turn = _turns.get(self._key())
            if turn is not None and turn.is_for_sqlite:
                return True  # opening the file now would drop the locks that other programs heed
            if not self.path.is_file():
                return False
            with retry_while_in_use(lambda: self.path.open("rb")) as file:
                return file.read(len(_SQLITE_HEADER)) == _SQLITE_HEADER

    def wait_for(self, attempt: Callable[[], T], user: str) -> T:
        """Call ``attempt`` until it raises no TimeoutError. ``user`` is whoever has the file."""
        start = time.monotonic()
        has_said_so = False
        while True:
            with contextlib.suppress(TimeoutError):
                result = attempt()
                self._seconds_left -= time.monotonic() - start
                return result
            waited = time.monotonic() - start
            if waited > self._seconds_left:
                cause = f"{user} was still using it after {LOCK_SECONDS} seconds"
                raise TimeoutError(errno.ETIMEDOUT, cause)
            if waited > _QUIET_SECONDS and not has_said_so:
                message = "Waiting up to %s seconds for %s to finish with %s."
                _log.warning(message, LOCK_SECONDS, user, file_label(self.name))
                has_said_so = True
            time.sleep(_POLL_SECONDS)

    @contextlib.contextmanager
    def writing(self, *, is_for_sqlite: bool) -> Iterator[Turn]:
        """Hold the lock alone. The block may be left from any thread."""
        self._reject_nested_edit()
        with self.errors("write"):
            self.path.parent.stat()  # filelock would make a missing folder
        turn = Turn(self._lock_path(), is_for_sqlite)
        not_callers = turn.is_callers.set(True)
        try:
            with self.errors("lock"):
                self._begin(turn)
            turn.writer = threading.current_thread()
            yield turn
        finally:
            turn.writer = None
            self._leave(turn)
            with contextlib.suppress(ValueError):  # it was begun in another context
                turn.is_callers.reset(not_callers)

    @contextlib.contextmanager
    def reading_sqlite(self) -> Iterator[None]:
        """Hold the lock, or share it with an edit in this process, which may be waiting for us."""
        turn = self._join_edit() or Turn(self._lock_path(), is_for_sqlite=True)
        try:
            with self.errors("lock"):
                try:
                    self._begin(turn)
                except OSError as error:
                    if error.errno not in _CANNOT_WRITE:  # a read-only campaign needs no lock
                        raise
            yield
        finally:
            self._leave(turn)

    def is_in_own_edit(self, journal: Journal) -> bool:
        """Return whether the caller is inside an edit of this file, or has that edit's journal."""
        turn = _turns.get(self._key())
        if turn is None or turn.writer is None:
            return False
        return turn.is_callers.get() or turn.journal is journal

    def _reject_nested_edit(self) -> None:
        turn = _turns.get(self._key())
        if turn is None or turn.writer is None:
            return
        # A pool's thread may have begun an edit for another thread to end, so it is free to wait.
        would_block_writer = turn.writer is threading.current_thread() and _may_run_tasks()
        if turn.is_callers.get() or would_block_writer:
            raise InvalidRequestError(
                f"{file_label(self.name)} is open already, in a Campaign.edit that cannot end "
                "while this call waits. Use the campaign of that edit, which saves by itself. In "
                "async code, never await inside an edit: run the whole with block in "
                "asyncio.to_thread."
            )

    def _join_edit(self) -> Turn | None:
        with _turns_lock:
            turn = _turns.get(self._key())
            if turn is None or turn.writer is None:
                return None
            turn.users.add(self)
            return turn

    def _begin(self, turn: Turn) -> None:
        if self in turn.users:
            return
        _reject_foreign_lock_file(self._lock_path())
        try:
            self.wait_for(lambda: turn.lock.acquire(ATTEMPT_SECONDS, _POLL_SECONDS), "another edit")
        except OSError as error:
            raise with_advice(error) from None
        with _turns_lock:
            turn.users.add(self)
            _turns[self._key()] = turn

    def _leave(self, turn: Turn) -> None:
        with _turns_lock:
            turn.users.discard(self)
            if turn.users:
                return
            if _turns.get(self._key()) is turn:
                del _turns[self._key()]
            turn.lock.release(force=True)

    def _key(self) -> tuple[int, str]:
        return os.getpid(), os.path.normcase(self.path)  # a forked child has its parent's turns

    def _lock_path(self) -> Path:
        name = os.fsencode(self.path.name)[: _LONGEST_FILE_NAME - len(".lock")]
        return self.path.with_name(os.fsdecode(name) + ".lock")


def _may_run_tasks() -> bool:
    if threading.current_thread() is threading.main_thread():
        return True
    if "asyncio" not in sys.modules:
        return False
    try:
        sys.modules["asyncio"].get_running_loop()
    except RuntimeError:
        return False
    return True


def _reject_foreign_lock_file(path: Path) -> None:
    """filelock may empty or delete it. Its own is empty or, without flock, names a process."""
    start = b""
    with contextlib.suppress(OSError):  # another process may delete it at any moment
        if path.stat().st_size > 0:
            with path.open("rb") as file:
                start = file.read(20)
    if os.path.islink(path) or (start and not re.match(rb"[0-9]+\r?\n|filelock/", start)):
        advice = f"{file_label(path.name)} is in the way of its lock file; rename that"
        raise FileExistsError(errno.EEXIST, advice)
