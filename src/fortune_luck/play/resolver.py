"""The resolver: steps 1 to 8 of a check, numbered as in the specification.

Start at :meth:`Resolution.play`. ``checks.run_check`` calls it, and builds the result and the new
luck from what it finds.

The resolver only reads the tables, so it names no level, face or pattern. It meets chance only
through :class:`CheckDice`, and tallies only through ``tick`` and ``reset``, which lets the analysis
run it over every possible case.
"""

from collections.abc import Collection, Mapping
from typing import Protocol, TypeAlias

from fortune_luck.dice.pools import Faces, Pool
from fortune_luck.play.game_rolls import GameRoll, Reading, validate_grade
from fortune_luck.play.options import Conditions
from fortune_luck.play.steps import Ruling, StepFields, StepValue
from fortune_luck.tables.rows import (
    TEN,
    Effect,
    Escape,
    LevelRule,
    Narration,
    OnFace,
    PatternRule,
    effect_on_grade,
)
from fortune_luck.tables.rules import Rules, lookups_for
from fortune_luck.tables.scale import Die, Grade, Level, Omen, stop_at_ends

# Every face thrown; the low, middle and high dice; and the pattern, if one counts.
LuckThrow: TypeAlias = tuple[Faces, Faces, PatternRule | None]


class CheckDice(Protocol):
    """The dice of one check. The resolver asks for them when a step needs them."""

    def throw_luck_dice(self) -> LuckThrow:
        """Throw the roller's pool, and read it with :func:`find_pattern`."""

    def throw_game_dice(self, game_roll: GameRoll, kept: Die, count: int) -> Grade:
        """Throw the game's own dice ``count`` times, and return the grade that counts."""


class Resolution:
    """One check, filled in step by step. Call :meth:`play`, and then :meth:`finish`.

    :param level: the roller's level before the check.
    :param tallies: the roller's counts before the check.
    """

    def __init__(
        self, level: Level, tallies: Mapping[str, int], conditions: Conditions, dice: CheckDice
    ) -> None:
        self.level_before = level
        self.level_rule = conditions.rules.levels[level]  # read even after a shift
        self.played_rule = self.level_rule  # steps 1, 3, 4 and 5 read this one
        if conditions.charm:
            played = played_level(level, conditions.charm, conditions.rules)
            self.played_rule = conditions.rules.levels[played]
        self.tallies = tallies
        self.conditions = conditions
        self.dice = dice

        self.level = level  # where luck stands now
        self.new_counts: dict[str, int] = {}
        self.steps: list[StepFields] = []

        # What the steps find out. The names are those of a Check.
        self.grade: Grade
        self.kept: Die | None = None
        self.face: int | None = None
        self.value: int | None = None
        self.natural: Grade | None = None
        self.pattern: str | None = None
        self.shift = 0
        self.events: tuple[str, ...] = ()

    def play(self) -> None:
        """Take steps 1 to 7."""
        if self.conditions.charm:
            played = self.played_rule.level
            self.record(Ruling.CHARM, before=self.level_before, after=played)
        throws_dice = True
        if self.played_rule.narration:
            throws_dice = self.narrate(self.played_rule.narration)  # step 1
        if throws_dice:
            faces, three_dice, pattern = self.dice.throw_luck_dice()  # step 2
            self.judge_throw(faces, three_dice, pattern)

    def judge_throw(self, faces: Faces, three_dice: Faces, pattern: PatternRule | None) -> None:
        """Take steps 3 to 7."""
        escape = self.level_rule.escape
        if escape:
            pattern = self.escape_pattern(escape, pattern)
        if pattern:
            self.pattern = pattern.id
            self.record(Ruling.PATTERN, by=pattern.id, before=faces, after=three_dice)

        if not escape:
            kept = self.choose_die()  # step 3: even an ignored roll ticks these tallies
            is_ignored = pattern is not None and pattern.instead is not None
            if not is_ignored:
                self.grade_die(kept, three_dice)  # step 4
                if self.played_rule.on_face:
                    self.apply_face_clause(self.played_rule.on_face, faces)  # step 5

        if pattern:
            if pattern.instead:
                self.ignore_roll(pattern.id, pattern.instead)
            tally_fired = self.apply_pattern_clauses(pattern)  # step 6
            self.shift_luck(pattern, tally_fired)  # step 7

    def finish(self, omen: Omen | None) -> Omen | None:
        """Take step 8, and end the check. Return the omen that is still pending."""
        if omen:
            omen = self.advance_omen(omen)
        if self.level is not self.level_before:
            self.restart_tallies()
        return omen

    def narrate(self, narration: Narration) -> bool:
        """Step 1: narrate the check if it is time to. Return whether dice are thrown."""
        if not self.tick(narration.every):
            return True
        self.grade = narration.grade
        self.events = (narration.event,)
        level = self.played_rule.level
        self.record(Ruling.NARRATION, by=level, after=self.grade, tally=narration.every)
        # A narrated check throws only to look for an escape.
        escape = self.level_rule.escape
        return escape is not None and self.tick(escape.every)

    def escape_pattern(self, escape: Escape, thrown: PatternRule | None) -> PatternRule | None:
        """On an escape throw, only a pattern that leads away from the level counts."""
        counted = None
        if thrown and escape.counts(thrown):
            counted = thrown
        self.record(
            Ruling.ESCAPE,
            by=self.level_before,
            before=thrown.id if thrown else None,
            after=counted.id if counted else None,
            tally=escape.every,
        )
        return counted

    def choose_die(self) -> Die:
        """Step 3: follow the pulls. If none pull, or they disagree, the middle die is kept."""
        pulled_toward = set()
        pull = self.played_rule.keep
        if pull and self.tick(pull.every):
            pulled_toward.add(pull.die)
            self.record(Ruling.PULL, by=self.played_rule.level, after=pull.die, tally=pull.every)
        for level in self.conditions.influenced_by:
            pull = self.conditions.rules.levels[level].companions
            if pull and self.tick(pull.every):
                pulled_toward.add(pull.die)
                self.record(Ruling.COMPANIONS, by=level, after=pull.die, tally=pull.every)
        if len(pulled_toward) == 1:
            return pulled_toward.pop()
        return Die.MIDDLE

    def ignore_roll(self, pattern_id: str, grade: Grade) -> None:
        """The pattern's grade takes the place of the roll, and of any narration."""
        self.grade = grade
        self.events = ()
        self.record(Ruling.IGNORED_ROLL, by=pattern_id, after=grade)

    def grade_die(self, kept: Die, three_dice: Faces) -> None:
        """Step 4: the value, and the natural grade."""
        low, middle, high = three_dice
        face = kept.pick(low, middle, high)
        value = face + self.conditions.modifier
        self.record(Ruling.KEEP, before=three_dice, after=kept)

        adjust = self.played_rule.adjust
        if adjust and adjust.kept is kept:
            adjusted = value + adjust.times * adjust.by.pick(low, middle, high)
            self.record(Ruling.ADJUST, by=self.played_rule.level, before=value, after=adjusted)
            value = adjusted

        self.kept = kept
        self.face = face
        self.value = value
        self.natural = self.natural_grade(kept, face, value)
        self.grade = self.natural

    def natural_grade(self, kept: Die, face: int, value: int) -> Grade:
        conditions = self.conditions
        if conditions.game_roll is not None:
            count = game_throw_count(self.played_rule, kept)
            natural = self.dice.throw_game_dice(conditions.game_roll, kept, count)
            self.record(Ruling.GAME_ROLL, before=count, after=natural)
            return natural
        if conditions.grader is None:
            natural = lookups_for(conditions.rules).grade_of_margin(value - conditions.difficulty)
        else:
            reading = Reading(kept=kept, face=face, value=value, difficulty=conditions.difficulty)
            natural = validate_grade(conditions.grader(reading), "A grader")
        self.record(Ruling.GRADER, before=value, after=natural)
        return natural

    def apply_face_clause(self, clause: OnFace, faces: Faces) -> None:
        """Step 5: the every-time effect, then the every-Nth on top of it."""
        if self.conditions.rules.options.any_die:
            is_rolled = clause.face in faces
        else:
            is_rolled = clause.face == self.face
        if not is_rolled:
            return
        level = self.played_rule.level
        self.apply_effect(clause.always, Ruling.FACE_CLAUSE, by=level)
        if self.tick(clause.every):
            self.apply_effect(clause.then, Ruling.FACE_CLAUSE, by=level, tally=clause.every)

    def apply_pattern_clauses(self, pattern: PatternRule) -> bool:
        """Step 6: the pattern's events and effects. Return whether its tally fired."""
        self.events += pattern.events
        if self.natural is None:  # an escape throw, or an ignored roll
            return False

        tally_fired = False
        is_in_force = pattern.still is None or pattern.still.matches(self.grade)
        if is_in_force and self.tick(pattern.every):
            tally_fired = pattern.every is not None  # a clause may have no tally
            self.apply_effect(
                pattern.then, Ruling.PATTERN_CLAUSE, by=pattern.id, tally=pattern.every
            )

        event = pattern.naturally.get(self.natural)
        if event:
            self.events += (event,)
            self.record(Ruling.NATURALLY, by=pattern.id, before=self.natural, after=event)
        return tally_fired

    def apply_effect(
        self, effect: Effect | None, ruling: Ruling, by: Level | str, tally: str | None = None
    ) -> None:
        if effect is None:
            return
        before = self.grade
        self.grade = effect_on_grade(effect, before)
        self.events += effect.events
        if self.grade is before:
            self.events += effect.already
        self.record(ruling, by=by, before=before, after=self.grade, tally=tally)

    def shift_luck(self, pattern: PatternRule, tally_fired: bool) -> None:
        """Step 7: move luck by the pattern's shift, unless the level bars it."""
        shift = pattern.shift
        can_reverse = pattern.kind == "sequence" and self.conditions.rules.options.reverse_sequences
        if can_reverse and tally_fired:
            shift = -shift
            self.record(
                Ruling.REVERSE_SEQUENCES,
                by=pattern.id,
                before=pattern.shift,
                after=shift,
                tally=pattern.every,
            )
        if shift == 0:
            return
        if self.level_rule.bars(pattern, shift):
            self.record(Ruling.BARRED_SHIFT, by=self.level_before, before=shift, after=0)
            return
        self.shift = shift
        self.move(shift, Ruling.SHIFT, by=pattern.id)

    def advance_omen(self, omen: Omen) -> Omen | None:
        """Step 8: bring the omen nearer, or let it come true. Return what is left of it."""
        if omen_waits_at(self.level_rule):
            self.record(Ruling.OMEN_WAITS, by=self.level_before, before=omen.due, after=omen.due)
            return omen
        if omen.due > 1:
            self.record(Ruling.OMEN_NEARS, before=omen.due, after=omen.due - 1)
            return Omen(omen.shift, omen.due - 1)
        self.move(omen.shift, Ruling.OMEN)
        return None

    def restart_tallies(self) -> None:
        """Under the GM's option, a change of level clears the levels' tallies."""
        if not self.conditions.rules.options.restart_tallies:
            return
        for tally in tallies_that_restart(self.conditions.rules):
            self.reset(tally)
        self.record(Ruling.RESTART_TALLIES, before=self.level_before, after=self.level)

    def move(self, shift: int, ruling: Ruling, by: str | None = None) -> None:
        target = self.level + shift
        reached = stop_at_ends(target)
        self.record(ruling, by=by, before=self.level, after=reached)
        if reached != target:
            self.record(Ruling.ENDS, by=by, before=target, after=reached)
        self.level = reached

    def tick(self, tally: str | None) -> bool:
        """Add 1 to a tally, and return whether it fires. A clause without a tally always does."""
        if tally is None:
            return True
        # Counted from before the check, so that a tally that two clauses read ticks once.
        count = self.tallies.get(tally, 0) + 1
        fires = count >= self.conditions.rules.tallies[tally]
        self.new_counts[tally] = 0 if fires else count
        return fires

    def reset(self, tally: str) -> None:
        self.new_counts[tally] = 0

    def record(
        self,
        ruling: Ruling,
        by: Level | str | None = None,
        before: StepValue = None,
        after: StepValue = None,
        tally: str | None = None,
    ) -> None:
        self.steps.append((ruling, by, before, after, tally))


def played_level(level: Level, charm: int, rules: Rules) -> Level:
    """Return the level plus the charm. A charm leads neither to an escape's level nor from it."""
    if rules.levels[level].escape:
        return level
    target = stop_at_ends(level + charm)
    step = 1 if charm > 0 else -1
    while level != target and not rules.levels[level + step].escape:
        level = rules.levels[level + step].level
    return level


def omen_waits_at(row: LevelRule) -> bool:
    """Where there is an escape throw, it is the only way that luck changes."""
    return row.escape is not None


def tallies_that_restart(rules: Rules) -> Collection[str]:
    """List the tallies that go back to 0 when a check ends on another level than it began."""
    if rules.options.restart_tallies:
        return lookups_for(rules).level_tallies
    return ()


def game_throw_count(row: LevelRule, kept: Die) -> int:
    """Return how many times a game's own dice are thrown, when luck keeps this die."""
    if kept is Die.MIDDLE:
        return 1
    if row.adjust and row.adjust.kept is kept:
        return 3
    return 2


# Step 2, which the vane uses too


def find_pattern(
    faces: Faces, level: Level, doubles: bool, rules: Rules
) -> tuple[Faces, PatternRule | None]:
    """Return the low, middle and high dice, and their pattern if it counts."""
    ordered = sorted(faces)
    low = ordered[0]
    middle = ordered[len(ordered) // 2]
    high = ordered[-1]
    three_dice = (low, middle, high)

    if len(faces) == 1:
        pattern = None
    elif low == high:
        pattern = _triple(low, rules)
    elif low < middle < high:
        pattern = lookups_for(rules).sequence_by_throw.get(three_dice)
    elif low == middle:
        pattern = rules.patterns.get(f"double:{middle}-low")
    else:
        pattern = rules.patterns.get(f"double:{middle}-high")

    if pattern is None or not pattern_counts(pattern, level, doubles, rules):
        return three_dice, None
    if pattern.kind == "sequence":
        return pattern.faces, pattern  # the same dice, except that 012 reads its 10 as a 0
    return three_dice, pattern


def _triple(face: int, rules: Rules) -> PatternRule | None:
    if f"triple:{face}" in rules.patterns:
        return rules.patterns[f"triple:{face}"]
    # A triple must always move luck, so 17s count as 7s, and 20s as 10s.
    last_digit = face % TEN
    return rules.patterns.get(f"triple:{last_digit or TEN}")


def pattern_counts(pattern: PatternRule, level: Level, doubles: bool, rules: Rules) -> bool:
    if pattern.kind == "double" and not doubles:
        return False
    if pattern.kind == "sequence" and not rules.options.sequences:
        return False
    return pattern.up_to_level is None or level <= pattern.up_to_level


# Looking ahead, to say what a check will need before any die is thrown

# No die shows -1, so this throw sets off no clause.
BLANK_THROW: LuckThrow = ((-1,), (-1, -1, -1), None)


class _BlankDice:
    was_thrown = False

    def throw_luck_dice(self) -> LuckThrow:
        self.was_thrown = True
        return BLANK_THROW

    def throw_game_dice(self, game_roll: GameRoll, kept: Die, count: int) -> Grade:
        raise NotImplementedError  # pragma: no cover (no lookahead is given a game's roll)


class Lookahead:
    """What the next check will do whatever its dice show, found by playing it on blank dice."""

    def __init__(self, level: Level, tallies: Mapping[str, int], conditions: Conditions) -> None:
        dice = _BlankDice()
        resolution = Resolution(level, tallies, conditions, dice)
        resolution.play()

        self.throws_luck_dice = dice.was_thrown
        self.played_rule = resolution.played_rule
        self.kept = resolution.kept
        self.ticked_tallies = list(resolution.new_counts)
        self.game_throws = 0
        if resolution.kept:
            self.game_throws = game_throw_count(resolution.played_rule, resolution.kept)


def tallies_in_force(level: Level, pool: Pool, doubles: bool, conditions: Conditions) -> list[str]:
    """List the tallies that a check at this level can tick. One may be listed twice."""
    ahead = Lookahead(level, {}, conditions)
    if ahead.kept is None:
        return ahead.ticked_tallies

    # Other tallies tick only when the dice show a certain face or pattern.
    tallies = ahead.played_rule.own_tallies() + ahead.ticked_tallies
    if len(pool) > 1:
        for pattern in conditions.rules.patterns.values():
            if pattern.every and pattern_counts(pattern, level, doubles, conditions.rules):
                tallies.append(pattern.every)
    return tallies
