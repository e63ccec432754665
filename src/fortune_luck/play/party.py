"""A party: a whole game's characters, and perhaps its rules and dice, as one immutable value."""

import copy
import importlib.util
import sys
from collections.abc import Iterable, Iterator, Mapping
from typing import TYPE_CHECKING, Any, NamedTuple, Self, Unpack

import attrs

from fortune_luck._support.documents.shapes import LONGEST_NAME, SAVED, Count, Name, read, write
from fortune_luck._support.documents.versions import SavedFormat
from fortune_luck._support.errors import (
    FortuneLuckError,
    InvalidLuckError,
    InvalidRequestError,
    InvalidSaveError,
)
from fortune_luck._support.pickle_hooks import upgraded
from fortune_luck._support.text import plain_text
from fortune_luck._support.validation import short_repr, unknown_name, validate_flag, validate_text
from fortune_luck.dice.sources import (
    Rng,
    SeededDice,
    dice_after,
    parse_seed,
    thrower_for,
    validate_seed,
)
from fortune_luck.play.amounts import Amount, amount
from fortune_luck.play.checks import check_from_faces, run_check
from fortune_luck.play.fortune import FortuneRoll, fortune_roll, resolve_fortune
from fortune_luck.play.luck import Luck, as_saved, validate_luck
from fortune_luck.play.options import (
    CheckOptions,
    PreviewOptions,
    validate_options,
    validate_preview_options,
)
from fortune_luck.play.previews import Preview, preview_under
from fortune_luck.play.results import Check, with_party
from fortune_luck.play.roster import (
    Roster,
    mutual_roster,
    roster_of,
    validate_companions,
    validate_luck_of,
)
from fortune_luck.play.vane import VaneReading, resolve_vane, vane
from fortune_luck.tables.house_rules import rules_as_saved, rules_from_pickle, rules_from_saved
from fortune_luck.tables.rules import STANDARD, Rules, validate_rules
from fortune_luck.tables.scale import Level

_FORMAT = SavedFormat("party", InvalidSaveError, is_labelled=True)


@attrs.define(eq=False, repr=False)
class _SavedMember:
    name: Name
    luck: Luck
    companions: tuple[Name, ...]
    alone: bool = False


@attrs.define(eq=False, repr=False)
class _SavedParty:
    members: tuple[_SavedMember, ...]  # a list, since some stores sort the keys of a table
    rules: object = None  # a preset's name, or a whole set
    seed: Name | None = None
    draws: Count = 0


class _State(NamedTuple):
    """All that a party holds."""

    roster: Roster
    alone: frozenset[str] = frozenset()  # those whom no newcomer joins
    rules: Rules | None = None
    seed: int | None = None
    draws: int = 0

    def find(self, name: str) -> str:
        if type(name) is str and name in self.roster.lucks:
            return name
        if isinstance(name, str) and plain_text(name) in self.roster.lucks:
            return plain_text(name)
        raise InvalidRequestError(unknown_name("member", name, self.roster.lucks))

    def group_to_join(self, member: str | None) -> list[str]:
        """Name those whom a newcomer joins, through this member or else by default."""
        if member is not None:
            member = self.find(member)
            return [member, *self.roster.companions_of(member)]
        group = [name for name in self.roster.lucks if name not in self.alone]
        if not self.roster.are_mutual(group):
            raise InvalidRequestError(
                "The members are not all one another's companions, so say whom the newcomer "
                f"joins, as in joins={short_repr(group[0])}, or pass alone=True."
            )
        return group

    def rules_for(self, given: Rules | None) -> Rules:
        if given is None:
            return self.rules or STANDARD
        validate_rules(given)
        if self.rules is not None and given != self.rules:
            raise InvalidRequestError(
                "This party has other rules of its own, so leave rules= out. "
                "To change them, make a new party with Party(party, rules=...)."
            )
        return given

    def rng_for(self, given: Rng | None) -> Rng | None:
        if self.seed is None:
            return given
        if given is not None:
            raise InvalidRequestError(
                "This party has a seed, and so dice of its own; leave rng= out. "
                "To choose the faces, use resolve."
            )
        return dice_after(self.seed, self.draws)

    def after(self, new_lucks: dict[str, Luck], rng: Rng | None = None) -> "_State":
        """Return the state that a call leaves. ``rng`` is what :meth:`rng_for` gave it."""
        draws = self.draws
        if self.seed is not None and isinstance(rng, SeededDice):
            draws = rng.draws
        roster = self.roster.with_lucks(new_lucks) if new_lucks else self.roster
        return _State(roster, self.alone, self.rules, self.seed, draws)


class Party(Mapping[str, Luck]):
    """Named characters whose luck can affect one another's checks, and their rules and dice.

    A party is an immutable mapping from each name to a :class:`Luck`. A call that plays returns its
    result and the party from now on. With ``rules`` and a ``seed``, that one value is the whole
    game: keep it, pickle it, or go back to an older one, and play goes on the same.

    >>> import fortune_luck as fl
    >>> party = fl.Party({"Mara": fl.Luck(), "Tobin": fl.Luck(2)}, rules=fl.UNNARRATED, seed=42)
    >>> result, party = party.check("Mara")
    >>> result.faces, result.kept  # Tobin's bad luck pulls her toward the low die
    ((8, 2, 3), Die.LOW)

    :param members: each name, of 1 to 200 characters, and that character's luck. If it is a
        ``Party``, the copy keeps whatever the other arguments do not replace.
    :param companions: whom each member's luck may reach, in order. A member who is left out has
        none. By default all are one another's companions.
    :param rules: the rules that every method uses. Without them, each method takes ``rules=``.
    :param seed: an integer or text, for the dice that every method draws. They fall as
        :class:`SeededDice` of that seed would. Without it, each method takes ``rng=``.
    :raises InvalidRequestError: if a name is invalid, unknown or repeated, or the seed is invalid.
    :raises InvalidLuckError: if a luck is not a :class:`Luck`, or the rules forbid its pool.
    :raises InvalidRulesError: if ``rules`` is not a :class:`Rules`.
    """

    __slots__ = ("_state",)
    _state: _State

    def __init__(
        self,
        members: Mapping[str, Luck],
        companions: Mapping[str, Iterable[str]] | None = None,
        *,
        rules: Rules | None = None,
        seed: int | str | None = None,
    ) -> None:
        if rules is not None:
            validate_rules(rules)
        elif isinstance(members, Party):
            rules = members.rules
        lucks = _validate_members(members, rules)

        if isinstance(members, Party):
            state = members._state._replace(rules=rules)
        elif companions is None:
            state = _State(mutual_roster(lucks), rules=rules)
        else:
            state = _State(roster_of(lucks, {}), rules=rules)
        if companions is not None:
            roster = roster_of(lucks, _validate_lists(companions, state))
            state = state._replace(roster=roster, alone=frozenset())
        if seed is not None:
            state = state._replace(seed=validate_seed(seed), draws=0)
        self._state = state

    @property
    def rules(self) -> Rules | None:
        """The party's own rules, if it has any."""
        return self._state.rules

    @property
    def seed(self) -> int | None:
        """The seed of its own dice, if it has one. Even a seed from text is an integer."""
        return self._state.seed

    @property
    def draws(self) -> int:
        """How many of its own dice have been rolled."""
        return self._state.draws

    # Play

    def check(
        self,
        name: str,
        *,
        rng: Rng | None = None,
        rules: Rules | None = None,
        **options: Unpack[CheckOptions],
    ) -> tuple[Check, Self]:
        """Make a check for one member, under the influence of the others.

        The other arguments and errors are those of :func:`~fortune_luck.check`.

        :param name: the member.
        :param influenced_by: the levels of anyone outside the party whose luck reaches the roller.
        :returns: the result, and the party from now on.
        :raises InvalidRequestError: if the party has no such member; or if it has a seed and is
            given ``rng``, or has rules and is given others.
        """
        state = self._state
        rules = state.rules_for(rules)
        rng = state.rng_for(rng)
        conditions = validate_options(rules, **options)
        name = state.find(name)
        luck = state.roster.lucks[name]
        if state.rules is None:
            validate_luck(luck, rules)
        result = run_check(luck, state.roster.conditions_for(name, conditions), thrower_for(rng))
        new_lucks = {} if result.luck is luck else {name: result.luck}
        return with_party(result, self._holding(state.after(new_lucks, rng)))

    def resolve(
        self,
        name: str,
        faces: Iterable[int],
        *,
        rules: Rules | None = None,
        game_throws: Iterable[Iterable[int]] | None = None,
        **options: Unpack[CheckOptions],
    ) -> tuple[Check, Self]:
        """Make a check for one member, from dice that were thrown elsewhere.

        The arguments and errors are those of :meth:`check` and :func:`~fortune_luck.resolve`.

        :returns: the result, and the party from now on. Its own dice have not moved on.
        """
        state = self._state
        rules = state.rules_for(rules)
        conditions = validate_options(rules, **options)
        name = state.find(name)
        luck = state.roster.lucks[name]
        validate_luck(luck, rules)
        result = check_from_faces(
            luck, state.roster.conditions_for(name, conditions), faces, game_throws
        )
        return with_party(result, self._holding(state.after({name: result.luck})))

    def amount(
        self,
        text: str,
        *,
        after: Check | None = None,
        lower_is_better: bool = False,
        rng: Rng | None = None,
    ) -> tuple[Amount, Self]:
        """Roll how much: damage, loot or healing.

        The arguments and errors are those of :func:`~fortune_luck.amount` and :meth:`check`.

        :returns: the result, and the party from now on.
        """
        rng = self._state.rng_for(rng)
        result = amount(text, after=after, lower_is_better=lower_is_better, rng=rng)
        return with_party(result, self._holding(self._state.after({}, rng)))

    def vane(
        self,
        name: str,
        *,
        rng: Rng | None = None,
        pool: str | Iterable[int] | None = None,
        rules: Rules | None = None,
    ) -> tuple[VaneReading, Self]:
        """Read the vane for one member.

        The arguments and errors are those of :func:`~fortune_luck.vane` and :meth:`check`.

        :returns: the reading, and the party from now on.
        """
        state = self._state
        name = state.find(name)
        rng = state.rng_for(rng)
        reading = vane(self[name], rng=rng, pool=pool, rules=state.rules_for(rules))
        return with_party(reading, self._holding(state.after({name: reading.luck}, rng)))

    def resolve_vane(
        self,
        name: str,
        throws: Iterable[Iterable[int]],
        *,
        pool: str | Iterable[int] | None = None,
        rules: Rules | None = None,
    ) -> tuple[VaneReading, Self]:
        """Read the vane for one member, from dice that were thrown elsewhere.

        The arguments and errors are those of :func:`~fortune_luck.resolve_vane` and :meth:`check`.

        :returns: the reading, and the party from now on. Its own dice have not moved on.
        """
        state = self._state
        name = state.find(name)
        reading = resolve_vane(self[name], throws, pool=pool, rules=state.rules_for(rules))
        return with_party(reading, self._holding(state.after({name: reading.luck})))

    def fortune_roll(
        self,
        stat: int | None = None,
        *,
        position: int = 0,
        rng: Rng | None = None,
        rules: Rules | None = None,
        entity: str | None = None,
    ) -> tuple[FortuneRoll, Self]:
        """Make a fortune roll, in which nobody's luck plays a part.

        The arguments and errors are those of :func:`~fortune_luck.fortune_roll` and :meth:`check`.

        :returns: the roll, and the party from now on.
        """
        state = self._state
        rules = state.rules_for(rules)
        rng = state.rng_for(rng)
        roll = fortune_roll(stat, position=position, rng=rng, rules=rules, entity=entity)
        return with_party(roll, self._holding(state.after({}, rng)))

    def resolve_fortune(
        self,
        faces: Iterable[int],
        *,
        stat: int | None = None,
        position: int = 0,
        rules: Rules | None = None,
        entity: str | None = None,
    ) -> tuple[FortuneRoll, Self]:
        """Make a fortune roll from dice that were thrown elsewhere.

        The arguments and errors are those of :func:`~fortune_luck.resolve_fortune` and
        :meth:`check`.

        :returns: the roll, and the party, which is as it was.
        """
        rules = self._state.rules_for(rules)
        roll = resolve_fortune(faces, stat=stat, position=position, rules=rules, entity=entity)
        return with_party(roll, self)

    # Looking

    def preview(
        self, name: str, *, rules: Rules | None = None, **options: Unpack[PreviewOptions]
    ) -> Preview:
        """Say what is coming for one member, under the influence of the others.

        The arguments, result and errors are those of :func:`~fortune_luck.preview` and
        :meth:`check`.
        """
        state = self._state
        conditions = validate_preview_options(state.rules_for(rules), options)
        name = state.find(name)
        luck = state.roster.lucks[name]
        validate_luck(luck, conditions.rules)
        return preview_under(luck, state.roster.conditions_for(name, conditions))

    def dice_needed(
        self, name: str, *, rules: Rules | None = None, **options: Unpack[PreviewOptions]
    ) -> tuple[int, ...]:
        """Return the sides of the dice for a member's next check, or nothing if it is narrated.

        The arguments and errors are those of :meth:`check`.
        """
        return self.preview(name, rules=rules, **options).dice

    def game_throws_needed(
        self, name: str, *, rules: Rules | None = None, **options: Unpack[PreviewOptions]
    ) -> int:
        """Return how many times to throw a :class:`GameRoll`'s dice for a member's next check.

        The arguments and errors are those of :meth:`check`.
        """
        return self.preview(name, rules=rules, **options).game_throws

    def companions(self, name: str) -> tuple[str, ...]:
        """Return the names of those whom a member's luck may reach, in order.

        :param name: the member.
        :raises InvalidRequestError: if the party has no such member.
        """
        return self._state.roster.companions_of(self._state.find(name))

    def influences(self, name: str, *, rules: Rules | None = None) -> dict[str, Level]:
        """Return the name and level of everyone whose luck reaches a member now.

        The arguments and errors are those of :meth:`check`.
        """
        state = self._state
        return state.roster.influences(state.find(name), state.rules_for(rules))

    def touched(self, name: str, result: Check) -> tuple[str, ...]:
        """Return the names of the companions whom the events of a check touch as well.

        :param name: the member who made the check.
        :param result: that check.
        :raises InvalidRequestError: if the party has no such member.
        """
        return self._state.roster.touched(self._state.find(name), result)

    # Changing the members

    def with_luck(self, name: str, luck: Luck) -> Self:
        """Return a copy in which one member has another luck.

        :param name: the member.
        :param luck: their new luck.
        :raises InvalidRequestError: if the party has no such member.
        :raises InvalidLuckError: if ``luck`` is not a :class:`Luck`, or the rules forbid its pool.
        """
        name = self._state.find(name)
        return self._holding(self._state.after(_validate_members({name: luck}, self.rules)))

    def with_member(
        self, name: str, luck: Luck, *, alone: bool = False, joins: str | None = None
    ) -> Self:
        """Return a copy with one more member.

        The newcomer goes at the end of the lists of those whom they join, and has all of them on
        their own. By default they join everyone who is not alone, if those are all one another's
        companions. Otherwise you must pass ``joins`` or ``alone``.

        >>> import fortune_luck as fl
        >>> party = fl.Party({"Mara": fl.Luck(), "Orc": fl.Luck()}, companions={})
        >>> party.with_member("Squire", fl.Luck(), joins="Mara").companions("Mara")
        ('Squire',)

        :param name: 1 to 200 characters.
        :param luck: the newcomer's luck.
        :param alone: whether they have no companions and are nobody's, as suits a monster.
        :param joins: a member. The newcomer joins that member, and that member's companions.
        :raises InvalidRequestError: if the name is invalid or taken, it is not clear whom the
            newcomer joins, or a list would pass 1,000.
        :raises InvalidLuckError: if ``luck`` is not a :class:`Luck`, or the rules forbid its pool.
        """
        state = self._state
        name = validate_text(name, "A name", LONGEST_NAME)
        if name in self:
            raise InvalidRequestError(f"{short_repr(name)} is in the party already.")
        _validate_members({name: luck}, state.rules)
        if validate_flag(alone, "alone"):
            if joins is not None:
                raise InvalidRequestError(
                    f"{short_repr(name)} cannot both be alone and join {short_repr(joins)}."
                )
            group = []
            still_alone = state.alone | {name}
        else:
            group = state.group_to_join(joins)
            still_alone = state.alone.difference(group)
        roster = state.roster.with_member(name, luck, group)
        return self._holding(state._replace(roster=roster, alone=still_alone))

    def without(self, name: str) -> Self:
        """Return a copy without one member, who is taken off every list of companions.

        :param name: the member.
        :raises InvalidRequestError: if the party has no such member.
        """
        state = self._state
        name = state.find(name)
        roster = state.roster.without(name)
        return self._holding(state._replace(roster=roster, alone=state.alone - {name}))

    # Saving

    def to_dict(self) -> dict[str, Any]:
        """Return the party as JSON-ready data, which every later release can read.

        That includes its dice and its rules. A preset is saved by its name.

        :raises InvalidLuckError: if a luck is of a subclass with fields of its own. Pickle keeps
            those.
        """
        state = self._state
        members = [
            _SavedMember(name, as_saved(self[name]), companions, name in state.alone)
            for name, companions in self._lists().items()
        ]
        saved = _SavedParty(
            members=tuple(members),
            rules=None if state.rules is None else rules_as_saved(state.rules),
            seed=None if state.seed is None else str(state.seed),
            draws=state.draws,
        )
        return _FORMAT.wrap(write(saved))

    @classmethod
    def from_dict(cls, data: object) -> Self:
        """Read what :meth:`to_dict` wrote, in this release or an earlier one.

        :param data: the saved data.
        :returns: the party.
        :raises InvalidSaveError: if the data is damaged, or comes from a newer release.
        """
        saved = read(_SavedParty, _FORMAT.unwrap(data), InvalidSaveError, SAVED)
        lucks = {}
        for member in saved.members:
            if member.name in lucks:
                raise InvalidSaveError(f"members: {short_repr(member.name)} is listed twice.")
            lucks[member.name] = member.luck
        rules = None if saved.rules is None else rules_from_saved(saved.rules)
        seed = None if saved.seed is None else parse_seed(saved.seed, InvalidSaveError)
        if seed is None and saved.draws:
            raise InvalidSaveError("The seed is missing, yet the party counts seeded dice.")
        try:
            party = cls(lucks, {member.name: member.companions for member in saved.members})
            _validate_members(lucks, rules)
        except FortuneLuckError as error:
            raise InvalidSaveError(f"members: {error}") from None
        alone = frozenset(member.name for member in saved.members if member.alone)
        party._state = _State(party._state.roster, alone, rules, seed, saved.draws)
        return party

    def __getstate__(self) -> object:
        if all(type(luck) is Luck for luck in self.values()):
            return self.to_dict()
        # A document cannot hold a game's own subclass of Luck, so those go beside it.
        stand_ins = {name: Luck(pool=luck.pool) for name, luck in self.items()}
        return [self._holding(self._state.after(stand_ins)).to_dict(), dict(self)]

    def __setstate__(self, state: Any) -> None:
        if not isinstance(state, (dict, list)):
            state = upgraded(self, state)
        document, lucks = (state, {}) if isinstance(state, dict) else state
        party = Party.from_dict({**document, "rules": None})
        if document.get("rules") is not None:
            party = Party(party, rules=rules_from_pickle(document["rules"]))
        self._state = party._state.after(lucks)

    def __deepcopy__(self, memo: dict[int, object]) -> Self:
        lucks = {name: copy.deepcopy(luck, memo) for name, luck in self.items()}
        return self._holding(self._state.after(lucks))

    def __getitem__(self, name: str) -> Luck:
        return self._state.roster.lucks[name]

    def __iter__(self) -> Iterator[str]:
        return iter(self._state.roster.lucks)

    def __len__(self) -> int:
        return len(self._state.roster.lucks)

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, Party):
            return NotImplemented
        return self._contents() == other._contents()

    def __hash__(self) -> int:
        return hash(self._contents())

    # This slows every call, so it is only for where it is needed. Type checkers would take it for
    # leave to misspell any attribute.
    if not TYPE_CHECKING and importlib.util.find_spec("evennia"):  # pragma: no cover

        def __getattribute__(self, name: str) -> object:
            # Evennia stores anything that has __iter__ as a dict, which would lose the companions.
            # Python itself looks the method up on the class, so iteration still works.
            if name == "__iter__" and "evennia" in sys.modules:
                raise AttributeError(name)
            return object.__getattribute__(self, name)

    def __repr__(self) -> str:
        parts = [repr(dict(self))]
        lists = {name: list(companions) for name, companions in self._lists().items()}
        is_mutual = all(lists[name] == [each for each in self if each != name] for name in self)
        if not is_mutual:
            parts.append(f"companions={lists!r}")
        if self.rules is not None:
            parts.append(f"rules={self.rules!r}")
        if self.seed is not None:
            parts.append(f"seed={self.seed}")
        call = f"Party({', '.join(parts)})"
        return f"<{call} after {self.draws} draws>" if self.draws else call

    def _lists(self) -> dict[str, tuple[str, ...]]:
        roster = self._state.roster
        return {name: roster.companions_of(name) for name in roster.lucks}

    def _contents(self) -> tuple[object, ...]:
        roster, *others = self._state
        return tuple(roster.lucks.items()), tuple(self._lists().values()), *others

    @classmethod
    def _holding(cls, state: _State) -> Self:
        party = object.__new__(cls)  # the constructor would validate everything again
        party._state = state
        return party


def copy_of_roster(party: Party) -> Roster:
    """Return a roster whose lucks may be changed in place."""
    return party._state.roster.with_lucks({})


def party_of(roster: Roster, names: Iterable[str], alone: Iterable[str], rules: Rules) -> Party:
    """Return a party of a campaign's characters, which are valid already."""
    lucks = {name: roster.lucks[name] for name in names}
    lists = {name: roster.companions_of(name) for name in lucks}
    return Party._holding(_State(roster_of(lucks, lists), frozenset(alone), rules))


def rules_of(party: Party, given: Rules | None) -> Rules:
    return party._state.rules_for(given)


def _validate_lists(
    companions: Mapping[str, Iterable[str]], state: _State
) -> dict[str, tuple[str, ...]]:
    if not isinstance(companions, Mapping):
        raise InvalidRequestError(
            f"companions must map each name to a list of names, not {short_repr(companions)}."
        )
    lists = {}
    for given_name, others in companions.items():
        name = state.find(given_name)
        lists[name] = validate_companions(name, others, state.find)
    return lists


def _validate_members(members: Mapping[str, Luck], rules: Rules | None) -> dict[str, Luck]:
    if not isinstance(members, Mapping):
        raise InvalidRequestError(
            f"A party's members must map each name to a Luck, not {short_repr(members)}."
        )
    lucks = {}
    for given_name, luck in members.items():
        name = validate_text(given_name, "A name", LONGEST_NAME)
        if name in lucks:
            raise InvalidRequestError(f"{short_repr(name)} is in the party twice.")
        if not isinstance(luck, Luck):
            raise InvalidLuckError(
                f"The luck of {short_repr(name)} must be a Luck, such as Luck(level=8), "
                f"not {short_repr(luck)}."
            )
        if rules is not None:
            validate_luck_of(name, luck, rules)
        lucks[name] = luck
    return lucks
