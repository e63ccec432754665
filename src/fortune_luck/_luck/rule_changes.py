"""Making one set of rules from another."""

from collections.abc import Collection, Iterable, Iterator, Mapping
from typing import TYPE_CHECKING, TypeVar

from fortune_luck._documents.changes import apply_changes
from fortune_luck._documents.rows import key_of
from fortune_luck._documents.shapes import Style, path_text, write_key
from fortune_luck._documents.versions import SavedFormat
from fortune_luck._errors import InvalidRulesError
from fortune_luck._luck.cross_references import NAMED_TABLES, unread_additions
from fortune_luck._validation import respell, short_repr, unknown_name
from fortune_luck.tables import (
    AnyRow,
    DieCount,
    DieType,
    Entity,
    Event,
    FortuneRules,
    KarmaStance,
    LevelRule,
    Margin,
    Modifier,
    Options,
    OutcomeBand,
    PatternRule,
    VaneRule,
)

if TYPE_CHECKING:
    from fortune_luck._luck.rules import Rules

R = TypeVar("R", bound="Rules")

RULES_FORMAT = SavedFormat("rules", InvalidRulesError, is_labelled=True)

# Where each kind of row belongs.
_PARTS: dict[type, str] = {Options: "options", VaneRule: "vane", FortuneRules: "fortune"}
_TABLES: dict[type, str] = {
    LevelRule: "levels",
    PatternRule: "patterns",
    DieType: "die_types",
    DieCount: "die_counts",
    Event: "events",
    Margin: "margins",
    KarmaStance: "karma",
}
_FORTUNE_TABLES: dict[type, str] = {
    OutcomeBand: "outcomes",
    Entity: "entities",
    Modifier: "modifiers",
}


def changed_rules(base: R, document: object, *, any_case: bool = False) -> R:
    """Read a house-rule document: a whole set if it names its format, or else changes."""
    style = Style()
    if isinstance(document, Mapping):
        if respell("format", document) in document:
            return base.from_dict(document)
        if respell("version", document) in document:
            document = RULES_FORMAT._replace(is_labelled=False).unwrap(document)
    if any_case and isinstance(document, Mapping):
        style = Style(any_case=True, keys_by_table=_keys_by_table(base, document))

    changed = apply_changes(base, document, InvalidRulesError, style)
    unread = unread_additions(base, changed)
    if unread:
        table, key = unread[0]
        complaint = unknown_name(NAMED_TABLES[table], key, getattr(base, table))
        raise InvalidRulesError(f"{table}: No clause reads this new entry. {complaint}")
    return changed


def _keys_by_table(base: "Rules", changes: Mapping[str, object]) -> dict[str, Collection[str]]:
    """List the keys that a clause could name: those of the base, and those being added."""
    keys: dict[str, Collection[str]] = {}
    for table in NAMED_TABLES:
        old_keys = getattr(base, table)
        entries = changes.get(respell(table, changes))
        given = entries if isinstance(entries, Mapping) else {}
        keys[table] = dict.fromkeys([*old_keys, *(respell(key, old_keys) for key in given)])
    return keys


def rows_as_changes(base: "Rules", rows: Iterable[AnyRow]) -> dict[str, object]:
    parts: dict[str, object] = {"fortune": base.fortune}
    tables: dict[str, dict[str, AnyRow]] = {name: {} for name in _TABLES.values()}
    fortune_tables: dict[str, dict[str, AnyRow]] = {name: {} for name in _FORTUNE_TABLES.values()}
    for row in rows:
        kind = type(row)
        if kind in _PARTS:
            parts[_PARTS[kind]] = row
        elif kind in _TABLES:
            tables[_TABLES[kind]][write_key(key_of(row))] = row
        elif kind in _FORTUNE_TABLES:
            fortune_tables[_FORTUNE_TABLES[kind]][write_key(key_of(row))] = row
        else:
            raise InvalidRulesError(
                "with_rows takes rows of the tables, such as a LevelRule or a PatternRule, "
                f"not {short_repr(row)}."
            )
    parts["fortune"] = apply_changes(parts["fortune"], fortune_tables, InvalidRulesError, Style())
    return {**parts, **tables}


def summary_of(changes: Mapping[str, object]) -> str:
    """Show the first few changes on one line."""
    settings = list(_settings(changes, ()))
    shown = settings[:4]
    if len(settings) > len(shown):
        shown.append(f"and {len(settings) - len(shown)} more")
    return ", ".join(shown)


def _settings(change: object, path: tuple[str, ...]) -> Iterator[str]:
    if isinstance(change, Mapping) and change:
        for key, inner in change.items():
            yield from _settings(inner, (*path, key))
    else:
        yield f"{path_text(path)}={short_repr(change)}"
