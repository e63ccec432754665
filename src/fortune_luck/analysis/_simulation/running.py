"""Choosing between the kernel and the plain loop, and making results of their totals."""

from collections.abc import Sequence
from functools import cache

from fortune_luck._errors import NoExactAnswerError, warn
from fortune_luck._frozen_map import FrozenMap
from fortune_luck._rules import Rules
from fortune_luck._scale import LEVELS
from fortune_luck.analysis._extras import install_command, is_installed
from fortune_luck.analysis._results.odds import ByLevel, Odds
from fortune_luck.analysis._results.simulations import (
    PartySimulation,
    Simulation,
    Spread,
    Statistic,
)
from fortune_luck.analysis._scenario import Scenario
from fortune_luck.analysis._simulation.interrupts import deferred_interrupts
from fortune_luck.analysis._simulation.plain_loop import run_plainly
from fortune_luck.analysis._simulation.sharing import Sharing
from fortune_luck.analysis._simulation.totals import (
    GRADE_COLUMNS,
    SUCCESSES,
    Totals,
    column_count,
    event_columns,
    typecode_for,
)

SMALL_RUN = 100_000  # checks, which the plain loop ends before the kernel would have loaded


def run_simulation(scenario: Scenario, sharing: Sharing, random_grader: bool) -> PartySimulation:
    is_large = scenario.runs * scenario.checks_in_a_run > SMALL_RUN
    outcome = None
    if is_large and not random_grader:
        outcome = _try_kernel(scenario, sharing)
    totals, spreads = outcome or run_plainly(scenario, sharing)

    rules = scenario.terms.rules
    columns = column_count(rules)
    results = {}
    for place, name in enumerate(scenario.party):
        row = slice(place * columns, (place + 1) * columns)
        sums = _statistic(totals.sums[row], rules)
        results[name] = Simulation(
            characters=scenario.runs,
            checks=scenario.rounds,
            seed=scenario.seed,
            counts=Odds(sums.levels, sums.grades, sums.events),
            spread=Spread(spreads[place], typecode_for(scenario.runs)),
            ever=_statistic(totals.runs_with_any[row], rules),
            squares=_statistic(totals.squares[row], rules),
            scenario=scenario,
            name=name,
        )
    return PartySimulation(results)


def _try_kernel(scenario: Scenario, sharing: Sharing) -> tuple[Totals, list[bytes]] | None:
    """Give None if the kernel is missing, or if the trees cannot hold this game."""
    if not is_installed("numba") or not is_installed("numpy"):
        _advise_the_extra()
        return None
    try:
        with deferred_interrupts():
            from fortune_luck.analysis._simulation.compiled import run_on_kernel
    except ImportError:  # such as a Numba that is too old for this NumPy
        _advise_the_extra()
        return None
    try:
        return run_on_kernel(scenario, sharing)
    except NoExactAnswerError:
        return None


@cache  # so that it is given once
def _advise_the_extra() -> None:
    warn(f"A run this large is hundreds of times faster after: {install_command('analysis')}")


def _statistic(row: Sequence[int], rules: Rules) -> Statistic[int]:
    return Statistic(
        levels=ByLevel({level: row[level - 1] for level in LEVELS}),
        grades=FrozenMap({grade: row[column] for grade, column in GRADE_COLUMNS.items()}),
        events=FrozenMap({event: row[column] for event, column in event_columns(rules).items()}),
        success=row[SUCCESSES],
    )
