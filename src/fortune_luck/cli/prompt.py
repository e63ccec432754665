"""``play``: a prompt that runs the other commands on one campaign."""

import io
import os
import re
import sys
from collections.abc import Callable
from functools import partial

from fortune_luck._support.errors import (
    FortuneLuckError,
    InvalidFacesError,
    InvalidRequestError,
    MoreThrowsNeededError,
)
from fortune_luck._support.files import file_label, validate_path
from fortune_luck._support.validation import short_repr
from fortune_luck.campaign.for_command import CommandCampaign
from fortune_luck.cli import output
from fortune_luck.cli.parsing import REFUSED, Args, Commands, Parser, add_command
from fortune_luck.cli.prompt_help import HELP, reword_help_for_the_prompt
from fortune_luck.cli.typed_dice import FACES
from fortune_luck.cli.typed_line import WAYS_OUT, TypedLine, completions
from fortune_luck.dice.pools import Pool

_LONGEST_LINE = 10_000


def add_commands(commands: Commands, parser: Parser) -> None:
    about = "run a campaign from a prompt, or from piped lines"
    examples = "\nfortune-luck play game.db\n\nat the prompt:\n" + HELP
    play = add_command(commands, "play", partial(_play, parser), about, examples)
    play.add("file", "the campaign")


def _play(parser: Parser, args: Args) -> int:
    if not os.path.lexists(validate_path(args.file)):
        file = file_label(args.file)
        raise InvalidRequestError(
            f"There is no file {file}. To start a campaign, type: fortune-luck campaign new {file}"
        )
    reword_help_for_the_prompt(parser)
    sitting = _Sitting(parser, args.file)
    sitting.play()
    # A person has seen each refusal, but a script must be told.
    if sitting.has_refused_a_line and not sys.stdin.isatty():
        return REFUSED
    return 0


class _Sitting:
    def __init__(self, parser: Parser, file: str) -> None:
        self._parser = parser
        self._file = os.path.join(".", file) if file.startswith("-") else file
        self._is_terminal = sys.stdin.isatty()
        self._unread_line: str | None = None
        self._is_over = False
        self.has_refused_a_line = False
        with CommandCampaign.viewing(file) as game:
            self._first_entry = game.journal_length() + 1

    def play(self) -> None:
        if isinstance(sys.stdin, io.TextIOWrapper) and not self._is_terminal:
            sys.stdin.reconfigure(encoding="utf-8-sig", errors="surrogateescape", newline=None)
        if self._is_terminal:
            _start_line_editing(lambda line: completions(line, self._pools()))
            print("Type a name to roll, help for more, or quit.")
        while not self._is_over:
            try:
                line = self._read("> ")
                if line is None:
                    return
                self._play_line(line)
            except FortuneLuckError as error:
                self._refuse(error)
            except SystemExit as stop:  # the parser has printed its help, or its message
                if stop.code:
                    self.has_refused_a_line = True
            except KeyboardInterrupt:
                if not self._is_terminal:
                    raise
                print()
            sys.stdout.flush()

    def _refuse(self, error: FortuneLuckError) -> None:
        output.print_message(error)
        self.has_refused_a_line = True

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
        if re.search("[\udc80-\udcff]", line):
            raise InvalidRequestError(f"The line {short_repr(line)} is not UTF-8; save it as that.")
        typed = TypedLine(line, self._pools())
        if typed.command in WAYS_OUT:
            if not typed.is_one_word():
                raise InvalidRequestError(f"To leave, type {typed.command} by itself.")
            self._is_over = True
            return
        if typed.command == "help" and typed.is_one_word():
            print(HELP, end="")
            return

        arguments = typed.arguments(self._parser, self._file)
        args = self._parser.read(arguments)
        args.first_of_sitting = self._first_entry
        if typed.command == "vane" and args.dice is not None:
            self._read_vane(args)
        else:
            args.run(args)
        if arguments[:2] == ["campaign", "undo"]:  # it may reach back before this sitting
            with CommandCampaign.viewing(self._file) as game:
                self._first_entry = min(self._first_entry, game.journal_length() + 1)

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
                self._refuse(error)

            line = self._read("No pattern yet. Next throw: ")
            if line is None or not FACES.fullmatch(line):
                self._unread_line = line
                raise InvalidRequestError("The reading was not finished, so it is not recorded.")
            typed = line

    def _pools(self) -> dict[str, Pool]:
        with CommandCampaign.viewing(self._file) as game:
            return {name: game.luck(name).pool for name in game.names}


def _start_line_editing(finish_line: Callable[[str], list[str]]) -> None:
    try:
        import readline
    except ImportError:  # as on Windows, whose console keeps a history by itself
        return

    def complete(line: str, number: int) -> str | None:
        found = finish_line(line)
        return found[number] if number < len(found) else None

    readline.set_completer(complete)
    readline.set_completer_delims("")  # a name may have several words
    is_libedit = "libedit" in (readline.__doc__ or "")
    readline.parse_and_bind("bind ^I rl_complete" if is_libedit else "tab: complete")
