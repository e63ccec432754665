"""The questions answered in floating point: some checks ahead, and the wait for a level."""

import math
from collections.abc import Collection

import numpy as np

from fortune_luck._luck import Luck
from fortune_luck._scale import Level
from fortune_luck.analysis._budget import WORK_FOR_A_QUESTION, Budget
from fortune_luck.analysis._exact.elimination import START, Elimination
from fortune_luck.analysis._exact.stepping import Edges, Floats, Stepper
from fortune_luck.analysis._trees.growing import Trees

# Stepping may take longer than other work, since it is never spent on a question that is refused.
_WORK_FOR_STEPPING = 2 * WORK_FOR_A_QUESTION
_SQUARES_TO_SETTLE = 16  # in most games
_TOO_FAR_AHEAD = "that is too many checks ahead for so many states"


def _stepper(trees: Trees, luck: Luck, checks: int) -> Stepper:
    if luck.omen and luck.omen.due > checks:
        luck = luck.with_changes(omen=None)
    return Stepper(trees, luck)


def levels_after_each(trees: Trees, luck: Luck, checks: int) -> list[dict[Level, float]]:
    stepper = _stepper(trees, luck, checks)
    trees.budget.spend(checks * (stepper.work_of_a_step + 30), _TOO_FAR_AHEAD)
    chances = stepper.start
    rows = [stepper.levels(chances)]
    for _ in range(checks):
        chances = stepper.step(chances)
        rows.append(stepper.levels(chances))
    return rows


def levels_after(trees: Trees, luck: Luck, checks: int) -> dict[Level, float]:
    stepper = _stepper(trees, luck, checks)
    work_of_stepping = checks * stepper.work_of_a_step
    work_of_a_square = stepper.cells**3 / 25_000 + stepper.cells**2 / 100
    work_of_squaring = min(checks.bit_length(), _SQUARES_TO_SETTLE) * work_of_a_square
    if work_of_squaring < min(work_of_stepping, WORK_FOR_A_QUESTION):
        return stepper.levels(_by_squaring(stepper, checks, work_of_a_square, trees.budget))

    Budget(_WORK_FOR_STEPPING).spend(work_of_stepping, _TOO_FAR_AHEAD)
    chances = stepper.start
    for _ in range(checks):
        chances = stepper.step(chances)
    return stepper.levels(chances)


def _by_squaring(stepper: Stepper, checks: int, work_of_a_square: float, budget: Budget) -> Floats:
    edges = stepper.edges()
    matrix = np.zeros((stepper.cells, stepper.cells))
    np.add.at(matrix, (edges.targets, edges.sources), edges.chances)
    chances = stepper.start.ravel()
    while checks > 0:
        if checks % 2 == 1:
            chances = matrix @ chances
        checks //= 2
        budget.spend(work_of_a_square, _TOO_FAR_AHEAD)
        squared = matrix @ matrix
        squared /= squared.sum(axis=0)  # or rounding would double along with the power
        has_settled = np.allclose(squared, matrix, rtol=1e-12, atol=1e-30)
        if checks > 0 and has_settled:
            return squared @ chances
        matrix = squared
    return chances


def mean_checks_until(trees: Trees, luck: Luck, targets: Collection[Level]) -> float:
    stepper = Stepper(trees, luck, stop_at=targets)
    trees.budget.spend(stepper.count_edges() / 10)
    first_cell = int(stepper.start.argmax())
    moves = _moves_from(first_cell, stepper.edges(), stepper.cells, trees.budget)
    arrivals = {cell for cell, onward in moves.items() if not onward}

    moves[START] = {first_cell: 1.0}
    elimination = Elimination(moves, trees.budget)
    may_never_arrive = not arrivals.issuperset(elimination.ends)
    if may_never_arrive:
        return math.inf
    visits = elimination.visits(START, 1.0)
    return math.fsum(visits.values()) - visits[START]


def _moves_from(
    first: int, edges: Edges, cells: int, budget: Budget
) -> dict[int, dict[int, float]]:
    """Keep only the cells that can be reached, which are often few."""
    is_reached = np.zeros(cells, dtype=bool)
    is_reached[first] = True
    while True:
        budget.spend(len(edges.sources) / 100)
        is_used = is_reached[edges.sources]
        if is_reached[edges.targets[is_used]].all():
            break
        is_reached[edges.targets[is_used]] = True

    budget.spend(3 * int(is_used.sum()))
    moves: dict[int, dict[int, float]] = {cell: {} for cell in np.flatnonzero(is_reached).tolist()}
    for source, target, chance in zip(*(column[is_used].tolist() for column in edges), strict=True):
        moves[source][target] = moves[source].get(target, 0) + chance
    return moves
