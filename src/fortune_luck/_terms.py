"""The terms of a check: everything about it that is neither luck nor dice."""

from collections.abc import Collection, Iterable

import attrs

from fortune_luck._errors import InvalidRequestError
from fortune_luck._game_roll import GameRoll, Grader
from fortune_luck._rules import Rules
from fortune_luck._scale import Level, validate_levels
from fortune_luck._validation import short_repr, validate_integer


class _Default(int):
    """A default that can be told from the same number given by a caller, by ``is``.

    A port needs only its own way to ask whether an argument was given.
    """


DEFAULT_DIFFICULTY: int = _Default(6)
DEFAULT_MODIFIER: int = _Default(0)


@attrs.define
class Terms:
    rules: Rules
    difficulty: int = int(DEFAULT_DIFFICULTY)
    modifier: int = int(DEFAULT_MODIFIER)
    influenced_by: tuple[Level, ...] = ()  # in rising order, each once
    grader: Grader | None = None
    game_roll: GameRoll | None = None

    def also_influenced_by(self, levels: Collection[Level]) -> "Terms":
        if not levels:
            return self
        influenced_by = tuple(sorted({*self.influenced_by, *levels}))
        return Terms(
            self.rules, self.difficulty, self.modifier, influenced_by, self.grader, self.game_roll
        )


def validate_terms(
    rules: Rules,
    difficulty: int,
    modifier: int,
    influenced_by: Iterable[int],
    grader: Grader | None,
    game_roll: GameRoll | None,
) -> Terms:
    """Check the keywords that a caller gave. Those left at their defaults cost nothing."""
    terms = Terms(rules)
    if difficulty is not DEFAULT_DIFFICULTY:
        _reject_with_game_roll(game_roll, "difficulty")
        terms.difficulty = validate_integer(difficulty, "difficulty")
    if modifier is not DEFAULT_MODIFIER:
        _reject_with_game_roll(game_roll, "modifier")
        terms.modifier = validate_integer(modifier, "modifier")
    is_alone = type(influenced_by) is tuple and len(influenced_by) == 0
    if not is_alone:
        terms.influenced_by = tuple(sorted(validate_levels(influenced_by, "influenced_by")))
    if grader is not None:
        _reject_with_game_roll(game_roll, "grader")
        terms.grader = _validate_grader(grader)
    if game_roll is not None:
        terms.game_roll = _validate_game_roll(game_roll)
    return terms


def _reject_with_game_roll(game_roll: GameRoll | None, keyword: str) -> None:
    if game_roll is not None:
        raise InvalidRequestError(
            f"game_roll does not go with {keyword}: the game's own function grades its throws, "
            f"so the {keyword} would never be used. Put it in that function."
        )


def _validate_grader(grader: Grader) -> Grader:
    if not callable(grader):
        raise InvalidRequestError(
            f"grader must be a function of one Reading, not {short_repr(grader)}."
        )
    return grader


def _validate_game_roll(game_roll: object) -> GameRoll:
    if not isinstance(game_roll, GameRoll):
        raise InvalidRequestError(
            f"game_roll must be a GameRoll(dice, function), not {short_repr(game_roll)}."
        )
    return game_roll
