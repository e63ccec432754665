"""The argument parser."""

import argparse
import textwrap
from collections.abc import Callable
from typing import Any, NoReturn, TypeAlias

from fortune_luck._errors import FortuneLuckError, InvalidRequestError
from fortune_luck._text import safe_line, truncate

Args: TypeAlias = argparse.Namespace
Commands: TypeAlias = "argparse._SubParsersAction[Parser]"

_LONGEST_MESSAGE = 400


class Parser(argparse.ArgumentParser):
    def __init__(self, *, examples: str, **settings: Any) -> None:
        super().__init__(
            epilog="examples:" + textwrap.indent(examples, "  "),
            formatter_class=argparse.RawDescriptionHelpFormatter,
            allow_abbrev=False,  # or each new flag would break somebody's abbreviation
            **settings,
        )

    def error(self, message: str) -> NoReturn:
        if len(message) >= _LONGEST_MESSAGE:
            # What is allowed comes at the end, after the long value.
            message = truncate(message, 150) + message[-200:]
        self.exit(2, f"{self.prog}: {safe_line(message)}\nSee '{self.prog} --help'.\n")

    def commands(self) -> Commands:
        self.set_defaults(run=lambda args: self.print_help())
        return self.add_subparsers(title="commands", metavar="COMMAND")

    def add(
        self, name: str, help: str, read: Callable[[str], object] = str, **settings: Any
    ) -> None:
        def read_or_refuse(text: str) -> object:
            try:
                return read(text)
            except FortuneLuckError as error:  # argparse would drop its message
                raise argparse.ArgumentTypeError(str(error)) from None

        self.add_argument(name, help=help, type=read_or_refuse, **settings)

    def switch(self, name: str, help: str) -> None:
        self.add_argument(name, help=help, action="store_true")


def add_command(
    commands: Commands, name: str, run: Callable[[Args], object] | None, about: str, examples: str
) -> Parser:
    description = f"{about[0].upper()}{about[1:]}."
    parser = commands.add_parser(name, help=about, description=description, examples=examples)
    parser.set_defaults(run=run, default_of=parser.get_default)
    return parser


def refuse(args: Args, *flags: str, because: str) -> None:
    """Refuse flags that would otherwise be ignored in silence."""
    for flag in flags:
        name = flag.removeprefix("--").replace("-", "_")
        if getattr(args, name, None) != args.default_of(name):
            raise InvalidRequestError(f"{flag} {because}.")
