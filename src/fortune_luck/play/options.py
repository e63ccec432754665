"""The options of a check: their one declaration, and their validation.

``check`` and ``resolve`` spell them out. Every other function takes ``**options`` of one of the two
types here, and passes them whole to :func:`validate_options`.
"""

from collections.abc import Collection, Iterable
from typing import Never

import attrs
from typing_extensions import TypedDict

from fortune_luck._support.errors import InvalidRequestError
from fortune_luck._support.frozen import unchecked
from fortune_luck._support.validation import short_repr, unknown_name, validate_integer
from fortune_luck.play.game_rolls import GameRoll, Grader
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
    game_roll: GameRoll | str | None


@attrs.define(slots=False)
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
        influenced_by = tuple(sorted({*self.influenced_by, *levels}))
        return unchecked(Conditions, {**vars(self), "influenced_by": influenced_by})


def validate_options(
    rules: Rules,
    /,
    *,
    difficulty: int | None = None,
    modifier: int | None = None,
    influenced_by: Iterable[int] = (),
    charm: int = 0,
    grader: Grader | None = None,
    game_roll: GameRoll | str | None = None,
    **unknown: Never,
) -> Conditions:
    """Validate the options that a caller gave, and gather them for the resolver."""
    if unknown:
        raise _unknown_keyword_error(min(unknown), CheckOptions.__annotations__)
    conditions = Conditions(rules)
    if difficulty is not None:
        conditions.difficulty = validate_integer(difficulty, "difficulty")
    if modifier is not None:
        conditions.modifier = validate_integer(modifier, "modifier")
    if type(influenced_by) is not tuple or influenced_by:
        conditions.influenced_by = tuple(sorted(validate_levels(influenced_by, "influenced_by")))
    if type(charm) is not int or charm != 0:
        conditions.charm = validate_integer(charm, "charm")
    if grader is not None:
        conditions.grader = _validate_grader(grader)
    if game_roll is not None:
        unused = unused_by_game_roll(difficulty, modifier, grader)
        if unused is not None:
            raise InvalidRequestError(
                f"game_roll does not go with {unused}: the game's own roll decides the grade, "
                f"so the {unused} would never be used. Put it in the roll's text or function."
            )
        conditions.game_roll = _validate_game_roll(game_roll)
    return conditions


def validate_preview_options(rules: Rules, options: PreviewOptions) -> Conditions:
    for name in options:
        if name not in PreviewOptions.__annotations__:
            raise _unknown_keyword_error(name, PreviewOptions.__annotations__)
    return validate_options(rules, **options)


def unused_by_game_roll(difficulty: object, modifier: object, grader: object = None) -> str | None:
    """Name any of these that is given. A game's own roll takes the place of all three."""
    if difficulty is not None:
        return "difficulty"
    if modifier is not None:
        return "modifier"
    if grader is not None:
        return "grader"
    return None


def _unknown_keyword_error(name: str, known: Iterable[str]) -> TypeError:
    return TypeError(unknown_name("keyword argument", name, known))


def _validate_grader(grader: Grader) -> Grader:
    if not callable(grader):
        raise InvalidRequestError(
            f"grader must be a function of one Reading, not {short_repr(grader)}."
        )
    return grader


def _validate_game_roll(game_roll: object) -> GameRoll:
    if isinstance(game_roll, GameRoll):
        return game_roll
    if isinstance(game_roll, str):
        return GameRoll.from_text(game_roll)
    raise InvalidRequestError(
        'game_roll must be a GameRoll, or text such as "d20+5 >= 17" or "12.5%", '
        f"not {short_repr(game_roll)}."
    )
