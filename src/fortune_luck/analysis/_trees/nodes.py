"""The nodes of a check's tree."""

from collections.abc import Mapping
from fractions import Fraction
from typing import NamedTuple, TypeAlias

import attrs

from fortune_luck._scale import Die, Grade, Level

UNSEEN = 0  # in place of a die whose face makes no difference


class Case(NamedTuple):
    """Some throws that the resolver cannot tell apart."""

    three_dice: tuple[int, int, int]
    shows_watched_face: bool


class Leaf(NamedTuple):
    """How a check ends, after step 7."""

    grade: Grade
    events: tuple[str, ...]
    level: Level


class Tick(NamedTuple):
    tally: str
    missed: "Node"
    fired: "Node"


@attrs.frozen(eq=False)
class Throw:
    """The luck dice. A throw that may be a pattern has its own case; the rest share cases."""

    seen: frozenset[Die]  # the dice that tell plain throws apart
    watched_face: int | None  # the face that the resolver looks for among all the dice
    pattern_cases: Mapping[Case, "Node"]
    plain_cases: Mapping[Case, "Node"]
    chances: Mapping["Node", Fraction]


@attrs.frozen(eq=False)
class GameThrow:
    """So many throws of the game's own dice."""

    kept: Die
    count: int
    by_natural_grade: Mapping[Grade, "Node"]
    chances: Mapping["Node", Fraction]


Node: TypeAlias = Leaf | Tick | Throw | GameThrow
Ticks: TypeAlias = tuple[tuple[str, bool], ...]  # each tally that ticked, and whether it fired
