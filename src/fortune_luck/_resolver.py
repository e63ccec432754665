"""Steps 1 to 8 of a check. Pure, and driven by the tables: no level or face is named here.

:func:`run_check` takes the steps in order. A :class:`Verdict` sees tallies only through ``tick``,
and chance only through its arguments, so the analysis can run it over every case there is.
"""

import functools
from collections.abc import Collection, Mapping
from typing import Protocol

from fortune_luck._dice import Faces, Pool, Thrower
from fortune_luck._game_roll import GameThrows, Reading, game_throw_count, validate_grade
from fortune_luck._luck import Luck, Omen, next_luck
from fortune_luck._patterns import find_pattern
from fortune_luck._results import Check
from fortune_luck._rules import Rules, lookups_for
from fortune_luck._scale import Die, Grade, Level, stop_at_ends
from fortune_luck._steps import Ruling, StepFields, StepValue
from fortune_luck._terms import Terms
from fortune_luck.tables import (
    Effect,
    Escape,
    LevelRule,
    OnFace,
    PatternRule,
    effect_on_grade,
)


def run_check(luck: Luck, terms: Terms, throw: Thrower, game: GameThrows | None = None) -> Check:
    """Make one check.

    :param throw: gives the faces of a pool. A narrated check asks it for no dice, so that faces
        given in vain can be refused.
    :param game: throws of a game's roll that were made elsewhere. By default they are drawn too.
    """
    rules = terms.rules
    if terms.game_roll and not game:
        game = GameThrows(terms.game_roll, functools.partial(_draw_throws, throw))
    resolution = Resolution(rules.levels[luck.level], terms, luck.tallies, game)

    throws_dice = resolution.decide_to_throw()  # step 1
    faces = throw(luck.pool if throws_dice else ())
    if throws_dice:
        three_dice, pattern = find_pattern(faces, luck.level, luck.doubles, rules)  # step 2
        resolution.judge_throw(faces, three_dice, pattern)  # steps 3 to 7
    omen = None
    if luck.omen:
        omen = resolution.advance_omen(luck.omen)  # step 8

    has_moved = resolution.level is not luck.level
    if has_moved:
        resolution.restart_tallies()
    new_luck = luck
    if has_moved or resolution.new_counts or luck.omen:
        new_luck = next_luck(luck, resolution.level, resolution.new_counts, omen)

    return Check(
        grade=resolution.grade,
        faces=faces,
        kept=resolution.kept,
        face=resolution.face,
        value=resolution.value,
        natural=resolution.natural,
        pattern=resolution.pattern,
        shift=resolution.shift,
        events=resolution.events,
        luck=new_luck,
        before=luck,
        difficulty=terms.difficulty,
        modifier=terms.modifier,
        rules=rules,
        steps=tuple(resolution.steps),
        game_throws=game.throws if game else (),
        game_faces=game.counted if game else None,
    )


def _draw_throws(throw: Thrower, pool: Pool, count: int) -> list[Faces]:
    return [throw(pool) for _ in range(count)]


class PlaysGame(Protocol):
    def play(self, kept: Die, count: int) -> Grade:
        """Throw the game's own dice so many times, and give the grade that counts."""


class Resolution:
    """One check, filled in step by step.

    :param row: that of the level held before the check.
    :param tallies: the roller's counts before the check.
    """

    grade: Grade  # step 1 sets it, or else step 3 or 4

    def __init__(
        self,
        row: LevelRule,
        terms: Terms,
        tallies: Mapping[str, int],
        game: PlaysGame | None = None,
    ) -> None:
        self.row = row
        self.terms = terms
        self.tallies = tallies
        self.game = game

        self.kept: Die | None = None
        self.face: int | None = None
        self.value: int | None = None
        self.natural: Grade | None = None
        self.pattern: str | None = None
        self.shift = 0
        self.level = row.level
        self.events: tuple[str, ...] = ()
        self.new_counts: dict[str, int] = {}
        self.steps: list[StepFields] = []

    def tick(self, tally: str | None) -> bool:
        """Add 1 to a tally, and say whether it fires. A clause without a tally always does."""
        if tally is None:
            return True
        # Counted from before the check, so that a tally that two clauses read ticks once.
        count = self.tallies.get(tally, 0) + 1
        fires = count >= self.terms.rules.tallies[tally]
        self.new_counts[tally] = 0 if fires else count
        return fires

    def decide_to_throw(self) -> bool:
        """Step 1: narrate the check if its level says so. Say whether dice are thrown."""
        narration = self.row.narration
        if narration is None or not self.tick(narration.every):
            return True
        self.grade = narration.grade
        self.events = (narration.event,)
        self.record(Ruling.NARRATION, by=self.row.level, after=self.grade, tally=narration.every)
        # A narrated check throws only to look for an escape.
        escape = self.row.escape
        return escape is not None and self.tick(escape.every)

    def judge_throw(self, faces: Faces, three_dice: Faces, pattern: PatternRule | None) -> None:
        """Steps 3 to 7, given the low, middle and high dice and the pattern that step 2 read."""
        escape = self.row.escape
        if escape:
            pattern = self.escape_pattern(escape, pattern)
        if pattern:
            self.pattern = pattern.id
            self.record(Ruling.PATTERN, by=pattern.id, before=faces, after=three_dice)

        is_ignored = pattern is not None and pattern.instead is not None
        if not escape:  # an escape throw skips steps 3 to 5
            kept = self.choose_die()  # even an ignored roll ticks these tallies
            if not is_ignored:
                self.grade_die(kept, three_dice)
                if self.row.on_face:
                    self.apply_face_clause(self.row.on_face, faces)

        if pattern:
            if pattern.instead:
                self.ignore_roll(pattern.id, pattern.instead)
            tally_fired = self.apply_pattern_clauses(pattern)
            self.shift_luck(pattern, tally_fired)

    def escape_pattern(self, escape: Escape, thrown: PatternRule | None) -> PatternRule | None:
        """On an escape throw, only a pattern that leads away from the level counts."""
        counted = None
        if thrown and escape.counts(thrown):
            counted = thrown
        self.record(
            Ruling.ESCAPE,
            by=self.row.level,
            before=thrown.id if thrown else None,
            after=counted.id if counted else None,
            tally=escape.every,
        )
        return counted

    def choose_die(self) -> Die:
        """Step 3: pulls that agree win. With none, or with rivals, the middle die is kept."""
        pulled_toward = set()
        pull = self.row.keep
        if pull and self.tick(pull.every):
            pulled_toward.add(pull.die)
            self.record(Ruling.PULL, by=self.row.level, after=pull.die, tally=pull.every)
        for level in self.terms.influenced_by:
            pull = self.terms.rules.levels[level].companions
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
        value = face + self.terms.modifier
        self.record(Ruling.KEEP, before=three_dice, after=kept)

        adjust = self.row.adjust
        if adjust and adjust.kept is kept:
            adjusted = value + adjust.times * adjust.by.pick(low, middle, high)
            self.record(Ruling.ADJUST, by=self.row.level, before=value, after=adjusted)
            value = adjusted

        self.kept = kept
        self.face = face
        self.value = value
        self.natural = self.natural_grade(kept, face, value)
        self.grade = self.natural

    def natural_grade(self, kept: Die, face: int, value: int) -> Grade:
        terms = self.terms
        if self.game:
            count = game_throw_count(self.row, kept)
            natural = self.game.play(kept, count)
            self.record(Ruling.GAME_ROLL, before=count, after=natural)
            return natural
        if terms.grader is None:
            natural = lookups_for(terms.rules).grade_of_margin(value - terms.difficulty)
        else:
            reading = Reading(kept=kept, face=face, value=value, difficulty=terms.difficulty)
            natural = validate_grade(terms.grader(reading), "A grader")
        self.record(Ruling.GRADER, before=value, after=natural)
        return natural

    def apply_face_clause(self, clause: OnFace, faces: Faces) -> None:
        """Step 5: the every-time effect, then the every-Nth on top of it."""
        if self.terms.rules.options.any_die:
            is_rolled = clause.face in faces
        else:
            is_rolled = clause.face == self.face
        if not is_rolled:
            return
        self.apply(clause.always, Ruling.FACE_CLAUSE, by=self.row.level)
        if self.tick(clause.every):
            self.apply(clause.then, Ruling.FACE_CLAUSE, by=self.row.level, tally=clause.every)

    def apply_pattern_clauses(self, pattern: PatternRule) -> bool:
        """Step 6. Say whether the pattern's tally fired."""
        self.events += pattern.events
        if self.natural is None:  # an escape throw, or an ignored roll
            return False

        tally_fired = False
        is_in_force = pattern.still is None or pattern.still.matches(self.grade)
        if is_in_force and self.tick(pattern.every):
            tally_fired = pattern.every is not None  # without one it acts, but nothing fires
            self.apply(pattern.then, Ruling.PATTERN_CLAUSE, by=pattern.id, tally=pattern.every)

        event = pattern.naturally.get(self.natural)
        if event:
            self.events += (event,)
            self.record(Ruling.NATURALLY, by=pattern.id, before=self.natural, after=event)
        return tally_fired

    def apply(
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
        """Step 7."""
        shift = pattern.shift
        can_reverse = pattern.kind == "sequence" and self.terms.rules.options.reverse_sequences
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
        if self.row.bars(pattern, shift):
            self.record(Ruling.BARRED_SHIFT, by=self.row.level, before=shift, after=0)
            return
        self.shift = shift
        self.move(shift, Ruling.SHIFT, by=pattern.id)

    def advance_omen(self, omen: Omen) -> Omen | None:
        """Step 8. Give the omen that is still pending afterwards."""
        if omen_waits_at(self.row):
            self.record(Ruling.OMEN_WAITS, by=self.row.level, before=omen.due, after=omen.due)
            return omen
        if omen.due > 1:
            self.record(Ruling.OMEN_NEARS, before=omen.due, after=omen.due - 1)
            return Omen(omen.shift, omen.due - 1)
        self.move(omen.shift, Ruling.OMEN)
        return None

    def restart_tallies(self) -> None:
        """Under the GM's option, a change of level clears the levels' tallies."""
        if not self.terms.rules.options.restart_tallies:
            return
        for tally in tallies_that_restart(self.terms.rules):
            self.new_counts[tally] = 0
        self.record(Ruling.RESTART_TALLIES, before=self.row.level, after=self.level)

    def move(self, shift: int, ruling: Ruling, by: str | None = None) -> None:
        place = self.level + shift
        reached = stop_at_ends(place)
        self.record(ruling, by=by, before=self.level, after=reached)
        if reached != place:
            self.record(Ruling.ENDS, by=by, before=place, after=reached)
        self.level = reached

    def record(
        self,
        ruling: Ruling,
        by: Level | str | None = None,
        before: StepValue = None,
        after: StepValue = None,
        tally: str | None = None,
    ) -> None:
        self.steps.append((ruling, by, before, after, tally))


def omen_waits_at(row: LevelRule) -> bool:
    """Where there is an escape throw, it is the only way that luck changes."""
    return row.escape is not None


def tallies_that_restart(rules: Rules) -> Collection[str]:
    """List the tallies that go back to 0 when a check ends on another level than it began."""
    if rules.options.restart_tallies:
        return lookups_for(rules).level_tallies
    return ()
