"""Seeded simulation, by the compiled kernel or by a plain loop through the resolver."""

import array
import contextlib
import itertools
import math
from collections import Counter
from collections.abc import Sequence
from concurrent.futures import Executor
from functools import cache, partial
from typing import Unpack

from fortune_luck._support.errors import InvalidRequestError, NoExactAnswerError, warn
from fortune_luck._support.frozen import FrozenMap
from fortune_luck._support.validation import short_repr, validate_flag, validate_integer
from fortune_luck.analysis.batches import (
    GRADE_COLUMNS,
    SUCCESSES,
    Parallelism,
    Scenario,
    Totals,
    column_count,
    deferred_interrupts,
    event_columns,
    play_in_batches,
    seed_or_a_new_one,
    typecode_for,
    validate_parallelism,
)
from fortune_luck.analysis.exact_results import Odds
from fortune_luck.analysis.limits import install_command, is_installed
from fortune_luck.analysis.reports import ByLevel
from fortune_luck.analysis.simulated_results import PartySimulation, Simulation, Spread, Statistic
from fortune_luck.play.game_rolls import notation_of
from fortune_luck.play.luck import Luck, validate_luck
from fortune_luck.play.options import CheckOptions, validate_options
from fortune_luck.play.party import Party, rules_of
from fortune_luck.tables.rules import STANDARD, Rules
from fortune_luck.tables.scale import LEVELS

MOST_CHECKS = 10**6
MOST_CHECKS_IN_A_PARTY_RUN = 4 * MOST_CHECKS
MOST_RUNS = 10**12

_LONE_NAME = "the character"


def simulate(
    luck: Luck,
    *,
    characters: int,
    checks: int,
    seed: int | str | None = None,
    rules: Rules = STANDARD,
    workers: int | None = None,
    executor: Executor | None = None,
    progress: bool = True,
    random_grader: bool | None = None,
    **options: Unpack[CheckOptions],
) -> Simulation:
    """Play many characters who start from the same luck, and count what happens to them.

    The results depend on the seed, and never on the extras, threads or workers that did the work.
    The other arguments are those of :func:`fortune_luck.check`, which also lists their errors.

    >>> import fortune_luck as fl
    >>> run = fl.analysis.simulate(fl.Luck(), characters=100, checks=20, seed=1)
    >>> sum(run.counts.levels.values())
    2000
    >>> len(run.replay(0))
    20

    :param luck: the luck that each character starts with.
    :param characters: how many to play.
    :param checks: how many checks each one makes, up to a million.
    :param seed: an integer or text. By default one is drawn, and the result keeps it.
    :param workers: how many threads to use (by default, one for each core), or how many of the
        executor's workers to keep busy.
    :param executor: any ``concurrent.futures.Executor``, to use in place of threads.
    :param progress: whether a long run shows a bar, when standard error is a terminal.
    :param random_grader: by default your ``grader``, or your ``game_roll``'s function, is called
        for every check, and a large run warns that this is slow. Pass False if it always gives the
        same dice the same grade, so that a large run can look its answers up in a table. Pass True
        to have it called for every check without the warning.
    :returns: the counts and shares of levels, grades and events.
    :raises InvalidRequestError: if a number is out of range, or ``executor`` is not one.
    """
    conditions = validate_options(rules, **options)
    validate_luck(luck, rules)
    scenario = Scenario(
        party=Party({_LONE_NAME: luck}),
        conditions=conditions,
        rounds=validate_integer(checks, "checks", 1, MOST_CHECKS),
        runs=validate_integer(characters, "characters", 1, MOST_RUNS),
        seed=seed_or_a_new_one(seed),
    )
    parallelism = validate_parallelism(workers, executor, progress)
    results = run_simulation(scenario, parallelism, random_grader)
    return results[_LONE_NAME]


def simulate_party(
    party: Party,
    *,
    runs: int,
    rounds: int,
    seed: int | str | None = None,
    rules: Rules | None = None,
    workers: int | None = None,
    executor: Executor | None = None,
    progress: bool = True,
    random_grader: bool | None = None,
    **options: Unpack[CheckOptions],
) -> PartySimulation:
    """Play a party many times over. In each round its members check once, in order.

    The other arguments and errors are those of :func:`simulate`.

    :param party: the party that each run starts with. If it has rules of its own, the runs follow
        them. Its dice play no part, since each run has its own from ``seed``.
    :param runs: how many times to play it.
    :param rounds: the length of a run: up to a million rounds, and up to four million checks.
    :returns: a :class:`Simulation` for each name, whose ``characters`` are the runs.
    """
    if not isinstance(party, Party) or len(party) == 0:
        raise InvalidRequestError(
            f"party must be a Party of at least one member, not {short_repr(party)}."
        )
    rules = rules_of(party, rules)
    conditions = validate_options(rules, **options)
    for luck in party.values():
        validate_luck(luck, rules)
    scenario = Scenario(
        party=party,
        conditions=conditions,
        rounds=validate_integer(rounds, "rounds", 1, most_rounds(party)),
        runs=validate_integer(runs, "runs", 1, MOST_RUNS),
        seed=seed_or_a_new_one(seed),
    )
    parallelism = validate_parallelism(workers, executor, progress)
    return run_simulation(scenario, parallelism, random_grader)


def most_rounds(party: Party) -> int:
    return min(MOST_CHECKS, MOST_CHECKS_IN_A_PARTY_RUN // len(party))


SMALL_RUN = 100_000  # checks, which the plain loop ends before the kernel would have loaded
_TINY_RUN = 3000  # checks, which it ends before a loaded kernel would have its tables
_FEW_THROWS = 100_000  # the tables for a pool with no more are built quickly

_checks_so_far = 0  # in this process's simulations


def run_simulation(
    scenario: Scenario, parallelism: Parallelism, random_grader: bool | None
) -> PartySimulation:
    if random_grader is not None:
        validate_flag(random_grader, "random_grader")
    outcome = None
    if _suits_kernel(scenario, random_grader):
        outcome = _try_kernel(scenario, parallelism)
    totals, spreads = outcome or run_plain_loop(scenario, parallelism)

    rules = scenario.conditions.rules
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


def _suits_kernel(scenario: Scenario, random_grader: bool | None) -> bool:
    game_roll = scenario.conditions.game_roll
    is_thrown_by_function = game_roll is not None and not game_roll.pool
    if is_thrown_by_function or random_grader:
        return False
    is_graded_by_function = game_roll is not None and game_roll.text is None
    calls_function = is_graded_by_function or scenario.conditions.grader is not None
    checks = scenario.runs * scenario.checks_in_a_run
    is_kernel_due = _count_checks(checks) > SMALL_RUN
    if checks <= SMALL_RUN:
        # A sweep of small runs loads the kernel once it has cost as much as loading does.
        is_quick_to_pack = not calls_function and _has_few_throws(scenario)
        return is_kernel_due and checks > _TINY_RUN and is_quick_to_pack
    if random_grader is None and calls_function:
        warn(
            "This run calls your function for every check, which is slow. If it always gives the "
            "same dice the same grade, random_grader=False is hundreds of times faster."
        )
        return False
    return True


def _count_checks(checks: int) -> int:
    global _checks_so_far
    _checks_so_far += checks
    return _checks_so_far


def _has_few_throws(scenario: Scenario) -> bool:
    pools = [luck.pool for luck in scenario.party.values()]
    game_roll = scenario.conditions.game_roll
    notation = None if game_roll is None else notation_of(game_roll)
    if notation is not None and notation.chance is None:
        pools.append(notation.pool)
    return all(math.prod(pool) <= _FEW_THROWS for pool in pools)


def _try_kernel(scenario: Scenario, parallelism: Parallelism) -> tuple[Totals, list[bytes]] | None:
    """Give None if the kernel is missing, or if the trees cannot hold this game."""
    if not is_installed("numba") or not is_installed("numpy"):
        _suggest_installing_extra()
        return None
    try:
        with deferred_interrupts():
            from fortune_luck.analysis.packing import run_on_kernel
    except ImportError:  # such as a Numba that is too old for this NumPy
        _suggest_installing_extra()
        return None
    try:
        return run_on_kernel(scenario, parallelism)
    except NoExactAnswerError:
        return None


@cache  # so that it is given once
def _suggest_installing_extra() -> None:
    warn(f"This much simulation is hundreds of times faster after: {install_command('analysis')}")


def _statistic(row: Sequence[int], rules: Rules) -> Statistic[int]:
    return Statistic(
        levels=ByLevel({level: row[level - 1] for level in LEVELS}),
        grades=FrozenMap({grade: row[column] for grade, column in GRADE_COLUMNS.items()}),
        events=FrozenMap({event: row[column] for event, column in event_columns(rules).items()}),
        success=row[SUCCESSES],
    )


_CHECKS_IN_A_BATCH = 20_000  # Ctrl-C may have to wait for one


def run_plain_loop(scenario: Scenario, parallelism: Parallelism) -> tuple[Totals, list[bytes]]:
    """Give the totals, and each member's packed spread."""
    totals = Totals.zeros(len(scenario.party) * column_count(scenario.conditions.rules))
    typecode = typecode_for(scenario.runs)
    changes = {}
    for name, luck in scenario.party.items():
        changes[name] = array.array(typecode, [0]) * (len(LEVELS) * (scenario.rounds + 1))
        changes[name][luck.level - 1] = scenario.runs

    play = partial(_play_batch, scenario)
    job = scenario.as_job(_CHECKS_IN_A_BATCH)
    batches = play_in_batches(play, job, parallelism, parallelism.executor)
    with contextlib.closing(batches):
        for batch_totals, batch_changes in batches:
            totals.add(batch_totals)
            for (name, place), change in batch_changes.items():
                changes[name][place] += change
    return totals, [_running_totals(each) for each in changes.values()]


def _play_batch(scenario: Scenario, runs: range) -> tuple[Totals, Counter[tuple[str, int]]]:
    """Also give how the number at each level changes, by member and by place in the spread."""
    columns = column_count(scenario.conditions.rules)
    column_of_event = event_columns(scenario.conditions.rules)
    row_of = {name: place * columns for place, name in enumerate(scenario.party)}
    totals = Totals.zeros(len(row_of) * columns)
    changes: Counter[tuple[str, int]] = Counter()
    for run in runs:
        counts: Counter[int] = Counter()
        for turn, (name, result) in enumerate(scenario.play(run)):
            row = row_of[name]
            counts[row + result.before.level - 1] += 1
            counts[row + GRADE_COLUMNS[result.grade]] += 1
            if result.succeeded:
                counts[row + SUCCESSES] += 1
            for event in set(result.events):
                counts[row + column_of_event[event]] += 1
            if result.luck.level is not result.before.level:
                rounds_played = turn // len(row_of) + 1
                changes[name, rounds_played * len(LEVELS) + result.before.level - 1] -= 1
                changes[name, rounds_played * len(LEVELS) + result.luck.level - 1] += 1
        for place, count in counts.items():
            totals.sums[place] += count
            totals.squares[place] += count**2
            totals.runs_with_any[place] += 1
    return totals, changes


def _running_totals(changes: "array.array[int]") -> bytes:
    for level in range(len(LEVELS)):
        column = slice(level, None, len(LEVELS))
        changes[column] = array.array(changes.typecode, itertools.accumulate(changes[column]))
    return changes.tobytes()
