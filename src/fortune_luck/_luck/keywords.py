"""The keywords of the ``with_...`` methods, for type checkers. Each mirrors a class's fields."""

from collections.abc import Iterable, Mapping, Sequence
from typing import Any, Literal, TypeAlias

from typing_extensions import TypedDict

from fortune_luck._luck.scale import Grade
from fortune_luck._luck.state import Omen
from fortune_luck._luck.tables import Adjust, Effect, Escape, Narration, OnFace, Pull

_Cleared: TypeAlias = Literal[False] | None
_Merged: TypeAlias = Mapping[str, object] | _Cleared


class OptionChanges(TypedDict, total=False, closed=True):
    """The keywords of ``Rules.with_options``."""

    sequences: bool
    any_die: bool
    restart_tallies: bool
    reverse_sequences: bool


class LevelChanges(TypedDict, total=False, closed=True):
    """The keywords of ``Rules.with_level``. A clause replaces the old one; a dict is merged."""

    narration: Narration | _Merged
    escape: Escape | _Merged
    keep: Pull | _Merged
    adjust: Adjust | _Merged
    on_face: OnFace | _Merged
    companions: Pull | _Merged
    reach: int
    sequences_need: Sequence[int]
    only_shifts: str | _Cleared
    karma: str


class PatternChanges(TypedDict, total=False, closed=True):
    """The keywords of ``Rules.with_pattern``."""

    shift: int
    events: list[str] | tuple[str, ...]
    instead: Grade | str | _Cleared
    up_to_level: int | None
    still: str | _Cleared
    every: str | _Cleared
    then: Effect | _Merged
    naturally: Mapping[Any, str | _Cleared]


class LuckChanges(TypedDict, total=False, closed=True):
    """The keywords of ``Luck.with_changes``, for type checkers."""

    level: int
    pool: str | Iterable[int]
    doubles: bool
    tallies: Mapping[str, int]
    omen: Omen | Mapping[str, int] | None
