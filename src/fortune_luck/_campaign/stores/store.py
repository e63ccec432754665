"""What a store does."""

from collections.abc import Callable
from contextlib import AbstractContextManager
from typing import NamedTuple, Protocol

from fortune_luck._campaign.journal import Journal

LOCK_SECONDS = 120


class OpenEdit(NamedTuple):
    journal: Journal
    commit: Callable[[], None]


class Store(Protocol):
    """One file. Its errors name it."""

    def load(self) -> Journal:
        """Read it whole."""

    def save(self, journal: Journal) -> None: ...

    def create(self, journal: Journal) -> bool:
        """Save, unless there is something there already. Say whether it was saved."""

    def reading(self) -> AbstractContextManager[Journal]:
        """Open it as cheaply as it can be, without keeping an edit from starting."""

    def editing(self) -> AbstractContextManager[OpenEdit]:
        """Open it, and keep other edits out."""


def waited_too_long() -> TimeoutError:
    return TimeoutError(f"it has been in use for {LOCK_SECONDS} seconds")
