"""The flags that several commands share, and what they stand for."""

import os

import attrs

import fortune_luck as fl
from fortune_luck._support.errors import InvalidRequestError, InvalidRulesError
from fortune_luck._support.validation import match_spelling, one_of, short_repr
from fortune_luck.cli.parsing import Args, Parser, parse_levels, parse_number, reject_flags
from fortune_luck.dice.pools import looks_like_pool
from fortune_luck.dice.sources import validate_seed
from fortune_luck.play.options import STANDARD_DIFFICULTY, CheckOptions, unused_by_game_roll
from fortune_luck.tables.house_rules import with_file
from fortune_luck.tables.rules import PRESETS, changed_rules
from fortune_luck.wording.translations import IN_ENGLISH, signed

_HOUSE_PRESETS = [name for name in PRESETS if PRESETS[name] is not fl.STANDARD]


def add_luck_flags(
    parser: Parser, pool_help: str = "the dice, such as 3d10 (the default) or d20+2d8"
) -> None:
    parser.add("--level", 'the luck level: 1 to 15 (default 8), or "very bad"', fl.Level.parse)
    parser.add("--pool", pool_help)
    parser.switch("--doubles", "the player lets doubles count")


def luck_from(args: Args) -> fl.Luck:
    luck = fl.Luck(doubles=args.doubles)
    if args.level is not None:
        luck = luck.with_changes(level=args.level)
    if args.pool is not None:
        luck = luck.with_changes(pool=args.pool)
    return luck


CHECK_FLAGS = ["--difficulty", "--modifier", "--charm", "--game", "--influenced-by"]


def add_check_flags(parser: Parser) -> None:
    about = f"the value that a success needs (default {STANDARD_DIFFICULTY})"
    parser.add("--difficulty", about, parse_number, metavar="N")
    parser.add("--modifier", "added to the kept die", parse_number, metavar="N")
    about = "levels to add for the check alone, as for a blessing; or below 0, a curse"
    parser.add("--charm", about, parse_number, default=0, metavar="N")
    about = 'your game\'s own roll and target, such as "d20+5 >= 17"; or a chance, 12.5%%'
    parser.add("--game", about, fl.GameRoll.from_text, metavar="ROLL")
    parser.add(
        "--influenced-by",
        "the levels of those whose luck reaches the roller, such as 2,14",
        parse_levels,
        action="extend",
        metavar="LEVELS",
    )


def check_options_from(args: Args) -> CheckOptions:
    unused = unused_by_game_roll(args.difficulty, args.modifier)
    if args.game is not None and unused is not None:
        raise InvalidRequestError(
            f"--{unused} does not go with --game, which has its own bonus and target."
        )
    return CheckOptions(
        difficulty=args.difficulty,
        modifier=args.modifier,
        influenced_by=sorted(set(args.influenced_by or [])),
        charm=args.charm,
        game_roll=args.game,
    )


def check_options_words(options: CheckOptions) -> str:
    difficulty = options["difficulty"]
    if isinstance(options["game_roll"], fl.GameRoll):
        words = f"rolling {options['game_roll'].text}"
    else:
        words = f"at difficulty {STANDARD_DIFFICULTY if difficulty is None else difficulty}"
    if options["modifier"]:
        words += f", with modifier {signed(options['modifier'])}"
    if options["charm"]:
        words += f", with a charm of {signed(options['charm'])}"
    if options["influenced_by"]:
        words += f", influenced by {' and '.join(map(IN_ENGLISH.level, options['influenced_by']))}"
    return words


def add_rules_flag(parser: Parser) -> None:
    about = (
        f"house rules, in TOML or JSON; or a preset: {one_of(_HOUSE_PRESETS)}. "
        "Repeat it to lay each over the last"
    )
    parser.add("--rules", about, action="append", metavar="FILE")


def rules_from(args: Args, game: "fl.Campaign | None" = None) -> fl.Rules:
    """Lay each --rules over the last, starting from the standard ones and any GM's options."""
    rules = fl.STANDARD
    if game is not None:
        rules = attrs.evolve(rules, options=game.rules.options)
    for name in args.rules or []:
        is_file = os.path.exists(name) and not os.path.isdir(name)
        preset = match_spelling(name, _HOUSE_PRESETS)
        if preset in _HOUSE_PRESETS and not is_file:
            rules = _with_preset(rules, preset)
        else:
            rules = with_file(rules, name)
    return rules


def _with_preset(rules: fl.Rules, name: str) -> fl.Rules:
    if rules is fl.STANDARD:
        return PRESETS[name]
    try:
        return changed_rules(rules, PRESETS[name].changes())
    except InvalidRulesError as error:
        raise InvalidRulesError(
            f"--rules {name} does not fit the rules before it; give it first. {error}"
        ) from None


def add_seed_flag(parser: Parser) -> None:
    parser.add("--seed", "repeatable dice: digits are an integer, all else is text", validate_seed)


def reject_with_campaign(args: Args, *flags: str, changed_by: str) -> None:
    reason = f"does not go with a campaign: it has its own, which 'campaign {changed_by}' changes"
    reject_flags(args, *flags, because=reason)


def reject_name_without_campaign(args: Args) -> None:
    if args.name is None:
        return
    if looks_like_pool(args.name):
        pool = "".join(args.name.split())
        raise InvalidRequestError(f"To choose the dice, give them as --pool {pool[:40]}.")
    raise InvalidRequestError(f"A name, here {short_repr(args.name)}, needs --campaign FILE.")


def require_name(args: Args, game: "fl.Campaign") -> None:
    if args.name is None:
        raise InvalidRequestError(
            f"Name a character, before any --dice; the campaign has {short_repr(list(game.names))}."
        )
