"""A check as a decision tree, found by running the resolver over every case there is."""

import contextlib
import math
import typing
from collections import Counter, defaultdict
from collections.abc import Callable, Iterator, Mapping
from fractions import Fraction
from functools import cache, partial
from typing import Any, NamedTuple, NoReturn, TypeAlias

import attrs

from fortune_luck.analysis.game_tables import GameTable
from fortune_luck.analysis.limits import Budget, no_exact_answer
from fortune_luck.analysis.throws import TOO_MANY_CASES, UNSEEN, Case, ThrowCounter
from fortune_luck.dice.pools import Faces
from fortune_luck.play.game_rolls import GameRoll
from fortune_luck.play.options import Conditions
from fortune_luck.play.resolver import BLANK_THROW, LuckThrow, Resolution
from fortune_luck.tables.rows import PatternRule
from fortune_luck.tables.scale import Die, Grade, Level, Omen


class Leaf(NamedTuple):
    """How a check ends, after step 7."""

    grade: Grade
    events: tuple[str, ...]
    level: Level


class Tick(NamedTuple):
    tally: str
    missed: "Node"
    fired: "Node"


@attrs.frozen(eq=False)
class Throw:
    """The luck dice. A throw that may be a pattern has its own case; the rest share cases."""

    seen: frozenset[Die]  # the dice that tell plain throws apart
    watched_face: int | None  # the face that the resolver looks for among all the dice
    pattern_cases: Mapping[Case, "Node"]
    plain_cases: Mapping[Case, "Node"]
    chances: Mapping["Node", Fraction]


@attrs.frozen(eq=False)
class GameThrow:
    """So many throws of the game's own dice."""

    kept: Die
    count: int
    by_natural_grade: Mapping[Grade, "Node"]
    chances: Mapping["Node", Fraction]


Node: TypeAlias = Leaf | Tick | Throw | GameThrow
Ticks: TypeAlias = tuple[tuple[str, bool], ...]  # each tally that ticked, and whether it fired


# What the resolver is given in place of anything that a case leaves open. A stand-in has no value
# to get wrong: it raises when it is looked at, and the tree then splits the case or gives up.
# So a new clause cannot make the odds wrong in silence.


class UnseenDieError(Exception):
    def __init__(self, die: Die) -> None:
        self.die = die


class UnwatchedFaceError(Exception):
    def __init__(self, face: int) -> None:
        self.face = face


class UnseenDie:
    """One of the low, middle and high dice."""

    def __init__(self, die: Die) -> None:
        self._die = die

    def _look(self, *others: object) -> NoReturn:
        raise UnseenDieError(self._die)

    __eq__ = __ne__ = __lt__ = __le__ = __gt__ = __ge__ = __hash__ = __bool__ = _look
    __add__ = __radd__ = __sub__ = __rsub__ = __mul__ = __rmul__ = __neg__ = __abs__ = _look
    __floordiv__ = __mod__ = __index__ = __repr__ = __format__ = _look


class UnseenFaces:
    """All the dice thrown, of which a case knows only whether one face is among them."""

    def __init__(self, watched_face: int | None, is_shown: bool) -> None:
        self._watched_face = watched_face
        self._is_shown = is_shown

    def __contains__(self, face: int) -> bool:
        if self._watched_face is None:
            raise UnwatchedFaceError(face)
        if face != self._watched_face:
            self._give_up()
        return self._is_shown

    def _give_up(self, *others: object) -> NoReturn:
        raise no_exact_answer("a clause looks at the dice in a way that the analysis cannot count")

    __iter__ = __len__ = __getitem__ = __eq__ = __hash__ = __repr__ = _give_up


class Hidden:
    """Something that the trees cannot follow at all, such as the count of a tally."""

    def __init__(self, what: str) -> None:
        self._what = what

    def _give_up(self, *others: object) -> NoReturn:
        raise no_exact_answer(f"a clause looks at {self._what}, which the analysis cannot follow")

    __getattr__ = __getitem__ = __setitem__ = __contains__ = __iter__ = __len__ = _give_up
    __eq__ = __ne__ = __lt__ = __le__ = __gt__ = __ge__ = __hash__ = __bool__ = _give_up


# The resolver is run with a script of what happens. Wherever it asks something that the script
# does not say, the tree branches.

_WORK_OF_A_RUN = 10


class _Script(NamedTuple):
    fires: Mapping[str, bool]
    throw: LuckThrow | None = None
    kept: Die | None = None
    natural: Grade | None = None  # of the game's own roll

    def with_tick(self, tally: str, fires: bool) -> "_Script":
        return self._replace(fires={**self.fires, tally: fires})


class _UnscriptedTickError(Exception):
    def __init__(self, tally: str) -> None:
        self.tally = tally


class _UnscriptedThrowError(Exception):
    pass


class _UnscriptedDieError(Exception):
    pass


class _UnscriptedGameError(Exception):
    def __init__(self, kept: Die, count: int) -> None:
        self.kept = kept
        self.count = count


_HIDDEN_TALLIES: Any = Hidden("the count of a tally")
_HIDDEN_STEPS: Any = Hidden("the steps so far")
_HIDDEN_COMPANIONS: Any = Hidden("companions outside step 3")


class _ScriptedResolution(Resolution):
    """Takes its ticks, its dice and its kept die from a script."""

    has_chosen_die = False

    def __init__(self, level: Level, conditions: Conditions, script: _Script) -> None:
        super().__init__(level, _HIDDEN_TALLIES, conditions, dice=self)
        self.new_counts = _HIDDEN_TALLIES
        self.steps = _HIDDEN_STEPS
        self._script = script

    def tick(self, tally: str | None) -> bool:
        if tally is None:
            return True
        try:
            return self._script.fires[tally]
        except KeyError:
            raise _UnscriptedTickError(tally) from None

    def throw_luck_dice(self) -> LuckThrow:
        if self._script.throw is None:
            raise _UnscriptedThrowError
        return self._script.throw

    def choose_die(self) -> Die:
        if self._script.kept is None:
            raise _UnscriptedDieError
        self.has_chosen_die = True
        return self._script.kept

    def throw_game_dice(self, game_roll: GameRoll, kept: Die, count: int) -> Grade:
        if self._script.natural is None:
            raise _UnscriptedGameError(kept, count)
        return self._script.natural

    def record(self, *step: object, **fields: object) -> None:
        pass

    def leaf(self) -> Leaf:
        return Leaf(self.grade, self.events, self.level)


class _SingleStep(_ScriptedResolution):
    """Runs step 3 or step 8 by itself, once for all throws. It may not use what a throw decides."""

    _has_started = False

    def __init__(self, level: Level, conditions: Conditions, script: _Script) -> None:
        super().__init__(level, conditions, script)
        self.restarted: list[str] = []
        self._has_started = True

    def reset(self, tally: str) -> None:
        self.restarted.append(tally)

    def _give_up(self, *value: object) -> None:
        if self._has_started:
            raise no_exact_answer("a clause in step 3 or 8 looks at the rest of the check")

    grade = kept = face = value = natural = pattern = shift = events = typing.cast(
        Any, property(_give_up, _give_up)
    )


class Ending(NamedTuple):
    """How a check leaves a character, after step 8."""

    level: Level
    omen: Omen | None
    restarted: tuple[str, ...]  # the tallies that go back to 0


_Run: TypeAlias = Callable[[_Script], Node]


class Trees:
    """The trees for one pool and choice of doubles, under fixed conditions. Each grows on demand.

    With ``holds_level``, every check ends at the level where it was made.
    """

    def __init__(
        self,
        throws: ThrowCounter,
        conditions: Conditions,
        game: GameTable | None,
        budget: Budget,
        *,
        holds_level: bool = False,
    ) -> None:
        self.holds_level = holds_level
        self.throws = throws
        self.conditions = conditions
        self.rules = conditions.rules
        self.budget = budget
        self._game = game
        # The trees share all but step 3, whoever the companions are.
        self._conditions_outside_step_3 = attrs.evolve(conditions, influenced_by=_HIDDEN_COMPANIONS)
        self._game_throws: dict[object, GameThrow] = {}
        self._throw = cache(self._grow_throw)
        self._tallies_under = cache(_tallies_under)
        self.root_with = cache(self._grow_root)
        self.paths = cache(self._paths)
        self.ending = cache(partial(ending_of, conditions))

    def root(self, level: Level) -> Node:
        return self.root_with(level, self.conditions.influenced_by)

    def _grow_root(self, level: Level, influenced_by: tuple[Level, ...]) -> Node:
        """Step 3 does not depend on the dice, so its ticks go above the throw, and share it."""
        conditions_of_step_3 = attrs.evolve(self.conditions, influenced_by=influenced_by)

        def run(script: _Script) -> Node:
            resolution = _ScriptedResolution(level, self._conditions_outside_step_3, script)
            try:
                resolution.play()
            except _UnscriptedThrowError:
                ticks = tuple(script.fires.items())
                if not self._reaches_step_3(level, script):
                    return self._throw(level, None, ticks)
                return self._branch(partial(choose_die, ticks), script)
            return resolution.leaf()

        def choose_die(ticks_before: Ticks, script: _Script) -> Node:
            kept = Resolution.choose_die(_SingleStep(level, conditions_of_step_3, script))
            # One throw serves all the ways to this die, unless it reads their tallies again.
            read_again = self._tallies_under(self._throw(level, kept, ticks_before))
            ticks = tuple(tick for tick in script.fires.items() if tick[0] in read_again)
            return self._throw(level, kept, ticks_before + ticks)

        return self._branch(run, _Script({}))

    def _reaches_step_3(self, level: Level, script: _Script) -> bool:
        no_other_tally_fires = defaultdict(bool, script.fires)
        blank_script = _Script(no_other_tally_fires, BLANK_THROW)
        try:
            _ScriptedResolution(level, self._conditions_outside_step_3, blank_script).play()
        except _UnscriptedDieError:
            return True
        return False

    def _grow_throw(self, level: Level, kept: Die | None, ticks: Ticks) -> Throw:
        """Start by telling no dice apart, and start again whenever the resolver looks at more."""
        seen: frozenset[Die] = frozenset()
        watched_face = None
        while True:
            try:
                return self._try_throw(level, _Script(dict(ticks), kept=kept), seen, watched_face)
            except UnseenDieError as look:
                seen |= {look.die}
            except UnwatchedFaceError as look:
                watched_face = look.face

    def _try_throw(
        self, level: Level, script: _Script, seen: frozenset[Die], watched_face: int | None
    ) -> Throw:
        pattern_counts, plain_counts = self.throws.cases(seen, watched_face)

        def grow(case: Case, three_dice: Faces, pattern: PatternRule | None) -> Node:
            faces = typing.cast(Faces, UnseenFaces(watched_face, case.shows_watched_face))
            with_throw = script._replace(throw=(faces, three_dice, pattern))
            return self._branch(partial(self._play, level), with_throw)

        plain_cases = {case: grow(case, _with_stand_ins(case), None) for case in plain_counts}
        pattern_cases = {
            case: grow(case, *self.throws.read(case.three_dice, level)) for case in pattern_counts
        }
        throws: Counter[Node] = Counter()
        for case, node in pattern_cases.items():
            throws[node] += pattern_counts[case]
        for case, node in plain_cases.items():
            throws[node] += plain_counts[case]
        total = math.prod(self.throws.pool)
        chances = {node: Fraction(count, total) for node, count in throws.items()}
        return Throw(seen, watched_face, pattern_cases, plain_cases, chances)

    def _play(self, level: Level, script: _Script) -> Leaf:
        resolution = _ScriptedResolution(level, self._conditions_outside_step_3, script)
        with contextlib.suppress(_UnscriptedDieError):
            resolution.play()
            if resolution.has_chosen_die == (script.kept is not None):
                leaf = resolution.leaf()
                return leaf._replace(level=level) if self.holds_level else leaf
        raise no_exact_answer("a clause looks at the dice to decide whether step 3 is taken")

    def _branch(self, run: _Run, script: _Script) -> Node:
        self.budget.spend(_WORK_OF_A_RUN, TOO_MANY_CASES)
        try:
            return run(script)
        except _UnscriptedTickError as question:
            return Tick(
                question.tally,
                missed=self._branch(run, script.with_tick(question.tally, fires=False)),
                fired=self._branch(run, script.with_tick(question.tally, fires=True)),
            )
        except _UnscriptedGameError as question:
            return self._branch_on_game(run, script, question.kept, question.count)

    def _branch_on_game(self, run: _Run, script: _Script, kept: Die, count: int) -> GameThrow:
        natural_chances = typing.cast(GameTable, self._game).natural_chances(kept, count)
        children = {
            natural: self._branch(run, script._replace(natural=natural))
            for natural in natural_chances
        }
        key = (kept, count, *children.values())
        if key not in self._game_throws:
            chances: dict[Node, Fraction] = defaultdict(Fraction)
            for natural, child in children.items():
                chances[child] += natural_chances[natural]
            self._game_throws[key] = GameThrow(kept, count, children, chances)
        return self._game_throws[key]

    def _paths(self, level: Level) -> dict[tuple[Ticks, Leaf], Fraction]:
        """Give every way through a level's tree, with the chance of its dice."""
        chances: dict[tuple[Ticks, Leaf], Fraction] = defaultdict(Fraction)
        for ticks, leaf, chance in _walk(self.root(level), (), Fraction(1)):
            self.budget.spend(_WORK_OF_A_RUN, TOO_MANY_CASES)
            chances[ticks, leaf] += chance
        return chances


def ending_of(conditions: Conditions, made_at: Level, level: Level, omen: Omen | None) -> Ending:
    """Finish a check that was made at one level, and that step 7 left at another."""
    alone = attrs.evolve(conditions, influenced_by=_HIDDEN_COMPANIONS)
    step_8 = _SingleStep(made_at, alone, _Script({}))
    step_8.level = level
    try:
        pending = step_8.finish(omen)
    except _UnscriptedTickError:
        raise no_exact_answer("a clause in step 8 looks at a tally") from None
    return Ending(step_8.level, pending, tuple(step_8.restarted))


def _with_stand_ins(case: Case) -> Faces:
    dice = [
        UnseenDie(die) if face == UNSEEN else face
        for die, face in zip(Die, case.three_dice, strict=True)
    ]
    return typing.cast(Faces, tuple(dice))


def _walk(node: Node, ticks: Ticks, chance: Fraction) -> Iterator[tuple[Ticks, Leaf, Fraction]]:
    if isinstance(node, Leaf):
        yield ticks, node, chance
    elif isinstance(node, Tick):
        yield from _walk(node.missed, (*ticks, (node.tally, False)), chance)
        yield from _walk(node.fired, (*ticks, (node.tally, True)), chance)
    else:
        for child, child_chance in node.chances.items():
            yield from _walk(child, ticks, chance * child_chance)


def _tallies_under(node: Node) -> set[str]:
    if isinstance(node, Leaf):
        return set()
    if isinstance(node, Tick):
        return {node.tally} | _tallies_under(node.missed) | _tallies_under(node.fired)
    return set().union(*map(_tallies_under, node.chances))
