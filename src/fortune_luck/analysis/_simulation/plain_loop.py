"""Simulating through the resolver itself. It needs no extra, and assumes nothing of a grader."""

import array
import contextlib
import itertools
from collections import Counter
from functools import partial

from fortune_luck._scale import LEVELS
from fortune_luck.analysis._scenario import Scenario
from fortune_luck.analysis._simulation.sharing import Sharing, play_in_batches
from fortune_luck.analysis._simulation.totals import (
    GRADE_COLUMNS,
    SUCCESSES,
    Totals,
    column_count,
    event_columns,
    typecode_for,
)

_CHECKS_IN_A_BATCH = 20_000  # Ctrl-C may have to wait for one


def run_plainly(scenario: Scenario, sharing: Sharing) -> tuple[Totals, list[bytes]]:
    """Give the totals, and each member's packed spread."""
    totals = Totals.zeros(len(scenario.party) * column_count(scenario.terms.rules))
    typecode = typecode_for(scenario.runs)
    changes = {}
    for name, luck in scenario.party.items():
        changes[name] = array.array(typecode, [0]) * (len(LEVELS) * (scenario.rounds + 1))
        changes[name][luck.level - 1] = scenario.runs

    play = partial(_play_batch, scenario)
    batches = play_in_batches(play, scenario, _CHECKS_IN_A_BATCH, sharing, sharing.executor)
    with contextlib.closing(batches):
        for batch_totals, batch_changes in batches:
            totals.add(batch_totals)
            for (name, place), change in batch_changes.items():
                changes[name][place] += change
    return totals, [_running_totals(each) for each in changes.values()]


def _play_batch(scenario: Scenario, runs: range) -> tuple[Totals, Counter[tuple[str, int]]]:
    """Also give how the number at each level changes, by member and by place in the spread."""
    columns = column_count(scenario.terms.rules)
    column_of_event = event_columns(scenario.terms.rules)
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
            for event in result.events:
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
