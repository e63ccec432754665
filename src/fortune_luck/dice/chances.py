"""Chances, such as ``12.5%``, and picks by weight. Both draw one number below a billion."""

import math
import operator
import re
from collections.abc import Mapping
from typing import Any, TypeVar

from fortune_luck._support.errors import InvalidRequestError
from fortune_luck._support.validation import short_repr
from fortune_luck.dice.terms import Sum
from fortune_luck.dice.tokens import Token

T = TypeVar("T")

BILLION = 10**9
DIGITS = 1000  # each die is one digit of the number, in this base

# The number is the total of these three dice and the constant, which takes 1 off each face.
CHANCE_DICE = tuple(Sum(1, range(1, DIGITS + 1), times=DIGITS**power) for power in (2, 1, 0))
CHANCE_CONSTANT = -sum(die.times for die in CHANCE_DICE)

_DECIMALS = 7  # of a percentage, which make it a whole number of billionths


def looks_like_chance(tokens: list[Token]) -> bool:
    words = [token.word for token in tokens]
    return words[-1:] == ["%"] and "d" not in words


def read_chance(text: str, tokens: list[Token]) -> int:
    """Return the billionths of a text that looks like a chance."""
    number = ""
    for place, token in enumerate(tokens[:-1]):
        is_after_space = place > 0 and token.start > tokens[place - 1].end
        number += f" {token.word}" if is_after_space else token.word
    if re.fullmatch(rf"[0-9]+|[0-9]*\.[0-9]{{1,{_DECIMALS}}}", number):
        whole, _, decimals = number.partition(".")
        billionths = int(whole + decimals.ljust(_DECIMALS, "0"))
        if billionths <= BILLION:
            return billionths
    raise InvalidRequestError(
        f"A chance is written like 12.5%, from 0% to 100%, with a point and up to {_DECIMALS} "
        f"decimals, not {short_repr(text)}."
    )


def chance_text(billionths: int) -> str:
    whole, decimals = divmod(billionths, 10**_DECIMALS)
    return f"{whole}.{decimals:0{_DECIMALS}}".rstrip("0").removesuffix(".") + "%"


def billionths_of(chance: object) -> int:
    """Round a number from 0 to 1 to the nearest billionth. Half of one is rounded up."""
    ratio = _as_ratio(chance)
    advice = ""
    if ratio is not None:
        numerator, denominator = ratio
        if 0 <= numerator <= denominator:
            return (2 * numerator * BILLION + denominator) // (2 * denominator)
        if 0 < numerator < 2 * denominator:  # more likely a sum of bonuses than a percentage
            advice = " If it may pass 1, write min(chance, 1)."
        elif 0 < numerator <= 100 * denominator:
            percent = numerator / denominator
            advice = f" For {percent:.9g}%, write {percent / 100:.9g}."
    raise InvalidRequestError(
        f"A chance must be a number from 0 to 1, not {short_repr(chance)}.{advice}"
    )


def whole_weights(weights: Mapping[T, object]) -> dict[T, int]:
    """Validate a table's weights, and scale them to whole numbers so that no sum is rounded."""
    if not isinstance(weights, Mapping):
        raise InvalidRequestError(
            'A table must map each item to its weight, as in {"copper": 70, "gem": 30}, '
            f"not be {short_repr(weights)}."
        )
    ratios = {}
    for item, weight in weights.items():
        ratio = _as_ratio(weight)
        if ratio is None or ratio[0] < 0:
            raise InvalidRequestError(
                f"The weight of {short_repr(item)} must be a finite number of 0 or more, "
                f"not {short_repr(weight)}."
            )
        ratios[item] = ratio
    scale = math.lcm(*[denominator for _, denominator in ratios.values()])
    whole = {item: top * scale // bottom for item, (top, bottom) in ratios.items()}
    if not any(whole.values()):
        raise InvalidRequestError(
            f"A table needs at least one weight above 0, unlike {short_repr(weights)}."
        )
    return whole


def item_at(number: int, weights: dict[T, int]) -> T:
    """Measure a number, as a share of a billion, along the weights from the last."""
    distance = number * sum(weights.values()) // BILLION
    items = reversed(weights)
    item = next(items)
    while distance >= weights[item]:
        distance -= weights[item]
        item = next(items)
    return item


def _as_ratio(number: Any) -> tuple[int, int] | None:
    """Give a finite number of any type exactly, and None for anything else."""
    if isinstance(number, bool):
        return None
    try:
        if hasattr(number, "as_integer_ratio"):
            ratio: tuple[int, int] = number.as_integer_ratio()
            return ratio
        return operator.index(number), 1  # as NumPy's integers need
    except (TypeError, ValueError, OverflowError):
        return None
