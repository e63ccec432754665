"""A journal's entries, and what they record."""

import enum
from collections.abc import Mapping
from typing import Annotated, TypedDict

import attrs

from fortune_luck._support.documents.json_data import JsonData
from fortune_luck._support.documents.shapes import Count, Length, Name, Positive, read
from fortune_luck._support.errors import InvalidRequestError
from fortune_luck._support.frozen import FrozenMap, Value
from fortune_luck.dice.pools import Sides
from fortune_luck.play.fortune import FortuneRoll
from fortune_luck.play.luck import Luck
from fortune_luck.play.results import Check
from fortune_luck.play.steps import Ruling
from fortune_luck.play.vane import VaneReading
from fortune_luck.tables.rules import Rules
from fortune_luck.tables.scale import Die, Grade, Level, Outcome

LONGEST_NOTE = 2000

Note = Annotated[str, Length(1, LONGEST_NOTE)]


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


@attrs.frozen(getstate_setstate=False)
class CheckRecord(Value):
    """A check as it was played. The fields are those of a :class:`Check`."""

    faces: tuple[Positive, ...]
    grade: Grade
    difficulty: int
    modifier: int = 0
    influenced_by: tuple[Level, ...] = ()
    kept: Die | None = None
    natural: Grade | None = None
    pattern: Name | None = None
    shift: int = 0
    omen_shift: int | None = None
    events: tuple[Name, ...] = ()
    touched: tuple[Name, ...] = ()
    """The companions whom its events touched."""
    game_throws: tuple[tuple[int, ...], ...] = ()
    game_faces: tuple[int, ...] | None = None
    game_text: Name | None = None
    pulls: Mapping[Name, Die] = FrozenMap()
    """The companions who pulled on the dice, and toward which die."""
    charm: int = 0
    played_level: Level | None = None
    """The level that the charm had the check played at, or None if there was no charm."""


@attrs.frozen(getstate_setstate=False)
class FortuneRecord(Value):
    """A fortune roll as it was played. The fields are those of a :class:`FortuneRoll`."""

    faces: tuple[Positive, ...]
    outcome: Outcome
    stat: int | None = None
    position: int = 0
    entity: Name | None = None
    thrown_by: Name | None = None


@attrs.frozen(getstate_setstate=False)
class VaneRecord(Value):
    """A vane reading as it was played. The fields are those of a :class:`VaneReading`."""

    pool: tuple[Sides, ...]
    throws: tuple[tuple[Positive, ...], ...]
    pattern: Name | None = None
    omen_waits: bool = False


@attrs.frozen(getstate_setstate=False)
class Entry(Value):
    """One line of a campaign's journal. What does not apply to its ``action`` is None."""

    number: Positive
    """Its place in the journal, from 1."""
    action: Action
    """What kind of thing happened."""
    name: Name | None = None
    """Whom it concerns, by the name that they had then."""
    check: CheckRecord | None = None
    """The check that was made."""
    fortune: FortuneRecord | None = None
    """The fortune roll that was made."""
    vane: VaneRecord | None = None
    """The reading that was made."""
    companions: Mapping[Name, tuple[Name, ...]] | None = None
    """The new companions of each character whose list was set."""
    old_rules: Rules | None = None
    """The rules that were replaced."""
    via_karma: bool = False
    """Whether a change of doubles was bought with karma."""
    luck: Luck | None = None
    """The character's luck afterwards."""
    draws: Count = 0
    """How many dice a seeded campaign had drawn afterwards."""
    new_name: Name | None = None
    """What a renamed character is called from now on."""
    note: Note | None = None
    """What a roll was for, or a note by itself."""
    data: JsonData = None
    """The host's own JSON data. Its lists and dicts are read-only."""

    def __str__(self) -> str:
        from fortune_luck.campaign.log_lines import entry_line

        return entry_line(self)


class EntryParts(TypedDict, total=False):
    """The fields of an entry that depend on its action."""

    check: CheckRecord
    fortune: FortuneRecord
    vane: VaneRecord
    companions: Mapping[str, tuple[str, ...]]
    old_rules: Rules
    via_karma: bool
    luck: Luck
    new_name: str


@attrs.frozen
class Remarks:
    """What a host adds to an entry."""

    note: Note | None = None
    data: JsonData = None


NO_REMARKS = Remarks()


def validate_remarks(note: str | None, data: object) -> Remarks:
    if isinstance(note, str) and not note:
        note = None  # as a chat command gives when nothing follows it
    if note is None and data is None:
        return NO_REMARKS
    return read(Remarks, {"note": note, "data": data}, InvalidRequestError)


def check_record(
    result: Check,
    influenced_by: tuple[Level, ...],
    influences: Mapping[str, Level],
    touched: tuple[str, ...],
) -> CheckRecord:
    return CheckRecord(
        faces=result.faces,
        grade=result.grade,
        difficulty=result.difficulty,
        modifier=result.modifier,
        influenced_by=influenced_by,
        kept=result.kept,
        natural=result.natural,
        pattern=result.pattern,
        shift=result.shift,
        omen_shift=result.omen_shift,
        events=result.events,
        touched=touched,
        game_throws=result.game_throws,
        game_faces=result.game_faces,
        game_text=result.game_text,
        pulls=_pulls_by_name(result, influences),
        charm=result.charm,
        played_level=result.played_level if result.charm else None,
    )


def _pulls_by_name(result: Check, influences: Mapping[str, Level]) -> Mapping[str, Die]:
    if not influences or result.kept is None:
        return FrozenMap()
    pulls = {step.by: step.after for step in result.steps if step.ruling is Ruling.COMPANIONS}
    return FrozenMap(
        {name: Die(str(pulls[level])) for name, level in influences.items() if level in pulls}
    )


def fortune_record(roll: FortuneRoll) -> FortuneRecord:
    return FortuneRecord(
        faces=roll.faces,
        outcome=roll.outcome,
        stat=roll.stat,
        position=roll.position,
        entity=roll.entity,
        thrown_by=roll.thrown_by,
    )


def vane_record(reading: VaneReading) -> VaneRecord:
    return VaneRecord(
        pool=reading.pool,
        throws=reading.throws,
        pattern=reading.pattern,
        omen_waits=reading.omen_waits,
    )
