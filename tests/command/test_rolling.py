"""``roll``, ``fortune``, ``vane`` and ``rules``, and the manners of every command."""

import json
import os
import signal
import subprocess
import sys

import pytest

import fortune_luck as fl

COMMAND = [sys.executable, "-m", "fortune_luck"]


@pytest.mark.parametrize("dice", ['"8 9 10"', "8,9,10", "890", "8 9 0", '"8, 9, 0"', "[8,9,10]"])
def test_dice_as_people_type_them(run, dice):
    reply = json.loads(run(f"roll --json --dice {dice}").out)
    assert (reply["faces"], reply["pattern"]) == ([8, 9, 10], "sequence:890")


@pytest.mark.parametrize("level", ["5", '"very bad"', "Very-Bad", "VERY_BAD"])
def test_levels_as_people_type_them(run, level):
    assert "Very Bad (5)" in run(f"roll --level {level} --dice 259").out


def test_pools_as_people_type_them(run):
    assert json.loads(run("roll --json --pool 3D10").out)["luck"]["pool"] == [10, 10, 10]
    reply = json.loads(run('roll --json --pool "d20 + 2d8" --dice 17,8,3 --modifier -2').out)
    assert (reply["luck"]["pool"], reply["value"]) == ([20, 8, 8], 6)


@pytest.mark.parametrize(
    ("seed", "dice"),
    [("42", fl.SeededDice(42)), *((t, fl.SeededDice.from_text(t)) for t in ("goblins", "4.2", "-1", "٤"))],
)  # fmt: skip
def test_a_row_of_seeded_checks_is_the_librarys(run, seed, dice):
    lines = run(
        f"roll --json -n 1000 --doubles --influenced-by 3,13 --seed={seed}"
    ).out.splitlines()
    luck = fl.Luck(doubles=True)
    assert len(lines) == 1000
    for line in lines:
        result = fl.check(luck, rng=dice, influenced_by=[3, 13])
        assert json.loads(line) == result.to_dict()
        luck = result.luck


def test_secret_wording(run):
    assert "Average" not in run("roll --dice 789 --secret").out


def test_fortune_rolls(run):
    assert run("fortune 0 --dice 6,2").out.startswith("Failure")
    assert run("fortune --stat 1 --position 1 --dice 62").out.startswith("Strong success")
    assert json.loads(run("fortune 3 --seed 42 --json").out)["faces"] == [5, 1, 2]


@pytest.mark.parametrize("dice", ['"1 5 9; 7 8 9"', "159 789", "1,5,9 --dice 7,8,9", "159/789"])
def test_vane_throws_as_people_type_them(run, dice):
    assert json.loads(run(f"vane --json --dice {dice}").out)["luck"]["omen"] == {
        "shift": 13,
        "due": 2,
    }


def test_a_seeded_vane_reading_is_the_librarys(run):
    expected = fl.vane(fl.Luck(), rng=fl.SeededDice(7))
    assert run("vane --seed 7").out == f"{expected}\n"


def test_the_tables_follow_house_rules(run, tmp_path):
    (tmp_path / "house.toml").write_text('patterns."triple:6".shift = -7')
    assert "triple:6   -7 " in run("rules triples --rules house.toml").out
    assert json.loads(run("rules Triples --json").out)["triple:6"]["shift"] == -14
    assert fl.Rules.from_dict(json.loads(run("rules --json").out)) == fl.STANDARD
    assert all(name in run("rules").out for name in ("Charmed Life", "double:10-high", "d100"))
    assert json.loads(run("roll --dice 666 --rules house.toml --json").out)["shift"] == -7


@pytest.mark.parametrize(
    ("line", "named"),
    [
        ("roll --level 16", "1 to 15"),
        ("roll --level veribad", "Very Bad"),
        ("roll --pool 2d10", "A pool needs 1, 3, 5 or 7 dice; 2d10 has 2."),
        ("roll --pool 1000000000d6", "at most 100"),
        ("roll --dice 78", "needs 3 faces"),
        ("roll --dice 7,8,11", "11"),
        ("roll --dice 1059", "type a 10 as 0"),
        ("roll --dice seven", "'seven'"),
        ("roll --dice 7,8,-9", "'-9'"),
        ("roll --dice 789 --level 1", "narrated"),
        ("roll --dice 789 --seed 1", "--seed"),
        ("roll --dice 789 -n 2", "-n"),
        ("roll -n 0", "from 1"),
        ("roll --difficulty 6.5", "'6.5'"),
        ("roll --seed 18446744073709551616", "18446744073709551615"),
        ("roll --rules lost.toml", "lost.toml"),
        ("roll Mara", "--campaign"),
        ("roll --diff 6", "--diff"),
        ("roll --json --secret", "--secret"),
        ("fortune 2.5", "'2.5'"),
        ("fortune 2 --stat 3", "twice"),
        ("fortune 1000000000", "at most 100"),
        ("vane --dice 159", "throw again"),
        ("rules tripples", "'triples'"),
        ("rol", "'rol'"),
        (f"roll --level {'x' * 100_000}", "1 to 15"),
        (f"roll {'--x ' * 1000}", "--x"),
        ("roll --\x1b[2J", r"\x1b"),
    ],
    ids=lambda value: ascii(value[:40]),
)
def test_bad_input_gets_a_short_message(run, line, named):
    status, out, err = run(line)
    assert (status, out) == (2, "")
    assert named in err
    assert len(err) < 500
    assert "\x1b" not in err


@pytest.mark.parametrize("name", ["", *"roll fortune vane rules campaign odds simulate answer export verify".split(), "campaign set"])  # fmt: skip
def test_help_has_examples(run, name):
    assert "examples:\n  " in run(f"{name} --help").out


def test_version(run):
    assert run("--version").out == f"fortune-luck {fl.__version__}\n"


@pytest.mark.skipif(os.name != "posix", reason="needs POSIX signals")
@pytest.mark.parametrize(
    ("stop", "status"),
    [(lambda p: p.stdout.close(), 141), (lambda p: (p.send_signal(signal.SIGINT), p.stdout.read()), 130)],
)  # fmt: skip
def test_a_closed_pipe_or_ctrl_c_ends_quietly(stop, status):
    with subprocess.Popen(
        [*COMMAND, "roll", "-n", "1000000000"],
        stdout=subprocess.PIPE,
        stderr=subprocess.PIPE,
        # A job in the background starts out ignoring Ctrl-C.
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
    ) as process:
        process.stdout.readline()
        stop(process)
        assert (process.stderr.read(), process.wait()) == (b"", status)


def test_rolling_loads_nothing_but_attrs():
    script = "import sys, fortune_luck.cli as c; c.main(['roll']); print(*sys.modules)"
    loaded = subprocess.check_output([sys.executable, "-c", script], text=True).split()
    assert not {"numpy", "numba", "filelock", "matplotlib", "tomllib"} & set(loaded)
