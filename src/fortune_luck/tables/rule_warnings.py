"""Warnings for house rules that are valid, but can never do what their author must have meant."""

from collections.abc import Iterable, Iterator, Mapping
from typing import NamedTuple, Protocol

from fortune_luck._support.documents.changes import changes_between
from fortune_luck._support.documents.checked_rows import Reference
from fortune_luck._support.documents.shapes import path_text
from fortune_luck._support.validation import closest_match, short_repr
from fortune_luck.tables.rows import (
    NAMED_TABLES,
    POSITION,
    TEN,
    DieCount,
    DieType,
    Direction,
    Effect,
    Event,
    FortuneRules,
    LevelRule,
    OnFace,
    Options,
    PatternRule,
    Touches,
    as_thrown,
    effect_on_grade,
)
from fortune_luck.tables.scale import LEVELS, Die, Grade

_MOST_WARNINGS = 20
_LARGEST_EVERYDAY_DIE = 20
_SEQUENCES_ARE_OFF = "No sequence can act, since options.sequences is false."


class Tables(Protocol):
    """The parts of a ``Rules`` that are looked at here."""

    @property
    def options(self) -> Options: ...
    @property
    def levels(self) -> Mapping[int, LevelRule]: ...
    @property
    def patterns(self) -> Mapping[str, PatternRule]: ...
    @property
    def sequences(self) -> Mapping[str, PatternRule]: ...
    @property
    def tallies(self) -> Mapping[str, int]: ...
    @property
    def die_types(self) -> Mapping[int, DieType]: ...
    @property
    def die_counts(self) -> Mapping[int, DieCount]: ...
    @property
    def events(self) -> Mapping[str, Event]: ...
    @property
    def fortune(self) -> FortuneRules: ...


class Finding(NamedTuple):
    path: tuple[str, ...]
    advice: str

    def under(self, *keys: str) -> "Finding":
        return Finding((*keys, *self.path), self.advice)


def unusable_rule_warnings(base: Tables, changed: Tables, unused: Iterable[Reference]) -> list[str]:
    """Warn only about what was just set, since turning a rule off leaves others unused on purpose.

    :param unused: the tallies, events and stances that no clause names.
    """
    changes = changes_between(base, changed)
    warnings = [
        f"{path_text(finding.path)}: {finding.advice}"
        for finding in _findings(base, changed, unused)
        if _sets(changes, finding.path)
    ]
    changed_sequences = [key for key in changed.sequences if _sets(changes, ("patterns", key))]
    if changed_sequences and not changed.options.sequences:
        place = path_text(["patterns", changed_sequences[0]])
        warnings.append(f"{place}: {_SEQUENCES_ARE_OFF}")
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


def _findings(base: Tables, rules: Tables, unused: Iterable[Reference]) -> Iterator[Finding]:
    for level, row in rules.levels.items():
        for finding in _in_level(row, rules):
            yield finding.under("levels", str(level))
    for pattern in rules.patterns.values():
        for finding in _in_pattern(pattern, rules):
            yield finding.under("patterns", pattern.id)
    if rules.options.reverse_sequences and not rules.options.sequences:
        yield Finding(("options", "reverse_sequences"), _SEQUENCES_ARE_OFF)
    yield from _in_events(rules)
    yield from _in_modifiers(rules)
    for table, key in unused:
        advice = f"No clause names this {NAMED_TABLES[table]}, so it can never act."
        if key not in getattr(base, table):
            advice += _suggestion(closest_match(key, getattr(base, table)))
        yield Finding((table, key), advice)


def _suggestion(meant: str | None) -> str:
    if meant is None:
        return ""
    return f" Did you mean {short_repr(meant)}?"


def _is_always_narrated(row: LevelRule, rules: Tables) -> bool:
    if row.narration is None:
        return False
    return row.narration.every is None or rules.tallies[row.narration.every] == 1


def _in_level(row: LevelRule, rules: Tables) -> Iterator[Finding]:
    if _is_always_narrated(row, rules):
        yield from _in_narrated_level(row, rules)
    if row.companions and row.reach == 0:
        yield Finding(
            ("companions",), "This pull reaches nobody; set reach too, such as reach = 5."
        )
    if row.reach and not row.companions:
        yield Finding(("reach",), "There is no pull to reach anyone; set companions too.")
    if row.adjust and row.adjust.times == 0:
        yield Finding(("adjust",), "With times = 0 nothing is added; 1 adds, and -1 subtracts.")
    if row.adjust and row.adjust.kept not in _dice_that_can_be_kept(row, rules):
        advice = f"Nothing pulls toward the {row.adjust.kept} die at this level; set keep too."
        yield Finding(("adjust",), advice)
        if row.keep:
            advice = f"The level's adjust waits for the {row.adjust.kept} die; change that too."
            yield Finding(("keep", "die"), advice)
    if row.on_face:
        for finding in _in_face_clause(row.on_face, rules):
            yield finding.under("on_face")
    if row.sequences_need and not rules.options.sequences:
        yield Finding(("sequences_need",), _SEQUENCES_ARE_OFF)
    for face in row.sequences_need:
        if not any(face in sequence.faces for sequence in rules.sequences.values()):
            advice = f"No sequence holds a {face}; list single faces, such as [6, 7]."
            yield Finding(("sequences_need",), advice)
    if row.only_shifts and not _leads_anywhere(row, row.only_shifts):
        advice = f"Luck cannot go {row.only_shifts} from here, so no pattern could move it."
        yield Finding(("only_shifts",), advice)


def _leads_anywhere(row: LevelRule, direction: Direction) -> bool:
    end_of_scale = LEVELS[-1] if direction is Direction.UP else LEVELS[0]
    return row.level is not end_of_scale


def _in_narrated_level(row: LevelRule, rules: Tables) -> Iterator[Finding]:
    unusable_clauses = ["keep", "adjust", "on_face"]
    if not row.escape:
        unusable_clauses += ["sequences_need", "only_shifts"]
    for clause in unusable_clauses:
        if getattr(row, clause):
            advice = (
                "Every check at this level is narrated, so this can never act; "
                "to roll here, set narration = false and escape = false."
            )
            yield Finding((clause,), advice)
    if not row.escape:
        return
    direction = row.escape.direction
    can_escape = any(row.escape.counts(pattern) for pattern in rules.patterns.values())
    if not can_escape or not _leads_anywhere(row, direction):
        advice = f"Nothing leads {direction} from here; did you mean the other direction?"
        yield Finding(("escape",), advice)
    if row.only_shifts and row.only_shifts is not direction:
        yield Finding(("only_shifts",), f"This bars every escape; did you mean {direction}?")


def _dice_that_can_be_kept(row: LevelRule, rules: Tables) -> set[Die]:
    pulls = [row.keep, *(other.companions for other in rules.levels.values())]
    dice = {pull.die for pull in pulls if pull}
    if row.keep and row.keep.every is None:
        # A rival pull gives the middle die, and never its own.
        dice = {row.keep.die}
    return dice | {Die.MIDDLE}


def _in_face_clause(clause: OnFace, rules: Tables) -> Iterator[Finding]:
    largest_die = max(rules.die_types)
    if clause.face == 0:
        advice = f"Only a sequence such as 012 reads a die as 0; did you mean {TEN}, a d10's 0?"
        yield Finding(("face",), advice)
    if clause.face > largest_die:
        yield Finding(("face",), f"No die shows {clause.face}; the largest is a d{largest_die}.")
    if clause.always is None and clause.then is None:
        yield Finding(("face",), "A roll of this face does nothing; set always or then.")
    elif clause.every and clause.then is None:
        yield Finding(("every",), "Nothing happens when this tally fires; set then.")
    yield from _in_effect(clause.always, "always", list(Grade))
    grades_left = [_grade_after(clause.always, grade) for grade in Grade]
    yield from _in_effect(clause.then, "then", grades_left)


def _grade_after(effect: Effect | None, grade: Grade) -> Grade:
    if effect is None:
        return grade
    return effect_on_grade(effect, grade)


def _in_effect(effect: Effect | None, field: str, grades: list[Grade]) -> Iterator[Finding]:
    """``grades`` are those that the check can have when the effect is applied."""
    if effect is None:
        return
    unchanged = [grade for grade in grades if effect_on_grade(effect, grade) is grade]
    if effect.already and not unchanged:
        advice = "The grade always needs changing, so these never come; did you mean events?"
        yield Finding((field, "already"), advice)
    if unchanged == grades and not effect.events and not effect.already:
        advice = (
            "This changes no grade that it can meet, and has no events; "
            "at_most makes a check worse, and at_least makes it better."
        )
        yield Finding((field,), advice)


def _in_pattern(pattern: PatternRule, rules: Tables) -> Iterator[Finding]:
    yield from _in_pattern_id(pattern, rules)
    if pattern.up_to_level and not _counts_at_some_level(pattern, rules):
        advice = f"At level {pattern.up_to_level} or worse no throw can count as this pattern."
        yield Finding(("up_to_level",), advice)

    if pattern.instead:
        for clause in "still", "every", "then", "naturally":
            if getattr(pattern, clause):
                advice = "The roll is ignored, so this can never act; set instead = false."
                yield Finding((clause,), advice)
        return

    can_reverse = pattern.kind == "sequence" and rules.options.reverse_sequences
    if pattern.then is None and not (pattern.every and can_reverse):
        for clause in "still", "every":
            if getattr(pattern, clause):
                yield Finding((clause,), "There is no effect for this to set off; set then.")
    grades = [grade for grade in Grade if not pattern.still or pattern.still.matches(grade)]
    for finding in _in_effect(pattern.then, "then", grades):
        yield finding
        if pattern.still:
            yield Finding(("still",), "The effect changes no grade of this kind.")


def _counts_at_some_level(pattern: PatternRule, rules: Tables) -> bool:
    for level in LEVELS[: pattern.up_to_level]:
        row = rules.levels[level]
        if not _is_always_narrated(row, rules):
            return True
        if row.escape and row.escape.counts(pattern):
            return True
    return False


def _in_pattern_id(pattern: PatternRule, rules: Tables) -> Iterator[Finding]:
    largest_die = max(rules.die_types)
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

    if max(rules.die_counts) == 1:
        yield Finding((), "A pool of one die makes no pattern; add a larger one to die_counts.")
    elif sides_needed > largest_die:
        advice = f"No dice can show this, since the largest is a d{largest_die}."
        yield Finding((), advice + _suggestion(meant))
    elif meant and pattern.kind == "double" and sides_needed > _LARGEST_EVERYDAY_DIE:
        advice = f"This is a pair of {digits}s, which needs dice of {sides_needed} sides or more."
        yield Finding((), advice + _suggestion(meant))


def _in_events(rules: Tables) -> Iterator[Finding]:
    for event in rules.events.values():
        if event.touches is Touches.PARTY and event.reach == 0:
            advice = "This touches no companion; set reach too, such as reach = 5."
            yield Finding(("events", event.id, "touches"), advice)
        if event.touches is Touches.ROLLER and event.reach > 0:
            advice = "Its reach still touches companions; set reach = 0 too."
            yield Finding(("events", event.id, "touches"), advice)


def _in_modifiers(rules: Tables) -> Iterator[Finding]:
    for modifier in rules.fortune.modifiers.values():
        if modifier.id == POSITION:
            continue
        path = ("fortune", "modifiers", modifier.id, "applies")
        meant = closest_match(modifier.id, [POSITION])
        if modifier.applies or meant:
            advice = f"A fortune roll takes no modifier but {POSITION}; add its dice to that."
            yield Finding(path, advice + _suggestion(meant))
