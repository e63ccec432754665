"""Saying where in a document something is wrong."""

import contextlib
from collections.abc import Iterable, Iterator

from fortune_luck._errors import ErrorClass
from fortune_luck._messages import short_repr
from fortune_luck._text import safe_line, truncate


class DocumentError(Exception):
    """Collects its path on the way out, so that sound documents pay nothing for it."""

    def __init__(self, message: str) -> None:
        self.message = message
        self.path = ""

    def add_key(self, key: object) -> None:
        self.path = _key_text(key) + self.path

    def add_index(self, index: int) -> None:
        self.path = f"[{index}]{self.path}"


def path_text(keys: Iterable[object]) -> str:
    """Write a path as TOML would: ``patterns."triple:6".shift``."""
    return "".join(map(_key_text, keys)).removeprefix(".")


def _key_text(key: object) -> str:
    text = truncate(safe_line(key[:60]), 50) if isinstance(key, str) else short_repr(key)
    if text.replace("_", "").isalnum():
        return f".{text}"
    return f'."{text}"'


def public_error(fault: DocumentError, error: ErrorClass, root: str = "") -> Exception:
    place = (root + fault.path).removeprefix(".")
    if not place:
        return error(fault.message)
    return error(f"{place}: {fault.message}")


@contextlib.contextmanager
def inside(key: object) -> Iterator[None]:
    try:
        yield
    except DocumentError as fault:
        fault.add_key(key)
        raise
