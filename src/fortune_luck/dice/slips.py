"""Refusing a new roll or amount that fits the grammar, but is unlikely to say what was meant.

A text that was stored means what it meant, so it is read by ``parse_notation`` alone.
"""

import functools

import attrs

from fortune_luck._support.errors import InvalidRequestError
from fortune_luck._support.validation import short_repr, validate_text
from fortune_luck.dice.notation import (
    LONGEST_TEXT,
    Notation,
    parse_notation,
    read_amount,
    read_roll,
)
from fortune_luck.dice.terms import FUDGE_FACES, Sum, Term
from fortune_luck.dice.tokens import is_number, split_into_tokens


def parse_new_amount(text: str) -> Notation:
    if type(text) is not str:
        text = validate_text(text, "An amount", LONGEST_TEXT)
    return _parse_new_amount(text)


def parse_new_roll(text: str) -> Notation:
    text = validate_text(text, "A roll", LONGEST_TEXT)
    roll = read_roll(text, _advice_on_comparison)
    slip = _slip_in_crit_or_fumble(roll)
    if slip:
        advice = _advice({"": _ways_to_write(roll)})
        raise InvalidRequestError(f"The roll {short_repr(text)} cannot be meant: {slip}.{advice}")
    if _is_sum_or_count(roll):
        (target,) = roll.targets
        advice = _advice(
            {
                " for the sum": _if_it_parses(_text_of_sum(roll)),
                " for at least one such die": _if_it_parses(_text_of_count(roll)),
            }
        )
        raise InvalidRequestError(
            f"The roll {short_repr(text)} has two meanings: some tools add up its dice, and "
            f"others count those that show {target} or more.{advice}"
        )
    return roll


@functools.lru_cache(maxsize=256)
def _parse_new_amount(text: str) -> Notation:
    amount = read_amount(validate_text(text, "An amount", LONGEST_TEXT))
    if amount.terms or amount.constant >= 0:
        return amount
    words = [token.word for token in split_into_tokens(text)]
    if len(words) != 3 or not is_number(words[0]):
        return amount
    low = int(words[0])
    high = int(words[2])
    advice = _advice(
        {" for the range": _dice_for_range(low, high), " for the difference": [str(low - high)]}
    )
    raise InvalidRequestError(
        f"The amount {short_repr(text)} has two meanings: old rule books write a range so.{advice}"
    )


# A crit or a fumble is a rare end of the main dice


def _slip_in_crit_or_fumble(roll: Notation) -> str | None:
    if roll.crit is None and roll.fumble is None:
        return None
    first = roll.terms[0]
    main = roll.terms[place_of_main_dice(roll)]
    if main is not first:
        return f"a crit or a fumble is read from the first dice, {first.text}, and not {main.text}"
    if roll.fumble is not None and roll.is_crit(roll.fumble):
        return f"a natural {roll.fumble} would be a crit and a fumble"
    naturals = first.worths()
    for word, number, is_high_end in _ends(roll):
        count = _count_taken_in(naturals, number, is_high_end)
        if not _is_rare(count, naturals):
            side = "more" if is_high_end else "less"
            return (
                f"{word} {number} means a natural {number} or {side}, which is {count} of the "
                f"numbers from {naturals[0]} to {naturals[-1]}. It must be at least one of them, "
                "and at most half"
            )
    return None


def place_of_main_dice(roll: Notation) -> int:
    """Find the widest of the terms that have larger dice than the first, unless it is no wider."""
    first = roll.terms[0]
    main = 0
    for place, term in enumerate(roll.terms):
        if len(term.faces) > len(first.faces) and _span(term) > _span(roll.terms[main]):
            main = place
    return main


def _span(term: Term) -> int:
    return (len(term.worths()) - 1) * abs(term.times)


def _ends(roll: Notation) -> list[tuple[str, int, bool]]:
    """List the word and number of any crit and fumble, and whether it takes in high naturals."""
    ends = []
    if roll.crit is not None:
        ends.append(("crit", roll.crit, not roll.is_roll_under))
    if roll.fumble is not None:
        ends.append(("fumble", roll.fumble, roll.is_roll_under))
    return ends


def _count_taken_in(naturals: range, number: int, is_high_end: bool) -> int:
    count = naturals[-1] - number + 1 if is_high_end else number - naturals[0] + 1
    return max(0, min(count, len(naturals)))


def _is_rare(count: int, naturals: range) -> bool:
    return 1 <= count <= len(naturals) // 2


def _with_likely_crit_and_fumble(roll: Notation) -> Notation:
    terms = list(roll.terms)
    main = terms.pop(place_of_main_dice(roll))
    likely = {}
    for word, number, is_high_end in _ends(roll):
        likely[word] = _likely_end(main.worths(), number, is_high_end)
    return attrs.evolve(
        roll, terms=(main, *terms), crit=likely.get("crit"), fumble=likely.get("fumble")
    )


def _likely_end(naturals: range, number: int, is_high_end: bool) -> int | None:
    half = len(naturals) // 2
    if half == 0:
        return None
    count = _count_taken_in(naturals, number, is_high_end)
    if count == 0:
        count = 1
    elif count > half:  # it was counted from the wrong end
        count = min(len(naturals) - count + 1, half)
    return naturals[-count] if is_high_end else naturals[count - 1]


# Text that tools read in different ways


def _is_sum_or_count(roll: Notation) -> bool:
    """Return whether it is the like of 5d10 >= 8."""
    if roll.has_number or roll.is_roll_under or len(roll.targets) > 1:
        return False
    if not all(map(_is_plain, roll.terms)) or sum(term.dice for term in roll.terms) < 3:
        return False
    return any(roll.targets[0] in term.faces for term in roll.terms)


def _is_plain(term: Term) -> bool:
    return isinstance(term, Sum) and term.times == 1 and term.faces != FUDGE_FACES


def _text_of_sum(roll: Notation) -> str:
    return _text_of(attrs.evolve(roll, has_number=True))


def _text_of_count(roll: Notation) -> str:
    (target,) = roll.targets
    terms = [term for term in roll.terms if target in term.faces]
    counts = [f"{term.dice}d{len(term.faces)}cs>={target}" for term in terms]
    return f"{'+'.join(counts)} >= 1"


def _advice_on_comparison(before: str, comparison: str, after: str) -> str:
    """Rewrite a roll that has >, <, vs or dc between these two parts of its text."""
    at_least = _roll_or_none(f"{before} >= {after}")
    at_most = _roll_or_none(f"{before} <= {after}")
    if comparison == "dc":
        return _advice({"": _ways_to_write(at_least)})
    if comparison == "vs":
        return _advice(
            {" to roll high": _ways_to_write(at_least), " to roll low": _ways_to_write(at_most)}
        )
    roll = at_least if comparison == ">" else at_most
    if roll is None:
        return ""
    step = +1 if comparison == ">" else -1
    beyond = attrs.evolve(roll, targets=tuple(target + step for target in roll.targets))
    return _advice(
        {
            f" if {roll.targets[0]} succeeds": _ways_to_write(roll),
            f" if {roll.targets[0]} fails": _ways_to_write(_roll_or_none(_text_of(beyond))),
        }
    )


def _dice_for_range(low: int, high: int) -> list[str]:
    texts = []
    if low > 1 and high % low == 0:
        texts.append(f"{low}d{high // low}")
    bonus = "" if low == 1 else f"{low - 1:+}"
    texts.append(f"d{high - low + 1}{bonus}")
    return [text for text in texts if _is_amount(text)]


def _is_amount(text: str) -> bool:
    try:
        read_amount(text)
    except InvalidRequestError:
        return False
    return True


# Advice, which suggests only texts that are accepted


def _advice(texts_by_purpose: dict[str, list[str]]) -> str:
    """Give a sentence to add to a message, or nothing if there is no text to suggest."""
    choices = []
    for purpose, texts in texts_by_purpose.items():
        if texts:
            choices.append(" or ".join(texts) + purpose)
    if not choices:
        return ""
    return f" Write {', or '.join(choices)}."


def _ways_to_write(roll: Notation | None) -> list[str]:
    if roll is None:
        return []
    text = roll.text
    if _slip_in_crit_or_fumble(roll):
        roll = _with_likely_crit_and_fumble(roll)
        text = _text_of(roll)
    if _is_sum_or_count(roll):
        return _if_it_parses(_text_of_sum(roll)) + _if_it_parses(_text_of_count(roll))
    return _if_it_parses(text)


def _if_it_parses(text: str) -> list[str]:
    """Rewriting can take a text, or a number in it, past its limit."""
    return [] if _roll_or_none(text) is None else [text]


def _roll_or_none(text: str) -> Notation | None:
    try:
        return parse_notation(text)
    except InvalidRequestError:
        return None


def _text_of(roll: Notation) -> str:
    text = ""
    for term in roll.terms:
        text += "-" if term.times < 0 else "+"
        text += term.text.replace("df", "dF")
    if roll.has_number:
        text += f"{roll.constant:+}"
    text += " <= " if roll.is_roll_under else " >= "
    text += "/".join(map(str, roll.targets))
    for word, number, _ in _ends(roll):
        text += f" {word} {number}"
    return text.removeprefix("+")
