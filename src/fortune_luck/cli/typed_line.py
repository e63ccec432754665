"""A line at the prompt, which is played only if it has just one reading."""

import re
from collections.abc import Iterable, Mapping

from fortune_luck._support.errors import InvalidRequestError
from fortune_luck._support.text import truncate
from fortune_luck._support.validation import closest_match, short_repr
from fortune_luck.cli import advice, manage
from fortune_luck.cli.parsing import Parser
from fortune_luck.cli.readings import LineReader, Reading
from fortune_luck.cli.typed_names import WAYS_KEPT, KnownNames
from fortune_luck.cli.typed_words import Stretch, Word, in_quotes, stretches_of, text_of, words_of
from fortune_luck.dice.pools import Pool

COMMANDS = ["roll", "fortune", "vane", "rules", "odds", "simulate"]
CAMPAIGN_COMMANDS = [name for name in manage.EXAMPLES if name not in ("new", "rules")]
WAYS_OUT = ["quit", "exit"]
_FIRST_WORDS = [*COMMANDS, *CAMPAIGN_COMMANDS, "campaign", "help", *WAYS_OUT]

_LONGEST_LINE_SHOWN = 400
_HELP_FLAGS = ("-h", "--help")
# Prose may well hold one of these, so after a note that has no quotes it could be either.
_FLAGS_LIKE_PROSE = ("-c", "-n", *_HELP_FLAGS)


class TypedLine:
    """Turns a line into the arguments of the whole command. ``pools`` has each character's dice."""

    def __init__(self, line: str, pools: Mapping[str, Pool]) -> None:
        self._pools = pools
        self._known = KnownNames(pools)
        self._words = words_of(line)
        self.command, self._rest = self._find_command()

    def is_one_word(self) -> bool:
        return len(self._words) == 1

    def arguments(self, parser: Parser, file: str) -> list[str]:
        """Give the flags first, and then ``--``, so that no name or note is taken for a flag."""
        if self.command == "help":
            return [*_help_topic(self._rest), "--help"]

        path, words = _path_and_words(self.command, self._rest)
        for name in path:
            if name not in parser.command_parsers:
                return path  # for the parser to refuse
            parser = parser.command_parsers[name]
        if parser.command_parsers:
            return path

        stretches = stretches_of(words, parser.flags(), parser.switches())
        _reject_unclear_flags(path[-1], stretches, parser)
        if any(stretch.flag in _HELP_FLAGS for stretch in stretches):
            return [*path, "--help"]
        reading = self._only_reading(path, stretches, parser)

        flags = [name if value is None else f"{name}={value}" for name, value in reading.flags]
        if path[0] == "campaign":
            return [*path, *flags, "--", file, *reading.operands]
        operands = ["--", *reading.operands] if reading.operands else []
        return [*path, f"--campaign={file}", *flags, *operands]

    def _find_command(self) -> tuple[str, list[Word]]:
        """A name by itself is a roll. A command may be in any case, unless that makes it a name."""
        first = self._words[0]
        command = first.text.lower()
        name_length = max(self._known.lengths_at(self._words), default=0)
        if name_length > 0 and first.typed in _FIRST_WORDS:
            name = advice.shown(text_of(self._words[:name_length]))
            raise InvalidRequestError(
                f"{short_repr(name)} is both a character and a command. For the character, type "
                f"{in_quotes(name)} in quotes. For the command, type {command.upper()}."
            )
        if name_length > 0:
            return "roll", self._words
        if command in _FIRST_WORDS:
            return command, self._words[1:]
        meant = closest_match(first.text, [*self._known.names, *_FIRST_WORDS])
        guess = "type help." if meant is None else f"did you mean {short_repr(meant)}?"
        raise InvalidRequestError(
            f"{short_repr(first.text)} is not a character or a command; {guess}"
        )

    def _only_reading(self, path: list[str], stretches: list[Stretch], parser: Parser) -> Reading:
        command = path[-1]
        pools = self._pools.values()
        reader = LineReader(command, stretches, parser.switches(), self._known, pools)
        readings = reader.readings()
        if len(readings) > 1:
            lines = [_written_plainly(command, reading) for reading in readings[:WAYS_KEPT]]
            raise InvalidRequestError(
                "That can be read in more than one way. Type the line that you mean:\n  "
                + "\n  ".join(lines)
            )
        (reading,) = readings
        if command == "fortune" and reading.has_bare_numbers:
            values = dict(reading.flags)
            if "--dice" not in values:
                advice.reject_stat_like_dice(str(values["--stat"]))
        return reading


def _path_and_words(command: str, words: list[Word]) -> tuple[list[str], list[Word]]:
    """Give a command's whole name, such as ``campaign add``, and the words after that."""
    if command in CAMPAIGN_COMMANDS:
        return ["campaign", command], words
    if command == "campaign" and words:
        return ["campaign", words[0].text.lower()], words[1:]
    return [command], words


def _help_topic(words: list[Word]) -> list[str]:
    path, spare = _path_and_words(words[0].text.lower(), words[1:])
    if spare or path[0] not in (*COMMANDS, "campaign"):
        raise InvalidRequestError(
            f"There is no help on {short_repr(text_of(words))}. Type help, or help and one command."
        )
    return path


def _reject_unclear_flags(command: str, stretches: list[Stretch], parser: Parser) -> None:
    is_after_open_note = False
    for flag, words in stretches:
        if flag in _FLAGS_LIKE_PROSE and is_after_open_note:
            raise InvalidRequestError(
                f"{flag} could be a flag, or part of the note. Put the note in quotes."
            )
        if flag in ("-c", "--campaign"):
            raise InvalidRequestError(f"The prompt plays one campaign, so leave {flag} out.")
        if flag in parser.switches() and words:
            advice.reject_value_for_switch(flag, words[0].typed)
        is_note = flag == "--note" or command == "note"
        is_after_open_note = is_note and bool(words) and not words[-1].is_quoted()


def _written_plainly(command: str, reading: Reading) -> str:
    """Write a line that has this reading and no other."""
    parts = [command, *map(in_quotes, map(advice.shown, reading.operands))]
    for name, value in reading.flags:
        parts.append(name)
        if value is not None:
            is_one_number = re.fullmatch(r"[+-]?[0-9]{1,20}", value)
            parts.append(value if is_one_number else in_quotes(advice.shown(value)))
    return truncate(" ".join(parts), _LONGEST_LINE_SHOWN)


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
