"""Whole parties, a game's own roll, ``ever`` and standard errors."""

import math
import multiprocessing
import pickle
import random
import statistics
from collections import Counter
from concurrent.futures import ProcessPoolExecutor
from fractions import Fraction
from unittest import mock

import pytest
from brute_force import GAME_ROLLS, TERMS, add_up, counters, lucks, plain_loop, stream
from hypothesis import given, settings
from hypothesis import strategies as st

import fortune_luck as fl
from fortune_luck import analysis
from fortune_luck.analysis import simulation

pytest.importorskip("numba")
AVERAGE = fl.Luck()
D20 = GAME_ROLLS[0]
FOUR = fl.Party(
    {"Mara": AVERAGE, "Tobin": fl.Luck(2), "Ash": fl.Luck(13, doubles=True), "Bo": fl.Luck(1)}
)


def on_the_kernel(simulate, *args, **keys):
    with mock.patch.multiple(simulation, SMALL_RUN=0, run_plain_loop=None):
        return simulate(*args, **{"random_grader": False} | keys)


def campaigns(party, runs, rounds, seed, rules=fl.STANDARD, **terms):
    """Each run's checks by name, played in a campaign with that run's seed."""
    stories = {name: [] for name in party}
    for run in range(runs):
        game = fl.Campaign(seed=stream(seed, run).seed, rules=rules)
        for name, luck in party.items():
            game.add(name, luck)
            stories[name].append([])
        for name in party:
            game.set_companions(name, party.companions(name))
        for name in list(party) * rounds:
            stories[name][-1].append(game.check(name, **terms))
    return stories


def assert_same(run, stories):
    each = [
        add_up([(result, 1) for result in story], lambda result: result.before.level)
        for story in stories
    ]
    for place, kind in enumerate(["levels", "grades", "events"]):
        counts = [one[place] for one in each]
        assert counters(run.counts)[place] == sum(counts, Counter())
        assert counters(run.ever)[place] == Counter(key for count in counts for key in count)
        for key, error in getattr(run.standard_error, kind).items():
            deviation = statistics.stdev(count[key] / run.checks for count in counts)
            assert error == pytest.approx(deviation / math.sqrt(len(stories)), abs=1e-12)
    successes = [statistics.mean(result.succeeded for result in story) for story in stories]
    assert run.standard_error.success == pytest.approx(
        statistics.stdev(successes) / math.sqrt(len(stories))
    )
    assert run.ever.success == sum(share > 0 for share in successes)
    levels = [
        [story[0].before.level] + [result.luck.level for result in story] for story in stories
    ]
    assert list(map(Counter, run.spread)) == list(map(Counter, zip(*levels, strict=True)))


@st.composite
def parties(draw):
    members = draw(st.lists(lucks(["3d10", "3d10", "3d6", "5d4", "d8"]), min_size=1, max_size=8))
    names = [f"number {n}" for n in range(len(members))]
    lists = {
        name: draw(st.permutations([n for n in names if n != name]))[: draw(st.integers(0, 7))]
        for name in names
    }
    return fl.Party(dict(zip(names, members, strict=True)), draw(st.sampled_from([None, lists])))


@settings(derandomize=True, deadline=None, database=None, max_examples=25)
@given(parties(), TERMS, st.integers(0, 2**64 - 1), st.integers(1, 60))
@pytest.mark.thorough
def test_a_party_plays_draw_for_draw_as_campaigns_do(party, terms, seed, rounds):
    size = {"runs": 4, "rounds": rounds, "seed": seed}
    runs = on_the_kernel(analysis.simulate_party, party, **size, **terms)
    assert runs == analysis.simulate_party(party, **size, **terms)
    for name, stories in campaigns(party, **size, **terms).items():
        assert_same(runs[name], stories)
        assert runs[name].replay(3) == stories[3]


def test_many_kinds_of_pull_and_of_reach():
    tallies = list(fl.STANDARD.tallies)
    levels = {
        str(level): {"companions": {"die": ["low", "high", "middle"][level % 3], "every": tallies[level]}, "reach": level % 3 + 1}
        for level in (1, 4, 7, 8, 9, 15)
    }  # fmt: skip
    size = {
        "runs": 6,
        "rounds": 80,
        "seed": 3,
        "rules": fl.TEMPERED.with_changes({"levels": levels}),
    }
    party = fl.Party(dict.fromkeys("ABC", AVERAGE))
    runs = on_the_kernel(analysis.simulate_party, party, **size)
    for name, stories in campaigns(party, **size).items():
        assert_same(runs[name], stories)


def test_a_run_can_be_replayed_whole():
    runs = analysis.simulate_party(FOUR, runs=3, rounds=2, seed=1)
    stories = campaigns(FOUR, 3, 2, 1)
    assert runs.replay(2) == [(name, stories[name][2][turn]) for turn in range(2) for name in FOUR]
    assert pickle.loads(pickle.dumps(runs)) == runs


@pytest.mark.thorough
def test_the_results_are_the_same_however_the_work_is_shared_out():
    size = {"runs": 1001, "rounds": 30, "seed": 9, "game_roll": D20}
    alone = analysis.simulate_party(FOUR, **size, workers=1)
    assert analysis.simulate_party(FOUR, **size, workers=7) == alone
    with ProcessPoolExecutor(1, multiprocessing.get_context("spawn")) as pool:
        assert analysis.simulate_party(FOUR, **size, executor=pool, workers=3) == alone


@pytest.mark.thorough
def test_two_standard_errors_cover_the_exact_value_about_95_times_in_100():
    timeline = analysis.over_time(AVERAGE, 49).levels
    exact = {
        level: statistics.mean(row[level] for row in timeline.values()) for level in (1, 8, 15)
    }
    seeds = range(400)
    # A packed game is the same for every seed, and growing it is most of a small run's time.
    from fortune_luck.analysis import packing

    packed, pack = [], packing.pack
    with mock.patch.object(
        packing,
        "pack",
        lambda game: packed[0] if packed else packed.append(pack(game)) or packed[0],
    ):
        runs = [analysis.simulate(AVERAGE, characters=2500, checks=50, seed=seed) for seed in seeds]
    for level, share in exact.items():
        covered = sum(
            abs(run.levels[level] - share) <= 2 * run.standard_error.levels[level] for run in runs
        )
        assert 0.92 <= covered / len(seeds) <= 0.98


def test_one_character_gives_no_standard_error():
    assert analysis.simulate(AVERAGE, characters=1, checks=5).standard_error.success == math.inf


def test_a_d20_keeps_its_odds_at_average_luck():
    assert analysis.next_check(AVERAGE, game_roll=D20).success == Fraction("0.45") * Fraction(
        "0.998"
    ) + Fraction("0.001")


def test_a_d20_at_the_other_levels():
    # While at a level, a sixth or seventh of the checks at 2 and 14 are narrated.
    table = analysis.success_by_level(AVERAGE, game_roll=D20, steady=False).by_difficulty[None]
    found = [
        table[2] * Fraction(5, 6),
        table[4],
        table[12],
        table[14] * Fraction(6, 7) + Fraction(1, 7),
    ]
    assert found == pytest.approx([0.08, 0.19, 0.74, 0.87], abs=0.011)


def test_a_million_throws_are_exact_and_more_are_simulated():
    def game(pool):
        return fl.GameRoll(
            pool, lambda faces: fl.Grade.SUCCESS if faces[0] > faces[1] else fl.Grade.FAILURE
        )

    odds = analysis.next_check(fl.Luck(pool="d10"), game_roll=game("2d1000"))
    assert odds.success == Fraction(999, 2000)
    with pytest.raises(fl.NoExactAnswerError, match="1,000,000"):
        analysis.next_check(AVERAGE, game_roll=game("2d1001"))
    keys = {"characters": 3, "checks": 9, "seed": 1, "game_roll": game("100d6")}
    with mock.patch.object(simulation, "SMALL_RUN", 0):
        assert_same(analysis.simulate(AVERAGE, **keys), plain_loop(AVERAGE, **keys))


def test_a_game_whose_function_rolls_dice_has_no_exact_odds():
    rng = random.Random(1)
    with pytest.raises(fl.NoExactAnswerError, match="different grades"):
        analysis.next_check(
            AVERAGE, game_roll=fl.GameRoll("d20", lambda _: rng.choice(list(fl.Grade)))
        )


def test_a_random_grader_is_called_for_every_check():
    calls = []

    def seldom(reading):
        calls.append(reading)
        return fl.Grade.SPECIAL_SUCCESS if len(calls) % 1000 == 0 else fl.Grade.FAILURE

    with mock.patch.object(simulation, "SMALL_RUN", 0):
        run = analysis.simulate(
            fl.Luck(pool="d10"), characters=50, checks=100, grader=seldom, random_grader=True
        )
    assert (len(calls), run.counts.grades[fl.Grade.SPECIAL_SUCCESS]) == (5000, 5)


@pytest.mark.parametrize(
    "party, keys, named",
    [
        ({"Mara": AVERAGE}, {}, "Party"),
        (fl.Party({}), {}, "at least one"),
        (FOUR.with_luck("Bo", fl.Luck(pool="2d6")), {}, "2d6"),
        (FOUR, {"runs": 0}, "runs"),
        (fl.Party(dict.fromkeys("ABCDEFGH", AVERAGE)), {"rounds": 500_001}, "to 500000"),
        (FOUR, {"game_roll": D20, "modifier": 1}, "modifier"),
        (FOUR, {"random_grader": "yes"}, "random_grader"),
    ],
)
def test_bad_questions_are_refused(party, keys, named):
    with pytest.raises(fl.FortuneLuckError, match=named):
        analysis.simulate_party(party, **{"runs": 1, "rounds": 1} | keys)
