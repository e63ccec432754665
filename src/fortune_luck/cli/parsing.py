"""The argument parser, and numbers and levels as people type them."""

import argparse
import itertools
import re
import sys
import textwrap
from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import Any, NoReturn, TypeAlias

from fortune_luck._support.errors import FortuneLuckError, InvalidRequestError
from fortune_luck._support.text import safe_line, truncate
from fortune_luck._support.validation import LARGEST_NUMBER, validate_integer
from fortune_luck.cli import advice
from fortune_luck.tables.scale import Level

Args: TypeAlias = argparse.Namespace
Commands: TypeAlias = "argparse._SubParsersAction[Parser]"

REFUSED = 2  # the exit status for bad input

_LONGEST_MESSAGE = 400
_SHORT_FLAGS = {"--campaign": "-c"}


class _StoreOnce(argparse.Action):
    """Keeps a flag's value, and refuses another that would override it."""

    def __call__(
        self,
        parser: argparse.ArgumentParser,
        args: Args,
        value: object,
        flag: str | None = None,
    ) -> None:
        given = vars(args).setdefault("given_flags", {})
        if self.dest in given and value != getattr(args, self.dest):
            parser.error(
                f"{flag} would override the {given[self.dest]} before it. "
                "Give only the one that you mean."
            )
        given[self.dest] = flag
        setattr(args, self.dest, value)


class Parser(argparse.ArgumentParser):
    def __init__(self, *, examples: str, **settings: Any) -> None:
        super().__init__(
            epilog="examples:" + textwrap.indent(examples, "  "),
            formatter_class=argparse.RawDescriptionHelpFormatter,
            allow_abbrev=False,  # or each new flag would break somebody's abbreviation
            **settings,
        )
        # So that -1,0,1 is a value, as it is from Python 3.14 on, and not an unknown flag.
        self._negative_number_matcher = re.compile(r"-[0-9]")
        self.command_parsers: Mapping[str, Parser] = {}
        self.help_command = f"{self.prog} --help"

    def flags(self) -> list[str]:
        return [flag for action in self._actions for flag in action.option_strings]

    def switches(self) -> list[str]:
        """Give the flags that take no value."""
        actions = [action for action in self._actions if action.nargs == 0]
        return [flag for action in actions for flag in action.option_strings]

    def hide_from_help(self, *names: str) -> None:
        for action in self._actions:
            if action.dest in names:
                action.help = argparse.SUPPRESS

    def read(self, arguments: Sequence[str] | None) -> Args:
        """Parse a whole command, and refuse any word of it that would be lost or misread."""
        arguments = sys.argv[1:] if arguments is None else arguments
        args, spare = self.parse_known_args(arguments)
        command_parser: Parser = getattr(args, "parser", self)
        flags_and_values = itertools.takewhile(lambda word: word != "--", arguments)
        for word, next_word in itertools.pairwise(flags_and_values):
            if word in command_parser.switches():
                advice.reject_value_for_switch(word, next_word)
        if spare:
            command_parser._reject_spare_words(spare, getattr(args, "name", None))
        return args

    def _reject_spare_words(self, spare: Iterable[str], name: str | None) -> NoReturn:
        words = " ".join(word for word in spare if word != "--")
        command = self.prog.split()[-1]
        suggestion = None
        if not words.startswith("-"):
            suggestion = advice.for_spare_words(command, name or "", words)
        self.error(suggestion or f"unrecognized arguments: {words}")

    def error(self, message: str) -> NoReturn:
        if len(message) >= _LONGEST_MESSAGE:
            # What is allowed comes at the end, after the long value.
            message = truncate(message, 150) + message[-200:]
        self.exit(REFUSED, f"{self.prog}: {safe_line(message)}\nSee '{self.help_command}'.\n")

    def commands(self) -> Commands:
        self.set_defaults(run=lambda args: self.print_help())
        commands = self.add_subparsers(title="commands", metavar="COMMAND")
        self.command_parsers = commands.choices
        return commands

    def add(
        self, name: str, help: str, read: Callable[[str], object] = str, **settings: Any
    ) -> None:
        def parse_or_reject(text: str) -> object:
            try:
                return read(text)
            except FortuneLuckError as error:  # argparse would drop its message
                raise argparse.ArgumentTypeError(str(error)) from None

        names = [_SHORT_FLAGS[name], name] if name in _SHORT_FLAGS else [name]
        if name.startswith("-"):
            settings.setdefault("action", _StoreOnce)
        self.add_argument(*names, help=help, type=parse_or_reject, **settings)

    def switch(self, name: str, help: str) -> None:
        self.add_argument(name, help=help, action="store_true")


def add_command(
    commands: Commands, name: str, run: Callable[[Args], object] | None, about: str, examples: str
) -> Parser:
    description = f"{about[0].upper()}{about[1:]}."
    parser = commands.add_parser(name, help=about, description=description, examples=examples)
    parser.set_defaults(run=run, parser=parser)
    return parser


def reject_flags(args: Args, *flags: str, because: str) -> None:
    """Refuse flags that would otherwise be ignored in silence."""
    for flag in flags:
        name = flag.removeprefix("--").replace("-", "_")
        if getattr(args, name, None) != args.parser.get_default(name):
            raise InvalidRequestError(f"{flag} {because}.")


def number_between(minimum: int, maximum: int = LARGEST_NUMBER) -> Callable[[str], int]:
    def read(text: str) -> int:
        value: int | str = text
        if re.fullmatch(r"[+-]?[0-9]{1,20}([_,][0-9]{3}){0,5}", text.strip()):
            value = int(re.sub("[_,]", "", text))
        return validate_integer(value, "The value", minimum, maximum)

    return read


parse_number = number_between(-LARGEST_NUMBER)


def parse_levels(text: str) -> list[Level]:
    """Read ``2,14``, ``2 14`` or ``very bad, good``."""
    if re.fullmatch(r"[0-9,\s]+", text):
        parts = text.replace(",", " ").split()
    else:
        parts = text.split(",")
    return [Level.parse(part) for part in dict.fromkeys(parts)]
