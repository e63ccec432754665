"""The classes of the rows and clauses that the tables are made of."""

import enum
import re
from collections.abc import Mapping, Sequence
from typing import Annotated, Any, Literal, TypeAlias

import attrs
from typing_extensions import TypedDict

from fortune_luck._support.documents.checked_rows import (
    Row,
    index_rows,
    index_rows_in_order,
    validate_bands,
)
from fortune_luck._support.documents.json_data import JsonData
from fortune_luck._support.documents.shapes import (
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
from fortune_luck._support.errors import InvalidRulesError
from fortune_luck._support.frozen import FrozenMap
from fortune_luck._support.validation import short_repr
from fortune_luck.dice.pools import MOST_DICE, DiceCount, Faces, Sides
from fortune_luck.tables.scale import Die, Grade, Level, Outcome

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
        """Return whether a shift goes this way.

        :param shift: a number of levels; negative is down.
        """
        if self is Direction.UP:
            return shift > 0
        return shift < 0


class Still(enum.StrEnum):
    """What a check must still be, for a pattern's clause to be in force."""

    SUCCESS = "success"
    FAILURE = "failure"

    def matches(self, grade: Grade) -> bool:
        """Return whether a grade is of this kind.

        :param grade: the grade of a check.
        """
        if self is Still.SUCCESS:
            return grade.succeeded
        return not grade.succeeded


@attrs.frozen(getstate_setstate=False)
class Effect(Row):
    """What a clause does to a check."""

    at_most: Grade | None = None
    """A cap on the grade."""
    at_least: Grade | None = None
    """A floor under the grade."""
    events: tuple[EventId, ...] = ()
    """The events that it brings."""
    already: tuple[EventId, ...] = ()
    """Events that come only if the grade needed no change."""

    _always_saved = "at_most at_least events already"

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


@attrs.frozen(getstate_setstate=False)
class Narration(Row):
    """The check is told, not rolled."""

    grade: Grade
    """The grade of a narrated check."""
    event: EventId
    """The event that it brings."""
    every: TallyName | None = None
    """If set, a check is narrated only when this tally fires."""

    _always_saved = "every"


@attrs.frozen(getstate_setstate=False)
class Escape(Row):
    """A narrated level still throws, only to look for a pattern that leads away from it."""

    direction: Direction
    """The way that a pattern must lead."""
    every: TallyName | None = None
    """If set, dice are thrown only when this tally fires."""

    _always_saved = "every"

    def counts(self, pattern: "PatternRule") -> bool:
        """Return whether a pattern is a way out.

        :param pattern: the pattern that was thrown.
        """
        return pattern.kind != "double" and self.direction.matches(pattern.shift)


@attrs.frozen(getstate_setstate=False)
class Pull(Row):
    """A claim on which die is kept."""

    die: Die
    """The die that it pulls toward."""
    every: TallyName | None = None
    """If set, it pulls only when this tally fires."""

    _always_saved = "every"


@attrs.frozen(getstate_setstate=False)
class Adjust(Row):
    """A second die that is added to the kept one, or subtracted from it."""

    kept: Die
    """The die that must be kept."""
    by: Die
    """The die that is then added."""
    times: Annotated[int, Between(-100, 100)] = 1
    """How many times it is added; -1 subtracts it."""

    _always_saved = "times"


@attrs.frozen(getstate_setstate=False)
class OnFace(Row):
    """What a roll of one face does, as a 6 does at the unlucky levels."""

    face: Count
    """The face that the kept die must show."""
    always: Effect | None = None
    """What happens every time."""
    every: TallyName | None = None
    """The tally that such a roll ticks."""
    then: Effect | None = None
    """What also happens when that tally fires."""

    _always_saved = "always every then"


@attrs.frozen(getstate_setstate=False)
class LevelRule(Row):
    """One line of the scale."""

    level: Level = attrs.field(metadata=KEY)
    """The level, from 1 to 15."""
    narration: Narration | None = None
    """When a check is told, and not rolled."""
    escape: Escape | None = None
    """When a narrated check throws for a way out."""
    keep: Pull | None = None
    """The pull on the character's own dice."""
    adjust: Adjust | None = None
    """A die that is added to the kept one, or subtracted."""
    on_face: OnFace | None = None
    """What a roll of one face, such as 6, does."""
    companions: Pull | None = None
    """The pull on the dice of the character's first ``reach`` companions."""
    reach: Count = 0
    """How many companions that pull reaches."""
    sequences_need: tuple[Positive, ...] = ()
    """If there are any, a sequence shifts luck only if it holds one of these faces."""
    only_shifts: Direction | None = None
    """If set, patterns shift luck only this way."""
    karma: StanceId = "normal"
    """The id of the level's stance on karma."""

    _always_saved = (
        "narration escape keep adjust on_face companions reach sequences_need only_shifts karma"
    )

    def _validate(self) -> None:
        is_always_narrated = self.narration is not None and self.narration.every is None
        if self.escape and not is_always_narrated:
            raise InvalidRulesError(
                "A level with an escape needs a narration without 'every', or else escape = false."
            )

    def bars(self, pattern: "PatternRule", shift: int) -> bool:
        """Return whether this level keeps a pattern from moving luck.

        :param pattern: the pattern that was thrown.
        :param shift: how far it would move luck.
        """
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


@attrs.frozen(getstate_setstate=False)
class PatternRule(Row):
    """A triple, sequence or double."""

    id: Name = attrs.field(metadata=LOWER_CASE_KEY)
    """Spells the dice: ``triple:6``, ``double:2-low``, ``sequence:680``, ``sequence:9-11-13``."""
    shift: int
    """How many levels it moves luck; negative is down."""
    events: tuple[EventId, ...] = ()
    """The events that it always brings."""
    instead: Grade | None = None
    """If set, the roll is ignored, and this is the grade."""
    up_to_level: Level | None = None
    """If set, it is a pattern only at this level or worse."""
    still: Still | None = None
    """If set, the tally ticks only while the check is still this."""
    every: TallyName | None = None
    """The tally that it ticks."""
    then: Effect | None = None
    """What happens when the tally fires."""
    naturally: Mapping[Grade, EventId] = FrozenMap()
    """An event for each natural grade named."""
    kind: str = attrs.field(init=False, eq=False, repr=False)
    """``"triple"``, ``"sequence"`` or ``"double"``."""
    faces: tuple[int, ...] = attrs.field(init=False, eq=False, repr=False)
    """A sequence's three dice, as they are read. Empty for the other kinds."""

    _always_saved = "events instead up_to_level still every then naturally"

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


@attrs.frozen(getstate_setstate=False)
class DieType(Row):
    """A die that a pool may hold, and which way it tends to push results."""

    sides: Sides = attrs.field(metadata=KEY)
    """How many sides it has."""
    tendency: Tendency
    """How the rule text rates it. No check reads this."""
    shows_zero: bool = False
    """Whether its top face is printed as 0."""

    _always_saved = "shows_zero"


@attrs.frozen(getstate_setstate=False)
class DieCount(Row):
    """A size that a pool may have, and how steady it makes luck."""

    count: PoolSize = attrs.field(metadata=KEY)
    """How many dice; always odd, so that there is a middle one."""
    stability: Name
    """How the rule text rates it. No check reads this."""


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


@attrs.frozen(getstate_setstate=False)
class Event(Row):
    """Something for the table to narrate."""

    id: Name = attrs.field(metadata=KEY)
    """The name that clauses and results use."""
    narrator: Narrator
    """Who tells it."""
    touches: Touches
    """Whom it happens to."""
    good: bool
    """Whether it is good for them."""
    text: Prose
    """The line that a result shows."""
    reach: Count = 0
    """How many of the roller's companions it touches as well."""
    data: JsonData = None
    """Your game's own JSON data, such as what the event does. Its lists and dicts are read-only."""

    _always_saved = "reach"

    def _validate(self) -> None:
        if self.data is False:  # TOML has no null, so this is how a file clears it
            object.__setattr__(self, "data", None)


@attrs.frozen(getstate_setstate=False)
class Margin(Row):
    """The margins, value less difficulty, that the bundled grader gives one grade."""

    grade: Grade = attrs.field(metadata=KEY)
    """The grade."""
    low: int | None = None
    """The lowest margin, or None for the worst grade."""
    high: int | None = None
    """The highest margin, or None for the best grade."""

    _always_saved = "low high"


@attrs.frozen(getstate_setstate=False)
class KarmaStance(Row):
    """The adjustments that the GM may make to karma. A penalty is negative."""

    id: Name = attrs.field(metadata=KEY)
    """The name that levels use."""
    low: int | None = None
    """The lowest adjustment, or None for no limit."""
    high: int | None = None
    """The highest adjustment, or None for no limit."""

    _always_saved = "low high"

    def _validate(self) -> None:
        if self.low is not None and self.high is not None and self.low > self.high:
            raise InvalidRulesError(f"low ({self.low}) must not be above high ({self.high}).")


@attrs.frozen(getstate_setstate=False)
class VaneRule(Row):
    """How long a reading may go on, and the fewest dice that the vane picks."""

    throws: Annotated[int, Between(1, 1000)]
    """The most throws in one reading."""
    fewest_dice: PoolSize
    """The vane picks as many dice as the character's pool has, but at least this many."""


@attrs.frozen(getstate_setstate=False)
class Options(Row):
    """The GM's options."""

    sequences: bool = True
    """Whether sequences count."""
    any_die: bool = False
    """Whether a "roll of 6" or 7 means any die, and not only the kept one."""
    restart_tallies: bool = False
    """Whether a change of level clears the levels' tallies."""
    reverse_sequences: bool = False
    """Whether a sequence's shift is reversed when its tally fires."""

    _always_saved = "sequences any_die restart_tallies reverse_sequences"


POSITION = "position"  # the one modifier that a fortune roll takes


@attrs.frozen(getstate_setstate=False)
class OutcomeBand(Row):
    """The faces that make one outcome of a fortune roll, and what it means."""

    outcome: Outcome = attrs.field(metadata=KEY)
    """The outcome."""
    low: Positive
    """The lowest face that makes it."""
    high: Positive
    """The highest face that makes it."""
    for_roller: Prose
    """What it means for whoever rolled."""
    how_much: Prose
    """The answer, if the roll asked for an amount."""
    how_good: Prose
    """The answer, if the roll asked for a quality."""


@attrs.frozen(getstate_setstate=False)
class Entity(Row):
    """Something that can make a fortune roll: the stats it may use, and who throws for it."""

    id: Name = attrs.field(metadata=KEY)
    """The name to pass as ``entity``."""
    stats: tuple[Name, ...]
    """The stats that it may roll."""
    thrown_by: Name
    """Who throws its dice."""


@attrs.frozen(getstate_setstate=False)
class Modifier(Row):
    """A way to gain or lose dice in the wider game, and whether it applies to a fortune roll."""

    id: Name = attrs.field(metadata=KEY)
    """Its name."""
    applies: bool
    """Whether it changes the pool of a fortune roll."""


@attrs.frozen(getstate_setstate=False)
class FortuneRules(Row):
    """The tables of fortune rolls. The standard ones are ``STANDARD.fortune``."""

    sides: Sides
    """The sides of each die."""
    no_stat_dice: DiceCount
    """How many dice a roll without a stat has."""
    empty_pool_dice: DiceCount
    """How many dice are thrown for an empty pool, of which the lowest counts."""
    outcomes: Mapping[Outcome, OutcomeBand] = attrs.field(converter=index_rows_in_order)
    """The faces that make each outcome."""
    entities: Mapping[Name, Entity] = attrs.field(converter=index_rows)
    """What can make a fortune roll, by id."""
    modifiers: Mapping[Name, Modifier] = attrs.field(converter=index_rows)
    """The ways to gain or lose dice, by id."""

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
