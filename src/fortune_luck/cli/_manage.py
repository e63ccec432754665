"""``campaign``: keeping a campaign's file."""

import json
from collections.abc import Callable
from functools import partial

from fortune_luck._campaign.campaign import (
    Campaign,
    character_named,
    name_labels,
    save_as_new,
    viewing,
)
from fortune_luck._campaign.entries import entry_line, omen_words
from fortune_luck._dice import pool_text
from fortune_luck._documents.shapes import write
from fortune_luck._errors import InvalidRequestError
from fortune_luck._files import file_label
from fortune_luck._scale import Level
from fortune_luck._text import columns
from fortune_luck._vane import has_waiting_omen
from fortune_luck._wording.translations import IN_ENGLISH
from fortune_luck.cli import _flags
from fortune_luck.cli._parser import (
    Args,
    Commands,
    Parser,
    add_command,
    number_between,
    reject_flags,
)

# What follows the file's name in each command's example.
EXAMPLES = {
    "new": "--seed goblins",
    "add": "Mara Tobin --doubles",
    "remove": "Tobin",
    "rename": "Tobin Toby",
    "party": "Mara Tobin",
    "companions": "Mara Tobin",
    "set": 'Mara --level "very bad"',
    "note": '"spends 2 karma" --name Mara',
    "rules": "--rules house.toml",
    "show": "",
    "log": "Mara --last 5",
    "undo": "",
    "convert": "game.json",
}


def _example(name: str) -> str:
    return f"\nfortune-luck campaign {name} game.db {EXAMPLES[name]}".rstrip()


def add_commands(commands: Commands) -> None:
    about = "keep characters, companions and a journal in a file"
    examples = "".join(map(_example, EXAMPLES))
    group = add_command(commands, "campaign", None, about, examples).commands()

    def add(name: str, run: Callable[[Args], None], about: str) -> Parser:
        parser = add_command(group, name, run, about, _example(name))
        parser.add("file", "the campaign; a new one is SQLite if it ends in .db, or else JSON")
        return parser

    parser = add("new", _new, "start a campaign")
    _flags.add_seed_flag(parser)
    _flags.add_rules_flag(parser)

    parser = add("add", partial(_edit, _add), "add characters")
    parser.add("names", "their names", nargs="+", metavar="name")
    _flags.add_luck_flags(parser)

    parser = add("remove", partial(_edit, _remove), "take a character out of play")
    parser.add("name", "the character")

    parser = add("rename", partial(_edit, _rename), "give a character another name")
    parser.add("name", "the character")
    parser.add("new_name", "their name from now on")

    parser = add("party", partial(_edit, _party), "make characters one another's companions")
    parser.add("names", "who, in order (default: everyone)", nargs="*", metavar="name")

    parser = add("companions", partial(_edit, _companions), "say whom a character's luck may reach")
    parser.add("name", "the character")
    parser.add("names", "in order; give none to clear them", nargs="*", metavar="companion")

    parser = add("set", partial(_edit, _set), "override a character's level, dice, doubles or omen")
    parser.add("name", "the character")
    parser.add("--level", '1 to 15, or "very bad"', Level.parse)
    parser.add("--pool", "the dice, such as 3d8")
    parser.add("--doubles", "the player's new choice", choices=["on", "off"])
    parser.switch("--via-karma", "the change of doubles was bought with karma")
    parser.switch("--lift-omen", "take away the pending omen")

    parser = add("note", partial(_edit, _note), "record something that is no roll")
    parser.add("text", "such as karma spent, or a penalty that the table chose")
    parser.add("--name", "the character whom it concerns")

    parser = add("rules", partial(_edit, _rules), "play on under other rules")
    _flags.add_rules_flag(parser)
    parser.switch("--standard", "go back to the standard rules")

    parser = add("show", _show, "show the party: levels, countdowns and omens")
    parser.switch("--json", "print JSON")

    parser = add("log", _log, "show the journal")
    parser.add("name", "only this character's entries", nargs="?")
    parser.add("--last", "only this many entries", number_between(1), metavar="N")
    parser.switch("--json", "print one line of JSON for each entry")

    add("undo", _undo, "take back the latest entry")

    parser = add("convert", _convert, "copy a campaign from JSON to SQLite, or back")
    parser.add("new_file", "where to write it; its name says which kind it is")


def _new(args: Args) -> None:
    save_as_new(Campaign(seed=args.seed, rules=_flags.rules_from(args)), args.file)
    print(f"Started {file_label(args.file)}.")


def _convert(args: Args) -> None:
    save_as_new(Campaign.load(args.file), args.new_file)
    print(f"Copied {file_label(args.file)} to {file_label(args.new_file)}.")


def _edit(change: Callable[[Campaign, Args], None], args: Args) -> None:
    """Make a change, and print its entries once they are saved."""
    with Campaign.edit(args.file) as game:
        length_before = _journal_length(game)
        change(game, args)
        entries = game.log(last=_journal_length(game) - length_before)
    for entry in entries:
        print(entry_line(entry, name_labels(game)))


def _journal_length(game: Campaign) -> int:
    latest = game.log(last=1)
    return latest[0].number if latest else 0


def _add(game: Campaign, args: Args) -> None:
    luck = _flags.luck_from(args)
    for name in args.names:
        game.add(name, luck)


def _remove(game: Campaign, args: Args) -> None:
    game.remove(args.name)


def _rename(game: Campaign, args: Args) -> None:
    game.rename(args.name, args.new_name)


def _party(game: Campaign, args: Args) -> None:
    game.set_party(args.names or game.names)


def _companions(game: Campaign, args: Args) -> None:
    game.set_companions(args.name, args.names)


def _note(game: Campaign, args: Args) -> None:
    game.note(args.text, name=args.name)


def _rules(game: Campaign, args: Args) -> None:
    has_file = args.rules is not None
    if has_file == args.standard:
        raise InvalidRequestError(
            "Give either --rules FILE or --standard. "
            "To see the rules in use, run 'fortune-luck rules --campaign FILE'."
        )
    game.set_rules(_flags.rules_from(args))


def _set(game: Campaign, args: Args) -> None:
    if args.level is None and args.pool is None and args.doubles is None and not args.lift_omen:
        raise InvalidRequestError("Say what to set: --level, --pool, --doubles or --lift-omen.")
    # Doubles go first, as any other entry would end the moment after a doubles_choice.
    if args.doubles is None:
        reject_flags(args, "--via-karma", because="goes with --doubles")
    else:
        _set_doubles(game, args)
    if args.level is not None:
        game.set_level(args.name, args.level)
    if args.pool is not None:
        game.set_pool(args.name, args.pool)
    if args.lift_omen:
        game.lift_omen(args.name)


def _set_doubles(game: Campaign, args: Args) -> None:
    name = character_named(game, args.name)
    try:
        game.set_doubles(name, args.doubles == "on", via_karma=args.via_karma)
    except InvalidRequestError as error:
        raise InvalidRequestError(f"{error} If karma was paid, add --via-karma.") from None


def _show(args: Args) -> None:
    with viewing(args.file) as game:
        names = game.names
    if args.json:
        print(json.dumps({name: _character_json(game, name) for name in names}))
    elif names:
        heading = ["Name", "Luck", "Dice", "Omen", "Companions", "Countdowns"]
        print(columns([heading, *(_character_cells(game, name) for name in names)]))
    else:
        print("Nobody has joined yet.")


def _countdowns(game: Campaign, name: str) -> dict[str, int]:
    levels = game.influences(name).values()
    return game.luck(name).countdowns(influenced_by=set(levels), rules=game.rules)


def _character_json(game: Campaign, name: str) -> dict[str, object]:
    return {
        "luck": write(game.luck(name)),
        "companions": game.companions(name),
        "countdowns": _countdowns(game, name),
    }


def _character_cells(game: Campaign, name: str) -> list[str]:
    label = name_labels(game)
    luck = game.luck(name)
    dice = pool_text(luck.pool)
    if luck.doubles:
        dice += ", doubles"
    omen = ""
    if luck.omen:
        omen = omen_words(luck.omen, has_waiting_omen(luck, game.rules))
    companions = ", ".join(map(label, game.companions(name)))
    # A dozen patterns have tallies, which would bury the rest until they are under way.
    of_patterns = {pattern.every for pattern in game.rules.patterns.values()}
    countdowns = ", ".join(
        f"{tally} {ticks}"
        for tally, ticks in _countdowns(game, name).items()
        if tally in luck.tallies or tally not in of_patterns
    )
    cells = [label(name), IN_ENGLISH.level(luck.level), dice, omen, companions, countdowns]
    return [cell or "-" for cell in cells]


def _log(args: Args) -> None:
    with viewing(args.file) as game:
        entries = game.log(args.name, last=args.last)
    label = name_labels(game)
    for entry in entries:
        if args.json:
            print(json.dumps(write(entry)))
        else:
            print(entry_line(entry, label))


def _undo(args: Args) -> None:
    with Campaign.edit(args.file) as game:
        entry = game.undo()
    print(f"Took back {entry_line(entry, name_labels(game))}")
