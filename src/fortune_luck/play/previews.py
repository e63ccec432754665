"""What is known of a character's next check before any die is thrown."""

from collections.abc import Iterable, Mapping
from typing import Any

import attrs

from fortune_luck._support.documents.shapes import write
from fortune_luck._support.frozen import FrozenMap
from fortune_luck.play.luck import Luck, terms_to_look_ahead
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


def preview(
    luck: Luck, *, influenced_by: Iterable[int] = (), charm: int = 0, rules: Rules = STANDARD
) -> Preview:
    """Say what is coming for a character, for a game to display. Nothing is thrown or changed.

    The arguments and errors are those of :func:`check`.

    >>> import fortune_luck as fl
    >>> ahead = fl.preview(fl.Luck(level=10), charm=+2)
    >>> ahead.dice, ahead.kept, ahead.game_throws
    ((10, 10, 10), Die.HIGH, 2)

    :returns: what the next check will throw and keep, and how soon each counted clause will act.
    """
    terms = terms_to_look_ahead(luck, influenced_by, charm, rules)
    ahead = Lookahead(luck.level, luck.tallies, terms)
    countdowns = luck.countdowns(influenced_by=terms.influenced_by, charm=charm, rules=rules)
    return Preview(
        dice=luck.pool if ahead.throws_luck_dice else (),
        kept=ahead.kept,
        game_throws=ahead.game_throws,
        countdowns=FrozenMap(countdowns),
        played_level=ahead.played_rule.level,
        luck=luck,
        charm=terms.charm,
        influenced_by=terms.influenced_by,
        rules=rules,
    )
