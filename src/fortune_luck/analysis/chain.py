"""A character's checks as a Markov chain, and how to solve one."""

import heapq
from collections import defaultdict
from collections.abc import Collection, Hashable, Iterable, Iterator, Mapping
from fractions import Fraction
from functools import cache
from typing import Generic, NamedTuple, TypeVar

from fortune_luck.analysis.limits import TOO_MANY_STATES, Budget, no_exact_answer
from fortune_luck.analysis.trees import Leaf, Node, Tick, Ticks, Trees
from fortune_luck.play.luck import Luck
from fortune_luck.tables.scale import Level, Omen

_WORK_OF_A_MOVE = 6


class State(NamedTuple):
    level: Level
    counts: tuple[int, ...]  # of the tracked tallies
    omen: Omen | None


class Move(NamedTuple):
    to: State
    leaf: Leaf
    noted_ticks: Ticks
    restarted: tuple[str, ...]
    chance: Fraction


class Chain:
    """A tally is ``tracked`` in the state, ``noted`` on each move, or fires on 1/N of its ticks."""

    def __init__(
        self, trees: Trees, luck: Luck, tracked: Iterable[str], noted: Collection[str] = ()
    ) -> None:
        self.trees = trees
        self._tracked = sorted(tracked)
        self._noted = noted
        self._paths = cache(self._merged_paths)
        counts = tuple(first_count(luck, tally, trees) for tally in self._tracked)
        self.start = State(luck.level, counts, luck.omen)

    def explore(self, most_states: int, stop_at: Collection[Level] = ()) -> dict[State, list[Move]]:
        """Find the moves from every state that can be reached. Those to ``stop_at`` have none."""
        moves: dict[State, list[Move]] = {}
        waiting = [self.start]
        while waiting:
            state = waiting.pop()
            if state in moves:
                continue
            if len(moves) == most_states:
                raise no_exact_answer(TOO_MANY_STATES)
            moves[state] = [] if state.level in stop_at else list(self.moves(state))
            waiting += dict.fromkeys(move.to for move in moves[state])
        return moves

    def moves(self, state: State) -> Iterator[Move]:
        paths = self._paths(state.level)
        self.trees.budget.spend(_WORK_OF_A_MOVE * len(paths))
        for (ticks, leaf), chance in paths.items():
            counts = self._counts_after(state, ticks)
            if counts is None:
                continue
            level, omen, restarted = self.trees.ending(state.level, leaf.level, state.omen)
            for tally in restarted:
                if tally in counts:
                    counts[tally] = 0
            noted_ticks = tuple((tally, fired) for tally, fired in ticks if tally in self._noted)
            next_state = State(level, tuple(counts.values()), omen)
            yield Move(next_state, leaf, noted_ticks, restarted, chance)

    def _counts_after(self, state: State, ticks: Ticks) -> dict[str, int] | None:
        """Give None if, from this state, the tracked tallies would not fire as the ticks say."""
        counts = dict(zip(self._tracked, state.counts, strict=True))
        for tally, fired in ticks:
            if tally in counts:
                counts[tally] = (counts[tally] + 1) % self.trees.rules.tallies[tally]
                if fired != (counts[tally] == 0):
                    return None
        return counts

    def _merged_paths(self, level: Level) -> dict[tuple[Ticks, Leaf], Fraction]:
        """Turn the ticks of the other tallies into chances."""
        merged: dict[tuple[Ticks, Leaf], Fraction] = defaultdict(Fraction)
        paths = self.trees.paths(level)
        self.trees.budget.spend(_WORK_OF_A_MOVE * len(paths))
        for (ticks, leaf), chance in paths.items():
            followed = []
            for tally, fired in ticks:
                if tally in self._tracked or tally in self._noted:
                    followed.append((tally, fired))
                    continue
                chance_of_firing = Fraction(1, self.trees.rules.tallies[tally])
                chance *= chance_of_firing if fired else 1 - chance_of_firing
            if chance > 0:
                merged[tuple(followed), leaf] += chance
        return merged


def first_count(luck: Luck, tally: str, trees: Trees) -> int:
    """A count that is too high for these rules fires on its next tick, like the highest."""
    return min(luck.tallies.get(tally, 0), trees.rules.tallies[tally] - 1)


def levels_in_reach(trees: Trees, luck: Luck, stop_at: Collection[Level] = ()) -> set[Level]:
    """Find the levels at which a check might be made, whenever the omen comes true."""
    reached = set()
    waiting = [luck.level]
    while waiting:
        level = waiting.pop()
        if level in reached or level in stop_at:
            continue
        reached.add(level)
        for next_level in {leaf.level for _, leaf in trees.paths(level)}:
            waiting.append(next_level)
            if luck.omen:
                omen_that_is_due = Omen(luck.omen.shift, due=1)
                waiting.append(trees.ending(level, next_level, omen_that_is_due).level)
    return reached


def steering_tallies(trees: Trees, levels: Iterable[Level], known: Iterable[str] = ()) -> set[str]:
    """Find the tallies whose firing bears on where luck goes, or on the ticks of one that does."""
    steering = set(known)
    roots = [trees.root(level) for level in levels]
    while True:
        count_before = len(steering)
        for root in roots:
            _outline(root, steering, trees)
        if len(steering) == count_before:
            return steering


def _outline(node: Node, steering: set[str], trees: Trees) -> Hashable:
    """Sum a tree up by where it leads. Add each tally that makes a difference to ``steering``."""
    trees.budget.spend(2)
    if isinstance(node, Leaf):
        return node.level
    if isinstance(node, Tick):
        missed = _outline(node.missed, steering, trees)
        fired = _outline(node.fired, steering, trees)
        if missed == fired and node.tally not in steering:
            return missed
        steering.add(node.tally)
        return node.tally, missed, fired
    chances: dict[Hashable, Fraction] = defaultdict(Fraction)
    for child, chance in node.chances.items():
        chances[_outline(child, steering, trees)] += chance
    if len(chances) == 1:
        return next(iter(chances))
    return frozenset(chances.items())


N = TypeVar("N", Fraction, float)

START = -1  # a state before the first, which is never cut out


class Elimination(Generic[N]):
    """Joins up the moves through each state, until only states that lead nowhere else are left.

    :param moves: the chance of each move, by where it starts and then where it ends. It is used up.
    """

    def __init__(self, moves: dict[int, dict[int, N]], budget: Budget) -> None:
        self._moves: dict[int, dict[int, N]] = moves
        self._budget = budget
        self._sources: dict[int, set[int]] = {state: set() for state in moves}
        # Each state that was cut out, with its visits for one visit to each of its sources.
        self._cut_states: list[tuple[int, dict[int, N]]] = []
        for state, onward in moves.items():
            onward.pop(state, None)  # staying put is what the other moves leave over
            for target in onward:
                self._sources[target].add(state)
        self._cut_all()

    @property
    def ends(self) -> Mapping[int, N]:
        """One state of each set that can never be left, and the chance of ending up in that set."""
        return self._moves[START]

    def visits(self, state: int, one: N) -> dict[int, N]:
        """Give the mean visits to each state that was cut out, for ``one`` to this state."""
        visits = {state: one}
        for cut_state, rates in reversed(self._cut_states):
            arrivals = [visits[source] * rate for source, rate in rates.items() if source in visits]
            if arrivals:
                self._budget.spend(len(rates) * _work_of_a_sum(arrivals))
                visits[cut_state] = sum(arrivals[1:], start=arrivals[0])
        return visits

    def _cut_all(self) -> None:
        # The state that adds the fewest moves goes first, or the chain would fill up with them.
        queue = [(self._moves_added(state), state) for state in self._moves if state != START]
        heapq.heapify(queue)
        while queue:
            queued_cost, state = heapq.heappop(queue)
            is_cut_or_an_end = not self._moves.get(state)
            if is_cut_or_an_end:
                continue
            if queued_cost < self._moves_added(state):
                heapq.heappush(queue, (self._moves_added(state), state))
                continue
            for target in self._cut(state):
                if len(self._sources[target]) == 1:
                    heapq.heappush(queue, (0, target))

    def _moves_added(self, state: int) -> int:
        return (len(self._sources[state]) - 1) * len(self._moves[state])

    def _cut(self, state: int) -> Iterable[int]:
        """Send every move into a state on to where it leads. Give those states."""
        onward = self._moves.pop(state)
        sources = self._sources.pop(state)
        chance_of_leaving = sum(onward.values())
        rates = {source: self._moves[source].pop(state) / chance_of_leaving for source in sources}
        sums = (len(sources) + 1) * (len(onward) + 1)
        numbers: list[N] = list(rates.values())
        numbers += onward.values()
        work = sums * _work_of_a_sum(numbers)
        # The cheapest state goes first, so the rest seldom average less than a tenth of this.
        self._budget.require(work * len(self._moves) / 10)
        self._budget.spend(work)

        for source, rate in rates.items():
            moves = self._moves[source]
            for target, chance in onward.items():
                moves[target] = moves.get(target, 0) + rate * chance
            moves.pop(source, None)
        for target in onward:
            self._sources[target] |= sources
            self._sources[target] -= {state, target}
        self._cut_states.append((state, rates))
        return onward


def _work_of_a_sum(numbers: list[N]) -> float:
    if not isinstance(numbers[0], Fraction):
        return 0.7
    bits = sum(number.as_integer_ratio()[1].bit_length() for number in numbers) / len(numbers)
    return work_on_fractions(bits)


def work_on_fractions(bits: float) -> float:
    """Estimate a product and a sum, most of which goes on finding common divisors."""
    return 4 + bits / 50 + (bits / 300) ** 2
