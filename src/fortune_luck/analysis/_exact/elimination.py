"""Solving a Markov chain by cutting out its states one at a time, in fractions or in floats.

Nothing is ever subtracted, so in floats even a wait of 10^15 checks keeps its digits.
"""

import heapq
from collections.abc import Iterable, Mapping
from fractions import Fraction
from typing import Generic, TypeVar

from fortune_luck.analysis._budget import Budget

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
        self._budget.spend(sums * _work_of_a_sum(numbers))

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
