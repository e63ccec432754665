"""Files to text."""

import io
import json
import os
from pathlib import Path

from fortune_luck._errors import ErrorClass
from fortune_luck._files.sharing import retry_while_in_use

MEBIBYTE = 2**20


def read_text_file(path: Path, most_bytes: int, error: ErrorClass) -> str:
    data = _read_bytes(path, most_bytes, error)
    try:
        return io.TextIOWrapper(io.BytesIO(data), json.detect_encoding(data)).read()
    except UnicodeDecodeError as fault:
        line = fault.object.count(b"\n", 0, fault.start) + 1
        raise error(
            f"The text of line {line} is not valid {fault.encoding.upper()}; "
            "save the file as UTF-8."
        ) from None


def _read_bytes(path: Path, most_bytes: int, error: ErrorClass) -> bytes:
    if path.is_dir():
        raise IsADirectoryError("it is a folder")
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
