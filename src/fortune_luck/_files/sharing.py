"""Windows cannot replace a file that is open, nor open one that is being replaced."""

import sys
import time
from collections.abc import Callable
from typing import TypeVar

T = TypeVar("T")

_PATIENCE_SECONDS = 10


def retry_while_in_use(action: Callable[[], T]) -> T:
    if sys.platform != "win32":
        return action()
    deadline = time.monotonic() + _PATIENCE_SECONDS
    while True:
        try:
            return action()
        except PermissionError as error:
            if time.monotonic() > deadline:
                raise PermissionError(
                    error.errno, f"{error.strerror} (another program may have it open)"
                ) from None
        time.sleep(0.005)
