"""Luck's hold on the host game's karma."""

from fortune_luck._arguments import LARGEST_NUMBER, read_integer
from fortune_luck._luck.rules import STANDARD, Rules
from fortune_luck._luck.state import Luck, validate_luck


def karma_stance(luck: Luck, *, rules: Rules = STANDARD) -> str:
    """Name the level's stance on karma.

    That is ``penalty``, ``optional_penalty``, ``normal``, ``optional_bonus`` or ``bonus``.
    """
    validate_luck(luck, rules)
    return rules.levels[luck.level].karma


def adjust_karma(luck: Luck, amount: int, adjustment: int = 0, *, rules: Rules = STANDARD) -> int:
    """Add the GM's ``adjustment``, negative for a penalty, to an ``amount`` of your game's karma.

    :raises InvalidRequestError: if the level's stance forbids that adjustment, or demands one.
    """
    stance_id = karma_stance(luck, rules=rules)
    stance = rules.karma[stance_id]
    minimum = -LARGEST_NUMBER if stance.low is None else stance.low
    maximum = LARGEST_NUMBER if stance.high is None else stance.high
    amount = read_integer(amount, "amount")
    # The message names neither the level nor its stance, which a GM may be keeping secret.
    adjustment = read_integer(adjustment, "This character's karma adjustment", minimum, maximum)
    return amount + adjustment
