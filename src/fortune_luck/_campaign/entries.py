"""What a journal records."""

import enum
from collections.abc import Mapping
from typing import Annotated, Any

import attrs

from fortune_luck._campaign.host_data import HostDataShape
from fortune_luck._dice import Sides
from fortune_luck._documents.shapes import Count, Length, Name, Positive, omit_if_default
from fortune_luck._luck import Luck
from fortune_luck._rules import Rules
from fortune_luck._scale import Die, Grade, Level
from fortune_luck.tables import Outcome

LONGEST_NOTE = 2000

Note = Annotated[str, Length(1, LONGEST_NOTE)]
HostData = Annotated[Any, HostDataShape()]


class Action(enum.StrEnum):
    """What kind of thing an :class:`Entry` records."""

    ADD = "add"
    REMOVE = "remove"
    RENAME = "rename"
    COMPANIONS = "companions"
    CHECK = "check"
    FORTUNE = "fortune"
    VANE = "vane"
    LEVEL = "level"
    POOL = "pool"
    DOUBLES = "doubles"
    LIFT_OMEN = "lift_omen"
    RULES = "rules"
    NOTE = "note"


@attrs.frozen
class CheckRecord:
    """A check as it was played. The fields are those of a :class:`Check`."""

    faces: tuple[Positive, ...]
    grade: Grade
    difficulty: int
    modifier: int = omit_if_default(0)
    influenced_by: tuple[Level, ...] = omit_if_default(())
    kept: Die | None = omit_if_default()
    natural: Grade | None = omit_if_default()
    pattern: Name | None = omit_if_default()
    shift: int = omit_if_default(0)
    omen_shift: int | None = omit_if_default()
    events: tuple[Name, ...] = omit_if_default(())
    touched: tuple[Name, ...] = omit_if_default(())
    """The companions whom its events touched."""
    game_throws: tuple[tuple[Positive, ...], ...] = omit_if_default(())
    game_faces: tuple[Positive, ...] | None = omit_if_default()


@attrs.frozen
class FortuneRecord:
    """A fortune roll as it was played."""

    faces: tuple[Positive, ...]
    outcome: Outcome
    stat: int | None = omit_if_default()
    position: int = omit_if_default(0)
    entity: Name | None = omit_if_default()
    thrown_by: Name | None = omit_if_default()


@attrs.frozen
class VaneRecord:
    """A vane reading as it was played."""

    pool: tuple[Sides, ...]
    throws: tuple[tuple[Positive, ...], ...]
    pattern: Name | None = omit_if_default()
    omen_waits: bool = omit_if_default(False)


@attrs.frozen
class Entry:
    """One line of a campaign's journal. What does not apply to its ``action`` is None."""

    number: Positive
    """Its place in the journal, from 1."""
    action: Action
    name: Name | None = omit_if_default()
    """Whom it concerns, by the name that they had then."""
    check: CheckRecord | None = omit_if_default()
    fortune: FortuneRecord | None = omit_if_default()
    vane: VaneRecord | None = omit_if_default()
    companions: Mapping[Name, tuple[Name, ...]] | None = omit_if_default()
    """The new companions of each character whose list was set."""
    old_rules: Rules | None = omit_if_default()
    """The rules that were replaced."""
    via_karma: bool = omit_if_default(False)
    """Whether a change of doubles was bought with karma."""
    luck: Luck | None = omit_if_default()
    """The character's luck afterwards."""
    draws: Count = omit_if_default(0)
    """How many dice a seeded campaign had drawn afterwards."""
    new_name: Name | None = omit_if_default()
    """What a renamed character is called from now on."""
    note: Note | None = omit_if_default()
    """What a roll was for, or a note by itself."""
    data: HostData = omit_if_default()
    """The host's own JSON data. Its lists and dicts are read-only."""

    def __str__(self) -> str:
        from fortune_luck._campaign.entry_words import entry_line  # which needs this module first

        return entry_line(self)
