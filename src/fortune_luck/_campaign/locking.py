"""Taking turns with a campaign's file, between processes, threads and tasks."""

import contextlib
import contextvars
import os
import sys
import threading
import time
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import NamedTuple

from fortune_luck._campaign.journal import Journal
from fortune_luck._errors import InvalidRequestError
from fortune_luck._files import errors_naming, file_label, validate_path, with_advice
from fortune_luck._validation import FilePath

LOCK_SECONDS = 120


class OpenEdit(NamedTuple):
    journal: Journal
    commit: Callable[[], None]


def lock_timeout_error() -> TimeoutError:
    return TimeoutError(f"it has been in use for {LOCK_SECONDS} seconds")


_POLL_SECONDS = 0.02


@contextlib.contextmanager
def locked(file: Path) -> Iterator[None]:
    """Hold ``FILE.lock``."""
    with errors_naming(file, "lock"):
        real_file = Path(os.path.realpath(file))
        real_file.parent.stat()  # filelock would make a missing folder
        release = _acquire(f"{real_file}.lock")
    try:
        yield
    finally:
        release()


def _acquire(lock_path: str) -> Callable[[], None]:
    import filelock  # slow to import

    # It holds nothing, so every account may open it. Any thread may release it.
    lock = filelock.FileLock(lock_path, mode=0o666, thread_local=False)
    try:
        lock.acquire(timeout=LOCK_SECONDS, poll_interval=_POLL_SECONDS)
    except filelock.Timeout:
        raise lock_timeout_error() from None
    except OSError as error:
        if isinstance(error, PermissionError) and os.path.exists(lock_path):
            return _acquire_without_writing(lock_path, error)
        raise with_advice(error) from None
    return lock.release


def _acquire_without_writing(lock_path: str, refusal: PermissionError) -> Callable[[], None]:
    """Take a lock file that only its owner may write, as release 1.0 left them."""
    if sys.platform == "win32":
        raise refusal
    import fcntl

    deadline = time.monotonic() + LOCK_SECONDS
    while time.monotonic() < deadline:
        with contextlib.ExitStack() as attempt:
            lock_file = attempt.enter_context(open(lock_path, "rb"))
            with contextlib.suppress(BlockingIOError):
                fcntl.flock(lock_file, fcntl.LOCK_EX | fcntl.LOCK_NB)
                return attempt.pop_all().close
        time.sleep(_POLL_SECONDS)
    raise lock_timeout_error()


class _EditInProgress:
    def __init__(self) -> None:
        self.process = os.getpid()
        self.thread = threading.current_thread()


_edits_by_file: dict[str, _EditInProgress] = {}
# A context passes to the tasks that it starts, and through asyncio.to_thread.
_own_edits: contextvars.ContextVar[tuple[_EditInProgress, ...]] = contextvars.ContextVar(
    "turns", default=()
)


def reject_nested_edit(path: FilePath) -> None:
    edit = _edits_by_file.get(_identity(path))
    if edit is None or edit.process != os.getpid():
        return
    is_nested = edit in _own_edits.get()
    # A pool's thread may have begun an edit for another to end, and can wait for that.
    would_block_holder = edit.thread is threading.current_thread() and _may_run_tasks()
    if is_nested or would_block_holder:
        raise InvalidRequestError(
            f"{file_label(path)} is open already, in a Campaign.edit that cannot end while this "
            "call waits. Use the campaign of that edit, which saves by itself. In async code, "
            "never await inside an edit: run the whole with block in asyncio.to_thread."
        )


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


@contextlib.contextmanager
def tracking_edit(path: FilePath) -> Iterator[None]:
    """Note who has a file's lock. The block may be left from any thread."""
    identity = _identity(path)
    edit = _EditInProgress()
    _edits_by_file[identity] = edit
    open_edits = list(_edits_by_file.values())
    _own_edits.set((*(each for each in _own_edits.get() if each in open_edits), edit))
    try:
        yield
    finally:
        _edits_by_file.pop(identity, None)


def _identity(path: FilePath) -> str:
    return os.path.normcase(os.path.realpath(validate_path(path)))
