"""Random rolls, chances and amounts, from all over the grammar and just outside it."""

import re
from typing import TypeAlias

import attrs

from fortune_luck._support.errors import FortuneLuckError
from fortune_luck.conformance.random_choices import RandomChoices
from fortune_luck.dice.notation import Notation, parse_notation, read_amount
from fortune_luck.dice.slips import parse_new_roll

Throws: TypeAlias = list[list[int]]

_SPACES = (
    "\t\n\x0b\x0c\r \x85\xa0\u1680\u2000\u2001\u2005\u2009\u200a\u2028\u2029\u202f\u205f\u3000"
    "\u200b\u200c\u200d\u2060\ufeff"
)
_OTHER_SPELLINGS = {
    "-": "\u2010\u2011\u2012\u2013\u2014\u2015\u2212",
    "*": "\u00d7",
    ">=": "\u2265",
    "<=": "\u2264",
    "d": "wW\uff57\uff37",
    "k": "\u212a",
}
_STRAYS = (
    *(
        "+",
        "-",
        "*",
        "/",
        "%",
        "d",
        "f",
        "kh",
        "kl",
        "dh",
        "dl",
        "k",
        "cs",
        "cs>=",
        "cs<=",
        "0",
        "1",
    ),
    *(">=", "<=", ">", "<", "=", "> =", "=>", "crit", "fumble", "crit 20", "fumble 1", "/9", "vs"),
    *(
        "!",
        "x",
        "r",
        "e",
        "(",
        ")",
        ".",
        ",",
        "_",
        " ",
        "\x1c",
        "\x00",
        "\u180e",
        "\u200e",
        "\u2016",
    ),
    *("\u00f7", "\u00b2", "\u0663", "\uff00", "\uff5f", "\u2061", "\U0001f3b2"),
)
_PIECE = re.compile(r"[0-9.]+|[<>]=|k[hl]|d[hl]|cs|crit|fumble|\S")
_LONGEST_TEXT = 200
_MOST = 1_000_000
_BILLION = 10**9


@attrs.frozen
class TextMaker:
    """Each text comes with three throws, which fit it unless it is refused."""

    choices: RandomChoices

    def any_roll(self) -> tuple[str, Throws]:
        total = self._near_a_count() if self.choices.one_in(8) else self._total()
        notation = _amount_or_none(total)
        if notation is None or not notation.terms:
            return f"{total} >= 5", [[1]]
        throws = self._throws(notation)
        return self._written(total + self._ending(notation, throws[0])), self._with_zeros(
            notation, throws
        )

    def roll_to_play(self) -> tuple[str, Throws]:
        """Give a roll that is seldom refused."""
        while True:
            text, throws = self.any_roll()
            try:
                parse_new_roll(text)
            except FortuneLuckError:
                if not self.choices.one_in(20):
                    continue
            return text, throws

    def any_amount(self) -> tuple[str, Throws]:
        choices = self.choices
        text = self._near_a_range() if choices.one_in(8) else self._total()
        notation = _amount_or_none(text)
        if notation is None:
            return text, [[1]]
        return self._written(text), self._with_zeros(notation, self._throws(notation))

    def chance(self) -> tuple[str, Throws]:
        choices = self.choices
        whole = choices.pick(
            ["", "0", "0", "100", "100", "101", "012", "50", *[choices.digits(2)] * 8]
        )
        decimals = choices.pick(
            ["", "", ".", ".0", ".50", ".0000001", *["." + choices.digits(choices.roll(8))] * 6]
        )
        text = f"{whole}{decimals}%"
        try:
            billionths = parse_notation(text).chance or 0
        except FortuneLuckError:
            billionths = 0
        throws = []
        for _ in range(3):
            number = billionths + choices.pick(
                [-1, -1, 0, 0, 1, -1000, 1000, -(10**6), 10**6, -(10**8)]
            )
            number = min(max(number, 0), _BILLION - 1)
            throws.append([number // 10**6 + 1, number // 1000 % 1000 + 1, number % 1000 + 1])
        if choices.one_in(12):
            text = choices.pick(
                [f"+{text}", f"-{text}", f"{text} >= 5", f"{text} crit 1", f"1 {text}"]
            )
        return self._written(text), throws

    # The grammar

    def _total(self) -> str:
        choices = self.choices
        text = choices.pick([""] * 12 + ["-", "+", "--"]) + self._term(is_number=choices.one_in(8))
        for _ in range(choices.pick([0, 0, 1, 1, 1, 2, 3])):
            text += choices.pick(["+", "+", "+", "-", "-", "+-", "--", "-+-", "---"])
            text += self._term(is_number=choices.one_in(2))
        return text

    def _term(self, *, is_number: bool) -> str:
        text = (
            self._usually(self.choices.between(0, 12), _MOST, _MOST + 1)
            if is_number
            else self._dice()
        )
        if self.choices.one_in(5):
            text += "*" + self._usually(self.choices.pick([1, 2, 3, 10]), 0, _MOST, _MOST + 1)
        return text

    def _dice(self) -> str:
        choices = self.choices
        count = choices.pick([1, 1, 2, 2, 3, 4, 5, 12])
        sides = choices.pick([1, 2, 3, 4, 6, 6, 8, 10, 10, 12, 20, 20, 20, 100, 100])
        written_count = (
            "" if count == 1 and choices.one_in(2) else self._usually(count, 0, 50, 99, 100, 101)
        )
        written_sides = self._usually(sides, 0, 65, 66, 66, 67, 666, 1000, 2048, 2049)
        if sides in (3, 100) and not choices.one_in(3):
            written_sides = "f" if sides == 3 else "%"
        text = f"{written_count}d{written_sides}"
        if choices.one_in(6):
            lowest, highest = (0, 1) if written_sides == "f" else (1, sides)
            face = choices.pick([lowest, highest, choices.between(lowest, highest)])
            return f"{text}cs>={self._usually(face, lowest - 1, highest + 1)}"
        if choices.one_in(2 if count > 1 else 12):
            how_many = self._usually(choices.roll(max(count - 1, 1)), 0, count, count, count + 1)
            return (
                text
                + choices.pick(["kh", "kl", "dh", "dl"])
                + choices.pick(["", how_many, how_many])
            )
        return text

    def _usually(self, number: int, *at_the_limits: int) -> str:
        if self.choices.one_in(20):
            return str(self.choices.pick(at_the_limits))
        return f"0{number}" if self.choices.one_in(30) else str(number)

    def _near_a_count(self) -> str:
        """Give the like of 5d10, which some tools add up and others count."""
        choices = self.choices
        terms = [f"{choices.roll(3)}d{choices.pick('46f%8')}" for _ in range(choices.roll(2))]
        return (
            choices.pick(["", "", "", "--", "-"])
            + "+".join(terms)
            + choices.pick([""] * 6 + ["*1", "*2", "+0", "kh2"])
        )

    def _near_a_range(self) -> str:
        """Give the like of 2-8."""
        choices = self.choices
        low, high = (choices.pick([0, 1, 2, 2, 9, 10]) for _ in range(2))
        shape = choices.pick(
            ["{}-{}"] * 6
            + ["{}", "-{}", "+{}-{}", "-{}-{}", "{}+-{}", "{}-{}+0", "{}-{}*2", "{}*{}", "--{}"]
        )
        return shape.format(low, high)

    def _ending(self, notation: Notation, faces: list[int]) -> str:
        """Give targets close to a throw or to a die's ends, and perhaps a crit and a fumble."""
        choices = self.choices
        harder = choices.pick([+1, +1, -1])
        target = notation.total(tuple(faces)) - harder * choices.between(-1, 3)
        if choices.one_in(6):
            sides = choices.pick(notation.pool)
            target = choices.pick([0, 1, sides, sides, sides + 1])
        if choices.one_in(50):
            target = choices.pick([_MOST, -_MOST, _MOST + 1])
        targets = []
        for _ in range(choices.pick([1] * 12 + [2] * 5 + [3] * 6 + [4])):
            targets.append(self._signed(target))
            target += harder * choices.pick([0, 0, *[1] * 8, 2, 2, 9, -1])

        naturals = notation.terms[0].worths()[::harder]  # from the worst to the best
        rare_ends = [
            f" crit {self._signed(naturals[-1] - harder * self._depth(len(naturals)))}",
            f" fumble {self._signed(naturals[0] + harder * self._depth(len(naturals)))}",
        ]
        ends = choices.shuffled(end for end in rare_ends if choices.one_in(3))
        return f" {'>=' if harder > 0 else '<='} {'/'.join(targets)}{''.join(ends)}"

    def _depth(self, size: int) -> int:
        """Say how far in from its end a crit or fumble goes. Below 0, or half, is refused."""
        half = size // 2
        return self.choices.pick([-1, 0, 0, 0, 0, half // 2, half - 1, half - 1, half - 1, half])

    def _signed(self, number: int) -> str:
        return self.choices.pick([""] * 12 + ["+", "--"]) + str(number)

    # Spelling

    def _written(self, text: str) -> str:
        choices = self.choices
        if choices.one_in(2):
            return text
        pieces = _PIECE.findall(text)
        if choices.one_in(4):
            self._spoil(pieces)
        written = "".join(self._space() + self._spelt(piece) for piece in pieces) + self._space()
        if choices.one_in(25):
            return written.ljust(_LONGEST_TEXT + choices.between(0, 1))
        return written

    def _spoil(self, pieces: list[str]) -> None:
        choices = self.choices
        place = choices.between(0, len(pieces) - 1)
        piece = pieces[place]
        stray = choices.pick(_STRAYS)
        split = f"{piece[:1]}{choices.pick(_SPACES)}{piece[1:]}"
        pieces[place] = choices.pick(["", stray, stray + piece, piece + stray, split, split])

    def _space(self) -> str:
        if self.choices.one_in(4):
            return self.choices.pick([" ", "  ", self.choices.pick(_SPACES)])
        return ""

    def _spelt(self, piece: str) -> str:
        choices = self.choices
        if choices.one_in(4):
            piece = piece.upper()
        if choices.one_in(10):
            return "".join(
                chr(ord(each) + 0xFEE0) if "!" <= each <= "~" else each for each in piece
            )
        for plain, others in _OTHER_SPELLINGS.items():
            if plain in piece and choices.one_in(2):
                piece = piece.replace(plain, choices.pick(others))
        return piece

    # Throws

    def _throws(self, notation: Notation) -> Throws:
        """Lean toward the ends of the dice, and toward equal totals."""
        choices = self.choices
        dice = notation.faces_of_each_die()
        throws = []
        for _ in range(3):
            end = choices.pick([0, -1, None, None, None, None])
            throws.append(
                [faces[choices.roll(len(faces)) - 1 if end is None else end] for faces in dice]
            )
        if notation.terms and choices.one_in(3):
            count = notation.terms[0].dice
            throws[choices.roll(2)] = throws[0][:count][::-1] + throws[0][count:]
        return throws

    def _with_zeros(self, notation: Notation, throws: Throws) -> Throws:
        """Write some top faces as 0, which only a d10 or a d100 may show."""
        for faces in throws:
            for place, sides in enumerate(notation.pool):
                if faces[place] == sides and self.choices.one_in(3 if sides in (10, 100) else 150):
                    faces[place] = 0
        return throws


def _amount_or_none(text: str) -> Notation | None:
    try:
        return read_amount(text)
    except FortuneLuckError:
        return None
