"""What ``odds`` and ``simulate`` share: who is asked about, under which rules, and the plot."""

import contextlib
from collections.abc import Iterator
from typing import NamedTuple

import fortune_luck as fl
from fortune_luck._campaign.campaign import viewing
from fortune_luck._dice import pool_text
from fortune_luck._errors import InvalidLuckError, InvalidRequestError
from fortune_luck._files import errors_naming, read_path
from fortune_luck._validation import short_repr
from fortune_luck._wording.translations import IN_ENGLISH, signed
from fortune_luck.cli import _flags
from fortune_luck.cli._parser import Args, Parser, refuse


class Setting(NamedTuple):
    game: fl.Campaign | None
    rule_sets: dict[str, fl.Rules]  # "standard", "house" or both


def add_setting_flags(parser: Parser, name_help: str) -> None:
    parser.add("name", name_help, nargs="?")
    parser.add("--campaign", "start from where this campaign stands", metavar="FILE")
    _flags.add_luck_flags(parser)
    _flags.add_check_flags(parser)
    _flags.add_rules_flag(parser)
    parser.switch("--compare", "set the house rules beside the standard ones")
    formats = parser.add_mutually_exclusive_group()
    formats.add_argument("--json", help="print JSON", action="store_true")
    formats.add_argument("--csv", help="print CSV", action="store_true")
    parser.add("--plot", "also draw a .png, .svg or .pdf file", _read_plot_file, metavar="FILE")


def _read_plot_file(text: str) -> str:
    """Find out now, and not after a long run, whether the plot can be made."""
    from fortune_luck.analysis._limits import require

    file = read_path(text)
    if file.suffix.lower() not in (".png", ".svg", ".pdf"):
        raise InvalidRequestError(
            f"A plot's name ends in .png, .svg or .pdf, not {short_repr(text)}."
        )
    with errors_naming(file, "write"):
        file.parent.stat()
    require("matplotlib", "plot", "A plot")
    return text


def setting_from(args: Args) -> Setting:
    game = None
    house = None
    if args.campaign is None:
        _flags.refuse_name_without_campaign(args)
    else:
        _flags.refuse_beside_campaign(args, "--level", "--pool", "--doubles", changed_by="set")
        with viewing(args.campaign) as game:
            if game.rules != fl.STANDARD:
                house = game.rules
    if args.rules is not None:
        house = _flags.rules_from(args)

    if house is None:
        refuse(args, "--compare", because="needs house rules to compare; give them by --rules")
        return Setting(game, {"standard": fl.STANDARD})
    if args.compare:
        return Setting(game, {"standard": fl.STANDARD, "house": house})
    return Setting(game, {"house": house})


@contextlib.contextmanager
def errors_naming_rules(name: str, args: Args) -> Iterator[None]:
    """Of two sets of rules, say which one refuses."""
    try:
        yield
    except InvalidLuckError as error:
        if not args.compare:
            raise
        raise InvalidLuckError(
            f"--compare plays both sets of rules, and the {name} rules refuse this. {error}"
        ) from None


def luck_words(luck: fl.Luck) -> str:
    words = f"from {IN_ENGLISH.level(luck.level)}, on {pool_text(luck.pool)}"
    if luck.doubles:
        words += " with doubles"
    if luck.omen:
        words += f", with an omen of {signed(luck.omen.shift)}"
    return words


def terms_words(keywords: _flags.CheckKeywords) -> str:
    words = f"at difficulty {keywords['difficulty']}"
    if keywords["modifier"]:
        words += f", with modifier {signed(keywords['modifier'])}"
    if keywords["influenced_by"]:
        levels = sorted(set(keywords["influenced_by"]))
        words += f", influenced by {' and '.join(map(IN_ENGLISH.level, levels))}"
    return words
