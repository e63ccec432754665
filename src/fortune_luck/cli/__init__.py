"""The ``fortune-luck`` command: parse, call, print."""

import logging
import warnings
from collections.abc import Sequence

from fortune_luck import __version__
from fortune_luck._support.errors import FortuneLuckError, FortuneLuckWarning
from fortune_luck.cli import analyse, manage, output, porting, prompt, roll, show_rules
from fortune_luck.cli.parsing import REFUSED, Parser

__all__: list[str] = []

_PIPE_CLOSED = 141

_EXAMPLES = """
fortune-luck roll --level "very bad" --seed goblins
fortune-luck roll --dice 890
fortune-luck fortune 3
fortune-luck play game.db
fortune-luck odds --doubles
fortune-luck roll --help
"""


def build_parser() -> Parser:
    about = "Tabletop rules: a 15-level luck scale on 3d10, and d6 fortune rolls."
    parser = Parser(prog="fortune-luck", description=about, examples=_EXAMPLES)
    parser.add_argument("--version", action="version", version=f"%(prog)s {__version__}")
    commands = parser.commands()
    roll.add_commands(commands)
    prompt.add_commands(commands, parser)
    for module in show_rules, manage, analyse, porting:
        module.add_commands(commands)
    return parser


def main(argv: Sequence[str] | None = None) -> int:
    output.prepare()
    try:
        return _run(argv)
    except FortuneLuckError as error:
        output.print_message(error)
        return REFUSED
    except OSError as error:  # the library wraps all others, so this one is from the output
        output.discard_output()
        if output.is_closed_pipe(error):
            return _PIPE_CLOSED
        output.print_message(f"Cannot use the standard input or output: {error.strerror or error}.")
        return REFUSED


class _LogPrinter(logging.Handler):
    """Shows what the library is waiting for."""

    def emit(self, record: logging.LogRecord) -> None:
        output.print_message(record.getMessage())


def _run(argv: Sequence[str] | None) -> int:
    log = logging.getLogger("fortune_luck")
    printer = _LogPrinter()
    log.addHandler(printer)
    try:
        with warnings.catch_warnings():
            warnings.simplefilter("always", FortuneLuckWarning)
            warnings.showwarning = lambda message, *_, **__: output.print_message(
                f"warning: {message}"
            )
            args = build_parser().read(argv)
            status: int | None = args.run(args)
        return status or 0
    finally:
        log.removeHandler(printer)
        print(end="", flush=True)
