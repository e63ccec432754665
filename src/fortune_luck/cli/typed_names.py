"""Every way to read some words as names. Each function gives a list of names for each way."""

import itertools
from collections.abc import Iterable
from typing import NamedTuple

from fortune_luck._support.errors import InvalidRequestError
from fortune_luck._support.validation import short_repr, unknown_name
from fortune_luck.campaign.names import NameIndex
from fortune_luck.cli.typed_words import Word, text_of, words_of

WAYS_KEPT = 4  # two show that a line is unclear, and a few more help to say how


class _Chain(NamedTuple):
    """A list of names that shares its end with others, so that a long line is read quickly."""

    name: str
    rest: "_Chain | None"


class KnownNames:
    def __init__(self, names: Iterable[str]) -> None:
        self.names = list(names)
        self._index = NameIndex(self.names)
        self._word_counts = sorted({1, *(len(words_of(name)) for name in self.names)})

    def has(self, text: str) -> bool:
        return bool(self._index.look_alikes(text))

    def lengths_at(self, words: list[Word], start: int = 0) -> list[int]:
        """Count the words of each name that starts at this place."""
        counts = [count for count in self._word_counts if start + count <= len(words)]
        return [count for count in counts if self.has(text_of(words[start : start + count]))]

    def at_start_of(self, words: list[Word]) -> list[str]:
        return [text_of(words[:length]) for length in self.lengths_at(words)]

    def unknown_error(self, words: list[Word]) -> InvalidRequestError:
        """Name the first words that are nobody's name."""
        start = 0
        while start < len(words):
            lengths = [1] if words[start].is_comma() else self.lengths_at(words, start)
            if not lengths:
                break
            start += max(lengths)
        unknown = list(itertools.takewhile(lambda word: not word.is_comma(), words[start:]))
        return InvalidRequestError(unknown_name("character", text_of(unknown or words), self.names))

    def as_list(self, words: list[Word]) -> list[list[str]]:
        """If commas divide the words into names, then spaces do not."""
        if any(word.is_comma() for word in words):
            ways = self._lists(words, needs_commas=True)
            if ways:
                return ways
        return self._lists(words, needs_commas=False)

    def as_name_and_list(self, words: list[Word]) -> list[list[str]]:
        ways = []
        for length in self.lengths_at(words):
            name = text_of(words[:length])
            ways += [[name, *others] for others in self.as_list(words[length:])]
        return ways

    def as_old_and_new_name(self, words: list[Word]) -> list[list[str]]:
        lengths = [length for length in self.lengths_at(words) if length < len(words)]
        before_a_comma = [length for length in lengths if words[length].is_comma()]
        ways = []
        for length in before_a_comma or lengths:
            old_name = text_of(words[:length])
            new_name = list(itertools.dropwhile(Word.is_comma, words[length:]))
            if new_name:
                ways.append([old_name, text_of(new_name)])
            if len(new_name) > 1 and new_name[0].typed == "to":
                ways.append([old_name, text_of(new_name[1:])])
        if not ways and self.has(text_of(words)):
            raise InvalidRequestError(f"Give a new name after {short_repr(text_of(words))}.")
        return ways

    def _lists(self, words: list[Word], *, needs_commas: bool) -> list[list[str]]:
        # The ways to read the words from each place on, worked out from the end.
        ways_from: dict[int, list[_Chain | None]] = {len(words): [None]}
        for start in reversed(range(len(words))):
            ways = list(ways_from[start + 1]) if words[start].is_comma() else []
            for length in self.lengths_at(words, start):
                end = start + length
                if needs_commas and end < len(words) and not words[end].is_comma():
                    continue
                name = text_of(words[start:end])
                ways += [_Chain(name, rest) for rest in ways_from[end]]
            ways_from[start] = ways[:WAYS_KEPT]
        return [_names_in(chain) for chain in ways_from[0]]


def _names_in(chain: _Chain | None) -> list[str]:
    names = []
    while chain is not None:
        names.append(chain.name)
        chain = chain.rest
    return names


def as_new_names(words: list[Word]) -> list[list[str]]:
    groups = itertools.groupby(words, key=Word.is_comma)
    parts = [list(group) for is_comma, group in groups if not is_comma]
    by_commas = [text_of(part) for part in parts]
    word_by_word = [word.text for part in parts for word in part]
    unquoted = [word for part in parts for word in part if not word.is_quoted()]
    if by_commas == word_by_word or len(unquoted) <= 1:
        return [word_by_word]
    has_quotes_in_a_name = any(word.is_quoted() for part in parts if part[1:] for word in part)
    if any(word.is_comma() for word in words) and not has_quotes_in_a_name:
        return [by_commas]
    return [by_commas, word_by_word]
