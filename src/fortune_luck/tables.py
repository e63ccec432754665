"""The rows, clauses and enums that both systems' tables are made of.

>>> import fortune_luck as fl
>>> from fortune_luck import tables
>>> fl.STANDARD.with_rows(tables.PatternRule("sequence:147", shift=2))
<Rules: standard, but patterns."sequence:147".shift=2>
"""

import enum
import re
from collections.abc import Mapping, Sequence
from typing import Annotated, Any, Literal, TypeAlias

import attrs
from typing_extensions import TypedDict

from fortune_luck._dice import MOST_DICE, DiceCount, Faces, Sides
from fortune_luck._documents.rows import Row, index_rows, index_rows_in_order, validate_bands
from fortune_luck._documents.shapes import (
    KEY,
    LONGEST_NAME,
    LOWER_CASE_KEY,
    Between,
    Count,
    Length,
    Name,
    Positive,
    Prose,
)
from fortune_luck._errors import InvalidRulesError
from fortune_luck._frozen_map import FrozenMap
from fortune_luck._scale import Die, Grade, Level, Outcome
from fortune_luck._validation import short_repr

TEN = 10  # the face that dice, and the ids of sequences, print as 0

_FACE = "[1-9][0-9]{0,3}"
PATTERN_ID = (
    f"triple:{_FACE}|double:{_FACE}-(low|high)|sequence:([0-9]{{3}}|{_FACE}-{_FACE}-{_FACE})"
)


def parse_pattern_id(pattern_id: str) -> tuple[str, Faces]:
    """Give the kind of pattern and, for a sequence, its three dice as they are read."""
    if not re.fullmatch(PATTERN_ID, pattern_id):
        raise _bad_pattern_id(pattern_id)
    if pattern_id == "double:1-high":
        raise InvalidRulesError("A pair of 1s cannot lie high; the pattern is double:1-low.")
    kind, _, name = pattern_id.partition(":")
    if kind != "sequence":
        return kind, ()

    parts = name.split("-") if "-" in name else list(name)
    low, middle, high = map(int, parts)
    if high == 0:
        high = TEN
    has_two_tens = low == 0 and high == TEN
    if has_two_tens or not low < middle < high:
        raise _bad_pattern_id(pattern_id)
    return kind, (low, middle, high)


def as_thrown(sequence: Faces) -> Faces:
    """Give the sorted faces that make a sequence: 0, 1, 2 is thrown as 1, 2, 10."""
    return tuple(sorted(face or TEN for face in sequence))


def _bad_pattern_id(pattern_id: str) -> InvalidRulesError:
    return InvalidRulesError(
        "A pattern is named like triple:6, double:2-low or, by three rising faces, sequence:680, "
        f"sequence:013 or sequence:9-11-13, not {short_repr(pattern_id)}."
    )


TallyName = Annotated[str, Length(1, LONGEST_NAME, refers_to="tallies")]
EventId = Annotated[str, Length(1, LONGEST_NAME, refers_to="events")]
StanceId = Annotated[str, Length(1, LONGEST_NAME, refers_to="karma")]
# The tables whose rows a clause can name, and what one such row is called.
NAMED_TABLES = {"tallies": "tally", "events": "event", "karma": "karma stance"}

PoolSize = Annotated[int, Between(1, MOST_DICE, odd=True)]


class Direction(enum.StrEnum):
    """A way along the scale."""

    UP = "up"
    DOWN = "down"

    def matches(self, shift: int) -> bool:
        """Say whether a shift goes this way."""
        if self is Direction.UP:
            return shift > 0
        return shift < 0


class Still(enum.StrEnum):
    """What a check must still be, for a pattern's clause to be in force."""

    SUCCESS = "success"
    FAILURE = "failure"

    def matches(self, grade: Grade) -> bool:
        """Say whether a grade is of this kind."""
        if self is Still.SUCCESS:
            return grade.succeeded
        return not grade.succeeded


@attrs.frozen
class Effect(Row):
    """What a clause does to a check."""

    at_most: Grade | None = None
    """A cap on the grade."""
    at_least: Grade | None = None
    """A floor under the grade."""
    events: tuple[EventId, ...] = ()
    already: tuple[EventId, ...] = ()
    """Events that come only if the grade needed no change."""

    def _validate(self) -> None:
        if self.at_most and self.at_least and self.at_least > self.at_most:
            raise InvalidRulesError(
                f"at_least ({self.at_least}) must not be above at_most ({self.at_most})."
            )


def effect_on_grade(effect: Effect, grade: Grade) -> Grade:
    if effect.at_most:
        grade = min(grade, effect.at_most)
    if effect.at_least:
        grade = max(grade, effect.at_least)
    return grade


@attrs.frozen
class Narration(Row):
    """The check is told, not rolled."""

    grade: Grade
    event: EventId
    every: TallyName | None = None


@attrs.frozen
class Escape(Row):
    """A narrated level still throws, only to look for a pattern that leads away from it."""

    direction: Direction
    every: TallyName | None = None

    def counts(self, pattern: "PatternRule") -> bool:
        """Say whether a pattern is a way out."""
        return pattern.kind != "double" and self.direction.matches(pattern.shift)


@attrs.frozen
class Pull(Row):
    """A claim on which die is kept."""

    die: Die
    every: TallyName | None = None


@attrs.frozen
class Adjust(Row):
    """When ``kept`` is the die kept, the value gains ``times`` the die ``by``."""

    kept: Die
    by: Die
    times: Annotated[int, Between(-100, 100)] = 1


@attrs.frozen
class OnFace(Row):
    """What a roll of ``face`` does ``always``, and ``then`` on top when the tally fires."""

    face: Count
    always: Effect | None = None
    every: TallyName | None = None
    then: Effect | None = None


@attrs.frozen
class LevelRule(Row):
    """One line of the scale."""

    level: Level = attrs.field(metadata=KEY)
    narration: Narration | None = None
    escape: Escape | None = None
    keep: Pull | None = None
    """The pull on the character's own dice."""
    adjust: Adjust | None = None
    on_face: OnFace | None = None
    companions: Pull | None = None
    """The pull on the dice of the character's first ``reach`` companions."""
    reach: Count = 0
    sequences_need: tuple[Positive, ...] = ()
    """If there are any, a sequence shifts luck only if it holds one of these faces."""
    only_shifts: Direction | None = None
    """If set, patterns shift luck only this way."""
    karma: StanceId = "normal"

    def _validate(self) -> None:
        is_always_narrated = self.narration is not None and self.narration.every is None
        if self.escape and not is_always_narrated:
            raise InvalidRulesError(
                "A level with an escape needs a narration without 'every', or else escape = false."
            )

    def bars(self, pattern: "PatternRule", shift: int) -> bool:
        """Say whether this level keeps a pattern's shift from moving luck."""
        if self.only_shifts and not self.only_shifts.matches(shift):
            return True
        if pattern.kind == "sequence" and self.sequences_need:
            return not any(face in self.sequences_need for face in pattern.faces)
        return False

    def own_tallies(self) -> list[str]:
        """List the tallies that this level ticks on the character's own luck."""
        clauses = [self.narration, self.escape, self.keep, self.on_face]
        return [clause.every for clause in clauses if clause and clause.every]

    def all_tallies(self) -> list[str]:
        """List those, and any that it ticks on a companion's luck."""
        tallies = self.own_tallies()
        if self.companions and self.companions.every:
            tallies.append(self.companions.every)
        return tallies


@attrs.frozen
class PatternRule(Row):
    """A triple, sequence or double."""

    id: Name = attrs.field(metadata=LOWER_CASE_KEY)
    """Spells the dice: ``triple:6``, ``double:2-low``, ``sequence:680``, ``sequence:9-11-13``."""
    shift: int
    events: tuple[EventId, ...] = ()
    instead: Grade | None = None
    """If set, the roll is ignored, and this is the grade."""
    up_to_level: Level | None = None
    """If set, it is a pattern only at this level or worse."""
    still: Still | None = None
    """If set, the tally ticks only while the check is still this."""
    every: TallyName | None = None
    then: Effect | None = None
    """What happens when the tally fires."""
    naturally: Mapping[Grade, EventId] = FrozenMap()
    """An event for each natural grade named."""
    kind: str = attrs.field(init=False, eq=False, repr=False)
    """``"triple"``, ``"sequence"`` or ``"double"``."""
    faces: tuple[int, ...] = attrs.field(init=False, eq=False, repr=False)
    """A sequence's three dice, as they are read. Empty for the other kinds."""

    def _validate(self) -> None:
        kind, faces = parse_pattern_id(self.id)
        object.__setattr__(self, "kind", kind)
        object.__setattr__(self, "faces", faces)


class Tendency(enum.StrEnum):
    """How the rule text rates a kind of die."""

    VERY_BAD = "very_bad"
    BAD = "bad"
    NEUTRAL = "neutral"
    GOOD = "good"
    VERY_GOOD = "very_good"


@attrs.frozen
class DieType(Row):
    """A die that a pool may hold, and which way it tends to push results."""

    sides: Sides = attrs.field(metadata=KEY)
    tendency: Tendency
    shows_zero: bool = False
    """Whether its top face is printed as 0."""


@attrs.frozen
class DieCount(Row):
    """A size that a pool may have, and how steady it makes luck."""

    count: PoolSize = attrs.field(metadata=KEY)
    stability: Name


class Narrator(enum.StrEnum):
    """Who tells an event."""

    GM = "gm"
    PLAYER = "player"
    PLAYER_AND_GM = "player_and_gm"
    OTHER_PLAYERS = "other_players"
    TABLE = "table"


class Touches(enum.StrEnum):
    """Whom an event befalls. Those "close" to the roller are named by the table."""

    ROLLER = "roller"
    PARTY = "party"
    ROLLER_AND_CLOSE = "roller_and_close"
    ROLLER_OR_CLOSE = "roller_or_close"
    WORLD = "world"


@attrs.frozen
class Event(Row):
    """Something for the table to narrate."""

    id: Name = attrs.field(metadata=KEY)
    narrator: Narrator
    touches: Touches
    good: bool
    text: Prose
    reach: Count = 0
    """How many of the roller's companions it touches as well."""


@attrs.frozen
class Margin(Row):
    """The margins, value less difficulty, that the bundled grader gives one grade."""

    grade: Grade = attrs.field(metadata=KEY)
    low: int | None = None
    high: int | None = None


@attrs.frozen
class KarmaStance(Row):
    """The adjustments that the GM may make to karma. A penalty is negative."""

    id: Name = attrs.field(metadata=KEY)
    low: int | None = None
    high: int | None = None

    def _validate(self) -> None:
        if self.low is not None and self.high is not None and self.low > self.high:
            raise InvalidRulesError(f"low ({self.low}) must not be above high ({self.high}).")


@attrs.frozen
class VaneRule(Row):
    """How long a reading may go on, and the fewest dice that the vane picks."""

    throws: Annotated[int, Between(1, 1000)]
    fewest_dice: PoolSize


@attrs.frozen
class Options(Row):
    """The GM's options."""

    sequences: bool = True
    any_die: bool = False
    restart_tallies: bool = False
    reverse_sequences: bool = False


POSITION = "position"  # the one modifier that a fortune roll takes


@attrs.frozen
class OutcomeBand(Row):
    """The faces from ``low`` to ``high`` make an outcome. The rest says what it means."""

    outcome: Outcome = attrs.field(metadata=KEY)
    low: Positive
    high: Positive
    for_roller: Prose
    how_much: Prose
    how_good: Prose


@attrs.frozen
class Entity(Row):
    """Something that can make a fortune roll: the stats it may use, and who throws for it."""

    id: Name = attrs.field(metadata=KEY)
    stats: tuple[Name, ...]
    thrown_by: Name


@attrs.frozen
class Modifier(Row):
    """A way to gain or lose dice in the wider game, and whether it applies to a fortune roll."""

    id: Name = attrs.field(metadata=KEY)
    applies: bool


@attrs.frozen
class FortuneRules(Row):
    """The tables of fortune rolls. The standard ones are ``STANDARD.fortune``."""

    sides: Sides
    no_stat_dice: DiceCount
    empty_pool_dice: DiceCount
    outcomes: Mapping[Outcome, OutcomeBand] = attrs.field(converter=index_rows_in_order)
    entities: Mapping[Name, Entity] = attrs.field(converter=index_rows)
    modifiers: Mapping[Name, Modifier] = attrs.field(converter=index_rows)

    def _validate(self) -> None:
        validate_bands("outcomes", list(self.outcomes.values()), 1, self.sides)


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


AnyRow: TypeAlias = (
    Options
    | LevelRule
    | PatternRule
    | DieType
    | DieCount
    | Event
    | Margin
    | KarmaStance
    | VaneRule
    | FortuneRules
    | OutcomeBand
    | Entity
    | Modifier
)
"""Any row that ``Rules.with_rows`` takes."""


__all__ = [
    "Adjust",
    "AnyRow",
    "Die",
    "DieCount",
    "DieType",
    "Direction",
    "Effect",
    "Entity",
    "Escape",
    "Event",
    "FortuneRules",
    "Grade",
    "KarmaStance",
    "Level",
    "LevelChanges",
    "LevelRule",
    "Margin",
    "Modifier",
    "Narration",
    "Narrator",
    "OnFace",
    "OptionChanges",
    "Options",
    "Outcome",
    "OutcomeBand",
    "PatternChanges",
    "PatternRule",
    "Pull",
    "Still",
    "Tendency",
    "Touches",
    "VaneRule",
]
