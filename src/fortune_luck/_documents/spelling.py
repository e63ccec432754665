"""Names in the files that people edit, where "Very Bad" is "very_bad"."""

from collections.abc import Collection
from typing import TypeVar

T = TypeVar("T")


def respell(name: T, known: Collection[str]) -> T | str:
    """Find a name among the known ones, whatever its case and spacing, or else leave it be."""
    if not isinstance(name, str) or name in known:
        return name
    wanted = _simplify(name)
    for candidate in known:
        if isinstance(candidate, str) and _simplify(candidate) == wanted:
            return candidate
    return name


def _simplify(name: str) -> str:
    return name.casefold().replace(" ", "").replace("-", "").replace("_", "")
