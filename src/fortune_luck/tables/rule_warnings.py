"""Warnings for house rules that are valid, but can never act.

They cover patterns that no dice can show, names that no clause uses, and a reach of 0. A new field
needs no warning of its own.
"""

from collections.abc import Iterable, Iterator, Mapping
from typing import NamedTuple

from fortune_luck._support.documents.checked_rows import Reference
from fortune_luck._support.documents.shapes import path_text
from fortune_luck._support.validation import closest_match, short_repr
from fortune_luck.tables.rows import (
    NAMED_TABLES,
    TEN,
    Event,
    LevelRule,
    PatternRule,
    Touches,
    as_thrown,
)

_MOST_WARNINGS = 20
_LARGEST_EVERYDAY_DIE = 20


class Finding(NamedTuple):
    path: tuple[str, ...]
    advice: str


def warnings_about(changes: Mapping[str, object], findings: Iterable[Finding]) -> list[str]:
    """Warn only about what was just set, since to turn a rule off leaves others unused."""
    warnings = [f"{path_text(path)}: {advice}" for path, advice in findings if _sets(changes, path)]
    if len(warnings) > _MOST_WARNINGS:
        more = len(warnings) - _MOST_WARNINGS
        return [*warnings[:_MOST_WARNINGS], f"There are {more} more rules that can never act."]
    return warnings


def _sets(changes: object, path: tuple[str, ...]) -> bool:
    for key in path:
        if not isinstance(changes, Mapping) or key not in changes:
            return False
        changes = changes[key]
    return True


def impossible_patterns(patterns: Iterable[PatternRule], largest_die: int) -> Iterator[Finding]:
    for pattern in patterns:
        digits, _, side = pattern.id.partition(":")[2].partition("-")
        if pattern.kind == "sequence":
            sides_needed = max(as_thrown(pattern.faces))
        elif side == "low":
            sides_needed = int(digits) + 1  # the odd die lies above the pair
        else:
            sides_needed = int(digits)

        # People tend to spell out each die, as in triple:666.
        one_face = str(int(digits[0]) or TEN)
        spells_out_dice = pattern.kind != "sequence" and len(digits) > 1 and len(set(digits)) == 1
        meant = pattern.id.replace(digits, one_face) if spells_out_dice else None

        if sides_needed > largest_die:
            advice = f"No dice can show this, since the largest is a d{largest_die}."
            yield Finding(("patterns", pattern.id), advice + _suggestion(meant))
        elif meant and pattern.kind == "double" and sides_needed > _LARGEST_EVERYDAY_DIE:
            advice = f"A pair of {digits}s needs dice of {sides_needed} sides or more."
            yield Finding(("patterns", pattern.id), advice + _suggestion(meant))


def unused_names(unused: Iterable[Reference], old_rules: object) -> Iterator[Finding]:
    for table, key in unused:
        advice = f"No clause names this {NAMED_TABLES[table]}, so it can never act."
        old_keys = getattr(old_rules, table)
        if key not in old_keys:
            advice += _suggestion(closest_match(key, old_keys))
        yield Finding((table, key), advice)


def without_reach(levels: Iterable[LevelRule], events: Iterable[Event]) -> Iterator[Finding]:
    for row in levels:
        if row.companions and row.reach == 0:
            advice = "This pull reaches nobody; set reach too, such as reach = 5."
            yield Finding(("levels", str(row.level), "companions"), advice)
    for event in events:
        if event.touches is Touches.PARTY and event.reach == 0:
            advice = "This touches no companion; set reach too, such as reach = 5."
            yield Finding(("events", event.id, "touches"), advice)


def _suggestion(meant: str | None) -> str:
    if meant is None:
        return ""
    return f" Did you mean {short_repr(meant)}?"
