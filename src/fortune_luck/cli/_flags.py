"""The flags that several commands share, and what they stand for."""

import os
from typing import TypedDict

import fortune_luck as fl
from fortune_luck._dice import looks_like_pool
from fortune_luck._errors import InvalidRequestError
from fortune_luck._terms import DEFAULT_DIFFICULTY
from fortune_luck._validation import short_repr
from fortune_luck.cli import _typed
from fortune_luck.cli._parser import Args, Parser, refuse

_TEMPERED = "tempered"


class CheckKeywords(TypedDict):
    difficulty: int
    modifier: int
    influenced_by: list[fl.Level]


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


def add_check_flags(parser: Parser) -> None:
    parser.add(
        "--difficulty",
        f"the value that a success needs (default {DEFAULT_DIFFICULTY})",
        _typed.number,
        default=int(DEFAULT_DIFFICULTY),
        metavar="N",
    )
    parser.add("--modifier", "added to the kept die", _typed.number, default=0, metavar="N")
    parser.add(
        "--influenced-by",
        "the levels of those whose luck reaches the roller, such as 2,14",
        _typed.levels,
        action="extend",
        metavar="LEVELS",
    )


def check_keywords_from(args: Args) -> CheckKeywords:
    return CheckKeywords(
        difficulty=args.difficulty, modifier=args.modifier, influenced_by=args.influenced_by or []
    )


def add_rules_flag(parser: Parser) -> None:
    parser.add("--rules", f"house rules, in TOML or JSON; or the word {_TEMPERED}", metavar="FILE")


def rules_from(args: Args) -> fl.Rules:
    if args.rules is None:
        return fl.STANDARD
    is_file = os.path.exists(args.rules) and not os.path.isdir(args.rules)
    if args.rules.lower() == _TEMPERED and not is_file:
        return fl.TEMPERED
    return fl.load_rules(args.rules)


def add_seed_flag(parser: Parser) -> None:
    parser.add("--seed", "repeatable dice: digits are an integer, all else is text", _typed.seed)


def refuse_beside_campaign(args: Args, *flags: str, changed_by: str) -> None:
    reason = f"does not go with a campaign: it has its own, which 'campaign {changed_by}' changes"
    refuse(args, *flags, because=reason)


def refuse_name_without_campaign(args: Args) -> None:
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
