"""``play``: a prompt that runs the other commands on one campaign."""

import contextlib
import io
import itertools
import os
import re
import sys
from collections.abc import Callable
from functools import partial

from fortune_luck._campaign.campaign import character_named, journal_length, viewing
from fortune_luck._errors import (
    FortuneLuckError,
    InvalidFacesError,
    InvalidRequestError,
    MoreThrowsNeededError,
)
from fortune_luck._notation import LONGEST_TEXT, parse_notation
from fortune_luck._validation import closest_match, short_repr
from fortune_luck.cli import _manage, _streams
from fortune_luck.cli._parser import Args, Commands, Parser, add_command

_COMMANDS = ["roll", "fortune", "vane", "rules", "odds", "simulate"]
_CAMPAIGN_COMMANDS = [name for name in _manage.EXAMPLES if name not in ("new", "rules")]
_WAYS_OUT = ["quit", "exit"]
_FIRST_WORDS = [*_COMMANDS, *_CAMPAIGN_COMMANDS, "campaign", "help", *_WAYS_OUT]
_LONGEST_LINE = 10_000
_MOST_WORDS_IN_A_NAME = 10

# A quote opens only at the start of a word, so that D'Arcy needs no escape.
_WORD = re.compile(r"""("[^"]*"|'.*?'|\u201c[^\u201d]*\u201d)(?=\s|$)|\S+""")
_FACES = re.compile(r"[0-9][0-9,;/\s]*")
_FLAG = re.compile(r"--[a-z].*|-[chn]")

_HELP = """\
Mara                         roll for Mara
Mara 259                     the same, with real dice
Mara --game d20+5 >= 17      with your game's roll; add --throws 12 19 for its real dice
Mara --difficulty 7 --note the cellar door
fortune 2                    a fortune roll
vane Mara 159                read the vane; real dice are asked for one throw at a time
show, log, summary           the party, the journal, and this sitting so far
undo, undo 2                 take entries back
add, remove, rename, party, companions, set, note, rules, odds, simulate
help roll                    more about one command
quit                         or Ctrl-D. Each line is saved as soon as it is played.
"""


def add_commands(commands: Commands, parser: Parser) -> None:
    about = "run a campaign from a prompt, or from piped lines"
    examples = "\nfortune-luck play game.db\n\nat the prompt:\n" + _HELP
    play = add_command(commands, "play", partial(_play, parser), about, examples)
    play.add("file", "the campaign")


def _play(parser: Parser, args: Args) -> None:
    _Sitting(parser, args.file).play()


class _Sitting:
    def __init__(self, parser: Parser, file: str) -> None:
        self._parser = parser
        self._file = os.path.join(".", file) if file.startswith("-") else file
        self._is_terminal = sys.stdin.isatty()
        self._unread_line: str | None = None
        with viewing(file) as game:
            self._first_entry = journal_length(game) + 1

    def play(self) -> None:
        if isinstance(sys.stdin, io.TextIOWrapper) and not self._is_terminal:
            sys.stdin.reconfigure(encoding="utf-8-sig", errors="replace")
        if self._is_terminal:
            _start_line_editing(self._completions)
            print("Type a name to roll, help for more, or quit.")
        while True:
            try:
                line = self._read("> ")
                if line is None or line.lower() in _WAYS_OUT:
                    return
                self._play_line(line)
            except FortuneLuckError as error:
                _streams.print_message(error)
            except SystemExit:  # the parser has printed its help, or its message
                pass
            except KeyboardInterrupt:
                if not self._is_terminal:
                    raise
                print()
            sys.stdout.flush()

    def _read(self, prompt: str) -> str | None:
        """Return the next line, or None at the end of the input."""
        if self._unread_line is not None:
            line = self._unread_line
            self._unread_line = None
            return line
        try:
            return input(prompt if self._is_terminal else "").strip()
        except EOFError:
            if self._is_terminal:
                print()
            return None

    def _play_line(self, line: str) -> None:
        if len(line) > _LONGEST_LINE:
            raise InvalidRequestError(f"A line may have at most {_LONGEST_LINE:,} characters.")
        if not line or line.startswith("#"):
            return
        words = _join_flag_values(_split(line))
        if words[0].lower() == "help":
            if len(words) == 1:
                print(_HELP, end="")
                return
            words = [*words[1:], "--help"]

        arguments = self._arguments(words)
        args = self._parser.parse_args(arguments)
        args.first_of_sitting = self._first_entry
        if words[0].lower() == "vane" and args.dice is not None:
            self._read_vane(args)
        else:
            args.run(args)
        if arguments[:2] == ["campaign", "undo"]:  # it may reach back before this sitting
            with viewing(self._file) as game:
                self._first_entry = min(self._first_entry, journal_length(game) + 1)

    def _arguments(self, words: list[str]) -> list[str]:
        """Turn a line's words into the arguments of the whole command."""
        if words[0].lower() == "campaign" and len(words) > 1:
            return self._campaign_arguments(words[1].lower(), words[2:])
        command = words[0].lower()
        rest = words[1:]
        if command in _CAMPAIGN_COMMANDS:
            return self._campaign_arguments(command, rest)
        if command not in _COMMANDS:
            length = self._words_in_name(words)
            if length == 0:
                raise self._unknown_word_error(words[0])
            command = "roll"
            rest = _with_dice_flag(_join_name(words, length))
        elif command in ("roll", "vane"):
            rest = _with_dice_flag(_join_name(rest, self._words_in_name(rest)))
        return [command, f"--campaign={self._file}", *rest]

    def _campaign_arguments(self, command: str, words: list[str]) -> list[str]:
        if command == "note":
            words = _join_flag_values(["--note", *words])[1:]
        elif command in ("set", "log", "summary", "remove"):
            words = _join_name(words, self._words_in_name(words))
        return ["campaign", command, self._file, *words]

    def _words_in_name(self, words: list[str]) -> int:
        """Count the words at the start that are a character's name, which needs no quotes."""
        with viewing(self._file) as game:
            for length in range(min(len(words), _MOST_WORDS_IN_A_NAME), 0, -1):
                with contextlib.suppress(InvalidRequestError):
                    character_named(game, " ".join(words[:length]))
                    return length
        return 0

    def _unknown_word_error(self, word: str) -> InvalidRequestError:
        meant = closest_match(word, [*self._names(), *_FIRST_WORDS])
        advice = "type help." if meant is None else f"did you mean {short_repr(meant)}?"
        return InvalidRequestError(f"{short_repr(word)} is not a character or a command; {advice}")

    def _read_vane(self, args: Args) -> None:
        """Ask for one more throw until the reading ends. Nothing is saved before it does."""
        throws: list[str] = []
        typed = " ".join(args.dice)
        while True:
            args.dice = ["; ".join([*throws, typed])]
            try:
                args.run(args)
                return
            except MoreThrowsNeededError:
                throws.append(typed)
            except InvalidFacesError as error:
                if not throws:
                    raise
                _streams.print_message(error)

            line = self._read("No pattern yet. Next throw: ")
            if line is None or not _FACES.fullmatch(line):
                self._unread_line = line
                raise InvalidRequestError("The reading was not finished, so it is not recorded.")
            typed = line

    def _names(self) -> tuple[str, ...]:
        with viewing(self._file) as game:
            return game.names

    def _completions(self, start: str) -> list[str]:
        words = [*self._names(), *_FIRST_WORDS]
        return [
            f"{word} "
            for word in words
            if word.isprintable() and word.casefold().startswith(start.casefold())
        ]


def _split(line: str) -> list[str]:
    words = []
    for match in _WORD.finditer(line):
        is_quoted = match[1] is not None
        words.append(match[0][1:-1] if is_quoted else match[0])
    return words


def _join_name(words: list[str], length: int) -> list[str]:
    """Make one word of the first ``length``."""
    if length == 0:
        return words
    return [" ".join(words[:length]), *words[length:]]


def _with_dice_flag(words: list[str]) -> list[str]:
    """Turn ``Mara 259`` into ``Mara --dice 259``."""
    has_dice = len(words) > 1 and not _FLAG.fullmatch(words[0]) and _FACES.fullmatch(words[1])
    if has_dice:
        return [words[0], "--dice", *words[1:]]
    return words


def _join_flag_values(words: list[str]) -> list[str]:
    """Let a note or a roll run over several words, without quotes."""
    joined = []
    place = 0
    while place < len(words):
        flag = words[place]
        joined.append(flag)
        place += 1
        if flag not in ("--note", "--game"):
            continue
        value = list(itertools.takewhile(lambda word: not _FLAG.fullmatch(word), words[place:]))
        if flag == "--game":
            value = _first_whole_roll(value)
        if value:
            joined.append(" ".join(value))
            place += len(value)
    return joined


def _first_whole_roll(words: list[str]) -> list[str]:
    for length in range(1, min(len(words), LONGEST_TEXT)):
        with contextlib.suppress(InvalidRequestError):
            parse_notation(" ".join(words[:length]))
            return words[:length]
    return words


def _start_line_editing(completions: Callable[[str], list[str]]) -> None:
    try:
        import readline
    except ImportError:  # as on Windows, whose console keeps a history by itself
        return

    def complete(start: str, number: int) -> str | None:
        found = completions(start)
        return found[number] if number < len(found) else None

    readline.set_completer(complete)
    readline.set_completer_delims(" ")
    is_libedit = "libedit" in (readline.__doc__ or "")
    readline.parse_and_bind("bind ^I rl_complete" if is_libedit else "tab: complete")
