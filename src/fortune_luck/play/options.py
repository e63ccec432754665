"""The options of a check: their one declaration, and their validation.

``check`` and ``resolve`` spell them out. Every other function takes ``**options`` of one of the two
types here, and passes them whole to :func:`validate_options`.
"""

from collections.abc import Collection, Iterable
from typing import cast

import attrs
from typing_extensions import TypedDict

from fortune_luck._support.errors import InvalidRequestError
from fortune_luck._support.validation import short_repr, unknown_name, validate_integer
from fortune_luck.play.game_rolls import TEXT_ADVICE, GameRoll, Grader
from fortune_luck.tables.rules import Rules
from fortune_luck.tables.scale import Level, validate_levels

STANDARD_DIFFICULTY = 6


class _BeforeTheDice(TypedDict, total=False):
    influenced_by: Iterable[int]
    charm: int


class PreviewOptions(_BeforeTheDice, closed=True):
    """The options that bear on a check before any die is thrown."""


class CheckOptions(_BeforeTheDice, total=False, closed=True):
    """All the options of a check."""

    difficulty: int | None
    modifier: int | None
    grader: Grader | None
    game_roll: GameRoll | None


@attrs.define
class Conditions:
    """Everything about a check that is neither the roller's luck nor the dice. It is valid."""

    rules: Rules
    difficulty: int = STANDARD_DIFFICULTY
    modifier: int = 0
    influenced_by: tuple[Level, ...] = ()  # in rising order, without repeats
    grader: Grader | None = None
    game_roll: GameRoll | None = None
    charm: int = 0

    def also_influenced_by(self, levels: Collection[Level]) -> "Conditions":
        if not levels:
            return self
        return attrs.evolve(self, influenced_by=tuple(sorted({*self.influenced_by, *levels})))


def validate_options(rules: Rules, options: CheckOptions) -> Conditions:
    """Validate the options that a caller gave, and gather them for the resolver."""
    _reject_unknown_keywords(options, CheckOptions.__optional_keys__)
    conditions = Conditions(rules)
    if options.get("difficulty") is not None:
        conditions.difficulty = validate_integer(options["difficulty"], "difficulty")
    if options.get("modifier") is not None:
        conditions.modifier = validate_integer(options["modifier"], "modifier")
    levels = options.get("influenced_by", ())
    if type(levels) is not tuple or levels:
        conditions.influenced_by = tuple(sorted(validate_levels(levels, "influenced_by")))
    charm = options.get("charm", 0)
    if type(charm) is not int or charm != 0:
        conditions.charm = validate_integer(charm, "charm")
    if options.get("grader") is not None:
        conditions.grader = _validate_grader(options["grader"])
    if options.get("game_roll") is not None:
        _reject_option_unused_by_game_roll(options)
        conditions.game_roll = _validate_game_roll(options["game_roll"])
    return conditions


def validate_preview_options(rules: Rules, options: PreviewOptions) -> Conditions:
    _reject_unknown_keywords(options, PreviewOptions.__optional_keys__)
    return validate_options(rules, cast(CheckOptions, options))


def option_unused_by_game_roll(options: CheckOptions) -> str | None:
    """Name any option that is given, though the game's own roll leaves it no part."""
    if options.get("game_roll") is not None:
        for name in "difficulty", "modifier", "grader":
            if options.get(name) is not None:
                return name
    return None


def _reject_option_unused_by_game_roll(options: CheckOptions) -> None:
    name = option_unused_by_game_roll(options)
    if name is not None:
        raise InvalidRequestError(
            f"game_roll does not go with {name}: the game's own roll decides the grade, "
            f"so the {name} would never be used. Put it in the roll's text or function."
        )


def _reject_unknown_keywords(options: _BeforeTheDice, known: frozenset[str]) -> None:
    if not known.issuperset(options):
        unknown = min(options.keys() - known)
        raise TypeError(unknown_name("keyword argument", unknown, sorted(known)))


def _validate_grader(grader: Grader | None) -> Grader:
    if not callable(grader):
        raise InvalidRequestError(
            f"grader must be a function of one Reading, not {short_repr(grader)}."
        )
    return grader


def _validate_game_roll(game_roll: object) -> GameRoll:
    if not isinstance(game_roll, GameRoll):
        raise InvalidRequestError(
            f"game_roll must be a GameRoll, not {short_repr(game_roll)}. {TEXT_ADVICE}"
        )
    return game_roll
