"""Whether tallies that tick together drift apart, so that each may be left to chance.

They do if round trips through the chain, and wrapping round, can set their counts to anything.
"""

import math
from collections.abc import Collection, Mapping
from typing import TypeAlias

from fortune_luck.analysis._budget import Budget
from fortune_luck.analysis._exact.chain import Chain, State

_Vector: TypeAlias = tuple[int, ...]  # a number of ticks for each tally of a group
_Steps: TypeAlias = Mapping[State, set[tuple[State, frozenset[str]]]]  # whither, and what ticks


def tallies_in_step(chain: Chain, closed_set: Collection[State]) -> set[str]:
    """Find those of the chain's noted tallies that do not drift apart."""
    budget = chain.trees.budget
    steps = {
        state: {
            (move.to, frozenset(tally for tally, _ in move.noted_ticks))
            for move in chain.moves(state)
        }
        for state in closed_set
    }
    groups = {ticked for ways in steps.values() for _, ticked in ways if ticked}
    in_step: set[str] = set()
    for group in groups:
        # A group that is part of a larger one is in step only if that one is.
        if any(group < other for other in groups):
            continue
        tallies = sorted(group)
        vectors = _round_trips(steps, tallies, budget)
        for wrapping in tallies:
            fires_at = chain.trees.rules.tallies[wrapping]
            vectors.add(tuple(fires_at if tally == wrapping else 0 for tally in tallies))
        if not _span_every_vector(list(vectors)):
            in_step |= group
    return in_step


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
