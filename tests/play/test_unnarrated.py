"""The house rule for a game with no GM."""

import itertools
import re
import statistics
from pathlib import Path

import pytest

import fortune_luck as fl

RULES = fl.UNNARRATED
ATTACK = fl.GameRoll.from_text("d20 >= 10")  # 55%
THROWS = list(itertools.combinations_with_replacement(range(1, 11), 3))


def play(luck, faces):
    return fl.resolve(luck, faces, rules=RULES, game_roll=ATTACK, game_throws=[[12], [3], [19]])


@pytest.mark.parametrize("level", fl.Level)
def test_every_check_makes_the_games_roll_and_needs_nobody_to_tell_it(level):
    about_to_fire = {tally: count - 1 for tally, count in RULES.tallies.items()}
    for faces in THROWS:
        result = play(fl.Luck(level, tallies=about_to_fire), faces)
        assert result.game_throws and not re.search("GM|player|told", str(result))


def test_no_event_or_fortune_roll_mentions_the_gm_or_other_players():
    texts = [event.text for event in RULES.events.values()]
    texts += [str(fl.fortune_roll(entity=kind, rules=RULES)) for kind in ("npc", "faction", "crew")]
    assert [text for text in texts if re.search("GM|player|[Tt]ell|you say", text)] == []


@pytest.mark.parametrize("end, neighbour", [(1, 2), (15, 14)])
def test_an_end_plays_like_the_level_beside_it(end, neighbour):
    for faces in THROWS:
        ours, theirs = play(fl.Luck(end), faces), play(fl.Luck(neighbour), faces)
        for field in "grade", "game_throws", "events", "shift":
            assert getattr(ours, field) == getattr(theirs, field)


@pytest.mark.parametrize("level", [1, 8, 15])
def test_triple_6s_and_7s_force_their_grade(level):
    assert play(fl.Luck(level), [6, 6, 6]).grade is fl.Grade.CATASTROPHIC_FAILURE
    assert play(fl.Luck(level), [7, 7, 7]).grade is fl.Grade.MIRACULOUS_SUCCESS


@pytest.mark.thorough
def test_luck_seldom_sits_at_an_end_and_runs_of_misses_are_short():
    levels = fl.analysis.long_run(fl.Luck(), rules=RULES).levels
    assert levels[1] + levels[15] < 0.1
    run = fl.analysis.simulate(
        fl.Luck(), characters=100, checks=500, seed=1, rules=RULES, game_roll=ATTACK
    )
    stories = ["".join("-" if r.succeeded else "x" for r in run.replay(n)) for n in range(100)]
    assert statistics.median(max(map(len, story.split("-"))) for story in stories) <= 14


def test_it_is_the_example_file_and_has_no_rule_that_cannot_act(recwarn):
    assert fl.load_rules(Path(__file__).parents[2] / "docs/examples/unnarrated.toml") == RULES
    assert not recwarn.list


def test_the_command_has_it(run):
    assert run("roll --level 1 --dice 259 --rules unnarrated").status == 0
