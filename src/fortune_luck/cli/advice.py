"""What to type instead, for the slips that people make at the prompt and in the shell."""

import re

from fortune_luck._support.errors import InvalidRequestError
from fortune_luck._support.text import safe_line, truncate
from fortune_luck._support.validation import short_repr
from fortune_luck.dice.pools import looks_like_pool
from fortune_luck.tables.rules import STANDARD

FOR_ANYONE_ELSE = "For anyone else, give their kind too, as in --entity faction."

_LIKE_A_GAME_ROLL = re.compile(r"(?i)[<>\u2264\u2265%]|(?<![a-z])[dw][0-9]")
_YES_OR_NO = ("on", "off", "yes", "no", "true", "false")
_LIKE_FORTUNE_DICE = re.compile(r"[1-6]{2,}|[0-9]+([,\s]+[0-9]+)+")


def shown(text: str) -> str:
    """Make a user's text fit to be part of a line that they are told to type."""
    return truncate(safe_line(text), 150)


def not_understood(words: str) -> str:
    return f"{short_repr(words)} is not understood here. Type help, for the lines that are."


def for_spare_words(command: str, name: str, spare: str) -> str | None:
    """Advise on words for which a command has no place. ``name`` is any that came before them."""
    words = shown(spare.lstrip(", "))
    start = f"{command} {shown(name)}".rstrip()
    if command == "show":
        return (
            f"This shows everyone, and takes no name. For one character, type: summary {words}, "
            f"or: log {words}"
        )
    if command == "remove" and name:
        first = shown(name.removesuffix(","))
        return f"remove takes one name at a time. Type: remove {first}, and then: remove {words}"
    if command in ("roll", "odds", "simulate") and _LIKE_A_GAME_ROLL.search(spare):
        return _for_game_roll(start, words)
    if command in ("roll", "vane") and re.fullmatch(r"[0-9,;/\s]+", spare):
        return f'Real dice go after --dice. Type: {start} --dice "{words}"'
    if command == "fortune":
        return _for_fortune(name, words)
    return None


def _for_game_roll(start: str, words: str) -> str:
    dice, _, roll = words.partition(" ")
    if dice.isdecimal() and roll[:1].isalnum():
        return f'A game\'s own roll goes after --game. Type: {start} --dice {dice} --game "{roll}"'
    return f'A game\'s own roll goes after --game. Type: {start} --game "{words}"'


def _for_fortune(name: str, words: str) -> str | None:
    kind, _, stat = f"{name} {words}".strip().partition(" ")
    if _is_kind_of_entity(kind):
        return _for_entity(kind, stat)
    if _LIKE_FORTUNE_DICE.fullmatch(words):
        return f'Real dice go after --dice. Type: --stat N --dice "{words}"'
    if name and words.isdecimal():
        return (
            f"If {words} is the stat, type: --stat {words}. If it is part of the name, type: "
            f'"{shown(name)} {words}"'
        )
    if looks_like_pool(words):
        return f"A fortune roll takes just the number of dice, not {short_repr(words)}."
    return None


def _is_kind_of_entity(text: str) -> bool:
    return text.lower() in STANDARD.fortune.entities


def _for_entity(kind: str, stat: str) -> str:
    line = f"fortune --entity {kind.lower()}"
    if stat.isdecimal():
        line += f" --stat {stat}"
    return f"A kind of entity goes after --entity. Type: {line}"


def reject_kind_of_entity(name: str) -> None:
    if _is_kind_of_entity(name):
        raise InvalidRequestError(_for_entity(name, stat=""))


def reject_stat_like_dice(text: str) -> None:
    """Elsewhere the digits after a name are dice, so 35 may be a 3 and a 5."""
    if _LIKE_FORTUNE_DICE.fullmatch(text):
        digits = shown(text)
        raise InvalidRequestError(
            f"{digits} could be a stat, or dice that were thrown. For the stat, type: "
            f"--stat {digits}. For the dice, type: --stat {len(text)} --dice {digits}"
        )


def reject_value_for_switch(switch: str, next_word: str) -> None:
    """In ``--doubles off``, the second word would be taken for a name."""
    if next_word.lower().removesuffix(",") in _YES_OR_NO:
        raise InvalidRequestError(
            f"{switch} takes no value here: give it alone for on, and leave it out for off. "
            f"If {short_repr(next_word)} is a name, type it before {switch}."
        )
