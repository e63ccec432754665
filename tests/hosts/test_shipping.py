"""The library inside a shipped game: zipped, frozen, compiled, or in an engine."""

import os
import pickle
import shutil
import subprocess
import sys
import zipfile
from pathlib import Path

import pytest

import fortune_luck as fl

HERE = Path(__file__).parent
PACKAGE = Path(fl.__file__).parent
OLD_LUCK = pickle.loads((HERE.parent / "formats/pickles/1.0.0-protocol-2.pickle").read_bytes())[
    "luck"
]


def run(folder, *command, **keywords):
    done = subprocess.run(command, cwd=folder, capture_output=True, input=OLD_LUCK, **keywords)
    assert done.returncode == 0, (done.stdout + done.stderr).decode(errors="replace")
    return done.stdout.decode()


def assert_played(output):
    # Seed 1288 throws the sequence 235, whose shift of -4 is halved under TEMPERED.
    assert "Luck falls by 2 to Bad (6)." in output
    assert "Tobin is at level 5." in output


def assert_played_and_saved(output):
    assert_played(output)
    assert "game.json has Mara." in output and "game.db has Mara." in output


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


@pytest.mark.hosts
def test_evennia_gives_back_what_was_stored(tmp_path):
    scripts = Path(sys.executable).parent
    env = os.environ | {"PATH": f"{scripts}{os.pathsep}{os.environ['PATH']}", "PYTHONPATH": "."}
    run(tmp_path, scripts / "evennia", "--init", "mud", env=env)
    run(tmp_path / "mud", scripts / "evennia", "migrate", env=env)
    output = run(tmp_path / "mud", sys.executable, HERE / "in_evennia.py", env=env)
    assert "Everything came back." in output


@pytest.mark.hosts
@pytest.mark.skipif(not shutil.which("renpy"), reason="needs Ren'Py")
def test_renpy_imports_it_from_the_games_own_folder(tmp_path):
    import attr
    import attrs
    import typing_extensions

    packages = tmp_path / "story/game/python-packages"
    for module in fl, attr, attrs:
        folder = Path(module.__file__).parent
        shutil.copytree(
            folder, packages / folder.name, ignore=shutil.ignore_patterns("__pycache__")
        )
    shutil.copy(typing_extensions.__file__, packages)
    shutil.copy(HERE / "game.py", packages / "luck_game.py")
    (tmp_path / "story/game/script.rpy").write_text(
        "init python:\n"
        "    import luck_game\n"
        f"    with open({str(tmp_path / 'played.txt')!r}, 'w') as file:\n"
        f"        file.write(luck_game.play({OLD_LUCK!r}))\n"
        "    import os\n"
        "    os._exit(0)\n"  # Debian 12's Ren'Py cannot go on to build its screens
    )
    env = os.environ | {
        "HOME": str(tmp_path),
        "SDL_VIDEODRIVER": "dummy",
        "SDL_AUDIODRIVER": "dummy",
    }
    run(tmp_path, "renpy", tmp_path / "story", "lint", env=env, timeout=120)
    assert_played((tmp_path / "played.txt").read_text())
