"""Named characters, and whose luck reaches whom. Parties and campaigns both use this."""

import bisect
from collections.abc import Callable, Collection, Iterable, Mapping
from typing import TypeAlias, TypeVar

import attrs

from fortune_luck._support.errors import InvalidLuckError, InvalidRequestError
from fortune_luck._support.validation import short_repr, validate_list
from fortune_luck.play.luck import Luck, validate_luck
from fortune_luck.play.options import Conditions
from fortune_luck.play.results import Check
from fortune_luck.tables.rules import Rules
from fortune_luck.tables.scale import Level

MOST_COMPANIONS = 1000


# A character's list of names, with their own name somewhere in it. So all the members of a group
# of companions can share one tuple, and a change to the group costs no more than its size.
Circle: TypeAlias = tuple[str, ...]
Names = TypeVar("Names", bound=Collection[str])


@attrs.define(eq=False)
class Roster:
    """Named characters' luck, and their lists of companions."""

    lucks: dict[str, Luck]
    circles: Mapping[str, Circle]  # whom each one lists, in order
    listers: Mapping[str, Collection[str]]  # who lists each one; their own name is here too

    def companions_of(self, name: str) -> tuple[str, ...]:
        return _without(self.circles[name], name)

    def are_mutual(self, names: Collection[str]) -> bool:
        """Say whether each of these has all the others as companions, and nobody else."""
        everyone = set(names)
        circles = {id(self.circles[name]): self.circles[name] for name in names}
        return all(set(circle) == everyone for circle in circles.values())

    def with_lucks(self, lucks: dict[str, Luck]) -> "Roster":
        """Return a copy that shares the lists of companions, so neither may change them."""
        return Roster(self.lucks | lucks, self.circles, self.listers)

    def with_member(self, name: str, luck: Luck, group: list[str]) -> "Roster":
        """Return a copy in which a newcomer lists this group, and is last on each of its lists."""
        circles = _joined(self.circles, group, name)
        for member in [name, *group]:
            if len(circles[member]) > MOST_COMPANIONS + 1:
                raise InvalidRequestError(
                    f"Nobody may have more than {MOST_COMPANIONS:,} companions, "
                    f"as {short_repr(member)} then would."
                )
        joined = set(group)
        in_order = [member for member in self.lucks if member in joined]
        return Roster(self.lucks | {name: luck}, circles, _joined(self.listers, in_order, name))

    def without(self, name: str) -> "Roster":
        lucks = dict(self.lucks)
        del lucks[name]
        circles = _left(self.circles, self.listers[name], name)
        listers = _left(self.listers, self.circles[name], name)
        return Roster(lucks, circles, listers)

    def influences(self, name: str, rules: Rules) -> dict[str, Level]:
        """Return the level of each character whose luck reaches this one."""
        influences = {}
        for other in self.listers[name]:
            level = self.lucks[other].level
            row = rules.levels[level]
            if row.reach and other != name and name in self._nearest(other, row.reach):
                influences[other] = level
        return influences

    def _nearest(self, name: str, count: int) -> tuple[str, ...]:
        """Return the first so many of a character's companions."""
        nearest = self.circles[name][: count + 1]
        if name in nearest:
            return _without(nearest, name)
        return nearest[:count]

    def conditions_for(self, name: str, conditions: Conditions) -> Conditions:
        """Add the companions' influence to the conditions of this character's check."""
        return conditions.also_influenced_by(self.influences(name, conditions.rules).values())

    def touched(self, name: str, result: Check) -> tuple[str, ...]:
        """Name the companions whom the events of this character's check touch as well."""
        if not isinstance(result, Check):
            raise InvalidRequestError(f"result must be a Check, not {short_repr(result)}.")
        return self.touched_by(name, result.events, result.rules)

    def touched_by(self, name: str, events: Iterable[str], rules: Rules) -> tuple[str, ...]:
        reach = max((rules.events[event].reach for event in events), default=0)
        return self._nearest(name, reach)


def roster_of(lucks: dict[str, Luck], lists: Mapping[str, tuple[str, ...]]) -> Roster:
    """Make a roster from each one's companions. Someone who is left out has none."""
    places = {name: place for place, name in enumerate(lucks)}
    circles = {}
    listers: dict[str, list[str]] = {name: [] for name in lucks}
    for name in lucks:
        companions = lists.get(name, ())
        own_place = bisect.bisect(companions, places[name], key=places.__getitem__)
        circles[name] = (*companions[:own_place], name, *companions[own_place:])
        for member in circles[name]:
            listers[member].append(name)
    return Roster(lucks, _shared(circles), _shared(listers))


def mutual_roster(lucks: dict[str, Luck]) -> Roster:
    """Make a roster in which everyone is the companion of all the others, in this order."""
    circles = dict.fromkeys(lucks, _validate_group(list(lucks)))
    return Roster(lucks, circles, circles)


def _shared(lists: Mapping[str, Iterable[str]]) -> dict[str, Circle]:
    """Give those whose lists are equal one tuple."""
    known: dict[Circle, Circle] = {}
    circles = {}
    for name, names in lists.items():
        circle = tuple(names)
        circles[name] = known.setdefault(circle, circle)
    return circles


def _joined(circles: Mapping[str, Names], group: list[str], name: str) -> dict[str, Names | Circle]:
    joined = _changed(circles, group, lambda circle: (*circle, name))
    own = (*group, name)
    joined[name] = next((joined[member] for member in group if joined[member] == own), own)
    return joined


def _left(
    circles: Mapping[str, Names], group: Iterable[str], name: str
) -> dict[str, Names | Circle]:
    left = _changed(circles, group, lambda circle: _without(circle, name))
    del left[name]
    return left


def _changed(
    circles: Mapping[str, Names], group: Iterable[str], change: Callable[[Circle], Circle]
) -> dict[str, Names | Circle]:
    """Change the circles of a group. One that is shared is changed once, and stays shared."""
    changed: dict[str, Names | Circle] = dict(circles)
    new_by_id: dict[int, Circle] = {}
    for member in group:
        old = circles[member]
        if id(old) not in new_by_id:
            new_by_id[id(old)] = change(tuple(old))
        changed[member] = new_by_id[id(old)]
    return changed


def _without(circle: Circle, name: str) -> Circle:
    place = circle.index(name)
    return circle[:place] + circle[place + 1 :]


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
    group = _validate_group(names)
    return {name: _without(group, name) for name in group}


def _validate_group(names: Iterable[str]) -> Circle:
    return validate_list(names, "A party of companions", MOST_COMPANIONS, InvalidRequestError)


def validate_luck_of(name: str, luck: Luck, rules: Rules) -> None:
    try:
        validate_luck(luck, rules)
    except InvalidLuckError as error:
        raise InvalidLuckError(f"{short_repr(name)}: {error}") from None
