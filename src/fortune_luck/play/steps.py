"""The record of which clauses acted in a check."""

import enum
from typing import TypeAlias

import attrs

from fortune_luck._support.frozen import Value
from fortune_luck.tables.scale import Die, Grade, Level


class Ruling(enum.StrEnum):
    """What happened in a step. Each value is an anchor of the specification."""

    NARRATION = "narration"
    ESCAPE = "escape"
    PATTERN = "pattern"
    PULL = "pull"
    COMPANIONS = "companions"
    IGNORED_ROLL = "ignored-roll"
    KEEP = "keep"
    ADJUST = "adjust"
    GRADER = "grader"
    GAME_ROLL = "game-roll"
    FACE_CLAUSE = "face-clause"
    PATTERN_CLAUSE = "pattern-clause"
    NATURALLY = "naturally"
    REVERSE_SEQUENCES = "reverse-sequences"
    BARRED_SHIFT = "barred-shift"
    SHIFT = "shift"
    ENDS = "ends"
    OMEN_WAITS = "omen-waits"
    OMEN_NEARS = "omen-nears"
    OMEN = "omen"
    RESTART_TALLIES = "restart-tallies"
    CHARM = "charm"

    def __repr__(self) -> str:
        return f"Ruling.{self.name}"


StepValue: TypeAlias = Grade | Die | Level | int | str | tuple[int, ...] | None
"""What a step found or left: a grade, a die, a level or other number, an id, or some dice."""


@attrs.frozen(slots=False)
class Step(Value):
    """One clause that acted in a check. The specification lists what each kind of step holds."""

    ruling: Ruling
    """What happened."""
    by: Level | str | None
    """The level or pattern whose clause it is."""
    before: StepValue
    """What the clause found, or overrode."""
    after: StepValue
    """What it left."""
    tally: str | None = None
    """The tally that set it off, if one did."""

    _always_saved = "tally"


# Most results are never asked for their steps, and building each Step takes a sixth of a check's
# time. So a check keeps only their fields.
StepFields: TypeAlias = tuple[Ruling, Level | str | None, StepValue, StepValue, str | None]
