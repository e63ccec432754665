"""The long run, in fractions.

Tracking every tally would take far too many states. Two kinds can be left to fire on 1/N of their
ticks with no loss: one that only delays a level's throws, and one that never steers luck, so long
as it drifts out of step with the level and with the others. Any that does neither is tracked.
"""

import math
from collections import defaultdict
from collections.abc import Collection, Mapping
from fractions import Fraction
from typing import TypeAlias

from fortune_luck.analysis.chain import (
    START,
    Chain,
    Elimination,
    Move,
    State,
    levels_in_reach,
    steering_tallies,
    work_on_fractions,
)
from fortune_luck.analysis.limits import Budget
from fortune_luck.analysis.trees import Leaf, Tick, Trees
from fortune_luck.play.luck import Luck
from fortune_luck.play.resolver import tallies_that_restart
from fortune_luck.tables.scale import Level

_MOST_STATES = 600

Shares: TypeAlias = dict[State, Fraction]


def long_run_shares(trees: Trees, luck: Luck) -> dict[tuple[Level, Leaf], Fraction]:
    """Give the share of all checks that are made at each level and end each way."""
    levels = levels_in_reach(trees, luck)
    delaying = _delaying_tallies(trees, levels)
    ticking = {tally for level in levels for tally in _ticked_at(trees, level)}
    restarting = () if trees.holds_level else tallies_that_restart(trees.rules)
    tracked = ticking.intersection(restarting)

    start = luck
    if luck.omen and not tracked and _omen_leaves_no_trace(trees, luck, levels, delaying):
        start = luck.with_changes(omen=None)
    while True:
        steering = steering_tallies(trees, levels, known=tracked)
        # An omen counts narrated checks too, so under one even a delay can steer.
        tracked |= steering if start.omen else steering - delaying
        moves = Chain(trees, start, tracked).explore(_MOST_STATES)
        closed_sets = _shares_by_closed_set(moves, trees.budget)

        noting_the_rest = Chain(trees, start, tracked, noted=ticking - tracked - delaying)
        in_step = set()
        for shares in closed_sets:
            in_step |= tallies_in_step(noting_the_rest, shares)
        if not in_step:
            return _shares_by_ending(closed_sets, moves, trees.budget)
        # How these stand to one another depends on the whole past, the omen included.
        tracked |= in_step
        start = luck


def _ticked_at(trees: Trees, level: Level) -> set[str]:
    return {tally for ticks, _ in trees.paths(level) for tally, _ in ticks}


def _delaying_tallies(trees: Trees, levels: Collection[Level]) -> set[str]:
    """Find the tallies that one level alone ticks, only to decide whether to wait or to throw."""
    delaying = set()
    for level in levels:
        root = trees.root(level)
        if not isinstance(root, Tick):
            continue
        can_wait = isinstance(root.missed, Leaf) or isinstance(root.fired, Leaf)
        ticked_at = [other for other in levels if root.tally in _ticked_at(trees, other)]
        if can_wait and ticked_at == [level]:
            delaying.add(root.tally)
    return delaying


def _omen_leaves_no_trace(
    trees: Trees, luck: Luck, levels: Collection[Level], delaying: set[str]
) -> bool:
    """That is so if only delays steer luck, and some level can be reached from all."""
    if steering_tallies(trees, levels) - delaying:
        return False
    reachable_from_all = set(levels)
    for level in levels:
        chain = Chain(trees, luck.with_changes(level=level, omen=None), tracked=())
        reachable_from_all &= {state.level for state in chain.explore(_MOST_STATES)}
    return len(reachable_from_all) > 0


def _shares_by_closed_set(moves: Mapping[State, list[Move]], budget: Budget) -> list[Shares]:
    """Give the long-run shares in each set of states that can never be left."""
    states = list(moves)
    number_of = {state: number for number, state in enumerate(states)}
    chances = {START: {0: Fraction(1)}}
    for state in states:
        onward: dict[int, Fraction] = defaultdict(Fraction)
        for move in moves[state]:
            onward[number_of[move.to]] += move.chance
        chances[number_of[state]] = onward

    elimination = Elimination(chances, budget)
    closed_sets = []
    for end, chance_of_set in elimination.ends.items():
        visits = elimination.visits(end, Fraction(1))
        bits = max(count.denominator.bit_length() for count in visits.values())
        budget.spend(2 * len(visits) * work_on_fractions(bits))
        share_of_a_visit = chance_of_set / sum(visits.values())
        closed_sets.append({states[n]: count * share_of_a_visit for n, count in visits.items()})
    return closed_sets


def _shares_by_ending(
    closed_sets: list[Shares], moves: Mapping[State, list[Move]], budget: Budget
) -> dict[tuple[Level, Leaf], Fraction]:
    # The shares have hundreds of digits, so they are added up over one denominator.
    shares = {state: share for shares in closed_sets for state, share in shares.items()}
    share_denominator = math.lcm(*(share.denominator for share in shares.values()))
    move_denominator = math.lcm(
        *{move.chance.denominator for state in shares for move in moves[state]}
    )
    denominator = share_denominator * move_denominator

    numerators: dict[tuple[Level, Leaf], int] = defaultdict(int)
    for state, share in shares.items():
        weight = share.numerator * (denominator // share.denominator)
        for move in moves[state]:
            chance = move.chance
            numerators[state.level, move.leaf] += weight // chance.denominator * chance.numerator
    # Each becomes a fraction, and is then added to a level, a grade and its events.
    budget.spend(len(numerators) * work_on_fractions(denominator.bit_length()))
    return {ending: Fraction(numerator, denominator) for ending, numerator in numerators.items()}


_Vector: TypeAlias = tuple[int, ...]  # a number of ticks for each tally of a group
_Steps: TypeAlias = Mapping[State, set[tuple[State, frozenset[str]]]]  # target, and what ticks


def tallies_in_step(chain: Chain, closed_set: Collection[State]) -> set[str]:
    """Find some of the chain's noted tallies that do not drift apart, if there are any."""
    budget = chain.trees.budget
    steps = {
        state: {
            (move.to, frozenset(tally for tally, _ in move.noted_ticks))
            for move in chain.moves(state)
        }
        for state in closed_set
    }
    groups = {ticked for ways in steps.values() for _, ticked in ways if ticked}

    def is_in_step(group: frozenset[str]) -> bool:
        tallies = sorted(group)
        vectors = _round_trips(steps, tallies, budget)
        for wrapping in tallies:
            fires_at = chain.trees.rules.tallies[wrapping]
            vectors.add(tuple(fires_at if tally == wrapping else 0 for tally in tallies))
        return not _span_every_vector(list(vectors))

    # A group that is part of a larger one is in step only if that one is.
    largest = [group for group in groups if not any(group < other for other in groups)]
    if not any(map(is_in_step, largest)):
        return set()
    # Tracking the smallest such group often leaves the others to drift.
    smallest_first = sorted(groups, key=lambda group: (len(group), sorted(group)))
    return set(next(group for group in smallest_first if is_in_step(group)))


def _round_trips(steps: _Steps, tallies: list[str], budget: Budget) -> set[_Vector]:
    """Two ways from the first state to another differ by a round trip."""
    first = next(iter(steps))
    ticks_to = {first: (0,) * len(tallies)}
    waiting = [first]
    round_trips = set()
    while waiting:
        state = waiting.pop()
        budget.spend(4 * len(steps[state]))
        for target, ticked in steps[state]:
            if target not in steps:
                continue
            step = tuple(1 if tally in ticked else 0 for tally in tallies)
            ticks = _add(ticks_to[state], step, times=1)
            if target not in ticks_to:
                ticks_to[target] = ticks
                waiting.append(target)
            round_trips.add(_add(ticks, ticks_to[target], times=-1))
    return round_trips


def _add(first: _Vector, second: _Vector, times: int) -> _Vector:
    return tuple([a + times * b for a, b in zip(first, second, strict=True)])


def _span_every_vector(vectors: list[_Vector]) -> bool:
    """Say whether whole multiples of these make every vector of integers."""
    for column in range(len(vectors[0])):
        if math.gcd(*(vector[column] for vector in vectors)) != 1:
            return False
        # Euclid's algorithm leaves the whole column in one vector, which is then set aside.
        pivot = vectors[0]
        cleared = []
        for vector in vectors[1:]:
            while vector[column] != 0:
                remainder = _add(pivot, vector, times=-(pivot[column] // vector[column]))
                pivot = vector
                vector = remainder
            cleared.append(vector)
        vectors = cleared
    return True
