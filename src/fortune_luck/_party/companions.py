"""The one place that knows whom luck reaches, and whom an event touches."""

from collections.abc import Callable, Iterable, Mapping

from fortune_luck._errors import InvalidRequestError
from fortune_luck._luck.results import Check
from fortune_luck._luck.state import Luck
from fortune_luck._rules import Rules
from fortune_luck._scale import Level
from fortune_luck._validation import read_list, short_repr
from fortune_luck.tables import LevelRule

MOST_COMPANIONS = 1000


class Companions:
    """Each character's ordered list of companions.

    The lists are indexed both ways, so that a question costs nothing for a stranger to it.
    """

    def __init__(self) -> None:
        self._lists: dict[str, tuple[str, ...]] = {}
        # For each character: those who list them, and at what place.
        self._places: dict[str, dict[str, int]] = {}

    def of(self, name: str) -> tuple[str, ...]:
        return self._lists.get(name, ())

    def who_list(self, name: str) -> list[str]:
        return list(self._places.get(name, ()))

    def set(self, name: str, companions: tuple[str, ...]) -> None:
        for old_companion in self.of(name):
            del self._places[old_companion][name]
        self._lists[name] = companions
        for place, companion in enumerate(companions):
            self._places.setdefault(companion, {})[name] = place

    def influences(self, name: str, lucks: Mapping[str, Luck], rules: Rules) -> dict[str, Level]:
        """Give the level of each character whose luck reaches this one."""
        influences = {}
        if name in self._places:
            for other, place in self._places[name].items():
                level = lucks[other].level
                if reaches(rules.levels[level], place):
                    influences[other] = level
        return influences

    def touched(self, name: str, result: Check) -> tuple[str, ...]:
        """Name the companions whom the events of this character's check touch as well."""
        if not isinstance(result, Check):
            raise InvalidRequestError(f"result must be a Check, not {short_repr(result)}.")
        reach = max((result.rules.events[event].reach for event in result.events), default=0)
        return self.of(name)[:reach]


def reaches(row: LevelRule, place: int) -> bool:
    """Say whether luck at a level reaches the companion at this place in a list, from 0."""
    return place < row.reach


def read_companions(
    name: str, companions: Iterable[str], find_name: Callable[[str], str]
) -> tuple[str, ...]:
    """Check one character's list. ``find_name`` gives a known name, or refuses it."""
    given = read_list(companions, "companions", MOST_COMPANIONS, InvalidRequestError)
    found = [find_name(companion) for companion in given]
    refuse_repeats([name, *found])
    return tuple(found)


def refuse_repeats(names: Iterable[str]) -> None:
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
    party = read_list(names, "A party of companions", MOST_COMPANIONS, InvalidRequestError)
    return {name: party[:place] + party[place + 1 :] for place, name in enumerate(party)}
