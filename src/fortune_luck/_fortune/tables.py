"""The shape of the fortune tables."""

from collections.abc import Mapping

import attrs

from fortune_luck._dice import DiceCount, Sides
from fortune_luck._documents.rows import Row, index_rows, index_rows_in_order, validate_bands
from fortune_luck._documents.shapes import KEY, Name, Positive, Prose
from fortune_luck._ordered_enum import OrderedEnum

POSITION = "position"  # the one modifier that a fortune roll takes


class Outcome(OrderedEnum):
    """How a fortune roll went. Outcomes compare, worst to best."""

    FAILURE = "failure"
    WEAK_SUCCESS = "weak_success"
    STRONG_SUCCESS = "strong_success"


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
