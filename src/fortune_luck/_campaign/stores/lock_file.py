"""The lock of a JSON campaign. The file itself cannot carry one, as each save replaces it."""

import contextlib
import os
import sys
import time
from collections.abc import Callable, Iterator
from pathlib import Path

import filelock

from fortune_luck._campaign.stores.store import LOCK_SECONDS, waited_too_long
from fortune_luck._files import errors_naming, with_advice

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
    # It holds nothing, so every account may open it. Any thread may release it.
    lock = filelock.FileLock(lock_path, mode=0o666, thread_local=False)
    try:
        lock.acquire(timeout=LOCK_SECONDS, poll_interval=_POLL_SECONDS)
    except filelock.Timeout:
        raise waited_too_long() from None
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
    raise waited_too_long()
