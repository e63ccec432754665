"""Dice notation, such as ``d20+5 >= 17``: reading it, and adding up a throw."""

import functools
import re

import attrs

from fortune_luck._support.errors import InvalidRequestError
from fortune_luck._support.validation import short_repr, validate_text
from fortune_luck.dice.pools import D66_ADVICE, MOST_DICE, MOST_SIDES, Faces, Pool
from fortune_luck.dice.terms import FUDGE_FACES, Count, Keep, Sum, Term

LONGEST_TEXT = 200
LARGEST_CONSTANT = 1_000_000

_TYPESET_SIGNS = {"\u2212": "-", "\u2013": "-", "\u2265": ">=", "\u2264": "<="}
_TOKEN = r"(?i)[0-9]+|[<>]=|k[hl]|cs|d[chl]|\S"


@attrs.frozen
class Notation:
    """Two are equal if their texts say the same."""

    terms: tuple[Term, ...]
    constant: int
    is_roll_under: bool
    target: int
    has_number: bool = attrs.field(eq=False)  # among its terms, even if that is 0
    text: str = attrs.field(eq=False)

    def faces_of_each_die(self) -> list[range]:
        return [term.faces for term in self.terms for _ in range(term.dice)]

    def pool(self) -> Pool:
        return tuple(len(faces) for faces in self.faces_of_each_die())

    def total(self, faces: Faces) -> int:
        total = self.constant
        start = 0
        for term in self.terms:
            total += term.times * term.worth(faces[start : start + term.dice])
            start += term.dice
        return total

    def meets_target(self, total: int) -> bool:
        if self.is_roll_under:
            return total <= self.target
        return total >= self.target

    def __reduce__(self) -> tuple[object, ...]:
        return parse_notation, (self.text,)


def parse_notation(text: str) -> Notation:
    return _parse(validate_text(text, "A roll", LONGEST_TEXT))


def reject_sum_or_count(notation: Notation) -> None:
    """Refuse the like of 5d10 >= 8. One that was stored is still a sum, so the parser takes it."""
    terms = notation.terms
    if notation.has_number or notation.is_roll_under or not all(map(_is_plain, terms)):
        return
    target = notation.target
    can_show_target = [term for term in terms if target in term.faces]
    if sum(term.dice for term in terms) < 3 or not can_show_target:
        return
    total = "+".join(f"{term.dice}d{len(term.faces)}" for term in terms)
    count = "+".join(f"{term.dice}d{len(term.faces)}cs>={target}" for term in can_show_target)
    raise InvalidRequestError(
        f"Some tools add up the dice of {short_repr(notation.text)}, and others count those that "
        f"show {target} or more. For the sum, write {total}+0 >= {target}. "
        f"For at least one such die, write {count} >= 1."
    )


def _is_plain(term: Term) -> bool:
    return isinstance(term, Sum) and term.times == 1 and term.faces != FUDGE_FACES


@functools.lru_cache(maxsize=256)  # the words of each result need its roll's target
def _parse(text: str) -> Notation:
    return _Parser(text).roll()


class _Parser:
    def __init__(self, text: str) -> None:
        self._text = text
        self._tokens = list(re.finditer(_TOKEN, text))
        self._place = 0  # of the next token
        self._terms: list[Term] = []
        self._numbers: list[int] = []

    def roll(self) -> Notation:
        self._term(sign=+1)
        while self._next() in ("+", "-"):
            self._term(self._sign())

        if self._next() in (">", "<"):
            raise self._strict_comparison_error()
        if not self._next() and self._terms and isinstance(self._terms[-1], Count):
            raise self._error("expected a second >= and a target, for how many dice must count")
        if self._next() == "!":
            raise self._error("exploding dice need a function of your own, and cannot be text")
        if self._next() not in (">=", "<="):
            raise self._error("expected +, -, or >= or <= and a target")
        is_roll_under = self._take() == "<="
        target = self._sign() * self._number("a target", 0, LARGEST_CONSTANT)
        if self._next():
            raise self._error("expected nothing after the target")
        if not self._terms:
            raise self._error("a roll needs at least one die", place=0)
        return Notation(
            terms=tuple(self._terms),
            constant=sum(self._numbers),
            is_roll_under=is_roll_under,
            target=target,
            has_number=bool(self._numbers),
            text=" ".join(self._text.split()),
        )

    def _strict_comparison_error(self) -> InvalidRequestError:
        place = self._place
        sign = self._take()
        target = self._sign() * self._number("a target", 0, LARGEST_CONSTANT)
        beyond = target + 1 if sign == ">" else target - 1
        return self._error(
            f"tools differ on what {sign} means. Write {sign}= {target} if {target} succeeds, "
            f"or {sign}= {beyond} if it does not",
            place,
        )

    def _term(self, sign: int) -> None:
        start = self._place
        count = 1
        if self._next() != "d":
            count = self._number("dice such as 2d6, or a number", 0, LARGEST_CONSTANT)
        if not self._takes("d"):
            self._numbers.append(sign * count)
            return

        dice_so_far = sum(term.dice for term in self._terms)
        if count == 0 or dice_so_far + count > MOST_DICE:
            raise self._error(f"a term needs a die, and a roll has at most {MOST_DICE}", start)
        self._terms.append(self._kind_of_term(count, self._faces(), sign))

    def _kind_of_term(self, dice: int, faces: range, times: int) -> Term:
        if self._next() in ("kh", "kl"):
            keeps_lowest = self._take() == "kl"
            keep = self._number("how many dice to keep", 1, dice)
            return Keep(dice, faces, times, keep, keeps_lowest)
        if self._takes("cs"):
            if not self._takes(">="):
                raise self._error("expected >= after cs, as in 12d6cs>=5")
            at_least = self._number("a face", max(faces[0], 0), faces[-1])
            return Count(dice, faces, times, at_least)
        return Sum(dice, faces, times)

    def _faces(self) -> range:
        if self._takes("f"):
            return FUDGE_FACES
        if self._takes("%"):
            return range(1, 101)
        if self._next().lstrip("0") == "66":
            raise self._error(D66_ADVICE)
        sides = self._number("F, % or the number of sides", 2, MOST_SIDES)
        return range(1, sides + 1)

    def _sign(self) -> int:
        if self._takes("-"):
            return -1
        self._takes("+")
        return +1

    def _number(self, what: str, lowest: int, highest: int) -> int:
        if not re.fullmatch("[0-9]+", self._next()):
            raise self._error(f"expected {what}")
        if not lowest <= int(self._next()) <= highest:
            raise self._error(f"expected {what}, from {lowest} to {highest:,}")
        return int(self._take())

    def _next(self) -> str:
        """Return the next token, or "" at the end."""
        if self._place == len(self._tokens):
            return ""
        token = self._tokens[self._place][0]
        return _TYPESET_SIGNS.get(token, token.lower())

    def _take(self) -> str:
        token = self._next()
        self._place += 1
        return token

    def _takes(self, token: str) -> bool:
        """Take the next token if it is this one, and return whether it was."""
        if self._next() != token:
            return False
        self._take()
        return True

    def _error(self, problem: str, place: int | None = None) -> InvalidRequestError:
        if place is None:
            place = self._place
        where = "at its end"
        if place < len(self._tokens):
            token = self._tokens[place]
            where = f"at character {token.start() + 1}, {short_repr(token[0])}"
        return InvalidRequestError(
            f"The roll {short_repr(self._text)} cannot be read {where}: {problem}. "
            "A roll is like d20+5 >= 17, 2d20kh1 >= 15, 4dF >= 1, d% <= 45 or 12d6cs>=5 >= 4."
        )
