"""Reading JSON and TOML files as people save them, and writing files whole or not at all."""

import contextlib
import errno
import io
import json
import os
import re
import stat
import sys
import time
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import NoReturn, TypeVar

from fortune_luck._support.errors import (
    ErrorClass,
    FileAccessError,
    FortuneLuckError,
    InvalidRequestError,
    MissingExtraError,
)
from fortune_luck._support.text import safe_line, truncate
from fortune_luck._support.validation import FilePath, short_repr


def validate_path(path: FilePath) -> Path:
    with contextlib.suppress(TypeError, UnicodeError):
        checked = Path(path)
        if b"\0" not in os.fsencode(checked):
            return checked
    raise InvalidRequestError(f"A file's path must be text or a Path, not {short_repr(path)}.")


def file_label(path: FilePath) -> str:
    return safe_line(str(validate_path(path))[-200:])


@contextlib.contextmanager
def errors_naming(path: FilePath, verb: str) -> Iterator[None]:
    """Put a file's name in the message of whatever goes wrong with it."""
    label = file_label(path)
    try:
        yield
    except FileAccessError:
        raise  # it names its file already
    except FortuneLuckError as error:
        raise type(error)(f"{label}: {error}") from None
    except OSError as error:
        failure = FileAccessError(f"Cannot {verb} {label}: {error.strerror or error}.")
        failure.errno = error.errno
        raise failure from error


T = TypeVar("T")

_RETRY_SECONDS = 10


def retry_while_in_use(action: Callable[[], T]) -> T:
    if sys.platform != "win32":
        return action()
    deadline = time.monotonic() + _RETRY_SECONDS
    while True:
        try:
            return action()
        except PermissionError as error:
            if time.monotonic() > deadline:
                raise PermissionError(
                    error.errno, f"{error.strerror} (another program may have it open)"
                ) from None
        time.sleep(0.005)


MEBIBYTE = 2**20


def load_text(path: Path, most_bytes: int, error: ErrorClass) -> str:
    return decode_text(load_bytes(path, most_bytes, error), error)


def decode_text(data: bytes, error: ErrorClass) -> str:
    try:
        return io.TextIOWrapper(io.BytesIO(data), json.detect_encoding(data)).read()
    except UnicodeDecodeError as problem:
        line = problem.object.count(b"\n", 0, problem.start) + 1
        raise error(
            f"The text of line {line} is not valid {problem.encoding.upper()}; "
            "save the file as UTF-8."
        ) from None


def load_bytes(path: Path, most_bytes: int, error: ErrorClass) -> bytes:
    if path.is_dir():
        raise IsADirectoryError(errno.EISDIR, "it is a folder")
    with retry_while_in_use(lambda: path.open("rb")) as file:
        size = os.fstat(file.fileno()).st_size
        if 0 < size <= most_bytes:
            return file.read()
        # A pipe has no size, and may have no end.
        if size == 0:
            data = file.read(most_bytes + 1)
            if len(data) <= most_bytes:
                return data
    raise error(f"The file is larger than the limit of {most_bytes // MEBIBYTE} MiB.")


DEEPEST_NESTING = 32
_TOO_DEEP = f"The tables and lists are nested deeper than the limit of {DEEPEST_NESTING} levels."


class _NotAllowedError(Exception):
    """Python's parser would let this pass."""


def parse_json(text: str, error: ErrorClass) -> object:
    try:
        document = _JSON.decode(text)
    except RecursionError:
        raise error(_TOO_DEEP) from None
    except json.JSONDecodeError as problem:
        place = f"line {problem.lineno}, column {problem.colno}"
        raise error(f"This is not valid JSON at {place}: {_likely_cause(problem)}.") from None
    except (_NotAllowedError, ValueError) as problem:
        raise error(f"This is not valid JSON: {truncate(str(problem), 150)}.") from None
    _validate_depth(document, error)
    return document


def _reject_constant(constant: str) -> NoReturn:
    raise _NotAllowedError(f"{constant} is not a number")


def _table_without_repeats(pairs: list[tuple[str, object]]) -> dict[str, object]:
    table = dict(pairs)
    if len(table) < len(pairs):
        seen = set()
        for key, _ in pairs:
            if key in seen:
                raise _NotAllowedError(f"the key {short_repr(key)} is given twice in one table")
            seen.add(key)
    return table


_JSON = json.JSONDecoder(parse_constant=_reject_constant, object_pairs_hook=_table_without_repeats)


def _likely_cause(problem: json.JSONDecodeError) -> str:
    before = problem.doc[: problem.pos].rstrip()
    rest = problem.doc[problem.pos :]
    if not rest.strip() or problem.msg.startswith("Unterminated"):
        return "the text ends too soon"
    if "trailing comma" in problem.msg or (before.endswith(",") and rest[0] in "]}"):
        return "a comma is not allowed before a closing bracket"
    if rest.startswith(("//", "/*", "#")):
        return "JSON has no comments"
    return f"{problem.msg.removesuffix(' at').lower()}, at {short_repr(rest[:20])}"


def parse_toml(text: str, error: ErrorClass) -> object:
    try:
        import tomllib
    except ImportError:
        raise MissingExtraError(
            "This Python has no tomllib, as in the official builds of Ren'Py, so it cannot read "
            "TOML. Write the file as JSON."
        ) from None

    lines = text.split("\n")
    # The parser takes quadratic time over a long dotted key.
    for line in lines:
        if line.count(".") > 500 and not line.lstrip().startswith("#"):
            raise error(_TOO_DEEP)
    try:
        document = tomllib.loads(text)
    except RecursionError:
        raise error(_TOO_DEEP) from None
    except ValueError as problem:
        cause = truncate(safe_line(str(problem)), 150)
        place = re.search(r"at line ([0-9]+), column [0-9]+\)$", cause)
        if place:
            # Quoting the line shows up what an editor hides, such as a no-break space.
            cause += f", in {short_repr(lines[int(place[1]) - 1])}"
        raise error(f"This is not valid TOML: {cause}.") from None
    _validate_depth(document, error)
    return document


def _validate_depth(document: object, error: ErrorClass) -> None:
    layer = [document]
    for _ in range(DEEPEST_NESTING):
        inside: list[object] = []
        for container in layer:
            if isinstance(container, dict):
                inside += container.values()
            elif isinstance(container, list):
                inside += container
        layer = [item for item in inside if type(item) is dict or type(item) is list]
        if not layer:
            return
    raise error(_TOO_DEEP)


_one_line = json.JSONEncoder(ensure_ascii=False).encode


def json_line(document: object) -> str:
    """Give JSON on one line. A stray surrogate, which UTF-8 cannot hold, becomes its escape."""
    return _one_line(document).encode(errors="backslashreplace").decode()


def json_bytes(document: object, depth: int = 2) -> bytes:
    """Open tables down to ``depth``, and every list of tables above that."""
    return (_lay_out(document, depth, "") + "\n").encode(errors="backslashreplace")


def _lay_out(document: object, depth: int, indent: str) -> str:
    inner = indent + "  "
    if isinstance(document, dict) and document and depth > 0:
        rows = [
            f"{inner}{_one_line(key)}: {_lay_out(value, depth - 1, inner)}"
            for key, value in document.items()
        ]
        return "{\n" + ",\n".join(rows) + f"\n{indent}}}"
    if isinstance(document, list) and document and isinstance(document[0], dict):
        rows = [inner + _one_line(row) for row in document]
        return "[\n" + ",\n".join(rows) + f"\n{indent}]"
    return _one_line(document)


_ADVICE = {
    errno.EBUSY: "a file that is mounted by itself, as into a container, cannot be replaced; "
    "mount its folder instead",
    errno.EACCES: "a save puts a new file in the old one's place, so its folder must be writable",
    errno.EPERM: "a save puts a new file in the old one's place, which a folder such as /tmp "
    "allows only to the file's owner; use a folder of its own",
}
_ADVICE[errno.EXDEV] = _ADVICE[errno.EBUSY]
_ADVICE[errno.EROFS] = _ADVICE[errno.EACCES]


def write_atomically(path: Path, data: bytes, copy_of: os.stat_result | None = None) -> None:
    """Replace a file in one step, keeping its permissions, its owner and any link to it.

    If the data is a ``copy_of`` another file's, the file is made no more open than that one.
    """
    path = Path(os.path.realpath(path))
    old = path.stat() if path.exists() else None
    if old and not (stat.S_ISREG(old.st_mode) and os.access(path, os.W_OK)):
        raise PermissionError(errno.EACCES, "it is read-only, or not an ordinary file")

    draft = path.with_name(f".{path.name[:50]}.{os.urandom(6).hex()}.tmp")
    try:
        _write_draft(draft, data, old, copy_of)
        retry_while_in_use(lambda: draft.replace(path))
    except OSError as error:
        raise with_advice(error) from None
    finally:
        with contextlib.suppress(OSError):
            draft.unlink()


def with_advice(error: OSError) -> OSError:
    if sys.platform == "win32" or error.errno not in _ADVICE:
        return error
    return OSError(error.errno, f"{error.strerror} ({_ADVICE[error.errno]})")


def _write_draft(
    draft: Path, data: bytes, old: os.stat_result | None, copy_of: os.stat_result | None
) -> None:
    mode = 0o666
    if old:
        mode = 0o600  # a private file's draft must not be readable either
    elif copy_of:
        mode &= copy_of.st_mode | stat.S_IRWXU
    with open(draft, "xb", opener=lambda name, flags: os.open(name, flags, mode)) as file:
        if old and sys.platform != "win32":
            # The group can often be kept where the owner cannot.
            with contextlib.suppress(OSError):
                os.chown(draft, -1, old.st_gid)
            with contextlib.suppress(OSError):
                os.chown(draft, old.st_uid, -1)
            draft.chmod(stat.S_IMODE(old.st_mode))
        if copy_of:
            restrict_like(draft, copy_of)
        file.write(data)
        file.flush()
        os.fsync(file.fileno())


def restrict_like(path: Path, source: os.stat_result) -> None:
    """Take from an empty file any permission that ``source`` does not give to other accounts."""
    if sys.platform == "win32":
        return
    with contextlib.suppress(OSError):
        os.chown(path, -1, source.st_gid)
    status = path.stat()
    allowed = source.st_mode | stat.S_IRWXU
    if status.st_gid != source.st_gid:
        allowed &= ~stat.S_IRWXG
    mode = stat.S_IMODE(status.st_mode)
    if mode & ~allowed:
        path.chmod(mode & allowed)
