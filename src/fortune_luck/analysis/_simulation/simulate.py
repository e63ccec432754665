"""The ways in to a simulation."""

import os
from collections.abc import Iterable
from concurrent.futures import Executor

from fortune_luck._dice import read_seed
from fortune_luck._errors import InvalidRequestError
from fortune_luck._game_roll import GameRoll, Grader
from fortune_luck._luck import Luck, validate_luck
from fortune_luck._party import Party
from fortune_luck._rules import STANDARD, Rules
from fortune_luck._terms import DEFAULT_DIFFICULTY, DEFAULT_MODIFIER, read_terms
from fortune_luck._validation import read_flag, read_integer, short_repr
from fortune_luck.analysis._results.simulations import PartySimulation, Simulation
from fortune_luck.analysis._scenario import Scenario
from fortune_luck.analysis._simulation.running import run_simulation
from fortune_luck.analysis._simulation.sharing import Sharing

MOST_CHECKS = 10**6
MOST_CHECKS_IN_A_PARTY_RUN = 4 * MOST_CHECKS
MOST_RUNS = 10**12

_LONE_NAME = "the character"


def simulate(
    luck: Luck,
    *,
    characters: int,
    checks: int,
    seed: int | None = None,
    difficulty: int = DEFAULT_DIFFICULTY,
    modifier: int = DEFAULT_MODIFIER,
    influenced_by: Iterable[int] = (),
    grader: Grader | None = None,
    rules: Rules = STANDARD,
    game_roll: GameRoll | None = None,
    workers: int | None = None,
    executor: Executor | None = None,
    progress: bool = True,
    random_grader: bool = False,
) -> Simulation:
    """Let many characters start from this luck, and make so many checks each.

    The results depend on the seed, and never on the extras, threads or workers that did the work.

    :param checks: for each character, up to a million.
    :param seed: an integer. If left out, one is drawn; the result has it.
    :param workers: how many threads to use (default: one for each core), or how many of the
        executor's workers to keep busy.
    :param executor: any ``concurrent.futures.Executor``, to use in place of threads.
    :param progress: whether a long run shows a bar, when standard error is a terminal.
    :param random_grader: call the ``grader``, or the ``game_roll``'s function, for every check,
        at the speed of a plain loop. Without this it is assumed always to grade the same dice the
        same way, and a large run looks its answers up in a table.
    """
    terms = read_terms(rules, difficulty, modifier, influenced_by, grader, game_roll)
    validate_luck(luck, rules)
    scenario = Scenario(
        party=Party({_LONE_NAME: luck}),
        terms=terms,
        rounds=read_integer(checks, "checks", 1, MOST_CHECKS),
        runs=read_integer(characters, "characters", 1, MOST_RUNS),
        seed=_seed_or_a_new_one(seed),
    )
    sharing = _read_sharing(workers, executor, progress)
    results = run_simulation(scenario, sharing, read_flag(random_grader, "random_grader"))
    return results[_LONE_NAME]


def simulate_party(
    party: Party,
    *,
    runs: int,
    rounds: int,
    seed: int | None = None,
    difficulty: int = DEFAULT_DIFFICULTY,
    modifier: int = DEFAULT_MODIFIER,
    influenced_by: Iterable[int] = (),
    grader: Grader | None = None,
    rules: Rules = STANDARD,
    game_roll: GameRoll | None = None,
    workers: int | None = None,
    executor: Executor | None = None,
    progress: bool = True,
    random_grader: bool = False,
) -> PartySimulation:
    """Play a party many times over. In each round its members check once, in order.

    The result maps each name to a :class:`Simulation`, whose ``characters`` are the runs. The
    other keywords are those of :func:`simulate`.

    :param rounds: up to a million, and up to four million checks in one run.
    """
    terms = read_terms(rules, difficulty, modifier, influenced_by, grader, game_roll)
    if not isinstance(party, Party) or len(party) == 0:
        raise InvalidRequestError(
            f"party must be a Party of at least one member, not {short_repr(party)}."
        )
    for luck in party.values():
        validate_luck(luck, rules)
    most_rounds = min(MOST_CHECKS, MOST_CHECKS_IN_A_PARTY_RUN // len(party))
    scenario = Scenario(
        party=party,
        terms=terms,
        rounds=read_integer(rounds, "rounds", 1, most_rounds),
        runs=read_integer(runs, "runs", 1, MOST_RUNS),
        seed=_seed_or_a_new_one(seed),
    )
    sharing = _read_sharing(workers, executor, progress)
    return run_simulation(scenario, sharing, read_flag(random_grader, "random_grader"))


def _seed_or_a_new_one(seed: int | None) -> int:
    if seed is None:
        return int.from_bytes(os.urandom(6))
    return read_seed(seed)


def _read_sharing(workers: int | None, executor: Executor | None, progress: bool) -> Sharing:
    if workers is not None:
        workers = read_integer(workers, "workers", 1, 10_000)
    if executor is not None and not callable(getattr(executor, "submit", None)):
        raise InvalidRequestError(f"executor must be an Executor, not {short_repr(executor)}.")
    return Sharing(workers, executor, progress)
