"""A line at the prompt, where names, levels, notes and rolls need no quotes."""

import contextlib
import itertools
import re
from collections.abc import Callable, Iterable, Iterator, Mapping
from typing import NamedTuple

from fortune_luck._support.documents.shapes import LONGEST_NAME
from fortune_luck._support.errors import FortuneLuckError, InvalidRequestError
from fortune_luck._support.text import safe_line, truncate
from fortune_luck._support.validation import closest_match, short_repr
from fortune_luck.campaign.names import NameIndex
from fortune_luck.cli import manage
from fortune_luck.cli.parsing import Parser, parse_levels
from fortune_luck.dice.notation import parse_notation
from fortune_luck.tables.scale import Level

_COMMANDS = ["roll", "fortune", "vane", "rules", "odds", "simulate"]
_CAMPAIGN_COMMANDS = [name for name in manage.EXAMPLES if name not in ("new", "rules")]
WAYS_OUT = ["quit", "exit"]
_FIRST_WORDS = [*_COMMANDS, *_CAMPAIGN_COMMANDS, "campaign", "help", *WAYS_OUT]

FACES = re.compile(r"[0-9][0-9,;/\s]*")
_FLAG = re.compile(r"--[a-z][a-z-]*=?|-[chn]")
# A quote opens only at the start of a word, so that D'Arcy needs no escape.
_QUOTED = r""""[^"]*"|'.*?'|\u201c[^\u201d]*\u201d"""
_WORD = re.compile(rf"({_QUOTED})(?=[\s,]|$)|--[a-z-]+=|,|[^\s,]+")

# The flags whose values may run over several words, with a function that accepts a whole value.
_READER_BY_FLAG: Mapping[str, Callable[[str], object]] = {
    "--game": parse_notation,
    "--level": Level.parse,
    "--until": parse_levels,
    "--influenced-by": parse_levels,
}
# What the numbers after a name are.
_FLAG_FOR_NUMBERS = {"roll": "--dice", "vane": "--dice", "fortune": "--stat"}
_FLAGS_THAT_TAKE_ALL = ("--note", "--dice", "--throws")
# Prose may well hold one of these, so after a note that has no quotes it could be either.
_FLAGS_LIKE_PROSE = ("-c", "-h", "-n", "--help")


class _Word(NamedTuple):
    """A word, a quoted text or a comma, and its place in the line."""

    text: str
    start: int
    end: int
    is_quoted: bool

    def is_comma(self) -> bool:
        return self.text == "," and not self.is_quoted

    def could_be_dice(self) -> bool:
        return self.is_comma() or bool(FACES.fullmatch(self.text))

    def is_flag(self) -> bool:
        return not self.is_quoted and bool(_FLAG.fullmatch(self.text))


class TypedLine:
    """Turns a line into the arguments of the whole command."""

    def __init__(self, line: str, names: Iterable[str]) -> None:
        self._line = line
        self._names = list(names)
        self._index = NameIndex(self._names)
        self._words = list(_words_of(line))
        self.command, self._rest = self._find_command()

    def arguments(self, parser: Parser, file: str) -> list[str]:
        """Give the flags first, and then ``--``, so that no name or note is taken for a flag."""
        if self.command == "help":
            topic = [word.text.lower() for word in self._rest[:2]]
            if topic[0] in _CAMPAIGN_COMMANDS:
                topic = ["campaign", topic[0]]
            return [*topic, "--help"]

        path = [self.command]
        words = self._rest
        if self.command in _CAMPAIGN_COMMANDS:
            path = ["campaign", self.command]
        elif self.command == "campaign" and not words:
            return path
        elif self.command == "campaign":
            path = ["campaign", words[0].text.lower()]
            words = words[1:]
        for name in path:
            if name not in parser.command_parsers:
                return path  # for the parser to refuse
            parser = parser.command_parsers[name]

        flags, others = self._split_off_flags(words, parser)
        if path[0] == "campaign":
            return [*path, *flags, "--", file, *self._campaign_operands(path[-1], others)]
        operands = self._name_and_the_rest(others, flags)
        if self.command in _FLAG_FOR_NUMBERS and FACES.fullmatch(" ".join(operands[1:])):
            flags.append(f"{_FLAG_FOR_NUMBERS[self.command]}={operands[1]}")
            operands = operands[:1]
        if operands:
            operands.insert(0, "--")
        return [*path, f"--campaign={file}", *flags, *operands]

    def is_one_word(self) -> bool:
        return len(self._words) == 1

    def _find_command(self) -> tuple[str, list[_Word]]:
        """A name by itself is a roll. A command may be in any case, unless that makes it a name."""
        first = self._words[0]
        command = first.text.lower()
        name_length = max(self._name_lengths(self._words), default=0)
        if name_length == 1 and first.text in _FIRST_WORDS and not first.is_quoted:
            raise InvalidRequestError(
                f"{command!r} is both a character and a command. For the character, type "
                f'"{command}" in quotes. For the command, type {command.upper()}.'
            )
        if name_length > 0:
            return "roll", self._words
        if command in _FIRST_WORDS:
            return command, self._words[1:]
        meant = closest_match(first.text, [*self._names, *_FIRST_WORDS])
        advice = "type help." if meant is None else f"did you mean {short_repr(meant)}?"
        raise InvalidRequestError(
            f"{short_repr(first.text)} is not a character or a command; {advice}"
        )

    def _text_of(self, words: list[_Word]) -> str:
        """Give some words just as they were typed. Only a text that is all in quotes loses them."""
        if len(words) == 1:
            return words[0].text
        text = self._line[words[0].start : words[0].end]
        for before, word in itertools.pairwise(words):
            gap = self._line[before.end : word.start]
            text += " " if gap.strip() else gap  # a flag may have stood between them
            text += self._line[word.start : word.end]
        return text

    def _beginnings(self, words: list[_Word]) -> Iterator[tuple[int, str]]:
        """Give the first word, the first two and so on, as far as a name or a roll could run."""
        for length in range(1, len(words) + 1):
            text = self._text_of(words[:length])
            if length > 1 and len(text) > LONGEST_NAME:
                return
            yield length, text

    # Flags

    def _split_off_flags(self, words: list[_Word], parser: Parser) -> tuple[list[str], list[_Word]]:
        """Return the flags with their values, and the words that are left."""
        is_note_command = parser.prog.endswith(" note")
        flags = []
        others: list[_Word] = []
        place = 0
        while place < len(words):
            word = words[place]
            place += 1
            if not word.is_flag():
                others.append(word)
                continue
            if is_note_command and others:
                _reject_flag_like_prose(others, words[place - 1 :])
            flag = word.text.removesuffix("=")
            value = list(itertools.takewhile(lambda each: not each.is_flag(), words[place:]))
            if not value or (flag in parser.switches and flag == word.text):
                flags.append(flag)
                continue
            value = value[: self._value_length(flag, value)]
            flags.append(f"{flag}={self._text_of(value)}")
            place += len(value)
            if flag == "--note":
                _reject_flag_like_prose(value, words[place:])
                _reject_dice_after_quotes(value)
        return flags, others

    def _value_length(self, flag: str, words: list[_Word]) -> int:
        if flag in _FLAGS_THAT_TAKE_ALL:
            return len(words)
        if flag == "--name":
            return max(self._name_lengths(words), default=1)
        if flag not in _READER_BY_FLAG:
            return _count_until_a_space(words)
        longest = len(words)  # if none can be read, for the parser to refuse
        for length, text in self._beginnings(words):
            with contextlib.suppress(FortuneLuckError):
                _READER_BY_FLAG[flag](text)
                longest = length
        return longest

    # Names

    def _name_lengths(self, words: list[_Word]) -> list[int]:
        """Count the words of each character's name that these words start with."""
        return [length for length, text in self._beginnings(words) if self._index.look_alikes(text)]

    def _name_and_the_rest(self, words: list[_Word], flags: list[str]) -> list[str]:
        if not words:
            return []
        length = max(self._name_lengths(words), default=0)
        is_for_an_entity = any(flag.startswith("--entity=") for flag in flags)
        if length == 0 or is_for_an_entity:
            # Numbers at the end may be dice or a stat, so they are never taken into a new name.
            length = len(words)
            while length > 1 and words[length - 1].could_be_dice():
                length -= 1
        if length == len(words):
            return [self._text_of(words)]
        return [self._text_of(words[:length]), self._text_of(words[length:])]

    def _campaign_operands(self, command: str, words: list[_Word]) -> list[str]:
        if not words:
            return []
        if command == "add":
            return self._new_names(words)
        if command == "rename":
            return self._old_and_new_name(words)
        if command in ("party", "companions"):
            return self._known_names(words)
        return [self._text_of(words)]  # one name, or a note

    def _new_names(self, words: list[_Word]) -> list[str]:
        parts = _split_at_commas(words)
        if any(word.is_comma() for word in words):
            return [self._text_of(part) for part in parts]
        for first, second in itertools.pairwise(words):
            if not first.is_quoted and not second.is_quoted:
                as_one = truncate(safe_line(self._text_of(words)), 70)
                as_several = truncate(safe_line(", ".join(word.text for word in words)), 70)
                raise InvalidRequestError(
                    f'That could be one name or several. For one, type: add "{as_one}". '
                    f"For several, type: add {as_several}"
                )
        return [word.text for word in words]

    def _old_and_new_name(self, words: list[_Word]) -> list[str]:
        lengths = [length for length in self._name_lengths(words) if length < len(words)]
        before_a_comma = [length for length in lengths if words[length].is_comma()]
        lengths = before_a_comma or lengths
        if len(lengths) > 1:
            raise self._unclear_names_error(words)
        length = lengths[0] if lengths else 1
        new_name = list(itertools.dropwhile(_Word.is_comma, words[length:]))
        return [self._text_of(part) for part in (words[:length], new_name) if part]

    def _known_names(self, words: list[_Word]) -> list[str]:
        parts = [self._text_of(part) for part in _split_at_commas(words)]
        has_commas = any(word.is_comma() for word in words)
        if has_commas and all(map(self._index.look_alikes, parts)):
            return parts

        # The ways to read the words from each place on. Two are enough to show that it is unclear.
        readings: dict[int, list[list[str]]] = {len(words): [[]]}
        for place in reversed(range(len(words))):
            readings[place] = list(readings[place + 1]) if words[place].is_comma() else []
            for length in self._name_lengths(words[place:]):
                name = self._text_of(words[place : place + length])
                readings[place] += [[name, *rest] for rest in readings[place + length]]
            del readings[place][2:]
        if len(readings[0]) > 1:
            raise self._unclear_names_error(words)
        if readings[0]:
            return readings[0][0]
        return parts if has_commas else self._names_up_to_an_unknown_one(words)

    def _names_up_to_an_unknown_one(self, words: list[_Word]) -> list[str]:
        """The campaign then refuses the last, and suggests what was meant."""
        names = []
        while words and self._name_lengths(words):
            length = max(self._name_lengths(words))
            names.append(self._text_of(words[:length]))
            words = words[length:]
        return [*names, self._text_of(words)]

    def _unclear_names_error(self, words: list[_Word]) -> InvalidRequestError:
        return InvalidRequestError(
            f"{short_repr(self._text_of(words))} can be read as names in more than one way. "
            "Put commas between the names, or quotes around each."
        )


def _words_of(line: str) -> Iterator[_Word]:
    for match in _WORD.finditer(line):
        is_quoted = match[1] is not None
        text = match[0][1:-1] if is_quoted else match[0]
        yield _Word(text, match.start(), match.end(), is_quoted)


def _reject_flag_like_prose(note: list[_Word], rest: list[_Word]) -> None:
    is_in_quotes = len(note) == 1 and note[0].is_quoted
    if rest and rest[0].text in _FLAGS_LIKE_PROSE and not is_in_quotes:
        raise InvalidRequestError(
            f"{rest[0].text} could be a flag, or part of the note. Put the note in quotes."
        )


def _reject_dice_after_quotes(note: list[_Word]) -> None:
    first, *rest = note
    if first.is_quoted and rest and all(word.could_be_dice() for word in rest):
        raise InvalidRequestError(
            "The numbers after the quotes could be dice, or part of the note. "
            "Type them before --note, or inside the quotes."
        )


def _count_until_a_space(words: list[_Word]) -> int:
    """A value such as 5,000 is three words that touch."""
    count = 1
    while count < len(words) and words[count].start == words[count - 1].end:
        count += 1
    return count


def _split_at_commas(words: list[_Word]) -> list[list[_Word]]:
    groups = itertools.groupby(words, key=_Word.is_comma)
    return [list(group) for is_comma, group in groups if not is_comma]


def completions(line: str, names: Iterable[str]) -> list[str]:
    """Return each way to finish the name or command at the end of a line, as a whole line."""
    choices = [choice for choice in [*names, *_FIRST_WORDS] if choice.isprintable()]
    starts = [0, *(match.end() for match in re.finditer(r"""[\s,"]""", line))]
    for start in starts:  # the longest ending first, so that "Old T" is not taken for "T"
        typed = line[start:].casefold()
        found = [choice for choice in choices if choice.casefold().startswith(typed)]
        if found:
            ending = '" ' if line[:start].endswith('"') else " "
            return [line[:start] + choice + ending for choice in found]
    return []
