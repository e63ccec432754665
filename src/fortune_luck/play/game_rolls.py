"""The ways in which a host game can give the natural grade: a grader, or a roll of its own."""

import functools
import itertools
import math
import operator
import typing
from collections.abc import Callable, Iterable
from typing import Any, Self, SupportsFloat, TypeAlias

import attrs

from fortune_luck._support.errors import ErrorClass, InvalidFacesError, InvalidRequestError
from fortune_luck._support.frozen import Value, unchecked
from fortune_luck._support.validation import (
    is_list_like,
    short_repr,
    validate_integer,
    validate_list,
)
from fortune_luck.dice.chances import billionths_of, chance_text
from fortune_luck.dice.notation import Notation, chance_notation, parse_notation
from fortune_luck.dice.pools import (
    MOST_DICE,
    MOST_SIDES,
    Faces,
    Pool,
    looks_like_pool,
    parse_pool,
    pool_text,
    validate_face_count,
    validate_faces,
)
from fortune_luck.dice.slips import parse_new_roll
from fortune_luck.dice.sources import Thrower
from fortune_luck.dice.terms import FUDGE_FACES, draw_throws
from fortune_luck.tables.scale import Die, Grade

LONGEST_THROW = 1000  # how many numbers a game's function may return
MOST_DRAWS = 10_000  # how many dice it may roll for one throw

_ThrowFunction: TypeAlias = Callable[[Callable[[int], int]], Iterable[int]]

# A throw's grade and score. Of one roll's throws, all have a score or none has.
Rank: TypeAlias = tuple[Grade, float | None]

_DICE_WITH_ZERO = (10, 100)  # a game's dice are not in the luck tables
_TEXT_ADVICE = 'For notation with a target, use GameRoll.from_text("d20+5 >= 17").'


@attrs.frozen(slots=False)
class Reading(Value):
    """What a grader is told about a throw."""

    kept: Die
    """Which die luck kept."""
    face: int
    """What that die shows."""
    value: int
    """The face, with the modifier and any die that the level adds or subtracts."""
    difficulty: int
    """The value that a success needs."""


Grader: TypeAlias = Callable[[Reading], Grade]
"""A host game's own way from a :class:`Reading` to a :class:`Grade`."""


def validate_grade(grade: object, source: str) -> Grade:
    if not isinstance(grade, Grade):
        raise InvalidRequestError(f"{source} must return a Grade, not {short_repr(grade)}.")
    return grade


def _parse_game_pool(pool: str | Iterable[int]) -> Pool:
    if isinstance(pool, str) and not looks_like_pool(pool):
        raise InvalidRequestError(
            f"A GameRoll's dice are written like d20 or d6+2d10, not {short_repr(pool)}. "
            f"Add any bonus in your own functions. {_TEXT_ADVICE}"
        )
    if isinstance(pool, tuple) and not pool:  # as a roll from a function has
        return ()
    return parse_pool(pool, InvalidRequestError, fewest_sides=1)


def _as_tuple(places: Iterable[int]) -> tuple[int, ...]:
    return validate_list(places, "fudge_dice", MOST_DICE, InvalidRequestError)


_GRADE_BY_TARGETS_MET = (
    Grade.FAILURE,
    Grade.SUCCESS,
    Grade.SPECIAL_SUCCESS,
    Grade.EXCEPTIONAL_SUCCESS,
)


def grade_of_natural(notation: Notation, natural: int) -> Grade | None:
    """Return the grade of a crit or a fumble, which holds whatever the total."""
    if notation.is_crit(natural):
        return Grade.EXCEPTIONAL_SUCCESS
    if notation.is_fumble(natural):
        return Grade.EXCEPTIONAL_FAILURE
    return None


def grade_of_total(notation: Notation, total: int) -> Grade:
    return _GRADE_BY_TARGETS_MET[notation.targets_met(total)]


def _rank_by_text(notation: Notation, faces: Faces) -> tuple[Grade, int]:
    total = notation.total(faces)
    grade = grade_of_total(notation, total)
    if notation.crit is not None or notation.fumble is not None:
        grade = grade_of_natural(notation, notation.natural(faces)) or grade
    score = -total if notation.is_roll_under else total
    return grade, score


@attrs.frozen
class TextGrade:
    """The ``grade`` of a roll from text. Unlike a function, it can be compared and pickled."""

    notation: Notation

    def __call__(self, faces: Faces) -> Grade:
        grade, _ = _rank_by_text(self.notation, faces)
        return grade


@attrs.frozen
class TextScore:
    """The ``score`` of a roll from text."""

    notation: Notation

    def __call__(self, faces: Faces) -> int:
        _, score = _rank_by_text(self.notation, faces)
        return score


@attrs.frozen(slots=False, repr=False)
class GameRoll(Value):
    """Your game's own roll, for luck to act on.

    Where luck would keep the low or the high die, the game's dice are thrown again, and the worse
    or the better throw counts. :meth:`from_text` makes the commonest rolls. This constructor takes
    any fixed pool of dice, and :meth:`from_function` takes anything else.

    >>> import fortune_luck as fl
    >>> def doubles(faces):
    ...     return fl.Grade.SUCCESS if faces[0] == faces[1] else fl.Grade.FAILURE
    >>> escape = fl.GameRoll("2d6", doubles, score=sum)
    >>> dice = fl.ScriptedDice([2, 5, 9, 6, 4, 3, 3])  # the luck dice, and then two throws
    >>> result = fl.check(fl.Luck(level=12), rng=dice, game_roll=escape)
    >>> result.game_faces, result.game_score
    ((3, 3), 6)

    :param pool: any dice, as ``"d20"``, ``"d6+2d10"`` or ``[6, 6]``.
    :param grade: a function from the faces of one throw to its :class:`Grade`. It is required.
        There are exact odds only if it depends on nothing else.
    :param score: a function from the same faces to a number, where higher is better. It decides
        between throws of equal grade. Without it, the first of them counts.
    :param throw: in place of a pool, the function that :meth:`from_function` takes.
    :param fudge_dice: the places in the pool, from 0, of any d3 that show -1, 0 and 1.
    :raises InvalidRequestError: if the pool is invalid, or a function is missing.
    """

    pool: tuple[int, ...] = attrs.field(converter=_parse_game_pool)
    """The sides of each die. It is empty for a roll from a function."""
    # The default only lets GameRoll("d20+5 >= 17") reach the error that points to from_text.
    grade: Callable[[tuple[int, ...]], Grade] = attrs.field(default=None)
    """The function that grades one throw."""
    score: Callable[[tuple[int, ...]], float] | None = None
    """The function that scores one throw, if there is one."""
    _throw: _ThrowFunction | None = attrs.field(default=None, kw_only=True)
    _fudge_dice: tuple[int, ...] = attrs.field(default=(), kw_only=True, converter=_as_tuple)
    _notation: Notation | None = attrs.field(default=None, init=False)  # that which grades it

    def __attrs_post_init__(self) -> None:
        if bool(self.pool) == (self._throw is not None):
            raise InvalidRequestError(
                "A GameRoll needs either a pool of at least one die, or a function that throws."
            )
        if self._throw is not None:
            _validate_function(self._throw, "a function that makes one throw")
        _validate_function(self.grade, "a function from a throw's faces to a Grade")
        if self.score is not None:
            _validate_function(self.score, "a score that is a function of a throw's faces")
        _validate_dice(self)
        if isinstance(self.grade, TextGrade):
            object.__setattr__(self, "_notation", self.grade.notation)

    @property
    def text(self) -> str | None:
        """The text that grades the roll, if it was read from one."""
        if self._notation is None:
            return None
        return self._notation.text

    @classmethod
    def from_text(cls, text: str) -> Self:
        """Read a roll and its target in dice notation.

        A throw that meets the target is a success, and any other a failure. A second and a third
        target, as in ``2d6 >= 7/10/12``, make a special and an exceptional success. ``crit 19``
        and ``fumble 1`` make an exceptional success or failure of the first dice alone, whatever
        the total. A throw's score is its total, negated under ``<=``.

        The roll is a plain value, which can be compared and pickled.

        >>> import fortune_luck as fl
        >>> attack = fl.GameRoll.from_text("d20+5 >= 17")
        >>> fl.resolve(fl.Luck(), [2, 5, 9], game_roll=attack, game_throws=[[12]]).grade
        Grade.SUCCESS

        :param text: terms joined by ``+`` or ``-``, then ``>=`` or ``<=`` and a target. A term is
            a number, or dice such as ``2d6``, ``d%``, ``4dF``, ``2d20kh1``, ``4d6dl1``,
            ``12d6cs>=5`` or ``2d6*10``. Case and spaces do not matter. Or else the whole text is a
            chance, such as ``12.5%``.
        :returns: the roll.
        :raises InvalidRequestError: if the text cannot be read, if tools differ on what it means,
            or if a crit or fumble is not a rare end of the main dice, which go first. The message
            says where, or what to write.
        """
        if type(text) is str and cls is GameRoll:
            return typing.cast(Self, _roll_from_text(text))
        return cls._from_notation(parse_new_roll(text))

    @classmethod
    def from_chance(cls, chance: SupportsFloat) -> Self:
        """Make a roll that succeeds with this chance, as the text ``12.5%`` does with 0.125.

        >>> import fortune_luck as fl
        >>> fl.GameRoll.from_chance(1 / 8192)
        GameRoll.from_text('0.012207%')

        :param chance: a number from 0 to 1. It is taken to the nearest billionth.
        :returns: the roll.
        :raises InvalidRequestError: for any other number.
        """
        billionths = billionths_of(chance)
        return cls._from_notation(chance_notation(billionths, chance_text(billionths)))

    @classmethod
    def _from_notation(cls, notation: Notation) -> Self:
        grade = TextGrade(notation)
        score = TextScore(notation)
        if cls is not GameRoll:
            return cls(notation.pool, grade, score, fudge_dice=notation.fudge_dice)
        fields = {
            "pool": notation.pool,
            "grade": grade,
            "score": score,
            "_throw": None,
            "_fudge_dice": notation.fudge_dice,
            "_notation": notation,
        }
        return unchecked(cls, fields)

    @classmethod
    def from_function(
        cls,
        throw: Callable[[Callable[[int], int]], Iterable[int]],
        grade: Callable[[tuple[int, ...]], Grade],
        score: Callable[[tuple[int, ...]], float] | None = None,
    ) -> Self:
        """Make a roll that your own function throws, such as exploding dice or a loot table.

        Such a roll has no exact odds, and a simulation calls the function for each throw. The
        other arguments are those of :class:`GameRoll`.

        >>> import fortune_luck as fl
        >>> def exploding_d6(roll):
        ...     faces = [roll(6)]
        ...     while faces[-1] == 6:
        ...         faces.append(roll(6))
        ...     return faces
        >>> trait = fl.GameRoll.from_function(exploding_d6, lambda faces: fl.Grade.SUCCESS, sum)
        >>> fl.check(fl.Luck(), rng=fl.ScriptedDice([2, 5, 9, 6, 6, 1]), game_roll=trait).game_score
        13

        :param throw: a function that makes one throw, and returns 1 to 1,000 whole numbers. Its
            argument is ``roll(sides)``, which draws one die from the check's ``rng``, up to 10,000
            times. It may use a roller of its own instead, which no seed then repeats.
        :returns: the roll.
        :raises InvalidRequestError: if an argument is not a function.
        """
        _validate_function(throw, "a function that makes one throw")
        return cls((), grade, score, throw=throw)

    def __getstate__(self) -> Any:
        if _notation_of_grade_and_score(self) is not None:
            return self.text
        return super().__getstate__()

    def __setstate__(self, state: Any) -> None:
        if isinstance(state, str):
            state = vars(GameRoll._from_notation(parse_notation(state)))
        super().__setstate__(state)

    def __repr__(self) -> str:
        if _notation_of_grade_and_score(self) is not None:
            return f"GameRoll.from_text({self.text!r})"
        arguments = f"grade={self.grade!r}"
        if self.score is not None:
            arguments += f", score={self.score!r}"
        if self._throw is not None:
            return f"GameRoll.from_function({self._throw!r}, {arguments})"
        if self._fudge_dice:
            arguments += f", fudge_dice={self._fudge_dice!r}"
        return f"GameRoll(pool={self.pool!r}, {arguments})"


@functools.lru_cache(maxsize=256)  # since a game may give its roll as text with every check
def _roll_from_text(text: str) -> GameRoll:
    return GameRoll._from_notation(parse_new_roll(text))


def notation_of(game_roll: GameRoll) -> Notation | None:
    """Return the notation that grades a roll, or None if a game's own function does."""
    return game_roll._notation


def _notation_of_grade_and_score(game_roll: GameRoll) -> Notation | None:
    """Return None unless one text gives both, since a copy may have replaced either."""
    score = game_roll.score
    if isinstance(score, TextScore) and score.notation is game_roll._notation:
        return score.notation
    return None


def faces_of_each_die(game_roll: GameRoll) -> list[range]:
    dice = [range(1, sides + 1) for sides in game_roll.pool]
    for place in game_roll._fudge_dice:
        dice[place] = FUDGE_FACES
    return dice


def _validate_dice(game_roll: GameRoll) -> None:
    places_of_d3 = [place for place, sides in enumerate(game_roll.pool) if sides == 3]
    for place in game_roll._fudge_dice:
        if type(place) is not int or place not in places_of_d3:
            raise InvalidRequestError(
                f"fudge_dice must be places of a d3 in the pool, not {short_repr(place)}."
            )
    for function in game_roll.grade, game_roll.score:
        if not isinstance(function, (TextGrade, TextScore)):
            continue
        notation = function.notation
        if notation.pool != game_roll.pool or {*notation.fudge_dice} != {*game_roll._fudge_dice}:
            raise InvalidRequestError(
                f"The grade and score of {short_repr(notation.text)} fit only the dice of that "
                "text. For other dice, make another roll with GameRoll.from_text."
            )


def _validate_function(function: object, what: str) -> None:
    if not callable(function):
        raise InvalidRequestError(
            f"A GameRoll needs {what}, not {short_repr(function)}. {_TEXT_ADVICE}"
        )


# One throw: drawn from the check's dice, or thrown elsewhere


def draw_game_throws(game_roll: GameRoll, count: int, throw: Thrower) -> tuple[Faces, ...]:
    function = game_roll._throw
    if function is None:
        return draw_throws(game_roll.pool, game_roll._fudge_dice, count, throw)
    throws = []
    for _ in range(count):
        numbers = function(_limited_roller(throw))
        name = "The throw of a GameRoll's function"
        throws.append(_validate_numbers(numbers, name, InvalidRequestError))
    return tuple(throws)


def draw_game_throw(game_roll: GameRoll, throw: Thrower) -> Faces:
    (faces,) = draw_game_throws(game_roll, 1, throw)
    return faces


def _limited_roller(throw: Thrower) -> Callable[[int], int]:
    draws = itertools.count(1)

    def roll(sides: int) -> int:
        if next(draws) > MOST_DRAWS:
            raise InvalidRequestError(
                f"One throw of a GameRoll may roll at most {MOST_DRAWS:,} dice."
            )
        (face,) = throw((validate_integer(sides, "sides", 1, MOST_SIDES),))
        return face

    return roll


def validate_game_throw(game_roll: GameRoll, faces: Iterable[int]) -> Faces:
    if game_roll._throw is not None:
        return _validate_numbers(faces, "A throw", InvalidFacesError)
    name = game_roll.text or pool_text(game_roll.pool)
    return validate_throw_of(faces_of_each_die(game_roll), faces, name)


def validate_throw_of(dice: list[range], faces: Iterable[int], name: str) -> Faces:
    given = validate_face_count(faces, len(dice), name)
    checked: list[int] = []
    for face, die in zip(given, dice, strict=True):
        if die == FUDGE_FACES:
            checked.append(
                validate_integer(face, "The face of a dF", die[0], die[-1], InvalidFacesError)
            )
        else:
            checked += validate_faces([face], (len(die),), _DICE_WITH_ZERO)
    return tuple(checked)


def _validate_numbers(numbers: Iterable[int], name: str, error: ErrorClass) -> Faces:
    if not is_list_like(numbers):
        raise error(f"{name} must be a list of numbers, such as [4], not {short_repr(numbers)}.")
    given = validate_list(numbers, name, LONGEST_THROW, error)
    if not given:
        raise error(f"{name} needs at least one number.")
    return tuple([validate_integer(each, "A number in a throw", error=error) for each in given])


# Which throw counts


def grade_game_throw(game_roll: GameRoll, faces: Faces) -> Grade:
    return validate_grade(game_roll.grade(faces), "A GameRoll's function")


def _score_game_throw(game_roll: GameRoll, faces: Faces) -> float | None:
    if game_roll.score is None:
        return None
    score: object = game_roll.score(faces)
    if isinstance(score, int) or hasattr(score, "__index__"):
        return operator.index(score)
    if isinstance(score, SupportsFloat) and math.isfinite(score):
        return float(score)
    raise InvalidRequestError(
        f"A GameRoll's score must be a finite number, not {short_repr(score)}."
    )


def rank_game_throw(game_roll: GameRoll, faces: Faces) -> Rank:
    notation = _notation_of_grade_and_score(game_roll)
    if notation is not None:
        return _rank_by_text(notation, faces)
    return grade_game_throw(game_roll, faces), _score_game_throw(game_roll, faces)


def counts_instead(kept: Die, later: Rank, earlier: Rank) -> bool:
    """Say whether a later throw is worse, for the low die, or better: by grade, then by score."""
    if later == earlier:
        return False
    return (later < earlier) == (kept is Die.LOW)
