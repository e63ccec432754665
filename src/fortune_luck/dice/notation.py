"""Dice notation, such as ``d20+5 >= 17``: reading it, and adding up a throw."""

import functools
from collections.abc import Callable
from typing import TypeAlias

import attrs

from fortune_luck._support.errors import InvalidRequestError
from fortune_luck._support.validation import short_repr, validate_text
from fortune_luck.dice.chances import CHANCE_CONSTANT, CHANCE_DICE, looks_like_chance, read_chance
from fortune_luck.dice.pools import D66_ADVICE, MOST_DICE, MOST_SIDES, Faces, Pool
from fortune_luck.dice.terms import FUDGE_FACES, Count, Keep, Sum, Term
from fortune_luck.dice.tokens import is_number, split_into_tokens, tidy_spaces

LONGEST_TEXT = 200
LARGEST_CONSTANT = 1_000_000

_MOST_TARGETS = 3
_EXPLODING_OR_REROLLING = ("!", "e", "r", "x")
_ROLL_EXAMPLES = "d20+5 >= 17 crit 20, 2d6+1 >= 7/10, d% <= 45, 12d6cs>=5 >= 4 or 12.5%"
_AMOUNT_EXAMPLES = "2d6+3, 4d6dl1 or 2d6*10"
_ARITHMETIC_ADVICE = (
    "brackets and division are not read, so do that to the total of an amount, or adjust the "
    "target of a roll"
)

# Is given the text before a comparison that is refused, that comparison and the text after it.
# Returns a sentence that says what to write, or nothing.
Adviser: TypeAlias = Callable[[str, str, str], str]


@attrs.frozen
class Notation:
    """Two are equal if their texts say the same."""

    terms: tuple[Term, ...]
    constant: int
    is_roll_under: bool = False
    targets: tuple[int, ...] = ()  # none easier than the last; an amount has none
    crit: int | None = None
    fumble: int | None = None
    chance: int | None = None  # in billionths, if the roll is one such as 12.5%
    has_number: bool = attrs.field(default=False, eq=False)  # among its terms, even if that is 0
    text: str = attrs.field(default="", eq=False)
    pool: Pool = attrs.field(init=False, eq=False)
    fudge_dice: tuple[int, ...] = attrs.field(init=False, eq=False)  # their places in the pool
    is_plain_sum: bool = attrs.field(init=False, eq=False)  # whether every die adds its face

    def __attrs_post_init__(self) -> None:
        dice = self.faces_of_each_die()
        fudge_dice = [place for place, faces in enumerate(dice) if faces == FUDGE_FACES]
        object.__setattr__(self, "pool", tuple(map(len, dice)))
        object.__setattr__(self, "fudge_dice", tuple(fudge_dice))
        is_plain_sum = all(type(term) is Sum and term.times == 1 for term in self.terms)
        object.__setattr__(self, "is_plain_sum", is_plain_sum)

    def faces_of_each_die(self) -> list[range]:
        return [term.faces for term in self.terms for _ in range(term.dice)]

    def total(self, faces: Faces) -> int:
        if self.is_plain_sum:
            return self.constant + sum(faces)
        total = self.constant
        start = 0
        for term in self.terms:
            total += term.times * term.worth(faces[start : start + term.dice])
            start += term.dice
        return total

    def natural(self, faces: Faces) -> int:
        """Return the worth of the first term that has dice, before its sign or multiplier."""
        first = self.terms[0]
        return first.worth(faces[: first.dice])

    def reaches(self, number: int, target: int) -> bool:
        if self.is_roll_under:
            return number <= target
        return number >= target

    def targets_met(self, total: int) -> int:
        met = 0
        for target in self.targets:
            if self.reaches(total, target):
                met += 1
        return met

    def is_crit(self, natural: int) -> bool:
        return self.crit is not None and self.reaches(natural, self.crit)

    def is_fumble(self, natural: int) -> bool:
        return self.fumble is not None and self.reaches(self.fumble, natural)

    def __reduce__(self) -> tuple[object, ...]:
        return parse_notation, (self.text,)


def parse_notation(text: str) -> Notation:
    """Read a roll by the grammar alone, as suits a stored text. A new one goes through slips.py."""
    return _parse(validate_text(text, "A roll", LONGEST_TEXT))


@functools.lru_cache(maxsize=256)  # the words of each result need its roll's target
def _parse(text: str) -> Notation:
    return read_roll(text, lambda before, comparison, after: "")


def read_roll(text: str, adviser: Adviser) -> Notation:
    return _Parser(text, _ROLL_EXAMPLES).roll(adviser)


def chance_notation(billionths: int, text: str) -> Notation:
    """A chance is a roll for a number below it."""
    return Notation(
        terms=CHANCE_DICE,
        constant=CHANCE_CONSTANT,
        is_roll_under=True,
        targets=(billionths - 1,),
        chance=billionths,
        text=text,
    )


def read_amount(text: str) -> Notation:
    """Read a roll that has no target."""
    return _Parser(text, _AMOUNT_EXAMPLES).amount()


class _Parser:
    def __init__(self, text: str, examples: str) -> None:
        self._text = text
        self._examples = examples
        self._tokens = split_into_tokens(text)
        self._place = 0  # of the next token
        self._terms: list[Term] = []
        self._numbers: list[int] = []

    def amount(self) -> Notation:
        notation = self._total()
        if self._next() in (">=", "<=", ">", "<", "vs", "dc"):
            raise self._error("an amount has no target")
        if self._next():
            raise self._error("expected + or -")
        return notation

    def roll(self, adviser: Adviser) -> Notation:
        if looks_like_chance(self._tokens):
            return chance_notation(read_chance(self._text, self._tokens), tidy_spaces(self._text))
        notation = self._total()
        if self._next() in (">", "<", "vs", "dc"):
            raise self._comparison_error(adviser)
        if not self._next() and self._terms and isinstance(self._terms[-1], Count):
            raise self._error("expected a second >= and a target, for how many dice must count")
        if self._next() not in (">=", "<="):
            raise self._error("expected >= or <= and a target, or + or -")
        notation = attrs.evolve(notation, is_roll_under=self._take() == "<=")
        targets = self._targets(notation)
        naturals = self._crit_and_fumble()
        if self._next() == "-" and naturals:
            raise self._error("give only the end of the range, such as crit 19 for 19 to 20")
        if self._next():
            raise self._error("expected nothing after the target but one crit and one fumble")
        if not self._terms:
            raise self._error("a roll needs at least one die", place=0)
        crit = naturals.get("crit")
        fumble = naturals.get("fumble")
        return attrs.evolve(notation, targets=targets, crit=crit, fumble=fumble)

    def _total(self) -> Notation:
        self._term()
        while self._next() in ("+", "-"):
            self._term()
        if self._next() == "/":
            raise self._error(_ARITHMETIC_ADVICE)
        return Notation(
            terms=tuple(self._terms),
            constant=sum(self._numbers),
            has_number=bool(self._numbers),
            text=tidy_spaces(self._text),
        )

    def _targets(self, notation: Notation) -> tuple[int, ...]:
        targets = [self._signed_number("a target")]
        while self._takes("/"):
            place = self._place
            target = self._signed_number("a target")
            if len(targets) == _MOST_TARGETS:
                raise self._error(f"a roll has at most {_MOST_TARGETS} targets", place)
            if not notation.reaches(target, targets[-1]):
                raise self._error("no target may be easier than the last", place)
            targets.append(target)
        return tuple(targets)

    def _crit_and_fumble(self) -> dict[str, int]:
        naturals: dict[str, int] = {}
        while self._next() in ("crit", "fumble") and self._next() not in naturals:
            word = self._take()
            naturals[word] = self._signed_number(f"the natural roll that is a {word}")
        return naturals

    def _comparison_error(self, adviser: Adviser) -> InvalidRequestError:
        place = self._place
        comparison = self._take()
        problem = "a target follows >= or <="
        if comparison in (">", "<"):
            problem = f"tools differ on what {comparison} means"
        if comparison == "vs":
            self._takes(".")
            if self._takes("dc") or self._takes("ac"):
                comparison = "dc"
        before = self._text[: self._tokens[place].start]
        after = self._text[self._tokens[self._place - 1].end :]
        return self._error(problem, place, adviser(before, comparison, after))

    def _term(self) -> None:
        sign = self._sign()
        start = self._place
        count = 1
        if self._next() != "d":
            count = self._number("dice such as 2d6, or a number", 0, LARGEST_CONSTANT)
        if not self._takes("d"):
            self._numbers.append(sign * count * self._multiplier())
            return

        dice_so_far = sum(term.dice for term in self._terms)
        if count == 0 or dice_so_far + count > MOST_DICE:
            raise self._error(f"a term needs a die, and a roll has at most {MOST_DICE}", start)
        term = self._kind_of_term(count, self._faces())
        if self._next() in _EXPLODING_OR_REROLLING:
            raise self._exploding_error()
        times = sign * self._multiplier()
        text = "".join([token.word for token in self._tokens[start : self._place]])
        self._terms.append(attrs.evolve(term, times=times, text=text))

    def _kind_of_term(self, dice: int, faces: range) -> Term:
        if self._next() in ("kh", "kl"):
            keeps_lowest = self._take() == "kl"
            keep = self._number_or_1("how many dice to keep", dice)
            return Keep(dice, faces, keep, keeps_lowest)
        if self._next() in ("dh", "dl"):
            if dice == 1:
                raise self._error("to drop a die, a term needs at least two")
            keeps_lowest = self._take() == "dh"
            dropped = self._number_or_1("how many dice to drop", dice - 1)
            return Keep(dice, faces, dice - dropped, keeps_lowest)
        if self._takes("cs"):
            if not self._takes(">="):
                raise self._error("expected >= after cs, as in 12d6cs>=5")
            return Count(dice, faces, self._number("a face", max(faces[0], 0), faces[-1]))
        return Sum(dice, faces)

    def _exploding_error(self) -> InvalidRequestError:
        problem = "exploding and rerolled dice need a function; see GameRoll.from_function"
        if self._next() == "x":
            problem = f"tools differ on what x means. To multiply, write *. Otherwise, {problem}"
        return self._error(problem)

    def _faces(self) -> range:
        if self._takes("f"):
            return FUDGE_FACES
        if self._takes("%"):
            return range(1, 101)
        if self._next().lstrip("0") == "66":
            raise self._error(D66_ADVICE)
        sides = self._number("F, % or the number of sides", 1, MOST_SIDES)
        return range(1, sides + 1)

    def _multiplier(self) -> int:
        if not self._takes("*"):
            return 1
        times = self._number("a number to multiply by", 1, LARGEST_CONSTANT)
        if self._next() == "d":
            raise self._error("a multiplier goes after its dice, as in 2d6*10")
        return times

    def _sign(self) -> int:
        sign = +1
        while self._next() in ("+", "-"):
            if self._take() == "-":
                sign = -sign
        return sign

    def _signed_number(self, what: str) -> int:
        return self._sign() * self._number(what, 0, LARGEST_CONSTANT)

    def _number_or_1(self, what: str, highest: int) -> int:
        if not is_number(self._next()):
            return 1
        return self._number(what, 1, highest)

    def _number(self, what: str, lowest: int, highest: int) -> int:
        if self._next() == "(":
            raise self._error(_ARITHMETIC_ADVICE)
        if not is_number(self._next()):
            raise self._error(f"expected {what}")
        if not lowest <= int(self._next()) <= highest:
            raise self._error(f"expected {what}, from {lowest} to {highest:,}")
        return int(self._take())

    def _next(self) -> str:
        """Return the next token, or "" at the end."""
        if self._place == len(self._tokens):
            return ""
        return self._tokens[self._place].word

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

    def _error(
        self, problem: str, place: int | None = None, advice: str = ""
    ) -> InvalidRequestError:
        if place is None:
            place = self._place
        where = "at its end"
        if place < len(self._tokens):
            token = self._tokens[place]
            written = self._text[token.start : token.end]
            where = f"at character {token.start + 1}, {short_repr(written)}"
        if not advice:
            advice = f" It should be like {self._examples}."
        return InvalidRequestError(
            f"The roll {short_repr(self._text)} cannot be read {where}: {problem}.{advice}"
        )
