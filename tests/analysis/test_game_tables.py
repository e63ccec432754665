"""The odds and simulation of a game's roll from text or from a function."""

import itertools
from collections import Counter
from fractions import Fraction

import attrs
import icepool
import pytest
from brute_force import plain_loop
from hypothesis import given, settings
from hypothesis import strategies as st
from icepool import d
from test_simulation import assert_same, on_the_kernel

import fortune_luck as fl
from fortune_luck import analysis
from fortune_luck.analysis import game_tables, simulation
from fortune_luck.dice import terms
from fortune_luck.dice.notation import Notation

FUDGE = icepool.Die([-1, 0, 1])
ROLLS = {
    "d20+5 >= 17": lambda: d(20) + 5 >= 17,
    "d% <= 45": lambda: d(100) <= 45,
    "4dF+1 >= 2": lambda: 4 @ FUDGE + 1 >= 2,
    "8d6 >= 30": lambda: 8 @ d(6) >= 30,
    "2d20kh1-d4 >= 12": lambda: d(20).highest(2, 1) - d(4) >= 12,
    "4d6kl3 <= 8": lambda: d(6).lowest(4, 3) <= 8,
    "d8-5dFkh2+7d4kh4 >= 17": lambda: d(8) - FUDGE.highest(5, 2) + d(4).highest(7, 4) >= 17,
    "12d6cs>=5 >= 4": lambda: 12 @ (d(6) >= 5) >= 4,
    "3d10cs>=8-2d6cs>=4 >= 1": lambda: 3 @ (d(10) >= 8) - 2 @ (d(6) >= 4) >= 1,
    "4d6dl1+-1 >= 12": lambda: d(6).highest(4, 3) - 1 >= 12,
    "2d6*10-3d8dh >= 60": lambda: (2 @ d(6)) * 10 - d(8).lowest(3, 2) >= 60,
    "d6 >= 7": lambda: d(6) >= 7,
    "55.5%": lambda: d(1000) <= 555,
}
LARGE_ROLLS = {"20d20kh10 >= 150": lambda: d(20).highest(20, 10) >= 150}


@pytest.mark.parametrize("text", ROLLS | LARGE_ROLLS)
def test_the_odds_are_icepools(text):
    chance = Fraction((ROLLS | LARGE_ROLLS)[text]().probability(True))
    game_roll = fl.GameRoll.from_text(text)
    # One luck die makes no pattern, and a d4 shows no 6 or 7.
    odds = [
        analysis.next_check(fl.Luck(level, "d4"), game_roll=game_roll).success
        for level in (4, 8, 12)
    ]
    assert odds == [chance**2, chance, 1 - (1 - chance) ** 2]


@pytest.mark.parametrize("text", ROLLS)
def test_the_kernel_plays_text_as_the_plain_loop_does(text):
    keys = {"characters": 10, "checks": 40, "seed": 3, "rules": fl.UNNARRATED}
    keys["game_roll"] = fl.GameRoll.from_text(text)
    assert_same(on_the_kernel(fl.Luck(2), **keys), plain_loop(fl.Luck(2), **keys))


@pytest.mark.parametrize("text", ["0%", "0.0000001%", "12.3456789%", "50%", "100%"])
def test_the_kernels_steps_grade_a_chance_at_its_very_edge(text):
    game_roll = fl.GameRoll.from_text(text)
    steps = game_tables.game_table_for(game_roll).steps()
    for faces in itertools.product(
        [1, 2, 123, 124, 125, 456, 457, 458, 500, 501, 789, 790, 1000], repeat=3
    ):
        state = 0
        for step, face in zip(steps, faces, strict=True):
            state = step[state * 1000 + face - 1]
        assert list(fl.Grade)[state] is game_roll.grade(faces)


def test_a_roll_from_a_function_has_no_exact_odds_and_is_simulated_draw_for_draw(monkeypatch):
    def explode_once(roll):
        first = roll(6)
        return [first, roll(6)] if first == 6 else [first]

    game_roll = fl.GameRoll.from_function(
        explode_once, lambda faces: list(fl.Grade)[sum(faces) % 8]
    )
    with pytest.raises(fl.NoExactAnswerError, match="thrown by a function"):
        analysis.next_check(fl.Luck(), game_roll=game_roll)
    monkeypatch.setattr(simulation, "SMALL_RUN", 0)
    keys = {"characters": 10, "checks": 40, "seed": 3, "game_roll": game_roll}
    assert_same(analysis.simulate(fl.Luck(), **keys), plain_loop(fl.Luck(), **keys))


class Squares(terms.Term):
    """A new kind of term, whose worths have gaps. It says nothing of its odds."""

    def worth(self, faces):
        return sum(faces) ** 2


def terms_of(kind, **fields):
    faces = st.sampled_from([range(1, 3), range(1, 5), terms.FUDGE_FACES])
    times = st.sampled_from([1, -1, 3])
    return st.builds(kind, dice=st.integers(2, 3), faces=faces, times=times, **fields)


TERMS_BY_KIND = {
    terms.Sum: terms_of(terms.Sum),
    terms.Count: terms_of(terms.Count, at_least=st.integers(0, 3)),
    terms.Keep: terms_of(terms.Keep, keep=st.integers(1, 2), keeps_lowest=st.booleans()),
    Squares: terms_of(Squares),
}


def test_every_kind_of_term_is_compared_with_brute_force():
    kinds = [
        value for value in vars(terms).values() if terms.Term in getattr(value, "__mro__", ())[1:]
    ]
    assert {*kinds, Squares} == set(TERMS_BY_KIND)


@settings(derandomize=True, deadline=None, database=None, max_examples=150)
@given(st.lists(st.one_of(*TERMS_BY_KIND.values()), min_size=1, max_size=2), st.data())
def test_the_odds_and_the_kernels_steps_are_those_of_every_throw(some_terms, data):
    notation = Notation(tuple(some_terms), 1, is_roll_under=data.draw(st.booleans()))
    throws = list(itertools.product(*notation.faces_of_each_die()))
    totals = {notation.total(data.draw(st.sampled_from(throws))) for _ in range(3)}
    targets = tuple(sorted(totals, reverse=notation.is_roll_under))
    naturals = st.none() | st.sampled_from(throws).map(notation.natural)
    notation = attrs.evolve(
        notation, targets=targets, crit=data.draw(naturals), fumble=data.draw(naturals)
    )
    game_roll = fl.GameRoll._from_notation(notation)
    table = game_tables.game_table_for(game_roll)

    grades = [game_roll.grade(faces) for faces in throws]
    expected = {grade: Fraction(ways, len(throws)) for grade, ways in Counter(grades).items()}
    assert table.natural_chances(fl.Die.MIDDLE, 1) == expected

    states = [0]
    for sides, step in zip(game_roll.pool, table.steps(), strict=True):
        states = [step[state * sides + face] for state in states for face in range(sides)]
    assert [game_tables.GRADES[state] for state in states] == grades


@pytest.mark.parametrize(
    "text, natural, rest, grade",
    [
        (
            "2d20kh+d4 >= 15/20 crit 19 fumble 2",
            d(20).highest(2, 1),
            d(4),
            lambda n, r: 6 if n >= 19 else 1 if n <= 2 else 3 + (n + r >= 15) + (n + r >= 20),
        ),
        (
            "d%-2d6 <= 60/30/12 crit 1 fumble 96",
            d(100),
            2 @ d(6),
            lambda n, r: 6 if n <= 1 else 1 if n >= 96 else 3 + sum(n - r <= t for t in (60, 30, 12)),
        ),
    ],
)  # fmt: skip
def test_the_odds_of_each_degree_are_icepools_and_the_kernel_plays_them(text, natural, rest, grade):
    places = icepool.map(grade, natural, rest)  # of the grades, from 0
    game_roll = fl.GameRoll.from_text(text)
    odds = analysis.next_check(fl.Luck(), rules=fl.NO_LUCK, game_roll=game_roll)
    assert list(odds.grades.values()) == [places.probability(place) for place in range(8)]
    keys = {
        "characters": 10,
        "checks": 40,
        "seed": 3,
        "rules": fl.UNNARRATED,
        "game_roll": game_roll,
    }
    assert_same(on_the_kernel(fl.Luck(2), **keys), plain_loop(fl.Luck(2), **keys))
