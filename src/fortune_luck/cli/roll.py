"""``roll``, ``fortune`` and ``vane``: for a passing character, or for one in a campaign."""

import json
from collections.abc import Callable, Iterable, Iterator
from functools import partial
from typing import NamedTuple, TypeAlias

import fortune_luck as fl
from fortune_luck._support.errors import InvalidFacesError, InvalidRequestError, warn
from fortune_luck._support.validation import short_repr
from fortune_luck.campaign.for_command import CommandCampaign
from fortune_luck.cli import advice, flags
from fortune_luck.cli.parsing import (
    Args,
    Commands,
    Parser,
    add_command,
    number_between,
    parse_number,
    reject_flags,
)
from fortune_luck.cli.typed_dice import parse_faces, parse_game_throws, parse_throws
from fortune_luck.dice.pools import Faces, Pool, looks_like_pool, parse_pool, validate_faces
from fortune_luck.dice.sources import thrower_for
from fortune_luck.play.checks import check_from_some_faces
from fortune_luck.play.options import validate_options
from fortune_luck.tables.rules import lookups_for
from fortune_luck.wording.explain import explain_with_companions, with_names, with_untyped_dice
from fortune_luck.wording.translations import counted

_Result: TypeAlias = fl.Check | fl.FortuneRoll | fl.VaneReading

_MOST_CHECKS_IN_A_CAMPAIGN = 100_000

_ROLL = """
fortune-luck roll --level 5 --difficulty 7
fortune-luck roll --seed goblins -n 3
fortune-luck roll --dice "7 8 9"
fortune-luck roll Mara -c game.db --note "the cellar door"
fortune-luck roll Mara -c game.db --game "d20+5 >= 17" --dice 259 --throws 12 19
"""
_FORTUNE = """
fortune-luck fortune
fortune-luck fortune 2 --position 1 --dice 2,5,6
fortune-luck fortune "Harbour Guild" --entity faction --stat 2 --campaign game.db
"""
_VANE = """
fortune-luck vane --seed 7
fortune-luck vane --pool 3d10 --dice "1 5 9; 7 8 9"
fortune-luck vane Mara --campaign game.db
"""


class _Handlers(NamedTuple):
    """How one command plays."""

    alone: Callable[[Args, fl.Rules], Iterable[_Result]]
    in_campaign: Callable[[Args, CommandCampaign], Iterable[_Result]]


def add_commands(commands: Commands) -> None:
    who = "a character of the campaign"
    play = partial(_play, _Handlers(_roll_alone, _roll_in_campaign))
    parser = add_command(commands, "roll", play, "make a luck check", _ROLL)
    parser.add("name", who, nargs="?")
    flags.add_luck_flags(parser)
    flags.add_check_flags(parser)
    about = "real throws of the --game's dice: 12 19, or with two dice to a throw 3,4 6,1"
    parser.add("--throws", about, nargs="+", action="extend", metavar="FACES")
    parser.add("-n", "make this many checks in a row", number_between(1), default=1)
    _add_shared_flags(parser, has_secrets=True)

    play = partial(_play, _Handlers(_fortune_alone, _fortune_in_campaign))
    parser = add_command(commands, "fortune", play, "make a fortune roll", _FORTUNE)
    parser.add(
        "name", "the stat; or with --campaign, perhaps who rolls", nargs="?", metavar="stat|name"
    )
    parser.add("--stat", "dots, level or funds; with none, one die", parse_number, metavar="N")
    parser.add("--position", "dice to add, or take away", parse_number, default=0, metavar="N")
    parser.add("--entity", "pc, npc, faction or crew; the result says who throws", metavar="KIND")
    _add_shared_flags(parser, has_secrets=False)

    play = partial(_play, _Handlers(_vane_alone, _vane_in_campaign))
    parser = add_command(commands, "vane", play, "read the vane for an omen", _VANE)
    parser.add("name", who, nargs="?")
    about = (
        "the dice to throw; by default the vane picks them, or with --dice they are the character's"
    )
    flags.add_luck_flags(parser, pool_help=about)
    _add_shared_flags(parser, has_secrets=True)


def _add_shared_flags(parser: Parser, *, has_secrets: bool) -> None:
    flags.add_seed_flag(parser)
    real_dice = "real dice: 7 8 9, 7,8,9 or 789"
    parser.add("--dice", real_dice, nargs="+", action="extend", metavar="FACES")
    parser.add("--campaign", "play in this campaign, and record it there", metavar="FILE")
    parser.add("--note", "what the roll is for, to keep in the campaign", metavar="TEXT")
    flags.add_rules_flag(parser)
    parser.add("--wording", "a translation to tell the result in", metavar="FILE")
    if has_secrets:
        parser.switch("--secret", "word it for a player: no level, tally or shift")
    else:
        parser.set_defaults(secret=False)
    parser.switch("--json", "print one line of JSON for each result")


def _play(handlers: _Handlers, args: Args) -> None:
    leaves_game_dice = getattr(args, "game", None) is not None and args.throws is None
    if args.dice is not None and not leaves_game_dice:
        reject_flags(args, "--seed", because="does not go with --dice, which gives the faces")
    if args.json:
        reject_flags(
            args, "--secret", "--wording", because="does not go with --json, which has no words"
        )

    texts = (
        _play_alone(handlers, args) if args.campaign is None else _play_in_campaign(handlers, args)
    )
    for number, text in enumerate(texts):
        if number > 0 and not args.json:
            print()
        print(text)


def _play_alone(handlers: _Handlers, args: Args) -> Iterator[str]:
    reject_flags(
        args, "--note", because="is kept in a campaign's journal, so it needs --campaign FILE"
    )
    rules = flags.rules_from(args)
    wording = _wording_from(args, rules)
    for result in handlers.alone(args, rules):
        if args.json:
            yield json.dumps(_reply(result, args))
        else:
            text = fl.explain(result, secret=args.secret, wording=wording)
            yield with_untyped_dice(text, _untyped_dice(result, args), wording)


def _play_in_campaign(handlers: _Handlers, args: Args) -> list[str]:
    """Give a list, so that nothing is shown until it is safely saved."""
    reject_flags(args, "--seed", because="does not go with a campaign: it has its own")
    flags.reject_with_campaign(args, "--rules", changed_by="rules")
    flags.reject_with_campaign(args, "--level", "--doubles", changed_by="set")
    texts = []
    with CommandCampaign.edit(args.campaign) as game:
        wording = _wording_from(args, game.rules)
        for result in handlers.in_campaign(args, game):
            (entry,) = game.log(last=1)
            touched = entry.check.touched if entry.check else ()
            if args.json:
                texts.append(
                    json.dumps({**_reply(result, args), "name": entry.name, "touched": touched})
                )
            else:
                if isinstance(result, fl.Check) and not args.secret:
                    text = explain_with_companions(result, game.influences(args.name), wording)
                else:
                    text = fl.explain(result, secret=args.secret, wording=wording)
                text = with_names(text, entry.name, touched, wording)
                texts.append(with_untyped_dice(text, _untyped_dice(result, args), wording))
    return texts


def _reply(result: _Result, args: Args) -> dict[str, object]:
    reply = result.to_dict()
    untyped_dice = _untyped_dice(result, args)
    if untyped_dice is not None:
        reply["untyped_dice"] = untyped_dice
    return reply


def _untyped_dice(result: _Result, args: Args) -> str | None:
    """Where only one kind of dice was typed, say which kind the program threw."""
    if not isinstance(result, fl.Check):
        return None
    if args.dice is None and args.throws is not None and result.faces:
        return "luck"
    if args.dice is not None and args.throws is None and result.game_throws:
        return "game"
    return None


def _wording_from(args: Args, rules: fl.Rules) -> fl.Wording | None:
    if args.wording is None:
        return None
    return fl.load_wording(args.wording, rules=rules)


def _rng_from(args: Args) -> fl.SeededDice | None:
    if args.seed is None:
        return None
    return fl.SeededDice(args.seed)


def _has_typed_dice(args: Args) -> bool:
    if args.game is None:
        reject_flags(args, "--throws", because="needs --game, to say what they are worth")
    if args.n > 1:
        reject_flags(
            args, "--dice", "--throws", because="makes one check, so it does not go with -n"
        )
    return args.dice is not None or args.throws is not None


def _typed_dice(
    args: Args, luck: fl.Luck, rules: fl.Rules
) -> tuple[list[int] | None, list[Faces] | None]:
    """Return the luck dice and the game's throws, each None if it was not typed."""
    faces = None if args.dice is None else parse_faces(args.dice, luck.pool)
    throws = None if args.throws is None else parse_game_throws(args.throws, args.game)
    is_narrated = not fl.dice_needed(luck, charm=args.charm, rules=rules)
    if args.secret:
        _require_dice_for_any_level(faces, throws, luck.pool, rules)
        return (None, None) if is_narrated else (faces, throws)
    if is_narrated:
        raise InvalidFacesError(
            "This check is narrated, so no dice are thrown for it. Make it again without any dice."
        )
    return faces, throws


def _require_dice_for_any_level(
    faces: list[int] | None, throws: list[Faces] | None, pool: Pool, rules: fl.Rules
) -> None:
    """A refusal that came at only some levels would tell the secret."""
    if faces is not None:
        validate_faces(faces, pool, lookups_for(rules).dice_with_zero)
    most_throws = 3 if any(row.adjust for row in rules.levels.values()) else 2
    if throws is not None and len(throws) < most_throws:
        raise InvalidFacesError(
            f"A secret check takes {most_throws} of the game's throws at every level, "
            f"not {len(throws)}; throw again, and give them all."
        )


def _point_out_unused_throws(result: fl.Check, throws: list[Faces] | None, args: Args) -> None:
    """Spare throws are allowed, since a player who is not told their luck always makes three."""
    if args.secret or throws is None or len(throws) == len(result.game_throws):
        return
    used = counted(len(result.game_throws), "throw")
    warn(f"This check took {used} of the game's dice, so the rest were not used.")


def _roll_alone(args: Args, rules: fl.Rules) -> Iterator[fl.Check]:
    flags.reject_name_without_campaign(args)
    luck = flags.luck_from(args)
    options = flags.check_options_from(args)
    if _has_typed_dice(args):
        faces, throws = _typed_dice(args, luck, rules)
        conditions = validate_options(rules, **options)
        result = check_from_some_faces(
            luck, conditions, faces, throws, thrower_for(_rng_from(args))
        )
        _point_out_unused_throws(result, throws, args)
        yield result
        return
    rng = _rng_from(args)
    for _ in range(args.n):
        result = fl.check(luck, rng=rng, rules=rules, **options)
        luck = result.luck
        yield result


def _roll_in_campaign(args: Args, game: CommandCampaign) -> Iterator[fl.Check]:
    flags.require_name(args, game)
    flags.reject_with_campaign(args, "--pool", changed_by="set")
    if args.n > _MOST_CHECKS_IN_A_CAMPAIGN:
        raise InvalidRequestError(
            f"-n in a campaign is at most {_MOST_CHECKS_IN_A_CAMPAIGN}, not {args.n}."
        )
    options = flags.check_options_from(args)
    if _has_typed_dice(args):
        faces, throws = _typed_dice(args, game.luck(args.name), game.rules)
        result = game.check_with_typed_dice(args.name, faces, throws, options, args.note)
        _point_out_unused_throws(result, throws, args)
        yield result
        return
    for _ in range(args.n):
        yield game.check(args.name, note=args.note, **options)


def _is_number(text: str) -> bool:
    return text.lstrip("+-").isdecimal()


def _stat_from(args: Args) -> int | None:
    """Without a campaign, the word after ``fortune`` is the stat."""
    if args.name is None:
        stat: int | None = args.stat
        return stat
    if looks_like_pool(args.name):
        raise InvalidRequestError(
            f"A fortune roll takes just the number of dice, not {short_repr(args.name)}."
        )
    if not _is_number(args.name):
        advice.reject_kind_of_entity(args.name)
        raise InvalidRequestError(
            f"A stat is a whole number, not {short_repr(args.name)}; a name needs --campaign FILE."
        )
    reject_flags(args, "--stat", because="gives the stat twice")
    if args.dice is None:
        advice.reject_stat_like_dice(args.name)
    return parse_number(args.name)


def _fortune_faces(args: Args, stat: int | None, rules: fl.Rules) -> list[int]:
    pool = fl.fortune_dice_needed(stat, position=args.position, rules=rules)
    return parse_faces(args.dice, pool)


def _fortune_alone(args: Args, rules: fl.Rules) -> Iterator[fl.FortuneRoll]:
    stat = _stat_from(args)
    keywords = {"stat": stat, "position": args.position, "entity": args.entity}
    if args.dice is None:
        yield fl.fortune_roll(rng=_rng_from(args), rules=rules, **keywords)
    else:
        yield fl.resolve_fortune(_fortune_faces(args, stat, rules), rules=rules, **keywords)


def _fortune_in_campaign(args: Args, game: CommandCampaign) -> Iterator[fl.FortuneRoll]:
    if args.name in game.names:
        if _is_number(args.name) and args.stat is None:
            raise InvalidRequestError(
                f"{short_repr(args.name)} is both a character and a stat. For the stat, type it "
                "after --stat. For the character, keep the name and add their --stat."
            )
    elif args.name and _is_number(args.name):
        args.stat = _stat_from(args)
        args.name = None
    elif args.name and args.entity is None:
        advice.reject_kind_of_entity(args.name)
    keywords = {
        "stat": args.stat,
        "position": args.position,
        "entity": args.entity,
        "note": args.note,
    }
    if args.dice is None:
        yield game.fortune_roll(args.name, **keywords)
    else:
        faces = _fortune_faces(args, args.stat, game.rules)
        yield game.resolve_fortune(args.name, faces, **keywords)


def _vane_throws(args: Args, luck: fl.Luck, rules: fl.Rules) -> list[Faces]:
    pool = luck.pool if args.pool is None else parse_pool(args.pool, InvalidRequestError)
    dice_with_zero = lookups_for(rules).dice_with_zero
    return [validate_faces(faces, pool, dice_with_zero) for faces in parse_throws(args.dice, pool)]


def _reject_unused_vane_throws(reading: fl.VaneReading, throws: list[Faces], args: Args) -> None:
    # Where a reading ends can depend on the level, so a secret one takes spare throws.
    if args.secret or len(throws) == len(reading.throws):
        return
    if not reading.throws:
        raise InvalidFacesError("An omen is pending, so the vane throws nothing; give no dice.")
    used = counted(len(reading.throws), "throw")
    raise InvalidFacesError(f"The reading ends after {used}; leave out those that follow.")


def _vane_alone(args: Args, rules: fl.Rules) -> Iterator[fl.VaneReading]:
    flags.reject_name_without_campaign(args)
    luck = flags.luck_from(args)
    if len(luck.pool) not in rules.die_counts:  # the vane may allow a pool that no character has
        luck = luck.with_changes(pool=(luck.pool[0],) * min(rules.die_counts))
    if args.dice is None:
        yield fl.vane(luck, rng=_rng_from(args), pool=args.pool, rules=rules)
    else:
        throws = _vane_throws(args, luck, rules)
        reading = fl.resolve_vane(luck, throws, pool=args.pool, rules=rules)
        _reject_unused_vane_throws(reading, throws, args)
        yield reading


def _vane_in_campaign(args: Args, game: CommandCampaign) -> Iterator[fl.VaneReading]:
    flags.require_name(args, game)
    if args.dice is None:
        yield game.vane(args.name, pool=args.pool, note=args.note)
    else:
        throws = _vane_throws(args, game.luck(args.name), game.rules)
        reading = game.resolve_vane(args.name, throws, pool=args.pool, note=args.note)
        _reject_unused_vane_throws(reading, throws, args)
        yield reading
