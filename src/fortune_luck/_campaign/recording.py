"""Results as the entries that record them."""

from collections.abc import Mapping
from typing import TypedDict

import attrs

from fortune_luck._campaign.entries import CheckRecord, FortuneRecord, HostData, Note, VaneRecord
from fortune_luck._documents.shapes import read
from fortune_luck._errors import InvalidRequestError
from fortune_luck._fortune import FortuneRoll
from fortune_luck._luck import Luck
from fortune_luck._results import Check
from fortune_luck._rules import Rules
from fortune_luck._scale import Level
from fortune_luck._vane import VaneReading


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


def read_remarks(note: str | None, data: object) -> Remarks:
    if isinstance(note, str) and not note:
        note = None  # as a chat command gives when nothing follows it
    if note is None and data is None:
        return NO_REMARKS
    return read(Remarks, {"note": note, "data": data}, InvalidRequestError)


def check_record(result: Check, influenced_by: set[Level], touched: tuple[str, ...]) -> CheckRecord:
    return CheckRecord(
        faces=result.faces,
        grade=result.grade,
        difficulty=result.difficulty,
        modifier=result.modifier,
        influenced_by=tuple(sorted(influenced_by)),
        kept=result.kept,
        natural=result.natural,
        pattern=result.pattern,
        shift=result.shift,
        omen_shift=result.omen_shift,
        events=result.events,
        touched=touched,
        game_throws=result.game_throws,
        game_faces=result.game_faces,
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
