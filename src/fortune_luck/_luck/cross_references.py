"""The tallies, events and karma stances that levels and patterns name."""

from collections.abc import Iterator
from typing import TYPE_CHECKING

from fortune_luck._documents.rows import Reference, references_in
from fortune_luck._documents.shapes import path_text
from fortune_luck._errors import InvalidRulesError
from fortune_luck._validation import unknown_name

if TYPE_CHECKING:
    from fortune_luck._luck.rules import Rules

# The tables whose rows a clause can name, and what one such row is called.
NAMED_TABLES = {"tallies": "tally", "events": "event", "karma": "karma stance"}


def _references_by_row(rules: "Rules") -> Iterator[tuple[tuple[str, str], Reference]]:
    for level, level_row in rules.levels.items():
        for reference in references_in(level_row):
            yield ("levels", str(level)), reference
    for pattern_id, pattern in rules.patterns.items():
        for reference in references_in(pattern):
            yield ("patterns", pattern_id), reference


def validate_references(rules: "Rules") -> None:
    for path, reference in _references_by_row(rules):
        known = getattr(rules, reference.table)
        if reference.key not in known:
            complaint = unknown_name(NAMED_TABLES[reference.table], reference.key, known)
            raise InvalidRulesError(f"{path_text(path)}: {complaint}")


def unread_entries(rules: "Rules") -> list[Reference]:
    """List the tallies, events and stances that no clause names."""
    named = {reference for _, reference in _references_by_row(rules)}
    entries = [Reference(table, key) for table in NAMED_TABLES for key in getattr(rules, table)]
    return [entry for entry in entries if entry not in named]


def unread_additions(base: "Rules", changed: "Rules") -> list[Reference]:
    """List the new tallies and stances that no clause names, which can only be misspelt."""
    added = [Reference("tallies", key) for key in changed.tallies if key not in base.tallies]
    added += [Reference("karma", key) for key in changed.karma if key not in base.karma]
    if not added:
        return []
    unread = set(unread_entries(changed))
    return [entry for entry in added if entry in unread]
