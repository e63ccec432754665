"""Luck's hold on the host game's karma."""

from fortune_luck._errors import InvalidRequestError
from fortune_luck._luck.state import Luck, validate_luck
from fortune_luck._rules import STANDARD, Rules
from fortune_luck._validation import range_words, read_integer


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
    amount = read_integer(amount, "amount")
    adjustment = read_integer(adjustment, "adjustment")
    is_too_low = stance.low is not None and adjustment < stance.low
    is_too_high = stance.high is not None and adjustment > stance.high
    if is_too_low or is_too_high:
        # The message names neither the level nor its stance, which a GM may be keeping secret.
        allowed = range_words(stance.low, stance.high)
        raise InvalidRequestError(
            f"This character's karma adjustment must be {allowed}, not {adjustment}."
        )
    return amount + adjustment
