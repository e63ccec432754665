"""The exact odds, against known figures and against brute force."""

import math
import random
from collections import Counter
from fractions import Fraction

import pytest
from brute_force import (
    GRADED_TERMS,
    SMALL_GAME_ROLL,
    SMALL_GAME_TERMS,
    add_up,
    counters,
    every_result,
    lucks,
    whole_chain,
)
from hypothesis import given, settings

import fortune_luck as fl
from fortune_luck import analysis

np = pytest.importorskip("numpy")
AVERAGE, RULES = fl.Luck(), fl.STANDARD


def test_112_throws_in_1000_move_average_luck():
    assert analysis.next_check(AVERAGE).levels[8] == 1 - Fraction(112, 1000)


def test_an_end_is_under_twenty_checks_away_and_a_hundred_to_leave():
    assert analysis.checks_until(AVERAGE, [1, 15]) == pytest.approx(18.546, abs=5e-4)
    assert analysis.checks_until(fl.Luck(1), range(2, 16)) == pytest.approx(6000 / 59, rel=1e-12)
    assert analysis.checks_until(fl.Luck(15), range(1, 15)) == pytest.approx(7000 / 53, rel=1e-12)
    assert analysis.checks_until(AVERAGE, [8]) == 0


def test_luck_sticks_at_the_ends():
    def ends(odds):
        return [round(100 * float(odds.levels[level]), 2) for level in (1, 15)]

    assert ends(analysis.after(AVERAGE, 30)) == [34.22, 40.28]
    assert ends(analysis.long_run(AVERAGE)) == [36.66, 48.67]
    doubles = analysis.long_run(fl.Luck(doubles=True)).levels
    assert round(doubles[1] + doubles[15], 4) == Fraction("0.9493")


@pytest.mark.parametrize(
    ("keys", "ways"),
    [
        ({"stat": 0}, [27, 8, 1]),
        ({"stat": 3}, [27, 98, 91]),
        ({}, [3, 2, 1]),
        ({"stat": 1, "position": -3}, [27, 8, 1]),
        ({"position": 1}, [9, 16, 11]),
    ],
)
def test_fortune_odds(keys, ways):
    expected = {o: Fraction(n, sum(ways)) for o, n in zip(fl.Outcome, ways, strict=True)}
    assert analysis.fortune_odds(**keys) == expected


@settings(derandomize=True, deadline=None, database=None, max_examples=80)
@given(
    lucks(["3d10", "3d4", "d10", "d20+2d8", "5d4", "d2+d12+d6", "2d2+2d4+d10", "7d2"]), GRADED_TERMS
)
@pytest.mark.thorough
def test_the_next_check_is_the_sum_of_every_throw(luck, terms):
    expected = add_up(every_result(luck, **terms), lambda result: result.luck.level)
    assert counters(analysis.next_check(luck, **terms)) == expected


@settings(derandomize=True, deadline=None, database=None, max_examples=40)
@given(lucks(["3d4", "d10", "d2+d4+d8"]), SMALL_GAME_TERMS)
@pytest.mark.thorough
def test_the_next_check_of_a_game_is_the_sum_of_all_its_throws(luck, terms):
    expected = add_up(every_result(luck, **terms), lambda result: result.luck.level)
    assert counters(analysis.next_check(luck, **terms)) == expected


@pytest.mark.thorough
def test_seven_d100_by_hand():
    odds = analysis.next_check(fl.Luck(pool="7d100"), difficulty=51)
    # Triple 6s, 16s and so on are ten throws. The middle die is symmetric about 50.5, and
    # ignored rolls turn five failures into successes, and five successes into failures.
    assert odds.grades[fl.Grade.CATASTROPHIC_FAILURE] == Fraction(10, 100**7)
    assert odds.success == Fraction(1, 2)
    assert sum(analysis.long_run(fl.Luck(pool="7d100")).levels.values()) == 1


def few_tallies(*kept, fires_at=2):
    """Rules whose whole chain is small enough to list: other tallies fire on every tick."""
    return RULES.with_changes({"tallies": {n: fires_at if n in kept else 1 for n in RULES.tallies}})


SMALL_GAMES = [
    (fl.Luck(pool="3d4"), few_tallies("escape_up", "narrated_failure", "low_die", "triple:3"), []),
    (fl.Luck(2, "d6+2d2"), few_tallies("narrated_failure", "sixes", "sequence:123"), []),
    (fl.Luck(pool="3d4", omen=fl.Omen(5, 3)), few_tallies("narrated_success", "high_die"), [3]),
    (fl.Luck(pool="3d4"), few_tallies("low_die", "triple:2", "escape_down", fires_at=3).with_options(restart_tallies=True), []),
    (fl.Luck(pool="3d4"), few_tallies("sequence:234", "escape_up").with_options(reverse_sequences=True), []),
    (fl.Luck(pool="3d2"), few_tallies("escape_up", "low_die"), []),
    (fl.Luck(5, "d10", tallies={"low_die": 2}), RULES, [3]),  # two tallies in lockstep
    (fl.Luck(9, "d8"), RULES, [3, 13]),
    (fl.Luck(2, "d6"), RULES, [3]),
    (fl.Luck(9, "d6", omen=fl.Omen(-3, 4)), RULES, [3]),
    (fl.Luck(3, "3d4", omen=fl.Omen(9, 4)), few_tallies("narrated_failure").with_changes({"levels": {"1": {"escape": False}, "15": {"escape": False}}}), []),
]  # fmt: skip


@pytest.mark.parametrize(
    ("luck", "rules", "companions", "grading"),
    [
        *((*game, {"difficulty": 3}) for game in SMALL_GAMES),
        (
            fl.Luck(pool="2d2+d4"),
            few_tallies("triple:2", "low_die"),
            [],
            {"game_roll": SMALL_GAME_ROLL},
        ),
        (*SMALL_GAMES[6], {"game_roll": SMALL_GAME_ROLL}),
    ],
)
@pytest.mark.thorough
def test_small_games_against_their_whole_chain(luck, rules, companions, grading):
    terms = {"rules": rules, "influenced_by": companions, **grading}
    chain = whole_chain(luck, **terms)
    index = {state: number for number, state in enumerate(chain)}
    matrix = np.zeros((len(chain), len(chain)))
    for state, results in chain.items():
        for result, chance in results:
            matrix[index[state], index[result.luck]] += chance

    for checks in 0, 1, 9, 20_001:
        chances = np.linalg.matrix_power(matrix, checks)[0]
        expected = np.bincount([state.level for state in chain], chances, 16)[1:]
        found = analysis.after(luck, checks, **terms).levels
        assert list(found.values()) == pytest.approx(expected, abs=1e-10)

    lazy = (matrix + np.eye(len(chain))) / 2  # the same long run, without any period
    shares = np.linalg.matrix_power(lazy, 2**16)[0]
    weighted = [(r, shares[index[s]] * float(p)) for s in chain for r, p in chain[s]]
    expected = add_up(weighted, lambda result: result.before.level)
    for found, wanted in zip(counters(analysis.long_run(luck, **terms)), expected, strict=True):
        assert {k: float(n) for k, n in found.items()} == pytest.approx(
            {key: wanted[key] for key in found}, abs=1e-9
        )

    away = [number for state, number in index.items() if state.level not in (1, 15)]
    staying = matrix[np.ix_(away, away)]
    stuck = np.linalg.matrix_power(staying, 2**16)[0].sum() > 1e-6
    wait = math.inf if stuck else np.linalg.inv(np.eye(len(away)) - staying)[0].sum()
    assert analysis.checks_until(luck, [1, 15], **terms) == pytest.approx(wait, rel=1e-9)


def test_pools_that_get_stuck():
    assert analysis.long_run(fl.Luck(pool="3d2")).levels[1] == 1
    assert analysis.long_run(fl.Luck(11, "d20")).levels[11] == 1
    assert analysis.long_run(fl.Luck(11, "d20", omen=fl.Omen(-2, 20))).levels[9] == 1
    assert analysis.long_run(fl.Luck(1, "3d2", omen=fl.Omen(5, 1))).levels[1] == 1
    assert analysis.checks_until(fl.Luck(1, "3d2"), [8]) == math.inf
    assert analysis.checks_until(fl.Luck(pool="3d2"), [7]) == math.inf  # it may fall past
    assert analysis.checks_until(fl.Luck(pool="d6", omen=fl.Omen(1, 5)), [9]) == pytest.approx(5)


def test_a_very_long_wait_keeps_its_digits():
    # Fifty triples lead up, those that end in 3, 4, 7, 8 or 0, and every sixth check throws.
    rules = RULES.with_options(sequences=False)
    wait = analysis.checks_until(fl.Luck(1, "7d100"), range(2, 16), rules=rules)
    assert wait == pytest.approx(6 * 100**7 / 50, rel=1e-12)


@pytest.mark.thorough
def test_a_billion_checks_on_is_the_long_run():
    expected = {level: float(n) for level, n in analysis.long_run(AVERAGE).levels.items()}
    assert analysis.after(AVERAGE, 10**9).levels == pytest.approx(expected, abs=1e-10)


def test_sequences_in_reverse_have_exact_odds_for_a_while_but_no_long_run():
    rules = RULES.with_options(reverse_sequences=True)
    luck = fl.Luck(tallies={"sequence:234": 6})
    expected = Counter()
    for first, chance in every_result(luck, rules=rules):
        expected[first.luck.level] += chance
    found = analysis.after(luck, 1, rules=rules).levels
    assert found == pytest.approx({level: float(expected[level]) for level in fl.Level})
    with pytest.raises(fl.NoExactAnswerError, match="simulate"):
        analysis.long_run(luck, rules=rules)


def test_a_grader_with_dice_of_its_own_has_no_exact_odds():
    rng = random.Random(1)
    with pytest.raises(fl.NoExactAnswerError, match="grader"):
        analysis.next_check(AVERAGE, grader=lambda _: rng.choice(list(fl.Grade)))


def test_one_edit_to_a_table_changes_both_odds_and_simulation():
    rules = RULES.with_pattern("sequence:789", events=["natural_disaster"])
    assert analysis.next_check(AVERAGE).events["miracle"] == Fraction(6, 1000)
    assert analysis.next_check(AVERAGE, rules=rules).events["miracle"] == 0
    size = {"characters": 1000, "checks": 150, "seed": 1}
    written, edited = (analysis.simulate(AVERAGE, **size, rules=r).counts for r in (RULES, rules))
    assert written.events["miracle"] > 0 == edited.events["miracle"]
    moved = written.events["natural_disaster"] + written.events["miracle"]
    assert edited.events["natural_disaster"] == moved


def test_the_tempered_rules_keep_luck_in_mid_scale():
    rules = fl.TEMPERED
    for luck in AVERAGE, fl.Luck(doubles=True):
        levels = analysis.long_run(luck, rules=rules).levels
        assert levels[1] + levels[15] < Fraction(1, 10)
        assert sum(levels[level] for level in range(5, 12)) >= Fraction(1, 2)
        assert min(levels.values()) > 0


@pytest.mark.parametrize(
    "ask",
    [
        lambda: analysis.after(AVERAGE, -1),
        lambda: analysis.after(AVERAGE, 2.5),
        lambda: analysis.checks_until(AVERAGE, []),
        lambda: analysis.checks_until(AVERAGE, [16]),
        lambda: analysis.checks_until(AVERAGE, 15),
        lambda: analysis.long_run(8),
        lambda: analysis.next_check(AVERAGE, difficulty="6"),
        lambda: analysis.fortune_odds(101),
    ],
)
def test_bad_questions_are_refused(ask):
    with pytest.raises(ValueError) as caught:  # noqa: PT011
        ask()
    assert isinstance(caught.value, fl.FortuneLuckError)


def test_steady_success_counts_the_clauses_that_wait_for_a_tally():
    attack = fl.GameRoll.from_text("d20 >= 12")
    for rules in RULES, RULES.with_options(restart_tallies=True):
        table = analysis.success_by_level(
            fl.Luck(omen=fl.Omen(3, 2)), game_roll=attack, rules=rules
        )
        percents = [
            round(100 * float(table.by_difficulty[None][level]), 2) for level in range(6, 11)
        ]
        assert percents == [40.01, 40.96, 45.06, 48.58, 49.56]
    # Only the triple 7s of every sixth check's escape throw succeed at level 1.
    assert table.by_difficulty[None][1] == Fraction(1, 6) * Fraction(1, 1000)


def test_steady_success_under_companions_whose_tallies_run_in_step_with_the_rollers():
    # Level 7 and a companion at 3 both pull low on the same sixth check; one at 13 pulls high on every seventh.
    attack = fl.GameRoll.from_text("d2 >= 2")
    table = analysis.success_by_level(fl.Luck(pool="d4"), game_roll=attack, influenced_by=[3, 13])
    low, high, neither_or_both = 6, 5, 31  # of every 42 checks
    assert table.by_difficulty[None][7] == Fraction(low + 2 * neither_or_both + 3 * high, 4 * 42)
    assert analysis.success_by_level(fl.Luck(), game_roll=attack, influenced_by=[3])
