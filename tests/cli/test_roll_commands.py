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
        ("roll -n 0", "1 or more"),
        ("roll --difficulty 6.5", "'6.5'"),
        ("roll --seed 18446744073709551616", "18446744073709551615"),
        ("roll --rules lost.toml", "lost.toml"),
        ("roll Mara", "--campaign"),
        ("roll 3d10", "--pool 3d10"),
        ("vane d20+2D8", "--pool d20+2D8"),
        ("odds 3d6", "--pool 3d6"),
        ("fortune 3d6", "number of dice"),
        ("fortune --entity guild", "faction"),
        ("roll --note why", "--campaign"),
        ("roll --wording lost.json", "lost.json"),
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
def test_ctrl_c_ends_quietly():
    with subprocess.Popen(
        [*COMMAND, "roll", "-n", "1000000000"],
        stdout=subprocess.PIPE,
        stderr=subprocess.PIPE,
        # A job in the background starts out ignoring Ctrl-C.
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
    ) as process:
        process.stdout.readline()
        process.send_signal(signal.SIGINT)
        process.stdout.read()
        assert (process.stderr.read(), process.wait()) == (b"", 130)


def test_rolling_loads_nothing_but_attrs():
    script = "import sys, fortune_luck.cli as c; c.main(['roll']); print(*sys.modules)"
    loaded = subprocess.check_output([sys.executable, "-c", script], text=True).split()
    assert not {"numpy", "numba", "filelock", "matplotlib", "tomllib"} & set(loaded)


def test_tempered_is_a_house_rule_unless_a_file_has_that_name(run, tmp_path):
    assert json.loads(run("roll --dice 666 --rules tempered --json").out)["shift"] == -7
    (tmp_path / "tempered").write_text('patterns."triple:6".shift = -2')
    assert json.loads(run("roll --dice 666 --rules tempered --json").out)["shift"] == -2


def test_a_rule_that_can_never_act_is_one_line_on_stderr(run, tmp_path):
    (tmp_path / "house.toml").write_text('patterns."triple:666".shift = -2')
    status, out, err = run("roll --dice 666 --rules house.toml --json")
    assert (status, json.loads(out)["shift"], err.count("\n")) == (0, -14, 1)
    assert err.startswith("fortune-luck: warning: house.toml: ") and "'triple:6'" in err


@pytest.mark.parametrize("seed", ["４２", "42 ", "\u200b42", "1,000", "-1", "goblins "])
def test_a_seed_that_is_not_just_digits_is_text(run, seed):
    status, out, err = run("roll --json", f"--seed={seed}")
    assert json.loads(out) == fl.check(fl.Luck(), rng=fl.SeededDice.from_text(seed)).to_dict()
    assert (status, err) == (0, "")
    assert run("roll --seed 42").err + run("roll --seed 'session 42'").err == ""


def test_an_entity_says_who_throws(run):
    assert "most connected" in run("fortune 2 --entity faction").out


def test_piped_output_keeps_a_names_letters(tmp_path):
    fl.Campaign().save(tmp_path / "game.json")
    env = {name: value for name, value in os.environ.items() if not name.startswith("PYTHON")}
    printed = subprocess.check_output(
        [*COMMAND, "campaign", "add", tmp_path / "game.json", "Łucja"], env=env
    )
    assert "Łucja" in printed.decode()


def test_a_closed_pipe_ends_quietly():
    with subprocess.Popen(
        [*COMMAND, "roll", "-n", "1000000000"], stdout=subprocess.PIPE, stderr=subprocess.PIPE
    ) as process:
        process.stdout.readline()
        process.stdout.close()
        assert (process.stderr.read(), process.wait()) == (b"", 141)


@pytest.mark.parametrize("stream", ["stdin", "stdout", "stderr"])
@pytest.mark.parametrize(
    "line, status",
    [("answer", 0), ("odds --fortune 1 --csv", 0), ("odds --fortune 1", 0), ("roll --pool 2d6", 2)],
)
def test_a_stream_that_was_closed_from_the_start(run, monkeypatch, stream, line, status):
    with monkeypatch.context() as patch:
        patch.setattr(sys, "stdin", None)
        patch.setattr(sys, stream, None)
        assert run(line).status == status
        for name in {"stdin", stream}:
            getattr(sys, name).close()


def test_ctrl_c_while_the_command_loads_shows_no_traceback():
    script = """
import runpy, sys

class Interrupter:
    def find_spec(name, *_):
        if name == "fortune_luck.cli":
            raise KeyboardInterrupt

sys.meta_path.insert(0, Interrupter)
runpy.run_module("fortune_luck", run_name="__main__")
"""
    done = subprocess.run([sys.executable, "-c", script], capture_output=True)
    assert (done.stderr, done.returncode) == (b"", 130)
