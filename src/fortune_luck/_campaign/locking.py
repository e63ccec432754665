"""Taking turns with a campaign's file, between processes, threads and tasks.

Both stores use ``FILE.lock``. SQLite's own locks are not enough: POSIX drops them as soon as any
code in the process opens and closes the file, as a backup does.
"""

import contextlib
import contextvars
import errno
import logging
import os
import stat
import sys
import threading
import time
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import NamedTuple, TypeAlias, TypeVar

from fortune_luck._campaign.journal import Journal
from fortune_luck._errors import InvalidRequestError
from fortune_luck._files import (
    errors_naming,
    file_label,
    retry_while_in_use,
    validate_path,
    with_advice,
)
from fortune_luck._validation import FilePath

T = TypeVar("T")
_Release: TypeAlias = Callable[[], None]

LOCK_SECONDS = 120
_QUIET_SECONDS = 1.0  # a shorter wait is not worth a message
_POLL_SECONDS = 0.02
_LONGEST_FILE_NAME = 255  # in bytes
_SQLITE_HEADER = b"SQLite format 3\0"
_CANNOT_WRITE = (errno.EACCES, errno.EPERM, errno.EROFS)


class OpenEdit(NamedTuple):
    journal: Journal
    commit: Callable[[], None]


class CampaignFile:
    """A campaign's file, for one load, save or edit. All of its waits share one time limit."""

    def __init__(self, path: FilePath) -> None:
        self.name = validate_path(path)  # for messages
        with self.errors("read"):
            # In full, since the program may change its folder. A pipe has no such path.
            real_path = Path(os.path.realpath(path))
            is_pipe = self.name.exists() and not real_path.exists()
            self.path = self.name if is_pipe else real_path
        self._key = os.path.normcase(self.path)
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
            turn = _turn_of_this_process(self._key)
            if turn is not None and turn.is_for_sqlite:
                return True  # opening the file now would drop the locks that other programs heed
            if not self.path.is_file():
                return False
            with retry_while_in_use(lambda: self.path.open("rb")) as file:
                return file.read(len(_SQLITE_HEADER)) == _SQLITE_HEADER

    def wait_for(self, attempt: Callable[[], T | None], user: str) -> T:
        """Call ``attempt`` until it returns something. ``user`` is whoever has the file."""
        start = time.monotonic()
        has_said_so = False
        while True:
            result = attempt()
            waited = time.monotonic() - start
            if result is not None:
                self._seconds_left -= waited
                return result
            if waited > self._seconds_left:
                cause = f"{user} was still using it after {LOCK_SECONDS} seconds"
                raise TimeoutError(errno.ETIMEDOUT, cause)
            if waited > _QUIET_SECONDS and not has_said_so:
                message = "Waiting up to %s seconds for %s to finish with %s."
                _log.warning(message, LOCK_SECONDS, user, file_label(self.name))
                has_said_so = True
            time.sleep(_POLL_SECONDS)

    @contextlib.contextmanager
    def writing(self, *, is_for_sqlite: bool) -> Iterator["Turn"]:
        """Hold the lock alone. The block may be left from any thread."""
        self.reject_nested_edit()
        with self.errors("write"):
            self.path.parent.stat()  # filelock would make a missing folder
        with self.errors("lock"):
            turn = self.wait_for(lambda: self._take_turn(is_for_sqlite), "another edit")
        turn.is_writing = True
        _own_turns.set((*(each for each in _own_turns.get() if each.is_writing), turn))
        try:
            yield turn
        finally:
            turn.is_writing = False
            self._leave(turn)

    @contextlib.contextmanager
    def reading_sqlite(self) -> Iterator[None]:
        """Hold the lock, or share it with an edit in this process, which may be waiting for us."""
        with self.errors("lock"):
            turn = self.wait_for(self._take_or_join_turn, "another edit")
        try:
            yield
        finally:
            self._leave(turn)

    def is_in_own_edit(self, journal: Journal) -> bool:
        """Return whether the caller is inside an edit of this file, or has that edit's journal."""
        turn = _turn_of_this_process(self._key)
        if turn is None or not turn.is_writing:
            return False
        return turn in _own_turns.get() or turn.journal is journal

    def reject_nested_edit(self) -> None:
        turn = _turn_of_this_process(self._key)
        if turn is None or not turn.is_writing:
            return
        # A pool's thread may have begun an edit for another thread to end, so it is free to wait.
        would_block_holder = turn.thread is threading.current_thread() and _may_run_tasks()
        if turn in _own_turns.get() or would_block_holder:
            raise InvalidRequestError(
                f"{file_label(self.name)} is open already, in a Campaign.edit that cannot end "
                "while this call waits. Use the campaign of that edit, which saves by itself. In "
                "async code, never await inside an edit: run the whole with block in "
                "asyncio.to_thread."
            )

    def _take_turn(self, is_for_sqlite: bool) -> "Turn | None":
        with _turns_lock:
            if _turn_of_this_process(self._key) is not None:
                return None
            release = _try_lock(self._lock_path())
            if release is None:
                return None
            _turns[self._key] = Turn(release, is_for_sqlite)
            return _turns[self._key]

    def _take_or_join_turn(self) -> "Turn | None":
        with _turns_lock:
            turn = _turn_of_this_process(self._key)
            if turn is not None and turn.is_writing:
                turn.users += 1
                return turn
        try:
            return self._take_turn(is_for_sqlite=True)
        except OSError as error:
            if error.errno not in _CANNOT_WRITE:
                raise
            # A campaign in a read-only folder opens without a lock.
            return Turn(lambda: None, is_for_sqlite=True)

    def _leave(self, turn: "Turn") -> None:
        with _turns_lock:
            turn.users -= 1
            if turn.users > 0:
                return
            if _turns.get(self._key) is turn:
                del _turns[self._key]
            turn.release()

    def _lock_path(self) -> Path:
        name = os.fsencode(self.path.name)[: _LONGEST_FILE_NAME - len(".lock")]
        return self.path.with_name(os.fsdecode(name) + ".lock")


class Turn:
    """This process's hold on one lock file. It lasts until all of its users have left."""

    def __init__(self, release: _Release, is_for_sqlite: bool) -> None:
        self.release = release
        self.is_for_sqlite = is_for_sqlite
        self.users = 1
        self.is_writing = False
        self.journal: Journal | None = None  # that of the edit, once it is open
        self.process = os.getpid()
        self.thread = threading.current_thread()


_log = logging.getLogger("fortune_luck")
_turns: dict[str, Turn] = {}
_turns_lock = threading.RLock()
# A context passes to the tasks that it starts, and through asyncio.to_thread.
_own_turns = contextvars.ContextVar[tuple[Turn, ...]]("own_turns", default=())


def _turn_of_this_process(key: str) -> Turn | None:
    turn = _turns.get(key)
    if turn is None or turn.process != os.getpid():  # a forked child has its parent's turns
        return None
    return turn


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


def _try_lock(path: Path) -> _Release | None:
    """Lock a lock file, or return None if it is in use."""
    import filelock  # slow to import

    if _is_not_a_lock_file(path):
        advice = f"{file_label(path.name)} is in the way of its lock file; rename that"
        raise FileExistsError(errno.EEXIST, advice)

    # It holds nothing, so every account may open it. Any thread may release it.
    lock = filelock.FileLock(path, mode=0o666, thread_local=False)
    try:
        lock.acquire(blocking=False)
    except filelock.Timeout:
        return None
    except OSError as error:
        if error.errno in _CANNOT_WRITE and path.exists():
            return _try_lock_without_writing(path, error)
        raise with_advice(error) from None
    return lock.release


def _is_not_a_lock_file(path: Path) -> bool:
    try:
        found = path.lstat()
    except OSError:  # on Windows, another process may delete it at any moment as it lets go
        return False
    return stat.S_ISLNK(found.st_mode) or found.st_size > 0


def _try_lock_without_writing(path: Path, refusal: OSError) -> _Release | None:
    """Lock a file on a read-only disk, or one that only its owner may write."""
    if sys.platform == "win32":
        raise refusal
    import fcntl

    with contextlib.ExitStack() as attempt:
        lock_file = attempt.enter_context(path.open("rb"))
        try:
            fcntl.flock(lock_file, fcntl.LOCK_EX | fcntl.LOCK_NB)
        except BlockingIOError:
            return None
        return attempt.pop_all().close
