"""A whole set of rules: the tables, held against one another."""

import operator
from collections.abc import Callable, Mapping
from functools import cached_property
from typing import Annotated, Any, Self, Unpack

import attrs

from fortune_luck import _standard as standard
from fortune_luck._dice import Pool, Sides, short_pool_text
from fortune_luck._documents.changes import changes_between
from fortune_luck._documents.rows import (
    Row,
    index_rows,
    index_rows_in_order,
    validate_bands,
)
from fortune_luck._documents.shapes import SAVED_IN_ANY_CASE, Name, Positive, read, write, write_key
from fortune_luck._errors import ErrorClass, InvalidRulesError, warn
from fortune_luck._frozen_map import FrozenMap
from fortune_luck._luck.cross_references import unread_additions, validate_references
from fortune_luck._luck.idle_rules import idle_rule_warnings
from fortune_luck._luck.lookups import Lookups
from fortune_luck._luck.rule_changes import (
    RULES_FORMAT,
    changed_rules,
    rows_as_changes,
    summary_of,
)
from fortune_luck._scale import LEVELS, Grade, Level, read_level
from fortune_luck._standard import EVENTS, FORTUNE
from fortune_luck._validation import one_of, short_repr, unknown_name
from fortune_luck.tables import (
    AnyRow,
    DieCount,
    DieType,
    Event,
    FortuneRules,
    KarmaStance,
    LevelChanges,
    LevelRule,
    Margin,
    OptionChanges,
    Options,
    PatternChanges,
    PatternRule,
    PoolSize,
    VaneRule,
    as_thrown,
)


@attrs.frozen(slots=False, eq=True, unsafe_hash=True, cache_hash=True)
class Rules(Row):
    """Every table of both systems. Start from :data:`STANDARD`, and change it by ``with_...``.

    A table is a read-only mapping from a key to its row: ``rules.levels[5].keep``,
    ``rules.triples["triple:6"].shift``, ``rules.events["miracle"].text``.
    """

    options: Options
    levels: Mapping[Annotated[int, Level], LevelRule] = attrs.field(converter=index_rows_in_order)
    patterns: Mapping[Name, PatternRule] = attrs.field(converter=index_rows)
    tallies: Mapping[Name, Positive]
    die_types: Mapping[Sides, DieType] = attrs.field(converter=index_rows_in_order)
    die_counts: Mapping[PoolSize, DieCount] = attrs.field(converter=index_rows_in_order)
    events: Mapping[Name, Event] = attrs.field(converter=index_rows)
    margins: Mapping[Grade, Margin] = attrs.field(converter=index_rows_in_order)
    karma: Mapping[Name, KarmaStance] = attrs.field(converter=index_rows)
    vane: VaneRule
    fortune: FortuneRules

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
        """Put rows in the tables. Each replaces the one with its key, or is added.

        :param tallies: the count at which each new or changed tally fires.
        """
        return self.with_changes({"tallies": tallies, **rows_as_changes(self, rows)})

    def with_options(self, **options: Unpack[OptionChanges]) -> Self:
        """Set ``sequences``, ``any_die``, ``restart_tallies`` or ``reverse_sequences``."""
        return self.with_changes({"options": options})

    def with_pattern(self, pattern: str, /, **changes: Unpack[PatternChanges]) -> Self:
        """Change or add one pattern: ``with_pattern("triple:6", shift=-7)``."""
        if not isinstance(pattern, str):
            raise InvalidRulesError(unknown_name("pattern", pattern, self.patterns))
        return self.with_changes({"patterns": {pattern: changes}})

    def with_level(self, level: int, /, **changes: Unpack[LevelChanges]) -> Self:
        """Change one level: ``with_level(7, keep={"die": "low", "every": None})``."""
        level = read_level(level, "level", InvalidRulesError)
        return self.with_changes({"levels": {write_key(level): changes}})

    def with_changes(self, changes: Mapping[str, object], /) -> Self:
        """Change any tables, by a dict in the shape of a house-rule file.

        A change that can never act is made, with a :class:`FortuneLuckWarning`.
        """
        changed = changed_rules(self, changes)
        for message in idle_rule_warnings(self, changed):
            warn(message)
        return changed

    def changes(self) -> dict[str, Any]:
        """Give the house-rule document that makes this set from the standard one."""
        # A document of changes may not add a tally or stance that nothing reads.
        if unread_additions(STANDARD, self):
            return self.to_dict()
        return changes_between(STANDARD, self)

    def to_dict(self) -> dict[str, Any]:
        """Save the whole set as JSON-ready data."""
        return RULES_FORMAT.wrap(write(self))

    @classmethod
    def from_dict(cls, data: object) -> Self:
        """Read what :meth:`to_dict` wrote, in this release or an earlier one."""
        return read(cls, RULES_FORMAT.unwrap(data), InvalidRulesError, SAVED_IN_ANY_CASE)

    def __repr__(self) -> str:
        changes = changes_between(STANDARD, self)
        if not changes:
            return "<Rules: standard>"
        return f"<Rules: standard, but {summary_of(changes)}>"

    def __reduce__(self) -> tuple[type[Self], tuple[object, ...]]:
        # Rebuilt from the tables alone: a cached hash is only good in one process.
        return type(self), attrs.astuple(self, recurse=False)

    @cached_property
    def _lookups(self) -> Lookups:
        return Lookups(
            levels=self.levels.values(),
            sequences=self.sequences.values(),
            die_types=self.die_types.values(),
            die_counts=self.die_counts,
            margins=self.margins.values(),
        )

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


STANDARD = Rules(
    options=Options(),
    levels=standard.LEVELS,
    patterns=standard.TRIPLES + standard.SEQUENCES + standard.DOUBLES,
    tallies=standard.TALLIES,
    die_types=standard.DIE_TYPES,
    die_counts=standard.DIE_COUNTS,
    events=EVENTS,
    margins=standard.MARGINS,
    karma=standard.KARMA,
    vane=standard.VANE,
    fortune=FORTUNE,
)


lookups_for: Callable[[Rules], Lookups] = operator.attrgetter("_lookups")


def validate_rules(rules: object) -> None:
    if not isinstance(rules, Rules):
        raise InvalidRulesError(
            f"rules must be STANDARD or other Rules, as from load_rules, not {short_repr(rules)}."
        )


def validate_pool(pool: Pool, rules: Rules, error: ErrorClass) -> None:
    if len(pool) not in rules.die_counts:
        raise error(
            f"A pool needs {one_of(rules.die_counts)} dice; "
            f"{short_pool_text(pool)} has {len(pool)}."
        )
    for sides in pool:
        if sides not in rules.die_types:
            allowed = one_of(f"d{each}" for each in rules.die_types)
            raise error(
                f"Each die of a pool must be a {allowed}; {short_pool_text(pool)} has a d{sides}."
            )
