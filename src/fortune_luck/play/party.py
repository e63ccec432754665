"""A party: named characters, and whose luck reaches whom."""

import copy
import sys
from collections.abc import Callable, Iterable, Iterator, Mapping
from typing import TYPE_CHECKING, Any, Self

import attrs

from fortune_luck._support.documents.shapes import LONGEST_NAME, SAVED, Name, read, write
from fortune_luck._support.documents.versions import SavedFormat
from fortune_luck._support.errors import InvalidLuckError, InvalidRequestError, InvalidSaveError
from fortune_luck._support.text import plain_text
from fortune_luck._support.validation import short_repr, unknown_name, validate_list, validate_text
from fortune_luck.dice.sources import Rng, thrower_for
from fortune_luck.play.checks import (
    check_from_faces,
    dice_needed,
    game_throws_needed,
    run_check,
    validate_terms,
)
from fortune_luck.play.game_roll import GameRoll, Grader
from fortune_luck.play.luck import Luck, as_saved, validate_luck
from fortune_luck.play.resolver import Terms
from fortune_luck.play.results import Check
from fortune_luck.tables.rows import LevelRule
from fortune_luck.tables.rules import STANDARD, Rules, validate_rules
from fortune_luck.tables.scale import Level, validate_levels

MOST_COMPANIONS = 1000


class Roster:
    """Named characters' luck, and their lists of companions. Parties and campaigns both use it."""

    def __init__(self) -> None:
        self.lucks: dict[str, Luck] = {}
        self._companions: dict[str, tuple[str, ...]] = {}
        # The same lists, indexed the other way: who lists each character, and at what place.
        self._places: dict[str, dict[str, int]] = {}

    def companions_of(self, name: str) -> tuple[str, ...]:
        return self._companions.get(name, ())

    def listed_by(self, name: str) -> list[str]:
        return list(self._places.get(name, ()))

    def set_companions(self, name: str, companions: tuple[str, ...]) -> None:
        for old_companion in self.companions_of(name):
            del self._places[old_companion][name]
        self._companions[name] = companions
        for place, companion in enumerate(companions):
            self._places.setdefault(companion, {})[name] = place

    def with_lucks(self, lucks: Mapping[str, Luck]) -> "Roster":
        """Return a copy that shares the lists of companions, so neither may change them."""
        roster = Roster()
        roster.lucks = {**self.lucks, **lucks}
        roster._companions = self._companions
        roster._places = self._places
        return roster

    def influences(self, name: str, rules: Rules) -> dict[str, Level]:
        """Return the level of each character whose luck reaches this one."""
        influences = {}
        for other, place in self._places.get(name, {}).items():
            level = self.lucks[other].level
            if reaches(rules.levels[level], place):
                influences[other] = level
        return influences

    def terms_for(self, name: str, terms: Terms) -> Terms:
        """Add the companions' influence to the terms of this character's check."""
        return terms.also_influenced_by(self.influences(name, terms.rules).values())

    def game_throws_needed(self, name: str, outsiders: Iterable[int], rules: Rules) -> int:
        levels = validate_levels(outsiders, "influenced_by")
        levels.update(self.influences(name, rules).values())
        return game_throws_needed(self.lucks[name], influenced_by=levels, rules=rules)

    def touched(self, name: str, result: Check) -> tuple[str, ...]:
        """Name the companions whom the events of this character's check touch as well."""
        if not isinstance(result, Check):
            raise InvalidRequestError(f"result must be a Check, not {short_repr(result)}.")
        reach = max((result.rules.events[event].reach for event in result.events), default=0)
        return self.companions_of(name)[:reach]


def reaches(row: LevelRule, place: int) -> bool:
    """Say whether luck at a level reaches the companion at this place in a list, from 0."""
    return place < row.reach


def validate_companions(
    name: str, companions: Iterable[str], find_name: Callable[[str], str]
) -> tuple[str, ...]:
    """Validate one character's list. ``find_name`` returns a known name, or raises an error."""
    given = validate_list(companions, "companions", MOST_COMPANIONS, InvalidRequestError)
    found = [find_name(companion) for companion in given]
    reject_repeats([name, *found])
    return tuple(found)


def reject_repeats(names: Iterable[str]) -> None:
    seen = set()
    for name in names:
        if name in seen:
            raise InvalidRequestError(
                f"{short_repr(name)} is named twice; nobody can be their own companion, "
                "or a companion twice over."
            )
        seen.add(name)


def mutual_companions(names: Iterable[str]) -> dict[str, tuple[str, ...]]:
    """Make everyone the companion of all the others, in this order."""
    party = validate_list(names, "A party of companions", MOST_COMPANIONS, InvalidRequestError)
    return {name: party[:place] + party[place + 1 :] for place, name in enumerate(party)}


_FORMAT = SavedFormat("party", InvalidSaveError, is_labelled=True)


@attrs.define(eq=False, repr=False)
class _SavedMember:
    name: Name
    luck: Luck
    companions: tuple[Name, ...]


@attrs.define(eq=False, repr=False)
class _SavedParty:
    members: tuple[_SavedMember, ...]  # a list, since some stores sort the keys of a table


class Party(Mapping[str, Luck]):
    """Named characters whose luck can affect one another's checks.

    A party is an immutable mapping from each name to a :class:`Luck`. Two parties are equal if
    their members, order and companions are.

    >>> import fortune_luck as fl
    >>> party = fl.Party({"Mara": fl.Luck(), "Tobin": fl.Luck(level=2)})
    >>> result, party = party.resolve("Mara", [2, 7, 9])
    >>> result.kept  # Tobin's bad luck pulls her toward the low die
    Die.LOW

    :param members: each name, of 1 to 200 characters, and that character's luck.
    :param companions: whom each member's luck may reach, in order. A member who is left out has
        none. By default all are one another's companions, and a copy of a ``Party`` keeps its own.
    :raises InvalidRequestError: if a name is invalid, unknown or repeated.
    :raises InvalidLuckError: if a member's luck is not a :class:`Luck`.
    """

    __slots__ = ("_roster",)

    def __init__(
        self, members: Mapping[str, Luck], companions: Mapping[str, Iterable[str]] | None = None
    ) -> None:
        self._roster = Roster()
        self._roster.lucks = _validate_members(members)
        if companions is None and isinstance(members, Party):
            companions = {name: members.companions(name) for name in members}
        if companions is None:
            lists = mutual_companions(list(self))
        else:
            lists = self._validate_lists(companions)
        for name in self:
            self._roster.set_companions(name, lists.get(name, ()))

    def check(
        self,
        name: str,
        *,
        rng: Rng | None = None,
        difficulty: int | None = None,
        modifier: int | None = None,
        influenced_by: Iterable[int] = (),
        grader: Grader | None = None,
        rules: Rules = STANDARD,
        game_roll: GameRoll | None = None,
    ) -> tuple[Check, Self]:
        """Make a check for one member, under the influence of the others.

        The other arguments and errors are those of :func:`~fortune_luck.check`.

        :param name: the member.
        :param influenced_by: the levels of anyone outside the party whose luck reaches the roller.
        :returns: the result, and the party from now on.
        :raises InvalidRequestError: if the party has no such member.
        """
        terms = validate_terms(rules, difficulty, modifier, influenced_by, grader, game_roll)
        name = self._find(name)
        validate_luck(self._roster.lucks[name], rules)
        terms = self._roster.terms_for(name, terms)
        result = run_check(self._roster.lucks[name], terms, thrower_for(rng))
        return result, self._with(name, result.luck)

    def resolve(
        self,
        name: str,
        faces: Iterable[int],
        *,
        difficulty: int | None = None,
        modifier: int | None = None,
        influenced_by: Iterable[int] = (),
        grader: Grader | None = None,
        rules: Rules = STANDARD,
        game_roll: GameRoll | None = None,
        game_throws: Iterable[Iterable[int]] | None = None,
    ) -> tuple[Check, Self]:
        """Make a check for one member, from dice that were thrown elsewhere.

        The arguments and errors are those of :meth:`check` and :func:`~fortune_luck.resolve`.

        :returns: the result, and the party from now on.
        """
        terms = validate_terms(rules, difficulty, modifier, influenced_by, grader, game_roll)
        name = self._find(name)
        validate_luck(self._roster.lucks[name], rules)
        terms = self._roster.terms_for(name, terms)
        result = check_from_faces(self._roster.lucks[name], terms, faces, game_throws)
        return result, self._with(name, result.luck)

    def dice_needed(self, name: str, *, rules: Rules = STANDARD) -> tuple[int, ...]:
        """Return the sides of the dice for a member's next check, or nothing if it is narrated.

        The arguments and errors are those of :meth:`check`.
        """
        return dice_needed(self._roster.lucks[self._find(name)], rules=rules)

    def game_throws_needed(
        self, name: str, *, influenced_by: Iterable[int] = (), rules: Rules = STANDARD
    ) -> int:
        """Return how many times to throw a :class:`GameRoll`'s dice for a member's next check.

        The arguments and errors are those of :meth:`check`.
        """
        validate_rules(rules)
        return self._roster.game_throws_needed(self._find(name), influenced_by, rules)

    def companions(self, name: str) -> tuple[str, ...]:
        """Return the names of those whom a member's luck may reach, in order.

        :param name: the member.
        :raises InvalidRequestError: if the party has no such member.
        """
        return self._roster.companions_of(self._find(name))

    def influences(self, name: str, *, rules: Rules = STANDARD) -> dict[str, Level]:
        """Return the name and level of everyone whose luck reaches a member now.

        :param name: the member.
        :param rules: the rules in use.
        :raises InvalidRequestError: if the party has no such member.
        """
        validate_rules(rules)
        return self._roster.influences(self._find(name), rules)

    def touched(self, name: str, result: Check) -> tuple[str, ...]:
        """Return the names of the companions whom the events of a check touch as well.

        :param name: the member who made the check.
        :param result: that check.
        :raises InvalidRequestError: if the party has no such member.
        """
        return self._roster.touched(self._find(name), result)

    def with_luck(self, name: str, luck: Luck) -> Self:
        """Return a copy in which one member has another luck, as after a vane reading.

        :param name: the member.
        :param luck: their new luck.
        :raises InvalidRequestError: if the party has no such member.
        :raises InvalidLuckError: if ``luck`` is not a :class:`Luck`.
        """
        name = self._find(name)
        return self._with(name, _validate_member_luck(name, luck))

    def with_member(self, name: str, luck: Luck) -> Self:
        """Return a copy with one more member.

        The newcomer goes at the end of every list of companions, and has everyone on their own.

        :param name: 1 to 200 characters.
        :param luck: the newcomer's luck.
        :raises InvalidRequestError: if the name is invalid or taken, or a list would pass 1,000.
        :raises InvalidLuckError: if ``luck`` is not a :class:`Luck`.
        """
        name = validate_text(name, "A name", LONGEST_NAME)
        if name in self:
            raise InvalidRequestError(f"{short_repr(name)} is in the party already.")
        lists = {member: (*self.companions(member), name) for member in self}
        return type(self)({**self, name: luck}, {**lists, name: tuple(self)})

    def without(self, name: str) -> Self:
        """Return a copy without one member, who is taken off every list of companions.

        :param name: the member.
        :raises InvalidRequestError: if the party has no such member.
        """
        name = self._find(name)
        lucks = {member: luck for member, luck in self.items() if member != name}
        lists = {}
        for member in lucks:
            lists[member] = [other for other in self.companions(member) if other != name]
        return type(self)(lucks, lists)

    def to_dict(self) -> dict[str, Any]:
        """Return the party as JSON-ready data, which every later release can read.

        :raises InvalidLuckError: if a luck is of a subclass with fields of its own. Pickle keeps
            those.
        """
        members = [
            _SavedMember(name, as_saved(luck), companions)
            for name, luck, companions in self._members()
        ]
        return _FORMAT.wrap(write(_SavedParty(tuple(members))))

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
        try:
            return cls(lucks, {member.name: member.companions for member in saved.members})
        except InvalidRequestError as error:
            raise InvalidSaveError(f"members: {error}") from None

    def __getitem__(self, name: str) -> Luck:
        return self._roster.lucks[name]

    def __iter__(self) -> Iterator[str]:
        return iter(self._roster.lucks)

    def __len__(self) -> int:
        return len(self._roster.lucks)

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, Party):
            return NotImplemented
        return self._members() == other._members()

    def __hash__(self) -> int:
        return hash(self._members())

    def __getstate__(self) -> object:
        if all(type(luck) is Luck for luck in self.values()):
            return self.to_dict()
        # A document cannot hold a game's own subclass of Luck.
        return dict(self), {name: self.companions(name) for name in self}

    def __setstate__(self, state: Any) -> None:
        party = Party.from_dict(state) if isinstance(state, dict) else Party(*state)
        self._roster = party._roster

    def __deepcopy__(self, memo: dict[int, object]) -> Self:
        party = self
        for name, luck in self.items():
            party = party._with(name, copy.deepcopy(luck, memo))
        return party

    # Hidden from type checkers, which would otherwise accept any misspelt attribute.
    if not TYPE_CHECKING:  # pragma: no branch

        def __getattribute__(self, name: str) -> object:
            # Evennia stores anything that has __iter__ as a dict, which would lose the companions.
            # Python itself looks the method up on the class, so iteration still works.
            if name == "__iter__" and "evennia" in sys.modules:
                raise AttributeError(name)
            return object.__getattribute__(self, name)

    def __repr__(self) -> str:
        lists = {name: list(self.companions(name)) for name in self}
        is_mutual = all(lists[name] == [n for n in self if n != name] for name in self)
        if is_mutual:
            return f"Party({self._roster.lucks!r})"
        return f"Party({self._roster.lucks!r}, companions={lists!r})"

    def _members(self) -> tuple[tuple[str, Luck, tuple[str, ...]], ...]:
        return tuple((name, luck, self._roster.companions_of(name)) for name, luck in self.items())

    def _find(self, name: str) -> str:
        if type(name) is str and name in self._roster.lucks:
            return name
        if isinstance(name, str) and plain_text(name) in self._roster.lucks:
            return plain_text(name)
        raise InvalidRequestError(unknown_name("member", name, self._roster.lucks))

    def _validate_lists(
        self, companions: Mapping[str, Iterable[str]]
    ) -> dict[str, tuple[str, ...]]:
        if not isinstance(companions, Mapping):
            raise InvalidRequestError(
                f"companions must map each name to a list of names, not {short_repr(companions)}."
            )
        lists = {}
        for given_name, others in companions.items():
            name = self._find(given_name)
            lists[name] = validate_companions(name, others, self._find)
        return lists

    def _with(self, name: str, luck: Luck) -> Self:
        if luck is self._roster.lucks[name]:
            return self
        # The constructor would validate every list of companions again.
        party = object.__new__(type(self))
        party._roster = self._roster.with_lucks({name: luck})
        return party


def copy_of_roster(party: Party) -> Roster:
    """Return a roster whose lucks may be changed in place."""
    return party._roster.with_lucks({})


def _validate_members(members: Mapping[str, Luck]) -> dict[str, Luck]:
    if not isinstance(members, Mapping):
        raise InvalidRequestError(
            f"A party's members must map each name to a Luck, not {short_repr(members)}."
        )
    lucks = {}
    for given_name, luck in members.items():
        name = validate_text(given_name, "A name", LONGEST_NAME)
        if name in lucks:
            raise InvalidRequestError(f"{short_repr(name)} is in the party twice.")
        lucks[name] = _validate_member_luck(name, luck)
    return lucks


def _validate_member_luck(name: str, luck: object) -> Luck:
    if not isinstance(luck, Luck):
        raise InvalidLuckError(
            f"The luck of {short_repr(name)} must be a Luck, such as Luck(level=8), "
            f"not {short_repr(luck)}."
        )
    return luck
