"""One character's luck, and its effect on karma."""

import copy
import functools
from collections.abc import Iterable, Mapping
from typing import Any, Self, Unpack

import attrs
from typing_extensions import TypedDict

from fortune_luck._support.documents.shapes import SAVED, Count, Name, read, write
from fortune_luck._support.documents.versions import SavedFormat
from fortune_luck._support.errors import InvalidLuckError, InvalidRequestError
from fortune_luck._support.frozen import FrozenMap, unchecked
from fortune_luck._support.pickle_hooks import upgraded
from fortune_luck._support.validation import (
    range_words,
    short_repr,
    unknown_name,
    validate_flag,
    validate_integer,
)
from fortune_luck.dice.pools import MOST_DICE, Pool, Sides, parse_pool, pool_text
from fortune_luck.play.options import Conditions, PreviewOptions, validate_preview_options
from fortune_luck.play.resolver import tallies_in_force
from fortune_luck.tables.rules import STANDARD, Rules, validate_pool, validate_rules
from fortune_luck.tables.scale import Level, Omen, stop_at_ends, validate_level

LUCK_FORMAT = SavedFormat("luck", InvalidLuckError, version_if_missing=1)  # a port writes none

_Tallies = Mapping[Name, Count]


class LuckChanges(TypedDict, total=False, closed=True):
    """The keywords of ``Luck.with_changes``, for type checkers."""

    level: int
    pool: str | Iterable[int]
    doubles: bool
    tallies: Mapping[str, int]
    omen: Omen | Mapping[str, int] | None


def _validate_level(value: int) -> Level:
    return validate_level(value, "level", InvalidLuckError)


def _parse_pool(value: str | Iterable[int]) -> Pool:
    return parse_pool(value, InvalidLuckError)


def _validate_doubles(value: bool) -> bool:
    return validate_flag(value, "doubles", InvalidLuckError)


def _validate_tallies(value: Mapping[str, int]) -> Mapping[str, int]:
    tallies = read(_Tallies, value, InvalidLuckError, root="tallies")  # type: ignore[type-abstract]
    return _sorted_without_zeros(tallies)


def _sorted_without_zeros(tallies: Mapping[str, int]) -> Mapping[str, int]:
    return FrozenMap([(name, count) for name, count in sorted(tallies.items()) if count > 0])


def _validate_omen(value: Omen | Mapping[str, int] | None) -> Omen | None:
    if value is None:
        return None
    return read(Omen, value, InvalidLuckError, root="omen")


@attrs.frozen(slots=False, repr=False)
class Luck:
    """One character's luck: a level, a pool of dice, and the counters that the rules keep.

    A luck never changes. Each result carries the next one, as ``result.luck``.

    >>> import fortune_luck as fl
    >>> mara = fl.Luck(level=5, pool="3d8")
    >>> mara.level.label
    'Very Bad'
    >>> mara.shifted(+2)
    Luck(level=7, pool='3d8')
    >>> fl.Luck.from_dict(mara.to_dict()) == mara
    True

    :param level: 1 to 15, or a :class:`Level`.
    :param pool: the dice, as ``"3d10"``, ``"d20+2d8"`` or ``[20, 8, 8]``.
    :param doubles: whether the player chose to let doubles count.
    :param tallies: the "every sixth time" counters that are not at 0.
    :param omen: what the vane foretold, if anything is pending.
    :raises InvalidLuckError: if an argument is invalid.
    """

    level: Level = attrs.field(default=Level.AVERAGE, converter=_validate_level)
    pool: tuple[Sides, ...] = attrs.field(default="3d10", converter=_parse_pool)
    doubles: bool = attrs.field(default=False, converter=_validate_doubles)
    tallies: Mapping[Name, Count] = attrs.field(default=FrozenMap(), converter=_validate_tallies)
    omen: Omen | None = attrs.field(default=None, converter=_validate_omen)

    _always_saved = "level pool doubles tallies omen"

    def with_changes(self, **changes: Unpack[LuckChanges]) -> Self:
        """Return a copy with other values, as in ``luck.with_changes(level=5, pool="3d8")``.

        :param changes: any of the arguments of :class:`Luck`.
        :raises InvalidLuckError: if a name or a value is invalid.
        """
        fields = attrs.fields_dict(Luck)
        for name in changes:
            if name not in fields:
                raise InvalidLuckError(unknown_name("field", name, fields))
        return attrs.evolve(self, **changes)

    def shifted(self, levels: int) -> Self:
        """Return a copy at a higher or lower level, from which luck moves on as ever.

        This is for the GM: a check applies its own shift, and a blessing or a curse that lasts is a
        check's ``charm``. Tallies and any omen stay as they are.

        :param levels: how far to move; negative is down. Luck stops at 1 and at 15.
        :raises InvalidRequestError: if ``levels`` is not a whole number.
        """
        shift = validate_integer(levels, "A shift")
        return self.with_changes(level=stop_at_ends(self.level + shift))

    def countdowns(
        self, *, rules: Rules = STANDARD, **options: Unpack[PreviewOptions]
    ) -> dict[str, int]:
        """Say how soon each "every sixth time" clause that is in force will act.

        The arguments and errors are those of :func:`check`.

        :returns: the number of ticks that each tally still needs. At 1, the next tick fires it.
        """
        conditions = validate_preview_options(rules, options)
        validate_luck(self, rules)
        return countdowns_under(self, conditions)

    def to_dict(self) -> dict[str, Any]:
        """Return the luck as JSON-ready data, which every later release can read."""
        return LUCK_FORMAT.wrap(write(self))

    @classmethod
    def from_dict(cls, data: object) -> Self:
        """Read what :meth:`to_dict` wrote, in this release or an earlier one, or a port's luck.

        :param data: the saved data.
        :returns: the luck.
        :raises InvalidLuckError: if the data is damaged, or comes from a newer release.
        """
        return read(cls, LUCK_FORMAT.unwrap(data), InvalidLuckError, SAVED)

    @classmethod
    def _from_checked_fields(cls, **fields: Any) -> "Luck":
        """A document's reader calls this. It has checked all but the number of dice."""
        is_whole = len(fields) == len(attrs.fields(Luck))
        if cls is not Luck or not is_whole or not 0 < len(fields["pool"]) <= MOST_DICE:
            return cls(**fields)
        return unchecked(Luck, {**fields, "tallies": _sorted_without_zeros(fields["tallies"])})

    def __getstate__(self) -> tuple[dict[str, Any], dict[str, object]]:
        fields = {name: write(getattr(self, name)) for name in attrs.fields_dict(Luck)}
        return LUCK_FORMAT.wrap(fields), _subclass_attributes(self)

    def __setstate__(self, state: Any) -> None:
        if not isinstance(state, tuple):
            state = upgraded(self, state)
        document, of_subclass = state
        _set_attributes(self, {**vars(Luck.from_dict(document)), **of_subclass})

    def __deepcopy__(self, memo: dict[int, object]) -> Self:
        if type(self) is Luck:
            return self
        twin = copy.copy(self)
        _set_attributes(twin, copy.deepcopy(_subclass_attributes(self), memo))
        return twin

    def __repr__(self) -> str:
        pool = list(self.pool) if 66 in self.pool else pool_text(self.pool)  # d66 has two meanings
        parts = [f"level={self.level}", f"pool={pool!r}"]
        if self.doubles:
            parts.append("doubles=True")
        if self.tallies:
            parts.append(f"tallies={self.tallies!r}")
        if self.omen:
            parts.append(f"omen={self.omen!r}")
        return f"Luck({', '.join(parts)})"


def next_luck(luck: Luck, level: Level, new_counts: Mapping[str, int], omen: Omen | None) -> Luck:
    """Return the luck that a check leaves behind."""
    fields = {
        "level": level,
        "pool": luck.pool,
        "doubles": luck.doubles,
        "tallies": _with_new_counts(luck.tallies, new_counts),
        "omen": omen,
    }
    after = unchecked(type(luck), fields)
    if type(luck) is not Luck:
        _set_attributes(after, _subclass_attributes(luck))
    return after


def _with_new_counts(
    tallies: Mapping[str, int], new_counts: Mapping[str, int]
) -> Mapping[str, int]:
    if not new_counts:
        return tallies
    counts = {**tallies, **new_counts}
    has_new_tally = len(counts) > len(tallies)
    for tally, count in new_counts.items():
        if count == 0:
            del counts[tally]
    if has_new_tally:
        return FrozenMap(sorted(counts.items()))
    return FrozenMap(counts)


def _subclass_attributes(luck: Luck) -> dict[str, object]:
    """Return what a game's own subclass adds, but not what it has cached, which would go stale."""
    found: dict[str, object] = {}
    for name in [*attrs.fields_dict(type(luck)), *vars(luck)]:
        is_cached = isinstance(getattr(type(luck), name, None), functools.cached_property)
        if name not in attrs.fields_dict(Luck) and hasattr(luck, name) and not is_cached:
            found[name] = getattr(luck, name)
    if hasattr(luck, "_attrs_cached_hash"):
        found["_attrs_cached_hash"] = None
    return found


def _set_attributes(luck: Luck, values: Mapping[str, object]) -> None:
    for name, value in values.items():
        object.__setattr__(luck, name, value)


def as_saved(luck: Luck) -> Luck:
    """Return the luck that a save would give back, or raise an error if it would lose anything."""
    if type(luck) is Luck and type(luck.omen) in (Omen, type(None)):
        return luck
    own_fields = [name for name in _subclass_attributes(luck) if name != "_attrs_cached_hash"]
    if own_fields:
        raise InvalidLuckError(
            f"A save holds only the fields of Luck, so it would lose {short_repr(own_fields)} of "
            f"this {type(luck).__name__}. Give a plain Luck, and keep your own data beside it."
        )
    return read(Luck, write(luck), InvalidLuckError)


def validate_luck(luck: Luck, rules: Rules) -> None:
    """Raise an error unless this is a luck that can be played under these rules."""
    validate_rules(rules)
    if not isinstance(luck, Luck):
        raise InvalidLuckError(
            f"luck must be a Luck, such as Luck(level=8), not {short_repr(luck)}."
        )
    validate_pool(luck.pool, rules, InvalidLuckError)


def countdowns_under(luck: Luck, conditions: Conditions) -> dict[str, int]:
    countdowns = {}
    for tally in tallies_in_force(luck.level, luck.pool, luck.doubles, conditions):
        ticks_left = conditions.rules.tallies[tally] - luck.tallies.get(tally, 0)
        countdowns[tally] = max(ticks_left, 1)
    return countdowns


def karma_stance(luck: Luck, *, rules: Rules = STANDARD) -> str:
    """Say how a character's level affects the karma of your game.

    :param luck: the character's luck.
    :param rules: the rules in use.
    :returns: ``"penalty"``, ``"optional_penalty"``, ``"normal"``, ``"optional_bonus"`` or
        ``"bonus"``, unless a house rule adds another stance.
    :raises InvalidLuckError: if ``luck`` is not a :class:`Luck`, or the rules forbid its pool.
    """
    validate_luck(luck, rules)
    return rules.levels[luck.level].karma


def adjust_karma(luck: Luck, amount: int, adjustment: int = 0, *, rules: Rules = STANDARD) -> int:
    """Apply the GM's penalty or bonus to an award of karma, if the character's level allows it.

    :param luck: the character's luck.
    :param amount: the karma that your game would award.
    :param adjustment: what the GM adds to it. A penalty is negative.
    :param rules: the rules in use.
    :returns: the adjusted amount.
    :raises InvalidRequestError: if the :func:`karma_stance` forbids that adjustment, or requires
        one and none is given.
    """
    stance_id = karma_stance(luck, rules=rules)
    stance = rules.karma[stance_id]
    amount = validate_integer(amount, "amount")
    adjustment = validate_integer(adjustment, "adjustment")
    is_too_low = stance.low is not None and adjustment < stance.low
    is_too_high = stance.high is not None and adjustment > stance.high
    if is_too_low or is_too_high:
        # The message names neither the level nor its stance, which a GM may be keeping secret.
        allowed = range_words(stance.low, stance.high)
        raise InvalidRequestError(
            f"This character's karma adjustment must be {allowed}, not {adjustment}."
        )
    return amount + adjustment
