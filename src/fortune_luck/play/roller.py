"""A roller: one character's luck, which a game holds as it would a ``random.Random``."""

import copy
import importlib
import types
from collections.abc import Mapping
from typing import Any, Self, SupportsFloat, TypeVar, Unpack

from fortune_luck._support.errors import InvalidRequestError, InvalidRulesError
from fortune_luck._support.validation import validate_integer
from fortune_luck.dice.chances import item_at, whole_weights
from fortune_luck.dice.notation import parse_notation
from fortune_luck.dice.sources import Rng, thrower_for
from fortune_luck.play.amounts import Amount, amount
from fortune_luck.play.checks import run_check
from fortune_luck.play.game_rolls import GameRoll, draw_game_throw
from fortune_luck.play.luck import Luck, validate_luck
from fortune_luck.play.options import (
    CheckOptions,
    PreviewOptions,
    validate_options,
    validate_preview_options,
)
from fortune_luck.play.previews import Preview, preview_under
from fortune_luck.play.results import Check
from fortune_luck.tables.rules import Rules

T = TypeVar("T")

_NOT_GIVEN: Any = None
_AVERAGE_LUCK = Luck()
_CERTAINTY = "100%"  # the roll of a pick


class Roller:
    """One character's luck in a computer game. Each call moves it on, so there is nothing to keep.

    >>> import fortune_luck as fl
    >>> mara = fl.Roller(fl.FAIR, rng=fl.SeededDice(1288))
    >>> mara.check("d20+5 >= 17").succeeded, mara.luck.level
    (True, <Level.BAD: 6>)
    >>> mara.chance(0.05)
    False
    >>> mara.pick({"copper": 70, "gem": 25, "crown": 5})
    'copper'

    A copy, deep or not, has its own luck but shares the dice, so a monster can be spawned from a
    prototype. A roller can be pickled if its dice can, or if they are the ``random`` module. Those
    that share seeded dice go in one pickle, or each would load with a copy and throw the same.

    :param rules: the rules, which must be given. :data:`FAIR` keeps your game's odds.
    :param luck: the luck to start from. The default is ``Luck()``.
    :param charm: levels to add to every check, for all that the character is wearing.
    :param rng: where the dice come from. The default is the system's randomness.
    :raises InvalidRulesError: if ``rules`` is left out, or is not a :class:`Rules`.
    :raises InvalidLuckError: if ``luck`` is not a :class:`Luck`, or the rules forbid its pool.
    :raises InvalidRequestError: if ``charm`` or ``rng`` is invalid.
    """

    def __init__(
        self,
        rules: Rules = _NOT_GIVEN,
        *,
        luck: Luck | None = None,
        charm: int = 0,
        rng: Rng | None = None,
    ) -> None:
        if rules is _NOT_GIVEN:
            raise InvalidRulesError(
                "A Roller needs its rules. Pass FAIR for a computer game, whose rolls then keep "
                "their own odds; TEMPERED for a game with a GM; or STANDARD for the rules as "
                "written."
            )
        self._luck = _AVERAGE_LUCK if luck is None else luck
        self.rules = rules
        self.charm = charm
        self.rng = rng
        self._last: Check | None = None

    @property
    def luck(self) -> Luck:
        """The character's present luck. It can be assigned."""
        return self._luck

    @luck.setter
    def luck(self, luck: Luck) -> None:
        validate_luck(luck, self._rules)
        self._luck = luck

    @property
    def rules(self) -> Rules:
        """The rules in use. They can be assigned."""
        return self._rules

    @rules.setter
    def rules(self, rules: Rules) -> None:
        validate_luck(self._luck, rules)
        self._rules = rules

    @property
    def charm(self) -> int:
        """The levels that are added to every check. It can be assigned."""
        return self._charm

    @charm.setter
    def charm(self, charm: int) -> None:
        self._charm = validate_integer(charm, "charm")

    @property
    def rng(self) -> Rng | None:
        """Where the dice come from, or None for the system's randomness. It can be assigned."""
        return self._rng

    @rng.setter
    def rng(self, rng: Rng | None) -> None:
        thrower_for(rng)  # so that a wrong one is refused now
        self._rng = rng

    @property
    def last(self) -> Check | None:
        """The latest check, which may be that of a chance or a pick. At first it is None."""
        return self._last

    def check(
        self, roll: GameRoll | str | None = None, /, **options: Unpack[CheckOptions]
    ) -> Check:
        """Make a check, and keep the luck that it leaves.

        The other arguments, the result and the errors are those of :func:`~fortune_luck.check`.

        :param roll: your game's roll, such as ``"d20+5 >= 17"``. It is that function's
            ``game_roll``.
        :param charm: levels to add to the roller's own charm, for this check alone.
        """
        if roll is not None:
            if "game_roll" in options:
                raise InvalidRequestError("The roll is given twice; leave game_roll= out.")
            options["game_roll"] = roll
        result = self._next_check(options)
        self._keep(result)
        return result

    def chance(self, chance: SupportsFloat) -> bool:
        """Make a check against a chance. Use it in place of ``random() < chance``.

        Good luck makes True more likely, so give the chance of what the character hopes for.

        :param chance: a number from 0 to 1.
        :returns: whether the check succeeded. The check itself is in :attr:`last`.
        :raises InvalidRequestError: for any other number.
        """
        return self.check(GameRoll.from_chance(chance)).succeeded

    def pick(self, weights: Mapping[T, SupportsFloat]) -> T:
        """Make a check that picks from a table, such as one of loot.

        A check that is narrated keeps no die, so its pick goes by the weights alone.

        :param weights: each item and its weight, from the worst for this character to the best. A
            weight is any finite number of 0 or more, and one of 0 is never picked.
        :returns: the item. The check itself is in :attr:`last`.
        :raises InvalidRequestError: if a weight is invalid, or none is above 0.
        """
        table = whole_weights(weights)
        certainty = GameRoll.from_text(_CERTAINTY)
        result = self._next_check({"game_roll": certainty})
        faces = result.game_faces or draw_game_throw(certainty, thrower_for(self._rng))
        self._keep(result)  # only now, since that throw may raise an error
        number = parse_notation(_CERTAINTY).total(faces)
        return item_at(number, table)

    def amount(
        self, text: str, *, after: Check | None = None, lower_is_better: bool = False
    ) -> Amount:
        """Roll how much, on the roller's dice. This is no check, so it moves no luck.

        The arguments, result and errors are those of :func:`~fortune_luck.amount`.
        """
        return amount(text, after=after, lower_is_better=lower_is_better, rng=self._rng)

    def preview(self, **options: Unpack[PreviewOptions]) -> Preview:
        """Say what is coming. Nothing is thrown or changed.

        The arguments, result and errors are those of :func:`~fortune_luck.preview` and
        :meth:`check`.
        """
        conditions = validate_preview_options(self._rules, options)
        conditions.charm += self._charm
        return preview_under(self._luck, conditions)

    def _next_check(self, options: CheckOptions) -> Check:
        conditions = validate_options(self._rules, **options)
        conditions.charm += self._charm
        return run_check(self._luck, conditions, thrower_for(self._rng))

    def _keep(self, result: Check) -> None:
        self._luck = result.luck
        self._last = result

    def __copy__(self) -> Self:
        twin = object.__new__(type(self))
        vars(twin).update(vars(self))
        return twin

    def __deepcopy__(self, memo: dict[int, object]) -> Self:
        # With a copy of the dice, every monster would throw the same.
        twin = copy.copy(self)
        memo[id(self)] = twin
        for name, value in vars(self).items():
            if name != "_rng":
                vars(twin)[name] = copy.deepcopy(value, memo)
        return twin

    def __getstate__(self) -> dict[str, object]:
        if isinstance(self._rng, types.ModuleType):  # which cannot be pickled
            return {**vars(self), "_rng": self._rng.__name__}
        return vars(self)

    def __setstate__(self, state: dict[str, Any]) -> None:
        vars(self).update(state)
        if isinstance(state["_rng"], str):
            self._rng = importlib.import_module(state["_rng"])

    def __repr__(self) -> str:
        charm = f", charm={self._charm}" if self._charm else ""
        return f"Roller({self._rules!r}, luck={self._luck!r}{charm})"
