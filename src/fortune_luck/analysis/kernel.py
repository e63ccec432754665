"""The loop that Numba compiles. It reads arrays made by running the resolver, and has no rule.

The trees give steps 1 to 7, and the endings give step 8. The kernel adds the dice stream, the
counting, and whose turn it is. Indices are unsigned throughout, since Numba tests each signed one
for being negative.
"""

from typing import NamedTuple, TypeAlias

import numba
import numpy as np
from numpy import uint64
from numpy.typing import NDArray

from fortune_luck.analysis.batches import GRADE_COLUMNS, SUCCESSES
from fortune_luck.dice import sources
from fortune_luck.tables.scale import Grade

Table: TypeAlias = NDArray[np.uint32]
Counts: TypeAlias = NDArray[np.int64]

# The kinds of node, and the columns of each in Tables.nodes.
LEAF, TICK, THROW, GAME_THROW = range(4)
NODE_COLUMNS = 8
KIND = 0
LEAF_LEVEL, LEAF_GRADE, LEAF_FIRST_EVENT, LEAF_END_OF_EVENTS = range(1, 5)
TICK_TALLY, TICK_MISSED, TICK_FIRED = range(1, 4)
THROW_WATCHED, THROW_PATTERN_CASES, THROW_PLAIN_CASES = range(1, 4)
THROW_LOW_STRIDE, THROW_MIDDLE_STRIDE, THROW_HIGH_STRIDE = range(4, 7)
GAME_COUNT, GAME_NATURALS, GAME_CHILDREN = range(1, 4)

# The columns of Tables.members. Each "first" and "end" marks out a part of another array.
MEMBER_COLUMNS = 11
START_LEVEL, FIRST_DIE, DICE, FIRST_PATTERN, FACE_STRIDE, FIRST_ROOT = range(6)
FIRST_SOURCE, END_OF_SOURCES, FIRST_REACHED, END_OF_REACHED, START_OMEN = range(6, 11)

# The columns of Tables.levels.
LEVEL_COLUMNS = 2
IDLE_TALLY, IDLE_LEAF = range(2)
NO_LEAF = 0

# The columns of Tables.endings.
ENDING_COLUMNS = 4
ENDING_LEVEL, ENDING_OMEN, ENDING_FIRST_RESTART, ENDING_END_OF_RESTARTS = range(4)
NO_CHANGE = 0

# The columns of Scratch.members.
STATE_COLUMNS = 4
LEVEL, NEXT_ROUND, OMEN, ROOTS = range(4)

LEVEL_SLOTS = 16  # one for each level, from 1


class Tables(NamedTuple):
    nodes: Table
    links: Table  # lists of children, events, natural grades and tallies to restart
    roots: Table  # by kind of dice, then by the set of pulls that reach a member, then by level
    pattern_numbers: NDArray[np.uint16]  # by low, middle and high die: from 1, or 0 if plain
    sides: Table  # every member's pool
    members: Table
    sources: Table  # who may reach a member, and by their level the bit that they add to a pull set
    reached: Table  # whom a member may reach
    levels: Table
    ending_numbers: Table  # by omen, by the level of the check, and by the level after step 7
    endings: Table
    fires_at: Counts
    first_countdowns: Counts  # by member and tally
    game_sides: Table
    game_steps: Table  # see _game_tables.Steps
    first_game_steps: Table  # where each die's steps start


class Scratch(NamedTuple):
    """What the kernel writes to."""

    members: NDArray[np.uint64]
    countdowns: Counts  # by member and tally
    counts: Counts  # by member and column, in this run
    faces: NDArray[np.uint64]
    sums: Counts
    squares: Counts
    runs_with_any: Counts
    changes: NDArray[np.int32]  # by member, round and level: how the number there changes


_GAMMA = uint64(sources.GAMMA)
_FIRST_MULTIPLIER = uint64(sources.FIRST_MULTIPLIER)
_SECOND_MULTIPLIER = uint64(sources.SECOND_MULTIPLIER)
_ZERO = uint64(0)
_ONE = uint64(1)
_TWO = uint64(2)
_GRADES = uint64(len(Grade))
_SUCCESSES = SUCCESSES
_FIRST_SUCCESS = GRADE_COLUMNS[Grade.SUCCESS]

# Passing arrays to a function costs reference counting, so the helpers take numbers alone.
_inlined = numba.njit(inline="always")


@_inlined
def _mix(bits: uint64) -> uint64:
    bits = (bits ^ (bits >> uint64(30))) * _FIRST_MULTIPLIER
    bits = (bits ^ (bits >> uint64(27))) * _SECOND_MULTIPLIER
    return bits ^ (bits >> uint64(31))


@_inlined
def _face(state: uint64, sides: np.uint32) -> uint64:
    top_53_bits = _mix(state) >> uint64(11)
    return ((top_53_bits * uint64(sides)) >> uint64(53)) + _ONE


def play_runs(
    tables: Tables, scratch: Scratch, seed: uint64, first_run: int, end_of_runs: int, rounds: uint64
) -> None:
    """The inner functions are inlined, and so may share the arrays at no cost."""
    nodes = tables.nodes
    links = tables.links
    members = tables.members
    levels = tables.levels
    ending_numbers = tables.ending_numbers
    endings = tables.endings
    sides = tables.sides
    states = scratch.members
    countdowns = scratch.countdowns
    counts = scratch.counts
    faces = scratch.faces
    party_size = uint64(len(members))

    def count(member: uint64, level: uint64, leaf: uint64, times: np.int64) -> None:
        counts[member, level - _ONE] += times
        counts[member, nodes[leaf, LEAF_GRADE]] += times
        for link in range(nodes[leaf, LEAF_FIRST_EVENT], nodes[leaf, LEAF_END_OF_EVENTS]):
            counts[member, links[uint64(link)]] += times

    def find_pull_set(member: uint64) -> None:
        pull_set = _ZERO
        for source in range(members[member, FIRST_SOURCE], members[member, END_OF_SOURCES]):
            other = tables.sources[uint64(source), 0]
            pull_set |= tables.sources[uint64(source), states[other, LEVEL]]
        states[member, ROOTS] = members[member, FIRST_ROOT] + pull_set * uint64(LEVEL_SLOTS)

    def ending_for(member: uint64, made_at: uint64, level: uint64) -> uint64:
        row = states[member, OMEN] * uint64(LEVEL_SLOTS) + made_at
        return uint64(ending_numbers[row * uint64(LEVEL_SLOTS) + level])

    def skip_idle_checks(member: uint64, level: uint64, rounds_played: uint64) -> uint64:
        """Most checks only wait for an escape throw, so count each such wait all at once."""
        leaf = uint64(levels[level, IDLE_LEAF])
        if leaf == NO_LEAF or ending_for(member, level, level) != NO_CHANGE:
            return rounds_played
        tally = levels[level, IDLE_TALLY]
        idle = min(countdowns[member, tally] - 1, np.int64(rounds - rounds_played))
        countdowns[member, tally] -= idle
        count(member, level, leaf, idle)
        return rounds_played + uint64(idle)

    def follow_ticks(member: uint64, node: uint64) -> uint64:
        while nodes[node, KIND] == TICK:
            tally = nodes[node, TICK_TALLY]
            left = countdowns[member, tally] - 1
            fires = left == 0
            countdowns[member, tally] = tables.fires_at[tally] if fires else left
            node = uint64(nodes[node, uint64(TICK_MISSED) + uint64(fires)])
        return node

    def follow_throw(member: uint64, node: uint64, state: uint64) -> uint64:
        first_die = uint64(members[member, FIRST_DIE])
        dice = uint64(members[member, DICE])
        watched = nodes[node, THROW_WATCHED]
        if dice == 3:
            first = _face(state + _GAMMA, sides[first_die])
            second = _face(state + _GAMMA * _TWO, sides[first_die + _ONE])
            third = _face(state + _GAMMA * uint64(3), sides[first_die + _TWO])
            low = min(first, second, third)
            high = max(first, second, third)
            middle = first + second + third - low - high
            is_shown = (first == watched) | (second == watched) | (third == watched)
        else:
            is_shown = False
            for die in range(dice):
                face = _face(state + _GAMMA * (uint64(die) + _ONE), sides[first_die + uint64(die)])
                is_shown |= face == watched
                for slot in range(die):  # an insertion sort, with no branch to mispredict
                    smaller = min(faces[slot], face)
                    face = max(faces[slot], face)
                    faces[slot] = smaller
                faces[die] = face
            low = faces[0]
            middle = faces[dice // _TWO]
            high = faces[dice - _ONE]

        stride = members[member, FACE_STRIDE]
        throw = (low * stride + middle) * stride + high
        pattern = uint64(tables.pattern_numbers[members[member, FIRST_PATTERN] + throw])
        plain = (
            low * nodes[node, THROW_LOW_STRIDE]
            + middle * nodes[node, THROW_MIDDLE_STRIDE]
            + high * nodes[node, THROW_HIGH_STRIDE]
        )
        # Each case has two links: without the watched face, and with it.
        pattern_link = nodes[node, THROW_PATTERN_CASES] + _TWO * pattern
        plain_link = nodes[node, THROW_PLAIN_CASES] + _TWO * plain
        link = pattern_link if pattern else plain_link
        return uint64(links[link + uint64(is_shown)])

    def follow_game_throws(node: uint64, state: uint64) -> uint64:
        grades = _ZERO  # one digit for each throw
        for _ in range(nodes[node, GAME_COUNT]):
            throw = _ZERO
            for die in range(len(tables.game_sides)):
                state += _GAMMA
                die_sides = tables.game_sides[uint64(die)]
                step = throw * die_sides + _face(state, die_sides) - _ONE
                throw = uint64(tables.game_steps[tables.first_game_steps[uint64(die)] + step])
            grades = grades * _GRADES + throw
        natural = uint64(links[nodes[node, GAME_NATURALS] + grades])
        return uint64(links[nodes[node, GAME_CHILDREN] + natural])

    def move(member: uint64, level: uint64, new_level: uint64, rounds_played: uint64) -> None:
        states[member, LEVEL] = new_level
        scratch.changes[member, rounds_played, level - _ONE] -= 1
        scratch.changes[member, rounds_played, new_level - _ONE] += 1
        for place in range(members[member, FIRST_REACHED], members[member, END_OF_REACHED]):
            find_pull_set(uint64(tables.reached[uint64(place)]))

    def end_check(member: uint64, level: uint64, ending: uint64, rounds_played: uint64) -> uint64:
        states[member, OMEN] = endings[ending, ENDING_OMEN]
        first_restart = endings[ending, ENDING_FIRST_RESTART]
        for link in range(first_restart, endings[ending, ENDING_END_OF_RESTARTS]):
            tally = links[uint64(link)]
            countdowns[member, tally] = tables.fires_at[tally]
        new_level = uint64(endings[ending, ENDING_LEVEL])
        if new_level != level:
            move(member, level, new_level, rounds_played)
        return new_level

    def start_run() -> None:
        for member in range(party_size):
            for tally in range(uint64(len(tables.fires_at))):
                countdowns[member, tally] = tables.first_countdowns[member, tally]
            states[member, LEVEL] = members[member, START_LEVEL]
            states[member, OMEN] = members[member, START_OMEN]
            states[member, NEXT_ROUND] = 0
        for member in range(party_size):
            find_pull_set(uint64(member))

    def end_run() -> None:
        for member in range(party_size):
            for column in range(_FIRST_SUCCESS, _SUCCESSES):
                counts[member, _SUCCESSES] += counts[member, column]
            for column in range(uint64(counts.shape[1])):
                in_this_run = counts[member, column]
                scratch.sums[member, column] += in_this_run
                scratch.squares[member, column] += in_this_run * in_this_run
                scratch.runs_with_any[member, column] += in_this_run > 0
                counts[member, column] = 0

    for run in range(first_run, end_of_runs):
        state = _mix(seed + uint64(run + 1) * _GAMMA)
        start_run()
        while True:
            # The next check is that of the first member among those with the fewest behind them.
            member = _ZERO
            rounds_played = states[0, NEXT_ROUND]
            for other in range(_ONE, party_size):
                is_sooner = states[other, NEXT_ROUND] < rounds_played
                member = uint64(other) if is_sooner else member
                rounds_played = min(rounds_played, states[other, NEXT_ROUND])
            if rounds_played == rounds:
                break

            level = states[member, LEVEL]
            node = follow_ticks(member, uint64(tables.roots[states[member, ROOTS] + level]))
            if nodes[node, KIND] == THROW:
                node = follow_ticks(member, follow_throw(member, node, state))
                state += _GAMMA * members[member, DICE]
            if nodes[node, KIND] == GAME_THROW:
                dice_thrown = uint64(len(tables.game_sides)) * nodes[node, GAME_COUNT]
                node = follow_ticks(member, follow_game_throws(node, state))
                state += _GAMMA * dice_thrown
            count(member, level, node, np.int64(1))
            rounds_played += _ONE

            ending = ending_for(member, level, uint64(nodes[node, LEAF_LEVEL]))
            if ending != NO_CHANGE:
                level = end_check(member, level, ending, rounds_played)
            states[member, NEXT_ROUND] = skip_idle_checks(member, level, rounds_played)
        end_run()
