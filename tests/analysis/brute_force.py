"""Slow, plain answers to compare the analysis with: every throw, through the public functions."""

import itertools
import math
from collections import Counter
from fractions import Fraction

from hypothesis import strategies as st

import fortune_luck as fl

RULES = fl.STANDARD


def every_throw(dice):
    return itertools.product(*(range(1, sides + 1) for sides in dice))


def every_result(luck, **terms):
    dice = fl.dice_needed(luck, charm=terms.get("charm", 0), rules=terms.get("rules", RULES))
    for faces in every_throw(dice):
        for result, chance in every_game_result(luck, faces, [], terms):
            yield result, chance / math.prod(dice)


def every_game_result(luck, faces, throws, terms):
    """Throw the game's dice, if it has any, in every way, for as long as more are asked for."""
    game_throws = {"game_throws": throws} if "game_roll" in terms else {}
    try:
        yield fl.resolve(luck, faces, **terms, **game_throws), Fraction(1)
    except fl.MoreThrowsNeededError:
        pool = terms["game_roll"].pool
        for throw in every_throw(pool):
            for result, chance in every_game_result(luck, faces, [*throws, throw], terms):
                yield result, chance / math.prod(pool)


def add_up(weighted, level_of):
    levels, grades, events = Counter(), Counter(), Counter()
    for result, weight in weighted:
        levels[level_of(result)] += weight
        grades[result.grade] += weight
        for event in set(result.events):
            events[event] += weight
    return levels, grades, events


def counters(odds):
    return Counter(odds.levels), Counter(odds.grades), Counter(odds.events)


def whole_chain(luck, **terms):
    """Every luck that can be reached, tallies and all, with the results of its next check."""
    chain, waiting = {}, [luck]
    while waiting:
        if (luck := waiting.pop()) not in chain:
            chain[luck] = list(every_result(luck, **terms))
            waiting += {result.luck: None for result, _ in chain[luck]}
    return chain


def stream(seed, character):
    """The specification's rule for a character's dice, spelt out anew."""
    z = (seed + (character + 1) * 0x9E3779B97F4A7C15) % 2**64
    z = (z ^ z >> 30) * 0xBF58476D1CE4E5B9 % 2**64
    z = (z ^ z >> 27) * 0x94D049BB133111EB % 2**64
    return fl.SeededDice(z ^ z >> 31)


def plain_loop(start, characters, checks, seed, **terms):
    stories = []
    for character in range(characters):
        luck, dice, story = start, stream(seed, character), []
        for _ in range(checks):
            story.append(fl.check(luck, rng=dice, **terms))
            luck = story[-1].luck
        stories.append(story)
    return stories


def by_parity(reading):
    grades = list(fl.Grade)
    return grades[(reading.value + reading.face * len(reading.kept)) % len(grades)]


HOUSE_RULES = [
    {},
    {"tallies": dict.fromkeys(RULES.tallies, 2)},
    {"tallies": {"escape_up": 1, "narrated_success": 1}, "patterns": {"triple:2": False}},
    {"levels": {"1": {"escape": False}, "15": {"escape": {"every": None}}}},
    {"levels": {"8": {"keep": {"die": "high", "every": "sixes"}, "on_face": {"face": 2, "every": "sixes", "then": {"events": ["miracle"]}}}}},
    {"levels": {"7": {"adjust": {"kept": "middle", "by": "high"}, "only_shifts": "up"}}},
    {"patterns": {"sequence:124": {"shift": 3, "every": "low_die", "up_to_level": 9}}},
    {"patterns": {"double:1-low": {"instead": "miraculous_success", "shift": 2}}},
]  # fmt: skip


def lucks(pools):
    return st.builds(
        fl.Luck,
        level=st.integers(1, 15),
        pool=st.sampled_from(pools),
        doubles=st.booleans(),
        tallies=st.dictionaries(st.sampled_from([*RULES.tallies, "hexes"]), st.integers(4, 7)),
        omen=st.none() | st.builds(fl.Omen, st.integers(-14, 14), st.integers(1, 4)),
    )


def twelve_or_more(faces):
    return fl.Grade.SUCCESS if faces[0] >= 12 else fl.Grade.FAILURE


def by_place(faces):
    return list(fl.Grade)[sum(place * face for place, face in enumerate(faces, 1)) % 8]


GAME_ROLLS = [fl.GameRoll("d20", twelve_or_more), fl.GameRoll("d6+2d10", by_place)]
SMALL_GAME_ROLL = fl.GameRoll(
    "d3", lambda faces: list(fl.Grade)[faces[0] ** 2 % 7 + faces[0] // 3 * 4]
)

COMPANY_AND_RULES = {
    "influenced_by": st.lists(st.sampled_from([2, 3, 8, 13, 14]), max_size=3),
    "charm": st.sampled_from([0, 0, -9, -2, 1, 4]),
    "rules": st.builds(
        lambda house, options: RULES.with_changes(house).with_options(**options),
        st.sampled_from(HOUSE_RULES),
        st.fixed_dictionaries(dict.fromkeys(RULES.to_dict()["options"], st.booleans())),
    ),
}
GRADED_TERMS = st.fixed_dictionaries(
    {
        "difficulty": st.integers(0, 12),
        "modifier": st.integers(-2, 2),
        "grader": st.sampled_from([None, by_parity]),
        **COMPANY_AND_RULES,
    }
)
SMALL_GAME_TERMS = st.fixed_dictionaries(
    {"game_roll": st.just(SMALL_GAME_ROLL), **COMPANY_AND_RULES}
)
TERMS = GRADED_TERMS | st.fixed_dictionaries(
    {"game_roll": st.sampled_from(GAME_ROLLS), **COMPANY_AND_RULES}
)
