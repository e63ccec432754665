"""The library inside a shipped game: zipped, frozen, compiled, or in an engine."""

import os
import pickle
import shutil
import subprocess
import sys
import zipfile
from functools import partial
from pathlib import Path

import pytest

import fortune_luck as fl

HERE = Path(__file__).parent
PACKAGE = Path(fl.__file__).parent
RENPY = shutil.which("renpy") or shutil.which("/usr/games/renpy")  # Debian's is often off PATH
OLD_LUCK = pickle.loads((HERE.parent / "formats/pickles/1.0.0-protocol-2.pickle").read_bytes())[
    "luck"
]


def run(folder, *command, stdin=OLD_LUCK, **keywords):
    done = subprocess.run(command, cwd=folder, capture_output=True, input=stdin, **keywords)
    assert done.returncode == 0, (done.stdout + done.stderr).decode(errors="replace")
    return done.stdout.decode()


def assert_played(output):
    # Seed 1288 throws the sequence 235, whose shift of -4 is halved under TEMPERED.
    assert "Luck falls by 2 to Bad (6)." in output
    assert "Tobin is at level 5." in output


def assert_played_and_saved(output):
    assert_played(output)
    assert "game.json has Mara." in output and "game.db has Mara." in output


def play_in_plain_python(party, checks):
    """Return the line that a host should report for each check, and the party at the end."""
    lines = []
    for _ in range(checks):
        result, party = party.check("Mara")
        lines.append(f"Played: {result.faces} {party.to_dict()}")
    assert len(set(lines)) == checks  # or a host whose dice stand still would pass
    return lines, party


def checks_in(output):
    return [line for line in output.splitlines() if line.startswith("Played: ")]


def test_the_py_files_alone_are_enough_even_in_a_zip(tmp_path):
    with zipfile.ZipFile(tmp_path / "game.zip", "w") as archive:
        for file in PACKAGE.rglob("*.py"):
            archive.write(file, file.relative_to(PACKAGE.parent))
        script = (HERE / "game.py").read_text(encoding="utf-8")
        archive.writestr("__main__.py", script + "assert 'game.zip' in fl.__file__\n")
    assert_played_and_saved(run(tmp_path, sys.executable, "game.zip"))


@pytest.mark.frozen
def test_pyinstaller_needs_no_hook_or_flag(tmp_path):
    shutil.copy(HERE / "game.py", tmp_path)
    run(tmp_path, sys.executable, "-m", "PyInstaller", "game.py")
    assert_played_and_saved(run(tmp_path, tmp_path / "dist/game/game"))


@pytest.mark.hosts
def test_nuitka_needs_no_flag(tmp_path):
    shutil.copy(HERE / "game.py", tmp_path)
    run(tmp_path, sys.executable, "-m", "nuitka", "--standalone", "game.py")
    assert_played_and_saved(run(tmp_path, tmp_path / "game.dist/game.bin"))


@pytest.fixture(scope="module")
def in_evennia(tmp_path_factory):
    """Make an Evennia game. Each call is a new process, which has only the database to go by."""
    folder = tmp_path_factory.mktemp("evennia")
    scripts = Path(sys.executable).parent
    env = os.environ | {"PATH": f"{scripts}{os.pathsep}{os.environ['PATH']}", "PYTHONPATH": "."}
    run(folder, scripts / "evennia", "--init", "mud", env=env)
    run(folder / "mud", scripts / "evennia", "migrate", env=env)
    return partial(run, folder / "mud", sys.executable, HERE / "in_evennia.py", env=env)


@pytest.mark.hosts
def test_evennia_gives_back_what_was_stored(in_evennia):
    assert "Everything came back." in in_evennia("store_each_value")


@pytest.mark.hosts
def test_a_seeded_party_plays_on_from_evennias_database(in_evennia):
    party = fl.Party(
        {"Mara": fl.Luck(), "Tobin": fl.Luck(2, tallies={"sixes": 2})},
        companions={"Tobin": ["Mara"]},
        rules=fl.TEMPERED.with_options(any_die=True),
        seed=1288,
    ).with_member("Wolf", fl.Luck(14), alone=True)
    expected, last_party = play_in_plain_python(party, 4)

    in_evennia("store_a_party", stdin=pickle.dumps(party))
    assert checks_in(in_evennia("play_twice")) == expected[:2]
    assert checks_in(in_evennia("play_twice")) == expected[2:]
    assert f"Stored: Party {last_party.to_dict()}" in in_evennia("print_the_party")


def write_story(folder):
    import attr
    import attrs
    import typing_extensions

    packages = folder / "game/python-packages"
    for module in fl, attr, attrs:
        source = Path(module.__file__).parent
        shutil.copytree(
            source, packages / source.name, ignore=shutil.ignore_patterns("__pycache__")
        )
    shutil.copy(typing_extensions.__file__, packages)
    shutil.copy(HERE / "game.py", packages / "luck_game.py")
    shutil.copy(HERE / "in_renpy.rpy", folder / "game/script.rpy")
    (folder / "old_luck.pickle").write_bytes(OLD_LUCK)
    # After an error, Ren'Py would open the traceback in an editor and wait. This one does nothing.
    (folder / "editor.py").write_text("from renpy.editor import Editor\n")


def play_story(folder, moves):
    env = os.environ | {
        "MOVES": moves,
        "HOME": str(folder),
        "SDL_VIDEODRIVER": "x11",
        "SDL_AUDIODRIVER": "dummy",
        "RENPY_EDIT_PY": str(folder / "editor.py"),
        "RENPY_PERFORMANCE_TEST": "0",
        "RENPY_SIMPLE_EXCEPTIONS": "1",
    }
    report = folder / "played.txt"
    report.write_text("")
    # The time limit is inside xvfb-run, so that Xvfb is stopped too.
    run(folder, "xvfb-run", "-a", "timeout", "-s", "KILL", "120", RENPY, folder, env=env)
    return report.read_text(encoding="utf-8")


@pytest.mark.hosts
@pytest.mark.skipif(not (RENPY and shutil.which("xvfb-run")), reason="needs Ren'Py and Xvfb")
def test_renpy_throws_the_same_dice_after_a_rollback_or_a_load(tmp_path):
    party = fl.Party({"Mara": fl.Luck(), "Tobin": fl.Luck(2)}, rules=fl.TEMPERED, seed=1288)
    (first, second, third), _ = play_in_plain_python(party, 3)
    write_story(tmp_path)

    # Each click makes a check. The game is saved between the first and the second.
    output = play_story(tmp_path, "click back click save click load click click quit")
    assert_played(output)
    assert checks_in(output) == [first, first, second, second, third]

    # A new process has only the save to go by. A rollback runs the code that leads up to the
    # earlier line again, so this one repeats the check from before the save.
    output = play_story(tmp_path, "load click back click quit")
    assert checks_in(output) == [second, first, second]
