"""The argument parser, and numbers, levels, seeds and dice as people type them."""

import argparse
import re
import textwrap
from collections.abc import Callable, Iterable, Mapping
from typing import Any, NoReturn, TypeAlias

from fortune_luck._support.errors import (
    FortuneLuckError,
    InvalidFacesError,
    InvalidRequestError,
)
from fortune_luck._support.text import safe_line, truncate
from fortune_luck._support.validation import LARGEST_NUMBER, short_repr, validate_integer
from fortune_luck.dice.pools import Faces, Pool
from fortune_luck.dice.sources import SeededDice, parse_seed
from fortune_luck.play.game_roll import GameRoll, validate_game_throw
from fortune_luck.tables.rows import TEN
from fortune_luck.tables.scale import Level

Args: TypeAlias = argparse.Namespace
Commands: TypeAlias = "argparse._SubParsersAction[Parser]"

REFUSED = 2  # the exit status for bad input

_LONGEST_MESSAGE = 400
_SHORT_FLAGS = {"--campaign": "-c"}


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
        self.switches = {"-h", "--help", "--json", "--csv"}  # the flags that take no value
        self.command_parsers: Mapping[str, Parser] = {}

    def error(self, message: str) -> NoReturn:
        if len(message) >= _LONGEST_MESSAGE:
            # What is allowed comes at the end, after the long value.
            message = truncate(message, 150) + message[-200:]
        self.exit(REFUSED, f"{self.prog}: {safe_line(message)}\nSee '{self.prog} --help'.\n")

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
        self.add_argument(*names, help=help, type=parse_or_reject, **settings)

    def switch(self, name: str, help: str) -> None:
        self.add_argument(name, help=help, action="store_true")
        self.switches.add(name)


def add_command(
    commands: Commands, name: str, run: Callable[[Args], object] | None, about: str, examples: str
) -> Parser:
    description = f"{about[0].upper()}{about[1:]}."
    parser = commands.add_parser(name, help=about, description=description, examples=examples)
    parser.set_defaults(run=run, default_of=parser.get_default)
    return parser


def reject_flags(args: Args, *flags: str, because: str) -> None:
    """Refuse flags that would otherwise be ignored in silence."""
    for flag in flags:
        name = flag.removeprefix("--").replace("-", "_")
        if getattr(args, name, None) != args.default_of(name):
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
    return [Level.parse(part) for part in parts]


def parse_typed_seed(text: str) -> int:
    if re.fullmatch(r"[0-9]+", text):
        return parse_seed(text, InvalidRequestError)
    return SeededDice.from_text(text).seed


_FACE = r"[^\s,;/\[\]]+"


def parse_faces(typed: Iterable[str], pool: Pool) -> list[int]:
    """Read luck or fortune dice: ``7 8 9``, ``7,8,9`` or, if each face is one digit, ``789``."""
    found = []
    for word in re.findall(_FACE, " ".join(typed)):
        if not re.fullmatch(r"[0-9]{1,100}", word):
            raise InvalidFacesError(
                f"Dice are typed like '7 8 9', 7,8,9 or 789, not {short_repr(word)}."
            )
        if len(pool) > 1 and len(word) > len(pool) and max(pool) == TEN:
            raise InvalidFacesError(
                f"{short_repr(word)} is not {len(pool)} dice; "
                "type a 10 as 0, or put commas between them."
            )
        is_one_face = word == str(TEN) and TEN in pool
        is_run_together = len(word) == len(pool) and max(pool) <= TEN and not is_one_face
        if is_run_together:
            found += [int(digit) for digit in word]
        else:
            found.append(int(word))
    return found


def parse_throws(typed: Iterable[str], pool: Pool) -> list[list[int]]:
    """Read several throws: one after another, or separated by ``;`` or ``/``."""
    found = []
    for part in re.split("[;/]", " ".join(typed)):
        found += _split_into_throws(parse_faces([part], pool), pool)
    return found


def parse_game_throws(typed: Iterable[str], game_roll: GameRoll) -> list[Faces]:
    """Read ``12 19``, or with several dice to a throw ``3,4 6,1``. Each number is one die."""
    text = " ".join(typed).replace("\u2212", "-")
    throws = []
    for part in re.split("[;/]", text):
        words = re.findall(_FACE, part)
        if not all(re.fullmatch(r"[+-]?[0-9]{1,20}", word) for word in words):
            raise InvalidFacesError(
                f"A game's dice are typed like 12 19, 3,4 or 1,0,-1,1, not {short_repr(text)}."
            )
        throws += _split_into_throws([int(word) for word in words], game_roll.pool)
    try:
        return [validate_game_throw(game_roll, faces) for faces in throws]
    except InvalidFacesError as error:
        raise InvalidFacesError(f"{error} Type each die by itself, as in 3,4.") from None


def _split_into_throws(faces: list[int], pool: Pool) -> list[list[int]]:
    return [faces[start : start + len(pool)] for start in range(0, len(faces), len(pool))]
