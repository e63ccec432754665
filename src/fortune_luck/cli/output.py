"""The standard streams, which may be closed, piped or on Windows; and JSON and CSV on them."""

import contextlib
import csv
import errno
import io
import json
import math
import os
import sys
from collections.abc import Iterator, Mapping, Sequence

from fortune_luck._support.documents.shapes import write_key
from fortune_luck._support.text import safe_line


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


def print_json(document: object) -> None:
    """An iterator is written as a list, item by item, so that a long one is never held whole."""
    sys.stdout.writelines(_json_pieces(document))
    print()


def _json_pieces(value: object) -> Iterator[str]:
    if isinstance(value, Mapping):
        yield "{"
        separator = ""
        for key, item in value.items():
            yield f"{separator}{json.dumps(write_key(key))}: "
            yield from _json_pieces(item)
            separator = ", "
        yield "}"
    elif isinstance(value, Iterator):
        yield "["
        separator = ""
        for item in value:
            yield separator + json.dumps(item)
            separator = ", "
        yield "]"
    elif value == math.inf:
        yield "null"
    else:
        yield json.dumps(value, default=float)


def print_csv(rows: Sequence[Mapping[str, object]]) -> None:
    writer = csv.writer(sys.stdout, lineterminator="\n")
    writer.writerow(rows[0])
    writer.writerows(map(_cell, row.values()) for row in rows)


def _cell(value: object) -> object:
    if not isinstance(value, str):
        return value
    # Users name characters and events, and a spreadsheet would run one that looks like a formula.
    if value.lstrip().startswith(("=", "+", "-", "@")):
        return "'" + safe_line(value)
    return safe_line(value)
