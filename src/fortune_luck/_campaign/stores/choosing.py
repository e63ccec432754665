"""Which store a path is. A file is whatever it holds, and a new one goes by its name."""

import importlib.util
import os
from pathlib import Path

from fortune_luck._campaign.stores.json_store import JsonStore
from fortune_luck._campaign.stores.store import Store
from fortune_luck._files import FilePath, errors_naming, read_path

_SQLITE_SUFFIXES = (".db", ".sqlite", ".sqlite3")


def store_at(path: FilePath) -> Store:
    file = read_path(path)
    is_named_for_sqlite = file.suffix.lower() in _SQLITE_SUFFIXES
    with errors_naming(file, "read"):
        is_new = not file.exists() or (file.is_file() and file.stat().st_size == 0)
        is_sqlite = is_named_for_sqlite if is_new else _holds_sqlite(file)
    if not is_sqlite:
        return JsonStore(file, could_be_damaged_sqlite=is_named_for_sqlite)

    from fortune_luck._campaign.stores.sqlite_store import SqliteStore

    return SqliteStore(file)


def _holds_sqlite(file: Path) -> bool:
    python_has_sqlite = importlib.util.find_spec("_sqlite3") is not None
    if not python_has_sqlite or not os.path.isfile(file):
        return False

    from fortune_luck._campaign.stores.sqlite_connection import is_database

    return is_database(file)
