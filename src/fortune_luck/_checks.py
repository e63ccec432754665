"""The ways in to the resolver. Bad arguments are refused here, before any die is drawn."""

import itertools
from collections.abc import Iterable

from fortune_luck._dice import (
    Faces,
    Pool,
    Rng,
    bad_throws_error,
    short_pool_text,
    thrower_for,
    validate_faces,
)
from fortune_luck._errors import InvalidRequestError, MoreThrowsNeededError
from fortune_luck._game_roll import GameRoll, GameThrows, Grader, game_throw_count
from fortune_luck._luck import Luck, validate_luck
from fortune_luck._resolver import Resolution, run_check
from fortune_luck._results import Check
from fortune_luck._rules import STANDARD, Rules, lookups_for
from fortune_luck._scale import validate_levels
from fortune_luck._terms import DEFAULT_DIFFICULTY, DEFAULT_MODIFIER, Terms, validate_terms
from fortune_luck._validation import is_list_like

_GAME_DICE_WITH_ZERO = (10, 100)  # a game's dice are not in the luck tables


def check(
    luck: Luck,
    *,
    rng: Rng | None = None,
    difficulty: int = DEFAULT_DIFFICULTY,
    modifier: int = DEFAULT_MODIFIER,
    influenced_by: Iterable[int] = (),
    grader: Grader | None = None,
    rules: Rules = STANDARD,
    game_roll: GameRoll | None = None,
) -> Check:
    """Make one check, drawing dice if it needs any. Keep ``result.luck`` for the next one.

    :param rng: where the dice come from; the system's randomness if left out.
    :param difficulty: the value that a success needs.
    :param modifier: added to the kept die.
    :param influenced_by: the levels of those whose luck reaches the roller.
    :param grader: your game's own way to grade a value, in place of the bundled margins.
    :param game_roll: your game's own dice, in place of a difficulty, a modifier and a grader.
    """
    terms = validate_terms(rules, difficulty, modifier, influenced_by, grader, game_roll)
    validate_luck(luck, rules)
    return run_check(luck, terms, thrower_for(rng))


def resolve(
    luck: Luck,
    faces: Iterable[int],
    *,
    difficulty: int = DEFAULT_DIFFICULTY,
    modifier: int = DEFAULT_MODIFIER,
    influenced_by: Iterable[int] = (),
    grader: Grader | None = None,
    rules: Rules = STANDARD,
    game_roll: GameRoll | None = None,
    game_throws: Iterable[Iterable[int]] | None = None,
) -> Check:
    """Make one check from dice that were thrown elsewhere. The keywords are :func:`check`'s.

    :param faces: one for each die of :func:`dice_needed`, in that order. A d10 or d100 may show 0.
    :param game_throws: the faces of each throw of the ``game_roll``. Those past
        :func:`game_throws_needed` are ignored.
    :raises MoreThrowsNeededError: if there are too few ``game_throws``.
    """
    terms = validate_terms(rules, difficulty, modifier, influenced_by, grader, game_roll)
    validate_luck(luck, rules)
    return check_from_faces(luck, terms, faces, game_throws)


def check_from_faces(
    luck: Luck, terms: Terms, faces: Iterable[int], game_throws: Iterable[Iterable[int]] | None
) -> Check:
    def throw(pool: Pool) -> Faces:
        return validate_faces(faces, pool, lookups_for(terms.rules).dice_with_zero)

    if terms.game_roll is not None:
        return run_check(luck, terms, throw, _given_game_throws(terms.game_roll, game_throws))
    if game_throws is not None:
        raise InvalidRequestError("game_throws needs a game_roll, to say what they are worth.")
    return run_check(luck, terms, throw)


def _given_game_throws(game_roll: GameRoll, throws: Iterable[Iterable[int]] | None) -> GameThrows:
    given = () if throws is None else throws
    if not is_list_like(given):
        raise bad_throws_error("game_throws", given)

    def make_throws(pool: Pool, count: int) -> list[Faces]:
        used = []
        for faces in itertools.islice(given, count):
            if not is_list_like(faces):
                raise bad_throws_error("game_throws", given)
            used.append(validate_faces(faces, pool, _GAME_DICE_WITH_ZERO))
        if len(used) < count:
            raise MoreThrowsNeededError(
                f"This check needs {count} of the game's throws "
                f"({short_pool_text(pool)}), not {len(used)}; throw again, "
                "and give them all."
            )
        return used

    return GameThrows(game_roll, make_throws)


def dice_needed(luck: Luck, *, rules: Rules = STANDARD) -> tuple[int, ...]:
    """List the sides of the dice that the next check throws: none, if it is narrated."""
    validate_luck(luck, rules)
    throws_dice = _trial_resolution(luck, Terms(rules)).decide_to_throw()
    if throws_dice:
        return luck.pool
    return ()


def game_throws_needed(
    luck: Luck, *, influenced_by: Iterable[int] = (), rules: Rules = STANDARD
) -> int:
    """Say how many throws of a :class:`GameRoll`'s dice to make for the next check: 0 to 3.

    It is known before any die is thrown. Only an ignored roll, such as triple 6s, then uses fewer.
    """
    levels = tuple(sorted(validate_levels(influenced_by, "influenced_by")))
    validate_luck(luck, rules)
    resolution = _trial_resolution(luck, Terms(rules, influenced_by=levels))
    throws_dice = resolution.decide_to_throw()
    if not throws_dice or resolution.row.escape:
        return 0
    return game_throw_count(resolution.row, resolution.choose_die())


def _trial_resolution(luck: Luck, terms: Terms) -> Resolution:
    """Start a check whose ticks are thrown away."""
    return Resolution(terms.rules.levels[luck.level], terms, luck.tallies)
