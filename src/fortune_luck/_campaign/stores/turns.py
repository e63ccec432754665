"""Refusing an edit that could only wait for its own caller."""

import contextlib
import contextvars
import os
import sys
import threading
from collections.abc import Iterator

from fortune_luck._errors import InvalidRequestError
from fortune_luck._files import FilePath, file_label, read_path


class _Turn:
    def __init__(self) -> None:
        self.process = os.getpid()
        self.thread = threading.current_thread()


_turns_by_file: dict[str, _Turn] = {}
# A context passes to the tasks that it starts, and through asyncio.to_thread.
_own_turns: contextvars.ContextVar[tuple[_Turn, ...]] = contextvars.ContextVar("turns", default=())


def refuse_waiting_for_self(path: FilePath) -> None:
    turn = _turns_by_file.get(_identity(path))
    if turn is None or turn.process != os.getpid():
        return
    is_nested = turn in _own_turns.get()
    # A pool's thread may have begun an edit for another to end, and can wait for that.
    would_block_holder = turn.thread is threading.current_thread() and _may_run_tasks()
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
def holding_turn(path: FilePath) -> Iterator[None]:
    """Note who has a file's lock. The block may be left from any thread."""
    identity = _identity(path)
    turn = _Turn()
    _turns_by_file[identity] = turn
    open_turns = list(_turns_by_file.values())
    _own_turns.set((*(each for each in _own_turns.get() if each in open_turns), turn))
    try:
        yield
    finally:
        _turns_by_file.pop(identity, None)


def _identity(path: FilePath) -> str:
    return os.path.normcase(os.path.realpath(read_path(path)))
