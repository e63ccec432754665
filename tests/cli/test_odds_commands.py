"""``odds`` and ``simulate``."""

import contextlib
import csv
import json
import os
import sys
import tracemalloc

import pytest

import fortune_luck as fl
from fortune_luck import analysis
from fortune_luck.analysis import simulation
from fortune_luck.cli import flags
from fortune_luck.cli.parsing import Parser

pytest.importorskip("numba")


def test_odds_as_a_table_with_bars(run):
    out = run("odds --after 30 --until 1,15").out
    assert "34.22% █" in out
    assert "36.66% █" in out
    assert "18.546" in out


def test_house_rules_beside_the_standard_ones(run, tmp_path):
    (tmp_path / "house.toml").write_text("options.sequences = false")
    odds = json.loads(run("odds --rules house.toml --compare --json").out)
    assert odds["standard"]["next_check"]["levels"]["8"] == 0.888
    assert odds["house"]["next_check"]["levels"]["8"] == 0.99
    assert "standard" in run("odds --rules house.toml --compare").out
    assert list(json.loads(run("odds --rules house.toml --json").out)) == ["house"]


def test_an_endless_wait_and_a_missing_long_run_are_said_plainly(run, tmp_path):
    assert "infinite" in run("odds --pool d10 --until 1").out
    odds = json.loads(run("odds --pool d10 --until 1 --json").out)
    assert odds["standard"]["checks_until"] == {"mean": None}
    (tmp_path / "house.toml").write_text("options.reverse_sequences = true")
    status, out, err = run("odds --rules house.toml")
    assert (status, "long run" in out, "simulate" in err) == (0, False, True)


def test_the_whole_chance_of_success_follows_the_grades(run):
    assert "any success 30.00%" in " ".join(run("odds --pool d10 --difficulty 8").out.split())


def test_fortune_odds_as_csv(run):
    rows = list(csv.DictReader(run("odds --fortune 0 --csv").out.splitlines()))
    assert [float(row["value"]) for row in rows] == [27 / 36, 8 / 36, 1 / 36]


@pytest.mark.parametrize("command", ["odds", "simulate --characters 1"])
def test_an_events_name_stays_text_in_a_spreadsheet(run, tmp_path, command):
    event = '{ narrator = "gm", touches = "world", good = true, text = "x" }'
    (tmp_path / "house.toml").write_text(f'events."=1+1" = {event}')
    cells = {cell for row in csv.reader(run(f"{command} --rules house.toml --csv").out.splitlines()) for cell in row}  # fmt: skip
    assert "'=1+1" in cells
    assert "=1+1" not in cells


def test_simulate_gives_the_librarys_counts(run):
    line = "simulate --characters 2,000 --checks 60 --seed 5 --level 4"
    expected = analysis.simulate(fl.Luck(4), characters=2000, checks=60, seed=5)
    found = json.loads(run(f"{line} --json").out)
    assert found["counts"]["events"] == expected.counts.events
    assert found["spread"][60] == list(expected.spread[60].values())
    assert f"{expected.levels[15]:.2%}" in run(line).out
    story = run(f"{line} --replay 17 --json").out.splitlines()
    assert list(map(json.loads, story)) == [result.to_dict() for result in expected.replay(17)]


@pytest.mark.parametrize(
    ("line", "start"),
    [("odds --plot a.png", b"\x89PNG"), ("simulate --characters 9 --plot a.SVG", b"<?xml")],
)
def test_plots(run, tmp_path, line, start):
    pytest.importorskip("matplotlib")
    assert run(line).status == 0
    assert (tmp_path / line.split()[-1]).read_bytes().startswith(start)


def test_a_terminal_is_told_why_it_waits_for_a_plot(run, monkeypatch):
    pytest.importorskip("matplotlib")
    monkeypatch.setattr("sys.stderr.isatty", lambda: True)
    assert "Drawing the plot" in run("odds --pool 1d10 --plot a.png").err


@pytest.mark.parametrize(
    ("line", "named"),
    [
        ("odds --compare", "--rules"),
        ("odds --json --csv", "--csv"),
        ("odds --fortune 2 --level 3", "--level"),
        ("odds --fortune 2 --modifier 1", "--modifier"),
        ("odds --plot a.txt", ".png"),
        ("odds --plot lost/a.png", "lost"),
        ("odds --plot a.png", 'pip install "fortune_luck[plot]"'),
        ("simulate --checks 1000001", "1000000"),
        ("simulate --replay 1", "--seed"),
        ("simulate --compare", "--rules"),
        ("simulate Mara", "--campaign"),
    ],
)
def test_refusals(run, monkeypatch, line, named):
    monkeypatch.setitem(sys.modules, "matplotlib", None)
    status, out, err = run(line)
    assert (status, out, named in err) == (2, "", True)


@pytest.fixture
def game(run):
    game = fl.Campaign(rules=fl.TEMPERED)
    game.add("=Mara", fl.Luck(9, tallies={"high_die": 6}))
    game.add("Tobin", fl.Luck(2))
    game.set_companions("Tobin", ["=Mara"])
    game.save("game.db")
    return game


def test_odds_for_a_campaigns_character(run, game):
    expected = analysis.next_check(game.luck("=Mara"), influenced_by=[2], rules=fl.TEMPERED)
    odds = json.loads(run("odds =Mara --campaign game.db --compare --json").out)
    assert list(odds) == ["standard", "house"]
    assert list(odds["house"]["next_check"]["grades"].values()) == list(
        map(float, expected.grades.values())
    )
    assert "Tobin" in run("odds --campaign game.db").err
    assert "--level" in run("odds Tobin --campaign game.db --level 3").err


def test_simulate_plays_on_from_a_campaign_and_leaves_it_alone(run, game):
    line = "simulate --campaign game.db --runs 20 --rounds 9 --seed 4"
    expected = analysis.simulate_party(game.party, runs=20, rounds=9, seed=4, rules=fl.TEMPERED)
    found = json.loads(run(f"{line} --json").out)
    for name, each in expected.items():
        assert found[name]["ever"]["events"] == each.ever.events
        assert found[name]["standard_error"]["success"] == each.standard_error.success
    assert list(json.loads(run(f"{line} Tobin --json").out)) == ["Tobin"]
    rows = list(csv.DictReader(run(f"{line} --compare --csv").out.splitlines()))
    assert {(row["rules"], row["name"]) for row in rows} == {
        (r, n) for r in ("standard", "house") for n in ("'=Mara", "Tobin")
    }
    story = list(map(json.loads, run(f"{line} --replay 3 --json").out.splitlines()))
    assert [(each["name"], each["faces"]) for each in story] == [
        (n, list(r.faces)) for n, r in expected.replay(3)
    ]
    assert "Tobin: 20 runs of 9 rounds, from Disastrous (2)" in run(line).out
    assert fl.Campaign.load("game.db") == game


def test_simulate_compares_on_one_seed(run):
    both = json.loads(run("simulate --characters 9 --rules tempered --compare --json").out)
    alone = json.loads(run(f"simulate --characters 9 --seed {both['house']['seed']} --json").out)
    assert both["standard"] == alone != both["house"]


@pytest.mark.parametrize("command", ["odds", "simulate --characters 1"])
def test_the_heading_names_every_term(run, command):
    heading = run(f"{command} --modifier 3 --influenced-by 2").out.splitlines()[0]
    assert "modifier +3" in heading and "Disastrous (2)" in heading


@pytest.mark.parametrize("command", ["odds", "simulate"])
def test_compare_says_which_rules_refuse_a_die(run, tmp_path, command):
    (tmp_path / "house.toml").write_text('die_types.3.tendency = "bad"')
    assert (
        "the standard rules refuse" in run(f"{command} --rules house.toml --pool 3d3 --compare").err
    )


def test_a_simulation_without_exact_odds_is_still_plotted(run, tmp_path):
    pytest.importorskip("matplotlib")
    (tmp_path / "house.toml").write_text('die_types.1000.tendency = "good"')
    status, out, err = run("simulate --characters 3 --rules house.toml --pool 3d1000 --plot a.png")
    assert (status, "Grades" in out, err, (tmp_path / "a.png").exists()) == (0, True, "", True)


@pytest.mark.thorough
def test_a_long_spread_is_never_held_whole_as_json(run, monkeypatch):
    monkeypatch.setattr(simulation, "SMALL_RUN", 0)
    run("simulate")  # loads the kernel
    with open(os.devnull, "w") as nowhere, contextlib.redirect_stdout(nowhere):
        tracemalloc.start()
        run("simulate --characters 1 --checks 10000 --pool d10 --json")
        _, peak = tracemalloc.get_traced_memory()
        tracemalloc.stop()
    assert peak < 10_000 * 250  # as lists and text, a row takes about 700 bytes


@pytest.mark.parametrize(
    "flags, expected",
    [
        ("", {"house": False}),
        ("--compare", {"standard": True, "house": False}),
        ("--rules tempered", {"house": True}),
        ("--rules tempered --compare", {"standard": True, "house": True}),
    ],
)
def test_a_campaign_plays_by_its_own_rules_unless_others_are_given(run, flags, expected):
    """At level 1 nearly every check is a narrated failure, except under the unnarrated rules."""
    run("campaign new game.db --rules unnarrated")
    run("campaign add game.db Mara Tobin --level 1")
    odds = json.loads(run(f"odds Mara -c game.db --json {flags}").out)
    runs = json.loads(run(f"simulate -c game.db --runs 50 --rounds 1 --seed 1 --json {flags}").out)
    if "--compare" not in flags:
        runs = {"house": runs}
    assert list(odds) == list(runs) == list(expected)
    for rules, is_narrated in expected.items():
        assert (odds[rules]["next_check"]["grades"]["failure"] > 0.9) is is_narrated
        assert (runs[rules]["Mara"]["grades"]["failure"] > 0.9) is is_narrated


def test_every_flag_of_a_check_is_listed_for_those_that_refuse_them():
    parser = Parser(examples="")
    flags.add_check_flags(parser)
    assert parser.flags() == ["-h", "--help", *flags.CHECK_FLAGS]
