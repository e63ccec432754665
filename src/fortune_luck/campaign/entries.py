"""A journal's entries, and what they record."""

import enum
import math
from collections.abc import Mapping
from typing import Annotated, Any, TypedDict

import attrs

from fortune_luck._support.documents.shapes import (
    Count,
    DocumentError,
    Length,
    Name,
    Positive,
    Shape,
    Style,
    read,
)
from fortune_luck._support.errors import InvalidRequestError
from fortune_luck._support.files import json_line
from fortune_luck._support.frozen import FrozenList, FrozenMap, Value
from fortune_luck._support.text import plain_text
from fortune_luck._support.validation import is_sequence, short_repr
from fortune_luck.dice.pools import Sides
from fortune_luck.play.fortune import FortuneRoll
from fortune_luck.play.luck import Luck
from fortune_luck.play.results import Check
from fortune_luck.play.steps import Ruling
from fortune_luck.play.vane import VaneReading
from fortune_luck.tables.rules import Rules
from fortune_luck.tables.scale import Die, Grade, Level, Outcome

MOST_CHARACTERS = 16_384  # as JSON
DEEPEST_NESTING = 16

_TOO_LARGE = f"The data is larger than the limit of {MOST_CHARACTERS:,} characters of JSON."


class HostDataShape(Shape):
    def read(self, value: object, style: Style) -> object:
        frozen = _Freezer().freeze(value, depth=0)
        if len(json_line(frozen)) > MOST_CHARACTERS:
            raise DocumentError(_TOO_LARGE)
        return frozen


class _Freezer:
    def __init__(self) -> None:
        self._least_size = 0  # counted on the way, so that huge data is refused at once

    def freeze(self, value: object, depth: int) -> object:
        self._least_size += len(value) if isinstance(value, str) else 1
        if self._least_size > MOST_CHARACTERS:
            raise DocumentError(_TOO_LARGE)
        if not isinstance(value, Mapping) and not is_sequence(value):
            return _validate_scalar(value)
        if depth == DEEPEST_NESTING:
            raise DocumentError(f"The data is nested deeper than {DEEPEST_NESTING} levels.")
        if not isinstance(value, Mapping):
            return FrozenList(self.freeze(item, depth + 1) for item in value)

        table = {}
        for key, item in value.items():
            if not isinstance(key, str):
                raise DocumentError(f"The keys of JSON data must be text, not {short_repr(key)}.")
            table[str(self.freeze(key, depth))] = self.freeze(item, depth + 1)
        return FrozenMap(table)


def _validate_scalar(value: object) -> object:
    if value is None or isinstance(value, bool):
        return value
    if isinstance(value, str):
        return plain_text(value)
    if isinstance(value, int) and value.bit_length() <= 256:
        return int(value)
    if isinstance(value, float) and math.isfinite(value):
        return float(value)
    raise DocumentError(
        "JSON data holds only text, finite numbers of up to 256 bits, True, False, None, lists "
        f"and dicts, not {short_repr(value)}."
    )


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
    data: HostData = None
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
    data: HostData = None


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
