"""The exact questions."""

import contextlib
from collections.abc import Iterable, Iterator
from fractions import Fraction
from typing import Unpack

import attrs

from fortune_luck._support.errors import InvalidRequestError
from fortune_luck._support.frozen import FrozenMap
from fortune_luck._support.validation import validate_flag, validate_integer
from fortune_luck.analysis.chain import Chain
from fortune_luck.analysis.exact_results import (
    Forecast,
    FortuneOdds,
    Odds,
    SuccessTable,
    Timeline,
    add_up,
)
from fortune_luck.analysis.game_tables import game_table_for
from fortune_luck.analysis.limits import Budget, require
from fortune_luck.analysis.reports import ByLevel
from fortune_luck.analysis.steady_state import long_run_shares
from fortune_luck.analysis.throws import ThrowCounter, grader_as_table
from fortune_luck.analysis.trees import Trees
from fortune_luck.play.fortune import AnyRules, fortune_pool
from fortune_luck.play.luck import Luck, validate_luck
from fortune_luck.play.options import CheckOptions, Conditions, validate_options
from fortune_luck.tables.rules import STANDARD, Rules
from fortune_luck.tables.scale import LEVELS, Level, Outcome, validate_levels

_LONGEST_TIMELINE = 10_000
_DIFFICULTIES_EACH_SIDE = 4


@contextlib.contextmanager
def _trees_for(luck: Luck, conditions: Conditions) -> Iterator[Trees]:
    budget = Budget()
    throws = ThrowCounter(luck.pool, luck.doubles, conditions.rules, budget)
    with grader_as_table(conditions) as tabled_conditions:
        yield Trees(throws, tabled_conditions, game_table_for(conditions.game_roll), budget)


def next_check(
    luck: Luck, *, rules: Rules = STANDARD, **options: Unpack[CheckOptions]
) -> Odds[Fraction]:
    """Work out the exact chances of a character's next check.

    The other arguments are those of :func:`fortune_luck.check`, which also lists their errors.

    >>> import fortune_luck as fl
    >>> odds = fl.analysis.next_check(fl.Luck())
    >>> odds.events["miracle"]  # the six orders of 7, 8 and 9
    Fraction(3, 500)

    :param luck: the character's luck.
    :returns: the chance of each grade and event, and of each level that the check may leave.
    :raises NoExactAnswerError: if the dice or the rules make too many cases to count.
    """
    conditions = validate_options(rules, **options)
    validate_luck(luck, rules)
    with _trees_for(luck, conditions) as trees:
        return _odds_of_next_check(trees, luck)


def _odds_of_next_check(trees: Trees, luck: Luck) -> Odds[Fraction]:
    chain = Chain(trees, luck, tracked=trees.rules.tallies)
    endings = [(move.to.level, move.leaf, move.chance) for move in chain.moves(chain.start)]
    return add_up(endings, trees.rules)


def long_run(
    luck: Luck, *, rules: Rules = STANDARD, **options: Unpack[CheckOptions]
) -> Odds[Fraction]:
    """Work out the exact shares of all checks, in a game that never ends.

    The other arguments are those of :func:`fortune_luck.check`, which also lists their errors.

    :param luck: the luck that the game starts from.
    :returns: the share of checks that are made at each level, have each grade, or bring each event.
    :raises NoExactAnswerError: if the rules make too many states, as ``reverse_sequences`` does.
    """
    conditions = validate_options(rules, **options)
    validate_luck(luck, rules)
    with _trees_for(luck, conditions) as trees:
        return _odds_in_long_run(trees, luck)


def _odds_in_long_run(trees: Trees, luck: Luck) -> Odds[Fraction]:
    shares = long_run_shares(trees, luck)
    return add_up([(level, leaf, share) for (level, leaf), share in shares.items()], trees.rules)


def after(
    luck: Luck, checks: int, *, rules: Rules = STANDARD, **options: Unpack[CheckOptions]
) -> Forecast:
    """Work out where luck stands after some checks.

    Under rules such as ``reverse_sequences`` this can take a minute. It then shows a progress bar
    on a terminal.

    The other arguments are those of :func:`fortune_luck.check`, which also lists their errors.

    :param luck: the luck to start from.
    :param checks: how many checks are made, from 0.
    :returns: the chance of each level, to within 1e-9.
    :raises NoExactAnswerError: if the dice or the rules make too many cases to count.
    :raises MissingExtraError: if NumPy is not installed.
    """
    conditions = validate_options(rules, **options)
    validate_luck(luck, rules)
    checks = validate_integer(checks, "checks", 0)
    require("numpy", "analysis", "after")
    from fortune_luck.analysis.forecasts import levels_after

    with _trees_for(luck, conditions) as trees:
        return Forecast(ByLevel(levels_after(trees, luck, checks)))


def over_time(
    luck: Luck, checks: int, *, rules: Rules = STANDARD, **options: Unpack[CheckOptions]
) -> Timeline:
    """Work out where luck stands after each check, up to some number of them.

    The other arguments and errors are those of :func:`after`.

    :param checks: 1 to 10,000.
    :returns: the chance of each level after each number of checks.
    """
    conditions = validate_options(rules, **options)
    validate_luck(luck, rules)
    checks = validate_integer(checks, "checks", 1, _LONGEST_TIMELINE)
    require("numpy", "analysis", "over_time")
    from fortune_luck.analysis.forecasts import levels_after_each

    with _trees_for(luck, conditions) as trees:
        rows = levels_after_each(trees, luck, checks)
    return Timeline(FrozenMap(enumerate(map(ByLevel, rows))))


def checks_until(
    luck: Luck, levels: Iterable[int], *, rules: Rules = STANDARD, **options: Unpack[CheckOptions]
) -> float:
    """Work out how long luck takes to reach any of some levels.

    The other arguments are those of :func:`fortune_luck.check`, which also lists their errors.

    :param luck: the luck to start from.
    :param levels: one or more levels to wait for.
    :returns: the mean number of checks. It is 0 if luck is there already, and ``math.inf`` if it
        may never get there.
    :raises NoExactAnswerError: if the dice or the rules make too many cases to count.
    :raises MissingExtraError: if NumPy is not installed.
    """
    conditions = validate_options(rules, **options)
    validate_luck(luck, rules)
    targets = validate_levels(levels, "levels")
    if not targets:
        raise InvalidRequestError("levels must name at least one level from 1 to 15.")
    require("numpy", "analysis", "checks_until")
    from fortune_luck.analysis.forecasts import mean_checks_until

    if luck.level in targets:
        return 0.0
    with _trees_for(luck, conditions) as trees:
        return mean_checks_until(trees, luck, targets)


def success_by_level(
    luck: Luck, *, rules: Rules = STANDARD, steady: bool = True, **options: Unpack[CheckOptions]
) -> SuccessTable:
    """Work out the chance of success, if this character were at each level.

    The other arguments are those of :func:`fortune_luck.check`, which also lists their errors.

    :param luck: the character, whose dice, doubles and tallies are used.
    :param steady: whether to average over many checks by someone who is held at each level. With
        False it is the very next check's, in which the clauses that act every sixth or seventh time
        show only if they are due.
    :returns: a table for the nine difficulties around ``difficulty``, or one for a ``game_roll``.
    :raises NoExactAnswerError: if the dice or the rules make too many cases to count.
    """
    conditions = validate_options(rules, **options)
    validate_luck(luck, rules)
    steady = validate_flag(steady, "steady")
    budget = Budget()
    # The throws are counted only once, which on large dice is most of the work.
    throws = ThrowCounter(luck.pool, luck.doubles, rules, budget)
    if conditions.game_roll is not None:
        trees = Trees(
            throws, conditions, game_table_for(conditions.game_roll), budget, holds_level=steady
        )
        return SuccessTable(FrozenMap({None: _success_at_each_level(trees, luck)}), steady)

    chances: dict[int | None, ByLevel[Fraction]] = {}
    with grader_as_table(conditions) as tabled_conditions:
        for offset in range(-_DIFFICULTIES_EACH_SIDE, _DIFFICULTIES_EACH_SIDE + 1):
            other_conditions = attrs.evolve(
                tabled_conditions, difficulty=conditions.difficulty + offset
            )
            trees = Trees(throws, other_conditions, None, budget, holds_level=steady)
            chances[other_conditions.difficulty] = _success_at_each_level(trees, luck)
    return SuccessTable(FrozenMap(chances), steady)


def _success_at_each_level(trees: Trees, luck: Luck) -> ByLevel[Fraction]:
    chances: dict[Level, Fraction] = {}
    for level in LEVELS:
        if trees.holds_level:
            odds = _odds_in_long_run(trees, luck.with_changes(level=level, omen=None))
        else:
            odds = _odds_of_next_check(trees, luck.with_changes(level=level))
        chances[level] = odds.success
    return ByLevel(chances)


def fortune_odds(
    stat: int | None = None, *, position: int = 0, rules: AnyRules = STANDARD
) -> FortuneOdds:
    """Work out the exact odds of a fortune roll.

    The arguments and errors are those of :func:`fortune_luck.fortune_roll`.

    :returns: the chance of each outcome.
    """
    pool = fortune_pool(stat, position, None, rules)
    sides = pool.rules.sides
    count = len(pool.dice)
    odds = FortuneOdds(dict.fromkeys(Outcome, Fraction()))
    for face in range(1, sides + 1):
        # The die that counts is this face if no die passes it, and not all fall short of it.
        faces_not_past_it = sides + 1 - face if pool.reads_lowest else face
        throws = faces_not_past_it**count - (faces_not_past_it - 1) ** count
        odds[pool.result_of((face,)).outcome] += Fraction(throws, sides**count)
    return odds
