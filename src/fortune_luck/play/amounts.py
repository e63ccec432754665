"""Amounts: a check decides whether, and an amount decides how much."""

from typing import Any

import attrs

from fortune_luck._support.documents.shapes import write
from fortune_luck._support.errors import InvalidRequestError
from fortune_luck._support.frozen import unchecked
from fortune_luck._support.validation import short_repr, validate_flag
from fortune_luck.dice.notation import Notation
from fortune_luck.dice.pools import Faces
from fortune_luck.dice.slips import parse_new_amount
from fortune_luck.dice.sources import Rng, thrower_for
from fortune_luck.dice.terms import draw_throws
from fortune_luck.play.resolver import game_throw_count
from fortune_luck.play.results import Check, Result
from fortune_luck.tables.rows import LevelRule
from fortune_luck.tables.scale import Die


@attrs.frozen(slots=False)
class Amount(Result):
    """The result of :func:`amount`. Print it to see it in words."""

    total: int
    """How much it comes to."""
    faces: tuple[int, ...]
    """The throw that counted."""
    throws: tuple[tuple[int, ...], ...]
    """Every throw, of which luck may have called for two or three."""
    text: str
    """The roll, such as ``"2d6+3"``."""
    lowest: bool = False
    """Whether, of several throws, the lowest total counted and not the highest."""

    _what_to_test = "total"

    def to_dict(self) -> dict[str, Any]:
        """Give the result as JSON-ready data, in the shape of the line protocol's reply."""
        return {**write(self), "throws_used": len(self.throws)}


def amount(
    text: str, *, after: Check | None = None, lower_is_better: bool = False, rng: Rng | None = None
) -> Amount:
    """Roll how much: damage, loot or healing. This is no check, so it moves no luck.

    >>> import fortune_luck as fl
    >>> fl.amount("2d6+3", rng=fl.ScriptedDice([1, 3])).total
    7
    >>> hit = fl.resolve(fl.Luck(level=12), [2, 5, 9])  # good luck keeps the high die
    >>> fl.amount("2d6+3", after=hit, rng=fl.ScriptedDice([1, 3, 6, 4])).total
    13

    :param text: a roll as :meth:`GameRoll.from_text` takes it, but without a target.
    :param after: the check that this follows. If luck kept the low or the high die there, the dice
        are thrown as often as a game's roll would be, and the worst or the best total counts.
    :param lower_is_better: whether the roller wants a low total, as for a trap's damage.
    :param rng: where the dice come from. The default is the system's randomness.
    :returns: the total, and the throws.
    :raises InvalidRequestError: if the text cannot be read or is a range such as ``2-8``, or if
        another argument is invalid.
    """
    notation = parse_new_amount(text)
    lower_is_better = validate_flag(lower_is_better, "lower_is_better")
    count, lowest = 1, False
    if after is not None:
        if not isinstance(after, Check):
            raise InvalidRequestError(f"after must be a Check, not {short_repr(after)}.")
        count, lowest = leaning(after.kept, after.rules.levels[after.played_level], lower_is_better)
    throws = draw_throws(notation.pool, notation.fudge_dice, count, thrower_for(rng))
    return amount_of(notation, throws, lowest)


def leaning(kept: Die | None, played_rule: LevelRule, lower_is_better: bool) -> tuple[int, bool]:
    """Return how many throws an amount takes after a check, and whether the lowest counts."""
    if kept is None or kept is Die.MIDDLE:
        return 1, False
    takes_the_best = kept is Die.HIGH
    takes_the_lowest = takes_the_best == lower_is_better
    return game_throw_count(played_rule, kept), takes_the_lowest


def amount_of(notation: Notation, throws: tuple[Faces, ...], lowest: bool) -> Amount:
    counted = throws[0]
    if len(throws) > 1:
        choose = min if lowest else max
        counted = choose(throws, key=notation.total)
    fields = {
        "total": notation.total(counted),
        "faces": counted,
        "throws": throws,
        "text": notation.text,
        "lowest": lowest,
    }
    return unchecked(Amount, fields)
