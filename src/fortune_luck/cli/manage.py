"""``campaign``: keeping a campaign's file."""

import argparse
import itertools
import re
from collections.abc import Callable
from functools import partial

from fortune_luck._support.documents.changes import changes_between
from fortune_luck._support.errors import InvalidRequestError
from fortune_luck._support.files import file_label
from fortune_luck._support.text import safe_line
from fortune_luck._support.validation import short_repr
from fortune_luck.campaign.for_command import CommandCampaign
from fortune_luck.campaign.log_lines import entry_line
from fortune_luck.cli import advice, flags, show_campaign
from fortune_luck.cli.parsing import (
    Args,
    Commands,
    Parser,
    add_command,
    number_between,
    reject_flags,
)
from fortune_luck.play.luck import Luck
from fortune_luck.play.party import Party
from fortune_luck.play.roster import MOST_COMPANIONS
from fortune_luck.tables.rules import STANDARD, summary_of
from fortune_luck.tables.scale import Level
from fortune_luck.wording.translations import counted

# What follows the file's name in each command's example.
EXAMPLES = {
    "new": "--seed goblins",
    "add": "Mara, Tobin --doubles",
    "remove": "Tobin",
    "rename": "Tobin Toby",
    "party": "Mara Tobin",
    "companions": "Mara Tobin",
    "set": 'Mara --level "very bad"',
    "note": '"spends 2 karma" --name Mara',
    "rules": "--rules house.toml",
    "show": "",
    "log": "Mara --last 5",
    "summary": "Mara --since 12",
    "undo": "--last 2",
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
    flags.add_seed_flag(parser)
    flags.add_rules_flag(parser)
    parser.switch("--no-sequences", "the GM chooses not to let sequences count")

    parser = add("add", partial(_edit, _add), "add characters, as companions")
    parser.add("names", "their names", nargs="+", metavar="name")
    parser.switch("--alone", "they have no companions, and are nobody's")
    flags.add_luck_flags(parser)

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

    parser = add("set", partial(_edit, _set), "change a character's luck, or make them alone")
    parser.add("name", "the character")
    parser.add("--level", '1 to 15, or "very bad"', Level.parse)
    parser.add("--pool", "the dice, such as 3d8")
    parser.add("--doubles", "the player's new choice", choices=["on", "off"])
    parser.switch("--via-karma", "the change of doubles was bought with karma")
    parser.switch("--lift-omen", "take away the pending omen")
    parser.switch("--alone", "they have no companions, and are nobody's")

    parser = add("note", partial(_edit, _note), "record something that is no roll")
    parser.add("text", "such as karma spent, or a penalty that the table chose")
    parser.add("--name", "the character whom it concerns")

    parser = add("rules", partial(_edit, _rules), "play on under other rules")
    flags.add_rules_flag(parser)
    parser.switch("--standard", "go back to the standard rules and options")

    parser = add(
        "show", show_campaign.show, "show the party: levels, omens, and what each one throws next"
    )
    parser.switch("--json", "print JSON")

    parser = add("log", show_campaign.log, "show the journal")
    parser.add("name", "only this character's entries", nargs="?")
    parser.add("--last", "only this many entries", number_between(1), metavar="N")
    parser.switch("--json", "print one line of JSON for each entry")

    parser = add("summary", show_campaign.summary, "sum up checks, levels and events")
    parser.add("name", "only this character", nargs="?")
    parser.add("--since", "start from this entry", number_between(1), metavar="N")
    parser.switch("--json", "print JSON")

    parser = add("undo", _undo, "take back the latest entries")
    parser.add("number", argparse.SUPPRESS, number_between(1), nargs="?")  # only to refuse it
    parser.add("--last", "this many entries (default 1)", number_between(1), metavar="N")
    about = "this entry, and all later ones"
    parser.add("--from", about, number_between(1), dest="first", metavar="N")

    parser = add("convert", _convert, "copy a campaign from JSON to SQLite, or back")
    parser.add("new_file", "where to write it; its name says which kind it is")


def _new(args: Args) -> None:
    rules = flags.rules_from(args)
    if args.no_sequences:
        rules = rules.with_options(sequences=False)
    CommandCampaign(seed=args.seed, rules=rules).save_as_new(args.file)
    print(f"Started {file_label(args.file)}.")


def _convert(args: Args) -> None:
    CommandCampaign.load(args.file).save_as_new(args.new_file)
    print(f"Copied {file_label(args.file)} to {file_label(args.new_file)}.")


def _edit(change: Callable[[CommandCampaign, Args], str | None], args: Args) -> None:
    """Make a change. Once it is saved, print its entries and any remark that it returned."""
    with CommandCampaign.edit(args.file) as game:
        length_before = game.journal_length()
        remark = change(game, args)
        entries = game.log(last=game.journal_length() - length_before)
    for entry in entries:
        print(entry_line(entry, game.label))
    if remark:
        print(safe_line(remark))


def _without_commas(words: list[str], game: CommandCampaign) -> list[str]:
    """In ``Mara, Tobin`` a shell leaves the comma on the first name."""
    known = set(game.names)
    names = []
    for word in words:
        if word in known:
            names.append(word)
        elif re.search(r",\S", word):
            raise InvalidRequestError(
                f"{short_repr(word)} could be one name or several. Put a space after the comma, "
                "and quotes around a name that has a comma in it."
            )
        elif word != ",":
            names.append(word.removesuffix(","))
    return names


def _reject_unclear_new_names(words: list[str]) -> None:
    """In ``Mara, Old Tom`` the comma suggests that the last two words are one name."""
    if not any(word.endswith(",") for word in words):
        return
    for first, second in itertools.pairwise(words):
        if not first.endswith(",") and second != ",":
            one_name = advice.shown(f"{first} {second.removesuffix(',')}")
            raise InvalidRequestError(
                f'That could be one name or several. For one, type "{one_name}" in quotes. '
                "For several, put a comma after each name, or after none."
            )


def _add(game: CommandCampaign, args: Args) -> str | None:
    luck = flags.luck_from(args)
    _reject_unclear_new_names(args.names)
    party = game.party
    for name in _without_commas(args.names, game):
        game.add(name, luck)
    newcomers = game.names[len(party) :]
    if not newcomers:
        raise InvalidRequestError("Give at least one name.")
    if args.alone:
        game.keep_alone(newcomers)
        return None

    members = _those_joined_by(newcomers[0], luck, party)
    size = len(members) + len(newcomers)
    if size > MOST_COMPANIONS:
        raise InvalidRequestError(
            f"A party has at most {MOST_COMPANIONS:,} members; add any others with --alone."
        )
    if size == 1:
        return None
    game.join_party(members, newcomers)
    return "They are companions, so luck can reach from one to another; --alone prevents that."


def _those_joined_by(newcomer: str, luck: Luck, party: Party) -> tuple[str, ...]:
    try:
        return party.with_member(newcomer, luck).companions(newcomer)
    except InvalidRequestError:
        raise InvalidRequestError(
            f"The others are not all one party, so it is not clear whom {short_repr(newcomer)} "
            "joins. Add them with --alone, and then name their whole party after 'party'. "
            "Or first give 'set NAME --alone' for each who is not in the party."
        ) from None


def _remove(game: CommandCampaign, args: Args) -> None:
    game.remove(args.name)


def _rename(game: CommandCampaign, args: Args) -> None:
    game.rename(args.name, args.new_name)


def _party(game: CommandCampaign, args: Args) -> None:
    game.set_party(_without_commas(args.names, game) or game.names)


def _companions(game: CommandCampaign, args: Args) -> None:
    name = args.name if args.name in game.names else args.name.removesuffix(",")
    game.set_companions(name, _without_commas(args.names, game))


def _note(game: CommandCampaign, args: Args) -> None:
    game.note(args.text, name=args.name)


def _rules(game: CommandCampaign, args: Args) -> str:
    has_file = args.rules is not None
    if has_file == args.standard:
        raise InvalidRequestError(
            "Give either --rules FILE or --standard. "
            "To see the rules in use, run 'fortune-luck rules --campaign FILE'."
        )
    old_rules = game.rules
    game.set_rules(STANDARD if args.standard else flags.rules_from(args, game))

    changes = changes_between(old_rules, game.rules)
    remark = f"Changed: {summary_of(changes)}." if changes else "They are the same as before."
    chosen_options = changes_between(STANDARD.options, old_rules.options)
    changed_options = changes.get("options", {})
    kept = {name: on for name, on in chosen_options.items() if name not in changed_options}
    if kept:
        remark += f" Kept: {summary_of({'options': kept})}."
    return remark


def _set(game: CommandCampaign, args: Args) -> None:
    values = [args.level, args.pool, args.doubles]
    if all(value is None for value in values) and not args.lift_omen and not args.alone:
        raise InvalidRequestError(
            "Say what to set: --level, --pool, --doubles, --lift-omen or --alone."
        )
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
    if args.alone:
        game.set_alone(args.name)


def _set_doubles(game: CommandCampaign, args: Args) -> None:
    name = game.character_named(args.name)
    try:
        game.set_doubles(name, args.doubles == "on", via_karma=args.via_karma)
    except InvalidRequestError as error:
        raise InvalidRequestError(f"{error} If karma was paid, add --via-karma.") from None


def _undo(args: Args) -> None:
    if args.number is not None:
        number = args.number
        raise InvalidRequestError(
            f"{number} could be a count or an entry's number. To take back the last {number} "
            f"entries, give --last {number}. For entry {number} and all later ones, give "
            f"--from {number}."
        )
    if args.first is not None:
        reject_flags(args, "--last", because="does not go with --from")
    with CommandCampaign.edit(args.file) as game:
        undone = [game.undo() for _ in range(_count_to_undo(args, game.journal_length()))]
    for entry in undone:
        print(f"Took back {entry_line(entry, game.label)}")


def _count_to_undo(args: Args, length: int) -> int:
    entries = counted(length, "entry", "entries")
    if args.first is not None:
        if args.first > length:
            raise InvalidRequestError(
                f"The journal has only {entries}, so there is no entry {args.first}."
            )
        return int(length - args.first + 1)
    count: int = args.last or 1
    if 0 < length < count:
        raise InvalidRequestError(f"The journal has only {entries}, so {count} cannot be undone.")
    return count
