"""The words of a line at the prompt, and the stretches into which its flags divide them."""

import re
from collections.abc import Collection
from typing import NamedTuple

from fortune_luck._support.errors import InvalidRequestError
from fortune_luck._support.validation import closest_match, short_repr

_MOST_FLAGS = 20

# A quote opens only at the start of a word, so that D'Arcy needs no escape.
_QUOTED = r""""[^"]*"|'(?:[^']|(?<=\w)'(?=\w))*+'|\u201c[^\u201c\u201d]*\u201d"""
_WORD = re.compile(rf"({_QUOTED})(?=[\s,]|$)|--[a-z][a-z-]*=|,|[^\s,]+")

_DASHES = "-\u2010\u2011\u2012\u2013\u2014\u2015\u2212\uff0d"
_LIKE_ANY_FLAG = re.compile(rf"[{_DASHES}]{{2,}}[^\W\d]|-[chn][0-9=]*$")


class Word(NamedTuple):
    """A word, a quoted text or a comma."""

    text: str  # without its quotes
    typed: str
    space_before: str

    def is_quoted(self) -> bool:
        return self.text != self.typed

    def is_comma(self) -> bool:
        return self.typed == ","


class Stretch(NamedTuple):
    """A flag and the words up to the next one. The first stretch of a line has no flag."""

    flag: str | None
    words: list[Word]


def words_of(line: str) -> list[Word]:
    words = []
    end = 0
    for match in _WORD.finditer(line):
        typed = match[0]
        text = typed if match[1] is None else typed[1:-1]
        words.append(Word(text, typed, space_before=line[end : match.start()]))
        end = match.end()
    return words


def text_of(words: list[Word]) -> str:
    """Give some words just as they were typed. Only a text that is all in quotes loses them."""
    if len(words) == 1:
        return words[0].text
    return "".join(word.space_before + word.typed for word in words).lstrip()


def in_quotes(text: str) -> str:
    if '"' not in text:
        return f'"{text}"'
    if "'" not in text:
        return f"'{text}'"
    return f"\u201c{text}\u201d"


def stretches_of(
    words: list[Word], flags: Collection[str], switches: Collection[str]
) -> list[Stretch]:
    """Divide a command's words at its flags. ``switches`` are those that take no value."""
    stretches = [Stretch(None, [])]
    for word in words:
        flag = word.typed.removesuffix("=")
        if flag not in flags:
            _reject_mistyped_flag(word, stretches[-1].words, flags)
            stretches[-1].words.append(word)
        elif flag in switches and flag != word.typed:
            raise InvalidRequestError(f"{flag} takes no value; give it alone, or leave it out.")
        else:
            stretches.append(Stretch(flag, []))
    if len(stretches) - 1 > _MOST_FLAGS:
        raise InvalidRequestError(f"A line may have at most {_MOST_FLAGS} flags.")
    return stretches


def _reject_mistyped_flag(word: Word, before: list[Word], flags: Collection[str]) -> None:
    """A note would swallow the likes of --Secret, -secret, duke--secret and "-- secret"."""
    if word.is_quoted():
        return
    typed = word.typed
    if before and before[-1].typed == "--":
        typed = "--" + typed
    _, dashes, ending = typed.rpartition("--")
    has_dashes = bool(dashes) or typed[0] in _DASHES
    spelling = "--" + ending.lstrip(_DASHES).lower().partition("=")[0].rstrip(".;:!")
    is_like_own_flag = has_dashes and spelling in flags
    if not is_like_own_flag and not _LIKE_ANY_FLAG.match(word.typed):
        return
    meant = closest_match(spelling, list(flags))
    guess = "" if meant is None else f" Did you mean {meant}?"
    raise InvalidRequestError(
        f"{short_repr(typed)} is not a flag of this command.{guess} "
        "If it is part of a note or a name, put all of that in quotes."
    )
