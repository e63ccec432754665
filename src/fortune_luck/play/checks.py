"""Making a check: :func:`check` draws the dice, and :func:`resolve` is given them.

Both validate their arguments before any die is drawn, and then call :func:`run_check`.
"""

import itertools
from collections.abc import Callable, Iterable
from typing import TypeAlias

from fortune_luck._support.errors import InvalidRequestError, MoreThrowsNeededError
from fortune_luck._support.validation import is_list_like, short_repr, validate_integer
from fortune_luck.dice.pools import Faces, Pool, bad_throws_error, short_pool_text, validate_faces
from fortune_luck.dice.sources import Rng, Thrower, thrower_for
from fortune_luck.play.game_roll import (
    TEXT_ADVICE,
    GameRoll,
    Grader,
    draw_game_throw,
    grade_game_throw,
    score_game_throw,
    throw_that_counts,
    validate_game_throw,
)
from fortune_luck.play.luck import Luck, next_luck, terms_to_look_ahead, validate_luck
from fortune_luck.play.resolver import (
    Lookahead,
    LuckThrow,
    Resolution,
    Terms,
    find_pattern,
)
from fortune_luck.play.results import Check
from fortune_luck.tables.rules import STANDARD, Rules, lookups_for
from fortune_luck.tables.scale import Die, Grade, validate_levels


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
    game_roll: GameRoll | None = None,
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
    :param game_roll: your game's own roll. It takes the place of ``difficulty``, ``modifier`` and
        ``grader``, so it cannot be given with them.
    :returns: the grade, the events to narrate, and the character's luck from now on.
    :raises InvalidRequestError: if an argument is invalid.
    :raises InvalidLuckError: if ``luck`` is not a :class:`Luck`, or the rules forbid its pool.
    :raises InvalidRulesError: if ``rules`` is not a :class:`Rules`.
    :raises InvalidFacesError: if ``rng`` returns a face that the die does not have.
    """
    terms = validate_terms(rules, difficulty, modifier, influenced_by, grader, game_roll, charm)
    validate_luck(luck, rules)
    return run_check(luck, terms, thrower_for(rng))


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
    game_roll: GameRoll | None = None,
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
    terms = validate_terms(rules, difficulty, modifier, influenced_by, grader, game_roll, charm)
    validate_luck(luck, rules)
    return check_from_faces(luck, terms, faces, game_throws)


def dice_needed(luck: Luck, *, charm: int = 0, rules: Rules = STANDARD) -> tuple[int, ...]:
    """Say which luck dice to throw for a character's next check.

    >>> import fortune_luck as fl
    >>> fl.dice_needed(fl.Luck()), fl.dice_needed(fl.Luck(level=1))
    ((10, 10, 10), ())

    :param luck: the roller's luck.
    :param charm: the charm that the check will be made with.
    :param rules: the rules in use.
    :returns: the sides of each die. It is empty if the check will be narrated.
    :raises InvalidLuckError: if ``luck`` is not a :class:`Luck`, or the rules forbid its pool.
    """
    terms = terms_to_look_ahead(luck, (), charm, rules)
    if Lookahead(luck.level, luck.tallies, terms).throws_luck_dice:
        return luck.pool
    return ()


def game_throws_needed(
    luck: Luck, *, influenced_by: Iterable[int] = (), charm: int = 0, rules: Rules = STANDARD
) -> int:
    """Say how many times to throw a :class:`GameRoll`'s dice for a character's next check.

    The arguments and errors are those of :func:`check`.

    :returns: 0 to 3. A roll that is ignored, such as triple 6s, then uses none of the throws.
    """
    terms = terms_to_look_ahead(luck, influenced_by, charm, rules)
    return Lookahead(luck.level, luck.tallies, terms).game_throws


# From the resolver to a result

# A function that gives so many throws of a game's roll.
_GameThrower: TypeAlias = Callable[[GameRoll, int], list[Faces]]


def run_check(
    luck: Luck, terms: Terms, throw: Thrower, throw_game: _GameThrower | None = None
) -> Check:
    """Run the resolver on valid arguments. By default ``throw`` draws a game's dice too."""
    dice = _Dice(luck, terms, throw, throw_game)
    resolution = Resolution(luck.level, luck.tallies, terms, dice)
    resolution.play()
    omen = resolution.finish(luck.omen)

    new_luck = luck
    if resolution.level is not luck.level or resolution.new_counts or omen is not luck.omen:
        new_luck = next_luck(luck, resolution.level, resolution.new_counts, omen)
    return Check(
        resolution.grade,
        dice.faces,
        resolution.kept,
        resolution.face,
        resolution.value,
        resolution.natural,
        resolution.pattern,
        resolution.shift,
        resolution.events,
        new_luck,
        luck,
        terms.difficulty,
        terms.modifier,
        terms.rules,
        tuple(resolution.steps),
        dice.game_throws,
        dice.game_faces,
        dice.game_score,
        dice.game_text,
        terms.charm,
    )


class _Dice:
    """Throws dice for the resolver, and remembers how they fell."""

    def __init__(
        self, luck: Luck, terms: Terms, throw: Thrower, throw_game: _GameThrower | None
    ) -> None:
        self._luck = luck
        self._terms = terms
        self._throw = throw
        self._throw_game = throw_game
        self.faces: Faces = ()
        self.game_throws: tuple[Faces, ...] = ()
        self.game_faces: Faces | None = None
        self.game_score: float | None = None
        self.game_text: str | None = None

    def throw_luck_dice(self) -> LuckThrow:
        luck = self._luck
        self.faces = self._throw(luck.pool)
        three_dice, pattern = find_pattern(self.faces, luck.level, luck.doubles, self._terms.rules)
        return self.faces, three_dice, pattern

    def throw_game_dice(self, game_roll: GameRoll, kept: Die, count: int) -> Grade:
        if self._throw_game is None:
            throws = [draw_game_throw(game_roll, self._throw) for _ in range(count)]
        else:
            throws = self._throw_game(game_roll, count)
        grades = [grade_game_throw(game_roll, faces) for faces in throws]
        scores = [score_game_throw(game_roll, faces) for faces in throws]
        counted = throw_that_counts(kept, grades, scores)
        self.game_throws = tuple(throws)
        self.game_faces = throws[counted]
        self.game_score = scores[counted]
        self.game_text = game_roll.text
        return grades[counted]


# Dice that were thrown elsewhere


def check_from_faces(
    luck: Luck, terms: Terms, faces: Iterable[int], game_throws: Iterable[Iterable[int]] | None
) -> Check:
    """Run the resolver on given dice, validating each throw when the resolver asks for it."""
    if game_throws is None:
        game_throws = ()
    elif terms.game_roll is None:
        raise InvalidRequestError("game_throws needs a game_roll, to say what they are worth.")
    if not is_list_like(game_throws):
        raise bad_throws_error("game_throws", game_throws)

    def throw(pool: Pool) -> Faces:
        return validate_faces(faces, pool, lookups_for(terms.rules).dice_with_zero)

    def throw_game(game_roll: GameRoll, count: int) -> list[Faces]:
        return _validate_game_throws(game_throws, game_roll, count)

    result = run_check(luck, terms, throw, throw_game)
    if not result.faces:
        validate_faces(faces, pool=())  # a narrated check must not be given any
    return result


def check_from_some_faces(
    luck: Luck,
    terms: Terms,
    faces: Iterable[int] | None,
    game_throws: Iterable[Iterable[int]] | None,
    draw: Thrower,
) -> Check:
    """The same, but draw the luck dice or the game's throws if they are None."""
    if faces is None:
        faces = draw(dice_needed(luck, charm=terms.charm, rules=terms.rules))
    if game_throws is None and terms.game_roll is not None:
        game_roll = terms.game_roll
        game_throws = (draw_game_throw(game_roll, draw) for _ in itertools.count())
    return check_from_faces(luck, terms, faces, game_throws)


def _validate_game_throws(
    given: Iterable[Iterable[int]], game_roll: GameRoll, count: int
) -> list[Faces]:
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
    return throws


# The keywords that every kind of check takes


def validate_terms(
    rules: Rules,
    difficulty: int | None,
    modifier: int | None,
    influenced_by: Iterable[int],
    grader: Grader | None,
    game_roll: GameRoll | None,
    charm: int,
) -> Terms:
    """Validate the keywords that a caller gave, and gather them for the resolver."""
    terms = Terms(rules)
    if difficulty is not None:
        _reject_with_game_roll(game_roll, "difficulty")
        terms.difficulty = validate_integer(difficulty, "difficulty")
    if modifier is not None:
        _reject_with_game_roll(game_roll, "modifier")
        terms.modifier = validate_integer(modifier, "modifier")
    is_alone = isinstance(influenced_by, tuple) and not influenced_by
    if not is_alone:
        terms.influenced_by = tuple(sorted(validate_levels(influenced_by, "influenced_by")))
    if type(charm) is not int or charm != 0:
        terms.charm = validate_integer(charm, "charm")
    if grader is not None:
        _reject_with_game_roll(game_roll, "grader")
        terms.grader = _validate_grader(grader)
    if game_roll is not None:
        terms.game_roll = _validate_game_roll(game_roll)
    return terms


def _reject_with_game_roll(game_roll: GameRoll | None, keyword: str) -> None:
    if game_roll is not None:
        raise InvalidRequestError(
            f"game_roll does not go with {keyword}: the game's own roll decides the grade, "
            f"so the {keyword} would never be used. Put it in the roll's text or function."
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
            f"game_roll must be a GameRoll, not {short_repr(game_roll)}. {TEXT_ADVICE}"
        )
    return game_roll
