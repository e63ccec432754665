"""Summing up a stretch of the journal: how lucky has someone been?"""

from collections import Counter
from collections.abc import Iterable, Mapping

import attrs

from fortune_luck._support.frozen import FrozenMap, Value
from fortune_luck.campaign.journal import HistoryItem
from fortune_luck.tables.scale import Level


@attrs.frozen(slots=False)
class Summary(Value):
    """What some entries of a journal add up to, as :meth:`Campaign.summary` returns it."""

    checks: int
    """How many checks were made, narrated ones included."""
    successes: int
    """How many of them succeeded."""
    improved: int
    """How many had their natural grade raised by one of luck's clauses."""
    worsened: int
    """How many had it lowered."""
    lowest_level: Level | None
    """The lowest level before or after any of the entries, or None if none involves luck."""
    highest_level: Level | None
    """The highest such level."""
    events: Mapping[str, int]
    """How often each event came, by id, in the order they first came."""

    @property
    def turned(self) -> int:
        """How many checks had their grade changed by luck's clauses, either way."""
        return self.improved + self.worsened


def summarise(items: Iterable[HistoryItem]) -> Summary:
    checks = []
    levels = []
    for entry, _, replaced in items:
        if entry.check is not None:
            checks.append(entry.check)
        if entry.luck is not None:
            levels.append(entry.luck.level)
            levels += [before.luck.level for before in replaced.values() if before is not None]
    graded = [(check.natural, check.grade) for check in checks if check.natural is not None]
    return Summary(
        checks=len(checks),
        successes=sum(check.grade.succeeded for check in checks),
        improved=sum(grade > natural for natural, grade in graded),
        worsened=sum(grade < natural for natural, grade in graded),
        lowest_level=min(levels, default=None),
        highest_level=max(levels, default=None),
        events=FrozenMap(Counter(event for check in checks for event in check.events)),
    )
