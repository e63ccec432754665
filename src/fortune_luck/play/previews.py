"""What is known of a character's next check before any die is thrown."""

from collections.abc import Mapping
from typing import Any, Unpack

import attrs

from fortune_luck._support.documents.shapes import write
from fortune_luck._support.frozen import FrozenMap
from fortune_luck.play.luck import Luck, countdowns_under, validate_luck
from fortune_luck.play.options import Conditions, PreviewOptions, validate_preview_options
from fortune_luck.play.resolver import Lookahead
from fortune_luck.play.results import Result
from fortune_luck.tables.rules import STANDARD, Rules
from fortune_luck.tables.scale import Die, Level

_REPLY_KEYS = ["dice", "kept", "game_throws", "countdowns", "played_level"]


@attrs.frozen(slots=False)
class Preview(Result):
    """The result of :func:`preview`. Print it to see it in words."""

    dice: tuple[int, ...]
    """The sides of each luck die to throw. Empty if the check will be narrated."""
    kept: Die | None
    """Which die will be kept, unless the roll is ignored. None if the check will be narrated."""
    game_throws: int
    """How often a :class:`GameRoll`'s dice will be thrown, from 0 to 3."""
    countdowns: Mapping[str, int]
    """How many ticks each tally that is in force still needs, as :meth:`Luck.countdowns` gives."""
    played_level: Level
    """The level that the check will be played at: the character's own, plus any charm."""
    luck: Luck = attrs.field(repr=False)
    """The luck that was asked about."""
    charm: int = attrs.field(repr=False)
    """The charm that was asked about."""
    influenced_by: tuple[Level, ...] = attrs.field(repr=False)
    """The levels of those whose luck reaches the character."""
    rules: Rules = attrs.field(repr=False)
    """The rules in use."""

    _what_to_test = "dice"

    def to_dict(self) -> dict[str, Any]:
        """Give the result as JSON-ready data, in the shape of the line protocol's reply."""
        return {key: write(getattr(self, key)) for key in _REPLY_KEYS}


def preview(luck: Luck, *, rules: Rules = STANDARD, **options: Unpack[PreviewOptions]) -> Preview:
    """Say what is coming for a character, for a game to display. Nothing is thrown or changed.

    The arguments and errors are those of :func:`check`.

    >>> import fortune_luck as fl
    >>> ahead = fl.preview(fl.Luck(level=10), charm=+2)
    >>> ahead.dice, ahead.kept, ahead.game_throws
    ((10, 10, 10), Die.HIGH, 2)

    :returns: what the next check will throw and keep, and how soon each counted clause will act.
    """
    conditions = validate_preview_options(rules, options)
    validate_luck(luck, rules)
    return preview_under(luck, conditions)


def preview_under(luck: Luck, conditions: Conditions) -> Preview:
    ahead = Lookahead(luck.level, luck.tallies, conditions)
    return Preview(
        dice=luck.pool if ahead.throws_luck_dice else (),
        kept=ahead.kept,
        game_throws=ahead.game_throws,
        countdowns=FrozenMap(countdowns_under(luck, conditions)),
        played_level=ahead.played_rule.level,
        luck=luck,
        charm=conditions.charm,
        influenced_by=conditions.influenced_by,
        rules=conditions.rules,
    )
