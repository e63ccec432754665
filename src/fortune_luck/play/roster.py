"""Named characters, and whose luck reaches whom. Parties and campaigns both use this."""

from collections.abc import Callable, Collection, Iterable

import attrs

from fortune_luck._support.errors import InvalidLuckError, InvalidRequestError
from fortune_luck._support.validation import short_repr, validate_list
from fortune_luck.play.luck import Luck, validate_luck
from fortune_luck.play.options import Conditions
from fortune_luck.play.results import Check
from fortune_luck.tables.rows import LevelRule
from fortune_luck.tables.rules import Rules
from fortune_luck.tables.scale import Level

MOST_COMPANIONS = 1000


@attrs.define(eq=False)
class Roster:
    """Named characters' luck, and their lists of companions."""

    lucks: dict[str, Luck] = attrs.Factory(dict)
    _companions: dict[str, tuple[str, ...]] = attrs.Factory(dict)
    # The same lists, indexed the other way: who lists each character, and at what place.
    _places: dict[str, dict[str, int]] = attrs.Factory(dict)

    def companions_of(self, name: str) -> tuple[str, ...]:
        return self._companions.get(name, ())

    def listed_by(self, name: str) -> list[str]:
        return list(self._places.get(name, ()))

    def are_mutual(self, names: Collection[str]) -> bool:
        """Say whether each of these has all the others as companions, and nobody else."""
        everyone = set(names)
        return all({name, *self.companions_of(name)} == everyone for name in names)

    def set_companions(self, name: str, companions: tuple[str, ...]) -> None:
        for old_companion in self.companions_of(name):
            del self._places[old_companion][name]
        self._companions[name] = companions
        for place, companion in enumerate(companions):
            self._places.setdefault(companion, {})[name] = place

    def with_lucks(self, lucks: dict[str, Luck]) -> "Roster":
        """Return a copy that shares the lists of companions, so neither may change them."""
        return Roster(self.lucks | lucks, self._companions, self._places)

    def influences(self, name: str, rules: Rules) -> dict[str, Level]:
        """Return the level of each character whose luck reaches this one."""
        influences = {}
        for other, place in self._places.get(name, {}).items():
            level = self.lucks[other].level
            if reaches(rules.levels[level], place):
                influences[other] = level
        return influences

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


def validate_luck_of(name: str, luck: Luck, rules: Rules) -> None:
    try:
        validate_luck(luck, rules)
    except InvalidLuckError as error:
        raise InvalidLuckError(f"{short_repr(name)}: {error}") from None
