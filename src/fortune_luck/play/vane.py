"""Fortune-vaning: reading an omen from the dice."""

import itertools
from collections.abc import Iterable, Iterator
from typing import Any

import attrs

from fortune_luck._support.documents.shapes import write
from fortune_luck._support.errors import (
    InvalidFacesError,
    InvalidRequestError,
    MoreThrowsNeededError,
)
from fortune_luck._support.validation import is_list_like, validate_integer
from fortune_luck.dice.pools import Faces, Pool, bad_throws_error, parse_pool, validate_faces
from fortune_luck.dice.sources import Rng, thrower_for
from fortune_luck.play.luck import Luck, validate_luck
from fortune_luck.play.resolver import find_pattern, omen_waits_at
from fortune_luck.play.results import Result
from fortune_luck.tables.rules import STANDARD, Rules, lookups_for, validate_pool
from fortune_luck.tables.scale import Omen


@attrs.frozen(slots=False)
class VaneReading(Result):
    """The result of reading the vane. Print it to see it in words."""

    pool: tuple[int, ...]
    """The dice that were thrown. Empty, like ``throws``, if an omen was already pending."""
    throws: tuple[tuple[int, ...], ...]
    """Each throw, up to the one that ended the reading."""
    pattern: str | None
    """The id of the pattern that became the omen, or None if no new omen was found."""
    luck: Luck
    """The character's luck from now on, with its ``omen``."""
    omen_waits: bool = False
    """Whether there is an omen that comes no nearer at this level, as at 1 and 15."""

    _what_to_test = "pattern"

    def to_dict(self) -> dict[str, Any]:
        """Give the result as JSON-ready data, in the shape of the line protocol's reply."""
        return {**write(self), "throws_used": len(self.throws)}


def vane(
    luck: Luck,
    *,
    rng: Rng | None = None,
    pool: str | Iterable[int] | None = None,
    rules: Rules = STANDARD,
) -> VaneReading:
    """Read the vane: throw until a pattern shows, which becomes the character's omen.

    The omen shifts luck after as many checks as the reading took throws. While one is pending, a
    reading throws nothing.

    >>> import fortune_luck as fl
    >>> dice = fl.ScriptedDice([1, 5, 9, 8, 8, 8])
    >>> reading = fl.vane(fl.Luck(), rng=dice, pool="3d10")
    >>> reading.pattern, reading.luck.omen
    ('triple:8', Omen(shift=3, due=2))

    :param luck: the character's luck.
    :param rng: where the dice come from. The default is the system's randomness.
    :param pool: the dice to throw. By default the vane picks them.
    :param rules: the rules in use.
    :returns: the throws, and the character's luck from now on.
    :raises InvalidRequestError: if ``rng`` is invalid, or the rules forbid the ``pool``.
    :raises InvalidLuckError: if ``luck`` is not a :class:`Luck`, or the rules forbid its pool.
    """
    validate_luck(luck, rules)
    dice = None if pool is None else parse_vane_pool(pool, rules)
    throw = thrower_for(rng)
    if luck.omen:
        return _reading((), [], None, luck, rules)
    if dice is None:
        (face,) = throw((len(rules.die_types),))
        dice = vane_dice_needed(luck, face, rules=rules)
    throws = (throw(dice) for _ in range(rules.vane.throws))
    return _look_for_omen(luck, dice, throws, rules)


def resolve_vane(
    luck: Luck,
    throws: Iterable[Iterable[int]],
    *,
    pool: str | Iterable[int] | None = None,
    rules: Rules = STANDARD,
) -> VaneReading:
    """Read the vane from dice that were thrown elsewhere.

    The other arguments, the result and the other errors are those of :func:`vane`.

    :param throws: the faces of each throw. Those after the one that ends the reading are ignored.
    :param pool: the dice that were thrown. The default is the character's own.
    :raises InvalidFacesError: if a throw does not fit the dice.
    :raises MoreThrowsNeededError: if the throws run out first. Throw again, and pass them all.
    """
    validate_luck(luck, rules)
    dice = luck.pool if pool is None else parse_vane_pool(pool, rules)
    if not is_list_like(throws):
        raise bad_throws_error("throws", throws)
    if luck.omen:
        return _reading((), [], None, luck, rules)
    dice_with_zero = lookups_for(rules).dice_with_zero
    checked_throws = (validate_faces(faces, dice, dice_with_zero) for faces in throws)
    return _look_for_omen(luck, dice, checked_throws, rules)


def vane_dice_needed(luck: Luck, face: int, *, rules: Rules = STANDARD) -> tuple[int, ...]:
    """Say which dice the vane picks, for a reading with real dice.

    :param luck: the character's luck.
    :param face: what the vane's own nine-sided die shows.
    :param rules: the rules in use.
    :returns: the sides of each die, to pass as the ``pool`` of :func:`resolve_vane`.
    :raises InvalidFacesError: if the vane's die has no such face.
    """
    validate_luck(luck, rules)
    die_types = list(rules.die_types)
    face = validate_integer(
        face, "The face of the vane's die", 1, len(die_types), InvalidFacesError
    )
    count = max(len(luck.pool), rules.vane.fewest_dice)
    return (die_types[face - 1],) * count


def parse_vane_pool(pool: str | Iterable[int], rules: Rules) -> Pool:
    dice = parse_pool(pool, InvalidRequestError)
    validate_pool(dice, rules, InvalidRequestError, other_count=rules.vane.fewest_dice)
    return dice


def _look_for_omen(luck: Luck, pool: Pool, throws: Iterator[Faces], rules: Rules) -> VaneReading:
    thrown = []
    for faces in itertools.islice(throws, rules.vane.throws):
        thrown.append(faces)
        _, pattern = find_pattern(faces, luck.level, luck.doubles, rules)
        if pattern:
            luck = luck.with_changes(omen=Omen(pattern.shift, due=len(thrown)))
            return _reading(pool, thrown, pattern.id, luck, rules)
    if len(thrown) < rules.vane.throws:
        raise MoreThrowsNeededError(
            f"There is no pattern yet after {len(thrown)} of {rules.vane.throws} throws; "
            "throw again, and give all the throws so far."
        )
    return _reading(pool, thrown, None, luck, rules)


def _reading(
    pool: Pool, throws: list[Faces], pattern: str | None, luck: Luck, rules: Rules
) -> VaneReading:
    return VaneReading(
        pool=pool,
        throws=tuple(throws),
        pattern=pattern,
        luck=luck,
        omen_waits=has_waiting_omen(luck, rules),
    )


def has_waiting_omen(luck: Luck, rules: Rules) -> bool:
    return luck.omen is not None and omen_waits_at(rules.levels[luck.level])
