"""Fortune rolls: pools of d6 that luck never touches."""

from collections.abc import Iterable
from typing import Any, NamedTuple, Protocol, TypeAlias

import attrs

from fortune_luck._support.errors import InvalidRequestError, InvalidRulesError
from fortune_luck._support.validation import (
    match_spelling,
    short_repr,
    unknown_name,
    validate_integer,
)
from fortune_luck.dice.pools import MOST_DICE, Faces, Pool, validate_faces
from fortune_luck.dice.sources import Rng, thrower_for
from fortune_luck.play.results import Result
from fortune_luck.tables.rows import POSITION, Entity, FortuneRules, OutcomeBand
from fortune_luck.tables.scale import Outcome
from fortune_luck.tables.standard import FORTUNE


class _HasFortuneRules(Protocol):
    @property
    def fortune(self) -> FortuneRules: ...


AnyRules: TypeAlias = FortuneRules | _HasFortuneRules
"""A whole ``Rules``, or just its ``fortune`` tables."""


@attrs.frozen(slots=False)
class FortuneRoll(Result):
    """The result of a fortune roll. Print it to see it in words."""

    faces: tuple[int, ...]
    """The dice as they fell."""
    face: int
    """The one that counts."""
    stat: int | None
    """The stat that was rolled, if there was one."""
    position: int
    """The dice that the GM added or took away."""
    lowest: bool
    """Whether the pool was empty, so that the lowest die counted and not the highest."""
    meaning: OutcomeBand = attrs.field(repr=False)
    """The outcome's row: ``for_roller``, ``how_much`` and ``how_good``."""
    entity: str | None = None
    """The kind of entity that the roll is for, if one was named."""
    thrown_by: str | None = None
    """Who throws the dice for that entity, such as ``"most_connected_player"``."""

    @property
    def outcome(self) -> Outcome:
        """Failure, weak success or strong success."""
        return self.meaning.outcome

    @property
    def succeeded(self) -> bool:
        """Whether it is a success, weak or strong."""
        return self.outcome is not Outcome.FAILURE

    def to_dict(self) -> dict[str, Any]:
        """Give the result as JSON-ready data, in the shape of the line protocol's reply."""
        reply: dict[str, Any] = {
            "face": self.face,
            "outcome": self.outcome.value,
            "faces": list(self.faces),
            "lowest": self.lowest,
        }
        if self.entity is not None:
            reply["entity"] = self.entity
            reply["thrown_by"] = self.thrown_by
        return reply


class FortunePool(NamedTuple):
    """A fortune roll that is ready to throw."""

    dice: Pool
    stat: int | None
    position: int
    reads_lowest: bool
    entity: Entity | None
    rules: FortuneRules

    def result_of(self, faces: Faces) -> FortuneRoll:
        face = min(faces) if self.reads_lowest else max(faces)
        meaning = next(band for band in self.rules.outcomes.values() if face <= band.high)
        return FortuneRoll(
            faces=faces,
            face=face,
            stat=self.stat,
            position=self.position,
            lowest=self.reads_lowest,
            meaning=meaning,
            entity=self.entity.id if self.entity else None,
            thrown_by=self.entity.thrown_by if self.entity else None,
        )


def fortune_pool(
    stat: int | None, position: int, entity: str | None, any_rules: AnyRules
) -> FortunePool:
    rules = getattr(any_rules, "fortune", any_rules)
    if not isinstance(rules, FortuneRules):
        raise InvalidRulesError(f"rules must be Rules or FortuneRules, not {short_repr(rules)}.")
    if stat is not None:
        stat = validate_integer(stat, "stat")
    position = _validate_position(position, rules)

    count = rules.no_stat_dice if stat is None else stat
    count += position
    if count > MOST_DICE:
        raise InvalidRequestError(f"A fortune roll has at most {MOST_DICE} dice, not {count}.")
    is_empty = count < 1
    if is_empty:
        count = rules.empty_pool_dice
    return FortunePool(
        dice=(rules.sides,) * count,
        stat=stat,
        position=position,
        reads_lowest=is_empty,
        entity=_find_entity(entity, rules),
        rules=rules,
    )


def _validate_position(position: int, rules: FortuneRules) -> int:
    position = validate_integer(position, "position")
    applies = POSITION in rules.modifiers and rules.modifiers[POSITION].applies
    if position != 0 and not applies:
        raise InvalidRequestError(f"The position must be 0 under these rules, not {position}.")
    return position


def _find_entity(entity: str | None, rules: FortuneRules) -> Entity | None:
    if entity is None:
        return None
    key = match_spelling(entity, rules.entities)
    if not isinstance(key, str) or key not in rules.entities:
        raise InvalidRequestError(unknown_name("entity", entity, rules.entities))
    return rules.entities[key]


def fortune_roll(
    stat: int | None = None,
    *,
    position: int = 0,
    rng: Rng | None = None,
    rules: AnyRules = FORTUNE,
    entity: str | None = None,
) -> FortuneRoll:
    """Make a fortune roll: throw some d6, and read the highest. A character's luck plays no part.

    >>> import fortune_luck as fl
    >>> roll = fl.fortune_roll(2, rng=fl.ScriptedDice([2, 5]))
    >>> roll.face, roll.outcome
    (5, Outcome.WEAK_SUCCESS)

    :param stat: the number of dice, such as a character's dots or a faction's level. The default
        is one die.
    :param position: dice that the GM adds, or takes away. If none are left, two are thrown and the
        lower counts.
    :param rng: where the dice come from. The default is the system's randomness.
    :param rules: a :class:`Rules`, or just its ``fortune`` tables.
    :param entity: ``"pc"``, ``"npc"``, ``"faction"`` or ``"crew"``. The result says who throws.
    :returns: the dice, the outcome and what it means.
    :raises InvalidRequestError: if an argument is invalid, or there are more than 100 dice.
    """
    pool = fortune_pool(stat, position, entity, rules)
    throw = thrower_for(rng)
    return pool.result_of(throw(pool.dice))


def resolve_fortune(
    faces: Iterable[int],
    *,
    stat: int | None = None,
    position: int = 0,
    rules: AnyRules = FORTUNE,
    entity: str | None = None,
) -> FortuneRoll:
    """Read a fortune roll from dice that were thrown elsewhere.

    The other arguments, the result and the other errors are those of :func:`fortune_roll`.

    :param faces: one face for each die of :func:`fortune_dice_needed`.
    :raises InvalidFacesError: if the faces do not fit the dice.
    """
    pool = fortune_pool(stat, position, entity, rules)
    return pool.result_of(validate_faces(faces, pool.dice))


def fortune_dice_needed(
    stat: int | None = None, *, position: int = 0, rules: AnyRules = FORTUNE
) -> tuple[int, ...]:
    """Say which dice to throw for :func:`resolve_fortune`.

    The arguments and errors are those of :func:`fortune_roll`.

    :returns: the sides of each die.
    """
    return fortune_pool(stat, position, None, rules).dice
