"""The standard streams, which may be closed, piped or on Windows."""

import contextlib
import errno
import io
import os
import sys


def prepare() -> None:
    # A stream that was closed before the start is None.
    if sys.stdin is None:
        sys.stdin = open(os.devnull)  # noqa: SIM115 (open until the process ends)
    if sys.stdout is None:
        sys.stdout = open(os.devnull, "w")  # noqa: SIM115
    if sys.stderr is None:
        sys.stderr = open(os.devnull, "w")  # noqa: SIM115

    for stream in sys.stdout, sys.stderr:
        if not isinstance(stream, io.TextIOWrapper):
            continue
        # Windows gives a pipe or a file an old code page, which most names do not fit.
        if sys.platform == "win32" and "PYTHONIOENCODING" not in os.environ:
            stream.reconfigure(encoding="utf-8")
        stream.reconfigure(errors="backslashreplace")


def print_message(message: object) -> None:
    with contextlib.suppress(OSError):
        print(f"fortune-luck: {message}", file=sys.stderr)


def discard_output() -> None:
    """Python flushes once more as it exits, and would complain again."""
    os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())


def is_closed_pipe(error: OSError) -> bool:
    if sys.platform == "win32" and error.errno == errno.EINVAL:
        return True
    return isinstance(error, BrokenPipeError)
