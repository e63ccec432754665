"""Paths, and errors that name them."""

import contextlib
import os
from collections.abc import Iterator
from pathlib import Path
from typing import TypeAlias

from fortune_luck._errors import FileAccessError, FortuneLuckError, InvalidRequestError
from fortune_luck._messages import short_repr
from fortune_luck._text import safe_line

FilePath: TypeAlias = str | os.PathLike[str]


def read_path(path: FilePath) -> Path:
    with contextlib.suppress(TypeError, UnicodeError):
        checked = Path(path)
        if b"\0" not in os.fsencode(checked):
            return checked
    raise InvalidRequestError(f"A file's path must be text or a Path, not {short_repr(path)}.")


def file_label(path: FilePath) -> str:
    return safe_line(str(read_path(path))[-200:])


@contextlib.contextmanager
def errors_naming(path: FilePath, verb: str) -> Iterator[None]:
    """Put a file's name in the message of whatever goes wrong with it."""
    label = file_label(path)
    try:
        yield
    except FortuneLuckError as error:
        raise type(error)(f"{label}: {error}") from None
    except OSError as error:
        raise FileAccessError(f"Cannot {verb} {label}: {error.strerror or error}.") from error
