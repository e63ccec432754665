"""A whole set of rules: its tables, how they refer to one another, and how they change.

The row classes are in ``rows.py``, and the numbers are in ``standard.py`` and ``presets.py``.
"""

import operator
from bisect import bisect_right
from collections.abc import Callable, Collection, Iterable, Iterator, Mapping
from functools import cached_property
from typing import Annotated, Any, Self, SupportsIndex, TypeVar, Unpack

import attrs

from fortune_luck._support.documents.changes import apply_changes, changes_between
from fortune_luck._support.documents.checked_rows import (
    Reference,
    Row,
    index_rows,
    index_rows_in_order,
    key_of,
    references_in,
    validate_bands,
)
from fortune_luck._support.documents.shapes import (
    SAVED_IN_ANY_CASE,
    Name,
    Positive,
    Style,
    path_text,
    read,
    write,
    write_key,
)
from fortune_luck._support.documents.versions import SavedFormat
from fortune_luck._support.errors import ErrorClass, InvalidRulesError, warn
from fortune_luck._support.frozen import FrozenMap
from fortune_luck._support.validation import match_spelling, one_of, short_repr, unknown_name
from fortune_luck.dice.pools import Pool, Sides, short_pool_text
from fortune_luck.tables import presets, rule_warnings, standard
from fortune_luck.tables.rows import (
    NAMED_TABLES,
    AnyRow,
    DieCount,
    DieType,
    Entity,
    Event,
    FortuneRules,
    KarmaStance,
    LevelChanges,
    LevelRule,
    Margin,
    Modifier,
    OptionChanges,
    Options,
    OutcomeBand,
    PatternChanges,
    PatternRule,
    PoolSize,
    VaneRule,
    as_thrown,
)
from fortune_luck.tables.scale import LEVELS, Grade, Level, validate_level

R = TypeVar("R", bound="Rules")

RULES_FORMAT = SavedFormat("rules", InvalidRulesError, is_labelled=True)


@attrs.frozen(slots=False, repr=False, cache_hash=True)
class Rules(Row):
    """Every table of both systems. Start from :data:`STANDARD`, and call the ``with_`` methods.

    A table is a read-only mapping from a key to its row. Rules never change: each method returns
    a new set, which you pass as ``rules=``.

    >>> import fortune_luck as fl
    >>> fl.STANDARD.triples["triple:6"].shift
    -14
    >>> gentler = fl.STANDARD.with_pattern("triple:6", shift=-2)
    >>> fl.resolve(fl.Luck(), [6, 6, 6], rules=gentler).luck
    Luck(level=6, pool='3d10')

    :raises InvalidRulesError: if a table is incomplete, or a clause names a tally, event or
        stance that does not exist.
    """

    options: Options
    """The GM's options."""
    levels: Mapping[Annotated[int, Level], LevelRule] = attrs.field(converter=index_rows_in_order)
    """What happens at each level, from 1 to 15."""
    patterns: Mapping[Name, PatternRule] = attrs.field(converter=index_rows)
    """The triples, sequences and doubles, by id."""
    tallies: Mapping[Name, Positive]
    """The count at which each tally fires."""
    die_types: Mapping[Sides, DieType] = attrs.field(converter=index_rows_in_order)
    """The dice that a pool may hold, by their sides."""
    die_counts: Mapping[PoolSize, DieCount] = attrs.field(converter=index_rows_in_order)
    """The sizes that a pool may have."""
    events: Mapping[Name, Event] = attrs.field(converter=index_rows)
    """The events, by id."""
    margins: Mapping[Grade, Margin] = attrs.field(converter=index_rows_in_order)
    """The margins that the built-in grader gives each grade."""
    karma: Mapping[Name, KarmaStance] = attrs.field(converter=index_rows)
    """The stances on karma, by id."""
    vane: VaneRule
    """How the vane is read."""
    fortune: FortuneRules
    """The tables of fortune rolls."""

    @cached_property
    def triples(self) -> Mapping[str, PatternRule]:
        """The triples among ``patterns``."""
        return self._patterns_of_kind("triple")

    @cached_property
    def sequences(self) -> Mapping[str, PatternRule]:
        """The sequences among ``patterns``."""
        return self._patterns_of_kind("sequence")

    @cached_property
    def doubles(self) -> Mapping[str, PatternRule]:
        """The doubles among ``patterns``."""
        return self._patterns_of_kind("double")

    def with_rows(self, *rows: AnyRow, tallies: Mapping[str, int] = FrozenMap()) -> Self:
        """Return rules with these rows in their tables.

        :param rows: rows from :mod:`fortune_luck.tables`. Each replaces the row with its key, or is
            added.
        :param tallies: the count at which each new or changed tally fires.
        :raises InvalidRulesError: if a change is invalid, or leaves the tables inconsistent.
        """
        return self.with_changes({"tallies": tallies, **rows_as_changes(self, rows)})

    def with_options(self, **options: Unpack[OptionChanges]) -> Self:
        """Return rules with other GM's options, as in ``with_options(sequences=False)``.

        :param options: any fields of :class:`~fortune_luck.tables.Options`.
        :raises InvalidRulesError: if a name is unknown, or a value is not True or False.
        """
        return self.with_changes({"options": options})

    def with_pattern(self, pattern: str, /, **changes: Unpack[PatternChanges]) -> Self:
        """Return rules with one pattern changed or added.

        :param pattern: the pattern's id.
        :param changes: any other fields of :class:`~fortune_luck.tables.PatternRule`.
        :raises InvalidRulesError: if a change is invalid, or leaves the tables inconsistent.
        """
        if not isinstance(pattern, str):
            raise InvalidRulesError(unknown_name("pattern", pattern, self.patterns))
        return self.with_changes({"patterns": {pattern: changes}})

    def with_level(self, level: int, /, **changes: Unpack[LevelChanges]) -> Self:
        """Return rules with one level changed, as in ``with_level(7, keep=None)``.

        :param level: 1 to 15.
        :param changes: any other fields of :class:`~fortune_luck.tables.LevelRule`. A dict is
            merged into the old clause, and None removes it.
        :raises InvalidRulesError: if a change is invalid, or leaves the tables inconsistent.
        """
        level = validate_level(level, "level", InvalidRulesError)
        return self.with_changes({"levels": {write_key(level): changes}})

    def with_changes(self, changes: Mapping[str, object], /) -> Self:
        """Return rules with any tables changed.

        A pattern that no dice can show, an unused name or a reach of 0 is accepted, with a
        :class:`FortuneLuckWarning`.

        :param changes: a dict in the shape of a house-rule file.
        :raises InvalidRulesError: if a change is invalid, or leaves the tables inconsistent.
        """
        if isinstance(changes, Rules):
            raise InvalidRulesError(
                "A whole Rules would replace these rules, and not change them. To lay one house "
                "rule over another, write rules.with_changes(other.changes())."
            )
        changed = changed_rules(self, changes)
        for message in warnings_for(self, changed):
            warn(message)
        return changed

    def changes(self) -> dict[str, Any]:
        """Return the house-rule document that makes these rules from the standard ones."""
        # A document of changes may not add a tally or stance that nothing reads.
        if unused_additions(STANDARD, self):
            return self.to_dict()
        return changes_between(STANDARD, self)

    def to_dict(self) -> dict[str, Any]:
        """Return the whole set as JSON-ready data, which every later release can read."""
        return RULES_FORMAT.wrap(write(self))

    @classmethod
    def from_dict(cls, data: object) -> Self:
        """Read what :meth:`to_dict` wrote, in this release or an earlier one.

        :param data: the saved data.
        :returns: the rules.
        :raises InvalidRulesError: if the data is damaged, or comes from a newer release.
        """
        return read(cls, RULES_FORMAT.unwrap(data), InvalidRulesError, SAVED_IN_ANY_CASE)

    def __repr__(self) -> str:
        for name, preset in PRESETS.items():
            if self == preset:
                return f"<Rules: {name}>"
        changes = changes_between(STANDARD, self)
        return f"<Rules: standard, but {summary_of(changes)}>"

    def __reduce_ex__(self, protocol: SupportsIndex) -> str | tuple[Any, ...]:
        # Every result carries its rules, so a preset is pickled by its name alone.
        name = name_of_preset(self)
        if name is not None:
            return preset_named, (name,)
        return super().__reduce_ex__(protocol)

    def __getstate__(self) -> dict[str, Any]:
        return self.to_dict()

    def __setstate__(self, state: dict[str, Any]) -> None:
        vars(self).update(vars(self.from_dict(state)))

    @cached_property
    def _lookups(self) -> "Lookups":
        return Lookups(
            levels=self.levels.values(),
            sequences=self.sequences.values(),
            die_types=self.die_types.values(),
            margins=self.margins.values(),
        )

    @cached_property
    def _place_that_cannot_be_saved(self) -> str | None:
        try:
            Rules.from_dict(self.to_dict())
        except InvalidRulesError as error:
            place, _, _ = str(error).partition(" ")
            return place
        return None

    def _patterns_of_kind(self, kind: str) -> Mapping[str, PatternRule]:
        return FrozenMap({key: row for key, row in self.patterns.items() if row.kind == kind})

    def _validate(self) -> None:
        missing = [level.value for level in LEVELS if level not in self.levels]
        if missing:
            raise InvalidRulesError(f"levels: All 15 are needed, but these are missing: {missing}.")
        if not self.die_types or not self.die_counts:
            raise InvalidRulesError("die_types and die_counts need at least one entry each.")
        validate_bands("margins", list(self.margins.values()), None, None)

        for row in self.sequences.values():
            twin = self._lookups.sequence_by_throw[as_thrown(row.faces)]
            if twin is not row:
                raise InvalidRulesError(
                    f"patterns: {row.id} and {twin.id} overlap, since the same dice make both."
                )
        validate_references(self)


class Lookups:
    """Indexes of the tables, built once for each set of rules."""

    def __init__(
        self,
        levels: Iterable[LevelRule],
        sequences: Iterable[PatternRule],
        die_types: Collection[DieType],
        margins: Iterable[Margin],
    ) -> None:
        margins = list(margins)
        self.sequence_by_throw = {as_thrown(row.faces): row for row in sequences}
        self.level_tallies = frozenset(name for row in levels for name in row.all_tallies())
        self.dice_with_zero = frozenset(row.sides for row in die_types if row.shows_zero)
        self._grades = [row.grade for row in margins]
        self._band_starts = [row.low for row in margins if row.low is not None]

    def grade_of_margin(self, margin: int) -> Grade:
        # The worst band has no start, so a margin that has passed n starts is in band n.
        return self._grades[bisect_right(self._band_starts, margin)]


lookups_for: Callable[[Rules], Lookups] = operator.attrgetter("_lookups")


def _is_same_in_order(first: Rules, second: Rules) -> bool:
    """Equal rules may still list their rows in other orders, which reports and batches follow."""
    if first != second:
        return False
    tables = [*_TABLES.values(), "tallies"]
    return all(list(getattr(first, name)) == list(getattr(second, name)) for name in tables)


def validate_rules(rules: object) -> None:
    if not isinstance(rules, Rules):
        raise InvalidRulesError(
            "rules must be STANDARD, FAIR or other Rules, as from load_rules, "
            f"not {short_repr(rules)}."
        )


def validate_pool(pool: Pool, rules: Rules, error: ErrorClass, other_count: int = 0) -> None:
    """``other_count`` is a number of dice to allow as well as those in ``die_counts``."""
    if len(pool) not in rules.die_counts and len(pool) != other_count:
        raise error(
            f"A pool needs {one_of(rules.die_counts)} dice; "
            f"{short_pool_text(pool)} has {len(pool)}."
        )
    die_types = rules.die_types
    for sides in pool:
        if sides not in die_types:
            allowed = one_of(f"d{each}" for each in die_types)
            raise error(
                f"Each die of a pool must be a {allowed}; {short_pool_text(pool)} has a d{sides}."
            )


# Changing a set of rules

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
        if match_spelling("format", document) in document:
            return base.from_dict(document)
        if match_spelling("version", document) in document:
            document = RULES_FORMAT._replace(is_labelled=False).unwrap(document)
    if any_case and isinstance(document, Mapping):
        style = Style(any_case=True, keys_by_table=_keys_by_table(base, document))

    changed = apply_changes(base, document, InvalidRulesError, style)
    unread = unused_additions(base, changed)
    if unread:
        table, key = unread[0]
        message = unknown_name(NAMED_TABLES[table], key, getattr(base, table))
        raise InvalidRulesError(f"{table}: No clause reads this new entry. {message}")
    return changed


def _keys_by_table(base: Rules, changes: Mapping[str, object]) -> dict[str, Collection[str]]:
    """List the keys that a clause could name: those of the base, and those being added."""
    keys: dict[str, Collection[str]] = {}
    for table in NAMED_TABLES:
        old_keys = getattr(base, table)
        entries = changes.get(match_spelling(table, changes))
        given = entries if isinstance(entries, Mapping) else {}
        keys[table] = dict.fromkeys([*old_keys, *(match_spelling(key, old_keys) for key in given)])
    return keys


def rows_as_changes(base: Rules, rows: Iterable[AnyRow]) -> dict[str, object]:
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


def warnings_for(base: Rules, changed: Rules) -> list[str]:
    findings = [
        *rule_warnings.impossible_patterns(changed.patterns.values(), max(changed.die_types)),
        *rule_warnings.unused_names(unused_entries(changed), base),
        *rule_warnings.without_reach(changed.levels.values(), changed.events.values()),
    ]
    return rule_warnings.warnings_about(changes_between(base, changed), findings)


# Cross-references: a clause names a tally, an event or a karma stance by its key


def _references_by_row(rules: Rules) -> Iterator[tuple[tuple[str, str], Reference]]:
    for level, level_row in rules.levels.items():
        for reference in references_in(level_row):
            yield ("levels", str(level)), reference
    for pattern_id, pattern in rules.patterns.items():
        for reference in references_in(pattern):
            yield ("patterns", pattern_id), reference


def validate_references(rules: Rules) -> None:
    for path, reference in _references_by_row(rules):
        known = getattr(rules, reference.table)
        if reference.key not in known:
            message = unknown_name(NAMED_TABLES[reference.table], reference.key, known)
            raise InvalidRulesError(f"{path_text(path)}: {message}")


def unused_entries(rules: Rules) -> list[Reference]:
    """List the tallies, events and stances that no clause names."""
    named = {reference for _, reference in _references_by_row(rules)}
    entries = [Reference(table, key) for table in NAMED_TABLES for key in getattr(rules, table)]
    return [entry for entry in entries if entry not in named]


def unused_additions(base: Rules, changed: Rules) -> list[Reference]:
    """List the new tallies and stances that no clause names, which can only be misspelt."""
    added = [Reference("tallies", key) for key in changed.tallies if key not in base.tallies]
    added += [Reference("karma", key) for key in changed.karma if key not in base.karma]
    if not added:
        return []
    unread = set(unused_entries(changed))
    return [entry for entry in added if entry in unread]


STANDARD = Rules(
    options=Options(),
    levels=standard.LEVELS,
    patterns=standard.TRIPLES + standard.SEQUENCES + standard.DOUBLES,
    tallies=standard.TALLIES,
    die_types=standard.DIE_TYPES,
    die_counts=standard.DIE_COUNTS,
    events=standard.EVENTS,
    margins=standard.MARGINS,
    karma=standard.KARMA,
    vane=standard.VANE,
    fortune=standard.FORTUNE,
)

TEMPERED = changed_rules(STANDARD, presets.TEMPERED)
UNNARRATED = changed_rules(TEMPERED, presets.UNNARRATED)
FAIR = changed_rules(UNNARRATED, presets.FAIR)
NO_LUCK = changed_rules(STANDARD, presets.NO_LUCK)

# By the names that saves and the command use.
PRESETS = {
    "standard": STANDARD,
    "tempered": TEMPERED,
    "unnarrated": UNNARRATED,
    "fair": FAIR,
    "no_luck": NO_LUCK,
}


def preset_named(name: str) -> Rules:
    return PRESETS[name]


def name_of_preset(rules: Rules) -> str | None:
    for name, preset in PRESETS.items():
        if rules is preset or _is_same_in_order(rules, preset):
            return name
    return None
