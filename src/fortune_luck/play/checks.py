"""Making a check: :func:`check` draws the dice, and :func:`resolve` is given them.

Both validate their arguments before any die is drawn, and then call :func:`run_check`.
"""

import itertools
from collections.abc import Callable, Iterable
from typing import TypeAlias, Unpack

import attrs

from fortune_luck._support.errors import InvalidRequestError, MoreThrowsNeededError
from fortune_luck._support.frozen import unchecked
from fortune_luck._support.validation import is_list_like
from fortune_luck.dice.pools import Faces, Pool, bad_throws_error, short_pool_text, validate_faces
from fortune_luck.dice.sources import Rng, Thrower, thrower_for
from fortune_luck.play.game_rolls import (
    GameRoll,
    Grader,
    counts_instead,
    draw_game_throw,
    draw_game_throws,
    rank_game_throw,
    validate_game_throw,
)
from fortune_luck.play.luck import Luck, next_luck, validate_luck
from fortune_luck.play.options import (
    Conditions,
    PreviewOptions,
    validate_options,
    validate_preview_options,
)
from fortune_luck.play.resolver import Lookahead, LuckThrow, Resolution, find_pattern
from fortune_luck.play.results import Check
from fortune_luck.tables.rules import STANDARD, Rules, lookups_for
from fortune_luck.tables.scale import Die, Grade


def check(
    luck: Luck,
    *,
    rng: Rng | None = None,
    difficulty: int | None = None,
    modifier: int | None = None,
    influenced_by: Iterable[int] = (),
    charm: int = 0,
    grader: Grader | None = None,
    rules: Rules = STANDARD,
    game_roll: GameRoll | str | None = None,
) -> Check:
    """Make one luck check, drawing whatever dice it needs.

    A :class:`Luck` never changes, so keep ``result.luck`` for the character's next check.

    >>> import fortune_luck as fl
    >>> dice = fl.SeededDice(1288)
    >>> result = fl.check(fl.Luck(), rng=dice)
    >>> result.faces, result.grade, result.pattern
    ((2, 3, 5), Grade.FAILURE, 'sequence:235')
    >>> result.luck
    Luck(level=4, pool='3d10')

    :param luck: the roller's luck before the check.
    :param rng: where the dice come from. The default is the system's randomness.
    :param difficulty: the value that a success needs. The default is 6.
    :param modifier: a number to add to the kept die.
    :param influenced_by: the levels of the companions whose luck reaches the roller. A
        :class:`Party` works these out for you.
    :param charm: levels to add for this check alone, for all that the character is wearing, blessed
        with or cursed by. It is never stored in a luck, and luck moves as it would without it.
    :param grader: your own function from a :class:`Reading` to a :class:`Grade`, to use in place
        of the built-in table of margins.
    :param rules: :data:`STANDARD`, or house rules.
    :param game_roll: your game's own roll, or text such as ``"d20+5 >= 17"`` or ``"12.5%"``. It
        takes the place of ``difficulty``, ``modifier`` and ``grader``, so it cannot be given with
        them.
    :returns: the grade, the events to narrate, and the character's luck from now on.
    :raises InvalidRequestError: if an argument is invalid.
    :raises InvalidLuckError: if ``luck`` is not a :class:`Luck`, or the rules forbid its pool.
    :raises InvalidRulesError: if ``rules`` is not a :class:`Rules`.
    :raises InvalidFacesError: if ``rng`` returns a face that the die does not have.
    """
    conditions = validate_options(
        rules,
        difficulty=difficulty,
        modifier=modifier,
        influenced_by=influenced_by,
        charm=charm,
        grader=grader,
        game_roll=game_roll,
    )
    validate_luck(luck, rules)
    return run_check(luck, conditions, thrower_for(rng))


def resolve(
    luck: Luck,
    faces: Iterable[int],
    *,
    difficulty: int | None = None,
    modifier: int | None = None,
    influenced_by: Iterable[int] = (),
    charm: int = 0,
    grader: Grader | None = None,
    rules: Rules = STANDARD,
    game_roll: GameRoll | str | None = None,
    game_throws: Iterable[Iterable[int]] | None = None,
) -> Check:
    """Make one luck check from dice that were thrown elsewhere, such as on a real table.

    The other arguments and errors are those of :func:`check`.

    >>> import fortune_luck as fl
    >>> result = fl.resolve(fl.Luck(), [8, 8, 8])
    >>> result.grade, result.pattern, result.shift
    (Grade.SUCCESS, 'triple:8', 3)

    :param faces: one face for each die of :func:`dice_needed`, in that order. A d10 or d100 may
        show 0. A narrated check takes an empty list.
    :param game_throws: the faces of each throw of the ``game_roll``. Any beyond
        :func:`game_throws_needed` are ignored.
    :returns: the same result that :func:`check` gives when it draws these faces.
    :raises InvalidFacesError: if the faces do not fit the dice.
    :raises MoreThrowsNeededError: if there are too few ``game_throws``.
    """
    conditions = validate_options(
        rules,
        difficulty=difficulty,
        modifier=modifier,
        influenced_by=influenced_by,
        charm=charm,
        grader=grader,
        game_roll=game_roll,
    )
    validate_luck(luck, rules)
    return check_from_faces(luck, conditions, faces, game_throws)


def dice_needed(
    luck: Luck, *, rules: Rules = STANDARD, **options: Unpack[PreviewOptions]
) -> tuple[int, ...]:
    """Say which luck dice to throw for a character's next check.

    The arguments and errors are those of :func:`check`.

    >>> import fortune_luck as fl
    >>> fl.dice_needed(fl.Luck()), fl.dice_needed(fl.Luck(level=1))
    ((10, 10, 10), ())

    :returns: the sides of each die. It is empty if the check will be narrated.
    """
    conditions = validate_preview_options(rules, options)
    validate_luck(luck, rules)
    return _dice_for(luck, conditions)


def game_throws_needed(
    luck: Luck, *, rules: Rules = STANDARD, **options: Unpack[PreviewOptions]
) -> int:
    """Say how many times to throw a :class:`GameRoll`'s dice for a character's next check.

    The arguments and errors are those of :func:`check`.

    :returns: 0 to 3. A roll that is ignored, such as triple 6s, then uses none of the throws.
    """
    conditions = validate_preview_options(rules, options)
    validate_luck(luck, rules)
    return Lookahead(luck.level, luck.tallies, conditions).game_throws


def _dice_for(luck: Luck, conditions: Conditions) -> Pool:
    if Lookahead(luck.level, luck.tallies, conditions).throws_luck_dice:
        return luck.pool
    return ()


# From the resolver to a result

# A function that gives so many throws of a game's roll, for which it may draw the check's dice.
_GameThrower: TypeAlias = Callable[[GameRoll, int, Thrower], tuple[Faces, ...]]


def run_check(
    luck: Luck, conditions: Conditions, throw: Thrower, throw_game: _GameThrower = draw_game_throws
) -> Check:
    """Run the resolver on valid arguments. By default ``throw`` draws a game's dice too."""
    dice = _Dice(luck, conditions.rules, throw, throw_game)
    resolution = Resolution(luck.level, luck.tallies, conditions, dice)
    resolution.play()
    omen = resolution.finish(luck.omen)

    new_luck = luck
    if resolution.level is not luck.level or resolution.new_counts or omen is not luck.omen:
        new_luck = next_luck(luck, resolution.level, resolution.new_counts, omen)
    fields = {
        "grade": resolution.grade,
        "faces": dice.faces,
        "kept": resolution.kept,
        "face": resolution.face,
        "value": resolution.value,
        "natural": resolution.natural,
        "pattern": resolution.pattern,
        "shift": resolution.shift,
        "events": resolution.events,
        "luck": new_luck,
        "before": luck,
        "difficulty": conditions.difficulty,
        "modifier": conditions.modifier,
        "rules": conditions.rules,
        "_steps": tuple(resolution.steps),
        "game_throws": dice.game_throws,
        "game_faces": dice.game_faces,
        "game_score": dice.game_score,
        "game_text": dice.game_text,
        "charm": conditions.charm,
    }
    return unchecked(Check, fields)


class _Dice:
    """Throws dice for the resolver, and remembers how they fell."""

    faces: Faces = ()
    game_throws: tuple[Faces, ...] = ()
    game_faces: Faces | None = None
    game_score: float | None = None
    game_text: str | None = None

    def __init__(self, luck: Luck, rules: Rules, throw: Thrower, throw_game: _GameThrower) -> None:
        self._luck = luck
        self._rules = rules
        self._throw = throw
        self._throw_game = throw_game

    def throw_luck_dice(self) -> LuckThrow:
        luck = self._luck
        self.faces = self._throw(luck.pool)
        three_dice, pattern = find_pattern(self.faces, luck.level, luck.doubles, self._rules)
        return self.faces, three_dice, pattern

    def throw_game_dice(self, game_roll: GameRoll, kept: Die, count: int) -> Grade:
        throws = self._throw_game(game_roll, count, self._throw)
        counted = throws[0]
        rank = rank_game_throw(game_roll, counted)
        for faces in throws[1:]:
            other_rank = rank_game_throw(game_roll, faces)
            if counts_instead(kept, other_rank, rank):
                counted = faces
                rank = other_rank
        grade, self.game_score = rank
        self.game_throws = throws
        self.game_faces = counted
        self.game_text = game_roll.text
        return grade


# Dice that were thrown elsewhere


def check_from_faces(
    luck: Luck,
    conditions: Conditions,
    faces: Iterable[int],
    game_throws: Iterable[Iterable[int]] | None,
) -> Check:
    """Run the resolver on given dice, validating each throw when the resolver asks for it."""
    if game_throws is None:
        game_throws = ()
    elif conditions.game_roll is None:
        raise InvalidRequestError("game_throws needs a game_roll, to say what they are worth.")
    if not is_list_like(game_throws):
        raise bad_throws_error("game_throws", game_throws)

    def throw(pool: Pool) -> Faces:
        return validate_faces(faces, pool, lookups_for(conditions.rules).dice_with_zero)

    def throw_game(game_roll: GameRoll, count: int, _: Thrower) -> tuple[Faces, ...]:
        return _validate_game_throws(game_throws, game_roll, count)

    result = run_check(luck, conditions, throw, throw_game)
    if not result.faces:
        validate_faces(faces, pool=())  # a narrated check must not be given any
    return result


def check_from_some_faces(
    luck: Luck,
    conditions: Conditions,
    faces: Iterable[int] | None,
    game_throws: Iterable[Iterable[int]] | None,
    draw: Thrower,
) -> Check:
    """The same, but draw the luck dice or the game's throws if they are None."""
    if faces is None:
        faces = draw(_dice_for(luck, attrs.evolve(conditions, grader=None, game_roll=None)))
    if game_throws is None and conditions.game_roll is not None:
        game_roll = conditions.game_roll
        game_throws = (draw_game_throw(game_roll, draw) for _ in itertools.count())
    return check_from_faces(luck, conditions, faces, game_throws)


def _validate_game_throws(
    given: Iterable[Iterable[int]], game_roll: GameRoll, count: int
) -> tuple[Faces, ...]:
    throws = []
    for faces in itertools.islice(given, count):
        if not is_list_like(faces):
            raise bad_throws_error("game_throws", given)
        throws.append(validate_game_throw(game_roll, faces))
    if len(throws) < count:
        dice = game_roll.text or short_pool_text(game_roll.pool) or "from its function"
        raise MoreThrowsNeededError(
            f"This check needs {count} of the game's throws ({dice}), "
            f"not {len(throws)}; throw again, and give them all."
        )
    return tuple(throws)
