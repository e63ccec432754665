"""Charms: a check is played at another level, and nothing is left behind."""

import itertools

import pytest
from playing import PLAIN, adventure, escape, play

import fortune_luck as fl
from fortune_luck import analysis

EVERY_THROW = list(itertools.product(range(1, 11), repeat=3))


@pytest.mark.parametrize("charm, successes", [(-4, 64), (0, 499), (+4, 874)])
def test_a_charm_changes_success_and_not_where_luck_goes(charm, successes):
    results = [play(8, faces, charm=charm, difficulty=6) for faces in EVERY_THROW]
    assert sum(result.succeeded for result in results) == successes
    assert sum(result.luck.level for result in results) == 8019
    assert analysis.next_check(fl.Luck(), charm=charm, difficulty=6).success * 1000 == successes


@pytest.mark.parametrize(
    "level, charm, played",
    [(8, 3, 11), (8, -3, 5), (12, 9, 14), (4, -9, 2), (14, 1, 14), (2, -1, 2), (8, 10**6, 14)],
)
def test_it_stops_short_of_a_level_with_an_escape(level, charm, played):
    result = play(level, PLAIN, charm=charm)
    assert (result.played_level, result.charm, result.before.level) == (played, charm, level)


@pytest.mark.parametrize("level, charm", [(1, +5), (15, -5)])
def test_it_does_nothing_at_a_level_with_an_escape(level, charm):
    assert fl.dice_needed(fl.Luck(level), charm=charm) == ()
    charmed, plain = escape(level, PLAIN, charm=charm), escape(level, PLAIN)
    assert (charmed.played_level, charmed.grade, charmed.luck) == (level, plain.grade, plain.luck)


def test_without_an_escape_it_stops_at_the_ends_of_the_scale():
    rules = fl.STANDARD.with_changes({"levels": {"1": {"escape": False}, "15": {"escape": False}}})
    assert fl.preview(fl.Luck(12), charm=9, rules=rules).played_level == 15
    assert fl.dice_needed(fl.Luck(12), charm=9, rules=rules) == ()
    assert fl.preview(fl.Luck(1), charm=2, rules=rules).played_level == 3


def test_the_played_level_gives_the_pull_and_its_tally():
    result = play(8, PLAIN, charm=+4)
    assert (result.kept, result.luck.level) == ("high", 8)
    assert play(8, PLAIN, charm=-1).luck.tallies == play(7, PLAIN).luck.tallies != {}


@pytest.mark.parametrize("level", range(2, 15))
def test_luck_moves_as_it_would_have_without_it(level):
    for faces in EVERY_THROW[::7] + [(face,) * 3 for face in range(1, 11)]:
        levels = {play(level, faces, charm=charm).luck.level for charm in (-5, 0, 5)}
        assert len(levels) == 1


def test_taking_it_off_after_forty_checks_leaves_no_curse():
    def levels(charm):
        results = adventure(fl.Luck(), fl.SeededDice(3), 40, charm=charm, rules=fl.UNNARRATED)
        return [result.luck.level for result in results]

    assert levels(+3) == levels(0)
    assert len(set(levels(0))) > 1


def test_it_does_not_change_whom_luck_reaches():
    party = fl.Party({"Mara": fl.Luck(12), "Tobin": fl.Luck()})
    _, party = party.resolve("Mara", PLAIN, charm=+2)
    assert party.influences("Tobin") == {}


def test_as_data_a_check_has_it_only_if_there_is_one():
    written = play(8, PLAIN, charm=+4).to_dict()
    assert (written["charm"], written["played_level"]) == (4, 12)
    assert "charm" not in play(8, PLAIN).to_dict()


def test_the_words_give_the_played_level_unless_they_are_secret():
    result = play(8, PLAIN, charm=+4)
    assert "played at Exceptional Fortune (12)" in fl.explain(result)
    assert "12" not in fl.explain(result, secret=True)


@pytest.mark.parametrize("name", ["game.json", "game.db"])
def test_the_journal_keeps_it(name, tmp_path):
    game = fl.Campaign(seed=1)
    game.add("Mara")
    result = game.check("Mara", charm=-3)
    game.save(tmp_path / name)
    kept = fl.Campaign.load(tmp_path / name).journal[-1].check
    assert (kept.grade, kept.charm, kept.played_level) == (result.grade, -3, 5)


def test_the_command_takes_it(run):
    assert "played at Exceptional Fortune (12)" in run("roll --dice 2,5,9 --charm 4").out
    assert "87.40%" in run("odds --charm 4").out


@pytest.mark.parametrize("charm", [1.5, "2", True, None])
def test_it_is_a_whole_number(charm):
    with pytest.raises(fl.InvalidRequestError, match="charm"):
        play(8, PLAIN, charm=charm)
