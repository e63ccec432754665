"""Splitting dice notation into tokens, so that pasted text reads as it looks."""

import re
from typing import NamedTuple

# Unicode's White_Space, and then those of no width. Each language's own idea of a space differs.
_SPACES = "\t-\r \x85\xa0\u1680\u2000-\u200a\u2028\u2029\u202f\u205f\u3000\u200b-\u200d\u2060\ufeff"
_RUN_OF_SPACES = f"[{_SPACES}]+"
# Any other character is a token by itself, so that the grammar can refuse it.
_TOKEN = f"[0-9]+|[<>]=|k[hl]|cs|d[chl]|ac|vs|crit|fumble|[^{_SPACES}]"

_WIDE_CHARACTERS = {code: chr(code - 0xFEE0) for code in range(0xFF01, 0xFF5F)}
_DASHES = dict.fromkeys([*range(0x2010, 0x2016), 0x2212], "-")
_LOOKALIKES = _WIDE_CHARACTERS | _DASHES
_TYPESET_SIGNS = {"\u00d7": "*", "\u00f7": "/", "\u2265": ">=", "\u2264": "<="}


class Token(NamedTuple):
    """A piece of a text, in ASCII and lower case, and where the text has it."""

    word: str
    start: int
    end: int


def split_into_tokens(text: str) -> list[Token]:
    plain = text.translate(_LOOKALIKES).lower()
    plain = plain.replace("w", "d")  # as in the German 3W6
    tokens = []
    for match in re.finditer(_TOKEN, plain):
        word = _TYPESET_SIGNS.get(match[0], match[0])
        tokens.append(Token(word, match.start(), match.end()))
    return tokens


def is_number(word: str) -> bool:
    return word.isascii() and word.isdigit()


def tidy_spaces(text: str) -> str:
    return re.sub(_RUN_OF_SPACES, " ", text).strip(" ")
